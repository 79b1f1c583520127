//! Reads what a solver prints. There is no list of formats: we know what it should say, so we look
//! for where it says that.

mod answers;
mod numbers;
mod shape;

pub use answers::{AnswerReader, Printed, Reading};
pub use numbers::numbers;
pub use shape::{fingerprint, shape};
