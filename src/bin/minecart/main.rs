//! The `minecart` command: reads the arguments, runs a subcommand and sets the exit status.

mod args;
mod commands;
mod io;
mod player;
mod solver;
mod status;
mod workers;

use std::process::ExitCode;

use status::Status;

fn main() -> ExitCode {
    let status = commands::run().unwrap_or_else(|error| {
        // Whoever closed the pipe has read all that they want.
        if error.is::<io::PipeClosed>() {
            return Status::Success;
        }
        io::complain(&error);
        Status::Failure
    });
    io::progress::stop();
    ExitCode::from(status as u8)
}
