//! Reads what a solver prints. There is no list of formats: we know what it should say, so we look
//! for where it says that.

mod label;
mod numbers;
mod printed;
mod reader;
mod shape;

pub use numbers::numbers;
pub use printed::{Answer, Printed};
pub use reader::AnswerReader;
pub use shape::{fingerprint, shape};
