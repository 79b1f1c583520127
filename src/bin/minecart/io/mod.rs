//! Maps in; results and messages out.

mod excerpt;
mod file;
mod input;
mod messages;
mod output;
mod printable;
pub mod progress;
mod shell;
pub mod signals;

pub use file::write_whole;
pub use input::{Input, MapArg};
pub use messages::{complain, note, tell};
pub use output::{Output, PipeClosed};
pub use printable::{printable, steers};
pub use shell::quote;
