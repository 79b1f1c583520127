//! Maps in; results and messages out.

mod excerpt;
mod file;
mod input;
mod messages;
mod output;
pub mod progress;
mod shell;
pub mod signals;

pub use file::write_whole;
pub use input::{Input, MapArg};
pub use messages::{complain, note, tell};
pub use minecart::printable;
pub use output::{Output, PipeClosed};
pub use shell::quote;
