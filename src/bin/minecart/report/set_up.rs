//! How a solver was given our maps, and what to do if that did not work.

use minecart::Part;
use minecart::check::{Exit, Trial, Verdict};

use crate::solver::{Obstacle, Solver};

/// The options that were given, and so must not be advised.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub part: bool,
    pub input_name: bool,
    pub timeout: bool,
}

pub fn feeding(solver: &Solver) -> String {
    let files = solver.fed_files();
    let mut ways = vec!["on standard input".to_owned()];
    ways.extend(solver.takes_path().then(|| "as the path in its command".into()));
    match &files[..] {
        [] => {}
        [file] => ways.push(format!("in place of {file}")),
        [file, others @ ..] => ways.push(format!("in place of {file} and {} more", others.len())),
    }
    let none = if files.is_empty() && !solver.takes_path() {
        "\nNo file there holds a puzzle input."
    } else {
        ""
    };
    format!("It ran in a copy of your project, with our maps {}.{none}", ways.join(" and "))
}

pub fn advice(solver: &Solver, failure: &Trial, given: Given) -> String {
    if failure.given(Part::One).is_some() && !given.part {
        return "It got part 1 right before that. If it does only that part, add --part 1.".into();
    }
    let name_it = |name: &str| match given.input_name {
        true => "Check the name that you gave against the one that it opens.".into(),
        false => format!("If it opens a file that was not found, add --input-name {name}."),
    };
    match (solver.obstacle(&failure.run), failure.verdict) {
        (Some(Obstacle::NoEntryPoint), _) => "It prints nothing at all. If the file only defines functions, \
            write a few lines that read the input,\ncall them and print the answers, and judge those."
            .into(),
        (Some(Obstacle::MissingFile(path)), _) => {
            let name = solver.name_of(&path);
            if solver.is_outside_copy(&path) {
                format!("It cannot find {name}. We cannot put a map at an absolute path: use a relative one.")
            } else if given.input_name {
                format!("It cannot find {name}. Check that against the name that you gave.")
            } else {
                format!("It cannot find {name}. If that is its input, put yours there, or add --input-name {name}.")
            }
        }
        (Some(Obstacle::BuiltIn(program)), _) => format!(
            "Your input, or its absolute path, is built into {}. Judge the command that builds and runs it, such as `cargo run`.",
            solver.name_of(&program)
        ),
        (Some(Obstacle::Download(source)), _) => format!(
            "{} has code to download an input, and we cannot put a map in the place of a download.\n\
             Save your input in the project, and have the solver read that file.",
            solver.name_of(&source)
        ),
        (None, Verdict::TimedOut) if !given.timeout => "If it needs longer, add --timeout SECONDS.".into(),
        (None, Verdict::TimedOut) => "If it needs longer, raise the limit that you gave.".into(),
        (None, Verdict::Unreadable) if failure.run.exit == Exit::Succeeded => {
            format!("It must print each answer as two numbers, X and then Y. {}", name_it("NAME"))
        }
        (None, _) if solver.takes_path() => name_it("NAME"),
        (None, _) => format!("If it takes a path, put \"{{}}\" where the path goes. {}", name_it("NAME")),
    }
}
