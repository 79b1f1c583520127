//! The judge against solvers that were written apart from the replay that models their mistakes.

use std::convert::Infallible;
use std::time::Duration;

use minecart::check::{self, Exit, Judgement, MISTAKES, Request, Run, Settings};

use crate::solvers::{Printed, SOLVERS, Solver};

fn judge(solver: &Solver) -> Judgement {
    let run = |request: &Request<Judgement>| {
        let (exit, stdout) = match (solver.solve)(&request.map) {
            Printed::Finished(text) => (Exit::Succeeded, text),
            Printed::Crashed(text) => (Exit::Failed("an error".into()), text),
            Printed::Hung(text) => (Exit::TimedOut(request.limit), text),
        };
        Ok::<_, Infallible>(Run { exit, stdout, stderr: String::new(), time: Duration::ZERO })
    };
    check::judge(Settings::default()).finish(run).unwrap()
}

#[test]
fn right_solvers_pass() {
    for solver in SOLVERS.iter().filter(|solver| solver.mistake.is_none()) {
        assert!(judge(solver).failure.is_none(), "{}", solver.name);
    }
}

#[test]
fn each_mistake_is_named_in_a_solver_that_makes_it() {
    for mistake in &MISTAKES {
        let mut solvers = SOLVERS.iter().filter(|solver| solver.mistake == Some(mistake.name));
        let is_named =
            |solver| check::names(judge(solver).theories.iter().flatten()) == [mistake.name];
        assert!(solvers.any(is_named), "{}", mistake.name);
    }
}
