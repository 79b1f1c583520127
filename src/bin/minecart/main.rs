//! The `minecart` command: reads the arguments, runs a subcommand and sets the exit status.

mod args;
mod commands;
mod io;
mod judge;
mod look;
mod mistakes;
mod picture;
mod player;
mod solver;

use std::process::ExitCode;

/// The exit status. With several maps, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    /// A plain no: there is no such answer, or the one under test is wrong.
    No = 1,
    /// Bad usage, a refused file, or a derailment before the answer.
    Failure = 2,
}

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
