//! Why an answer or a solver is wrong.
//!
//! | To | Use |
//! |---|---|
//! | Explain a rejected answer | [`diagnose()`] |
//! | Test a solver | [`judge()`], or [`assert_solver`] in a unit test |
//! | Find the faulty tick in a solver's log | [`Comparer`] |
//! | Get small maps for tests | [`cases()`] |
//! | Get an input that forgives no common mistake | [`strict_input`] |
//!
//! The first three each have a `report` method on their result, which puts it into words.

mod assert;
mod cases;
mod compare;
mod diagnose;
mod embedding;
mod inputs;
mod judge;
mod mistakes;
mod output;
mod report;
mod strict;

pub use assert::{assert_part, assert_solver};
pub use cases::{Case, cases};
pub use compare::{CartDifference, Comparer, Comparison, Difference, Doubt, Slip, Stop};
pub use diagnose::{Diagnosis, Explanation, NearMiss, Telltale, diagnose};
pub use embedding::Embedding;
pub use inputs::{InputFiles, MapFile};
pub use judge::{
    Cause, Exit, Job, Judgement, Lead, Limits, Request, Run, Session, Settings, Step, Trial,
    Verdict, judge,
};
pub use mistakes::{Divergence, Form, MISTAKES, Mistake, MistakenRun, Theory};
pub use report::{Context, Finding, Report, Scene, Tone};
pub use strict::strict_input;
