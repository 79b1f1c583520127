//! Why an answer or a solver is wrong: [`diagnose()`] explains an answer, and [`judge()`] tests a solver.

mod diagnose;
mod judge;
mod mistakes;

pub use diagnose::{Diagnosis, Explanation, diagnose};
pub use judge::{
    Case, Exit, Judgement, Request, Run, Session, Settings, Step, Trial, Verdict, judge,
};
pub use mistakes::{Divergence, Form, MISTAKES, Mistake, Theory, names};
