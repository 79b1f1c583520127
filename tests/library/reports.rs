//! The report of each kind of outcome. The page's tests compare their text with some of these.

use std::convert::Infallible;

use minecart::check::{self, Case, Comparer, Context, Exit, Report, Run, Settings};
use minecart::{Generator, Map, Outcome, Part, Workers};

use crate::judge::judge_with;
use crate::solvers::SOLVERS;

fn mine() -> Map {
    Generator::new(0).grid().unwrap().to_map()
}

fn with_input() -> Settings {
    let mut settings = Settings::default();
    settings.input = Some(Case::new(mine()));
    settings
}

/// As on the page, where the answers to the person's own map are never shown.
fn no_spoilers() -> Context {
    let mut context = Context::default();
    context.no_spoilers = true;
    context
}

fn judged(settings: Settings, mut solve: impl FnMut(&str, Outcome) -> Run) -> String {
    let run = |request: &check::Request<_>| {
        Ok::<_, Infallible>(solve(&request.map, minecart::solve(&request.map).unwrap()))
    };
    check::judge(settings).finish(run).unwrap().to_string()
}

fn printing(outcome: Outcome, last: impl ToString) -> Run {
    Run::printing(format!("Part 1: {}\nPart 2: {}", outcome.part1().unwrap(), last.to_string()))
}

fn right(outcome: Outcome) -> Run {
    printing(outcome, outcome.part2().unwrap())
}

fn ending(exit: Exit, stdout: impl ToString, stderr: &str) -> Run {
    Run { exit, stderr: stderr.into(), ..Run::printing(stdout.to_string()) }
}

#[test]
fn a_pass() {
    insta::assert_snapshot!("passed", judged(with_input(), |_, outcome| right(outcome)));
    let first_only =
        |_: &str, outcome: Outcome| Run::printing(outcome.part1().unwrap().to_string());
    insta::assert_snapshot!("passed_one_part", judged(Settings::default(), first_only));
}

#[test]
fn a_failure_with_a_cause() {
    let named = |name: &str| SOLVERS.iter().find(|solver| solver.name == name).unwrap();
    let judgement = judge_with(named("removal::NeverSorted"), with_input());
    insta::assert_snapshot!("cause", judgement);
    insta::assert_snapshot!("cause_no_spoilers", judgement.report(&no_spoilers()));
    insta::assert_snapshot!("cause_json", serde_json::to_string_pretty(&judgement).unwrap());
    let swapped = |_: &str, outcome: Outcome| {
        let first = outcome.part1().unwrap();
        Run::printing(format!("{},{}", first.y, first.x))
    };
    insta::assert_snapshot!("swapped", judged(Settings::default(), swapped));
}

#[test]
fn a_failure_without_a_cause() {
    let has_third_cart = |map: &str| {
        let encounters = Case::new(map.parse().unwrap()).encounters();
        encounters.iter().any(|text| text.contains("curve") && text.contains("Cart C enters"))
    };
    let failing = |failure: fn(Outcome) -> Run| {
        judged(
            Settings::default(),
            |map, it| if has_third_cart(map) { failure(it) } else { right(it) },
        )
    };
    insta::assert_snapshot!("wrong", failing(|outcome| printing(outcome, "0,0")));
    let error = |_| ending(Exit::Failed("exit status: 1".into()), "", "KeyError: 3\u{1b}[2J");
    insta::assert_snapshot!("error", failing(error));
    let hang = |it: Outcome| {
        ending(Exit::TimedOut(Default::default()), format!("Part 1: {}", it.part1().unwrap()), "")
    };
    insta::assert_snapshot!("hang", failing(hang));
    insta::assert_snapshot!("no_answer", judged(Settings::default(), |_, it| printing(it, "None")));
}

#[test]
fn answers_that_vary() {
    let mut runs = 0;
    let report = judged(Settings::default(), |map, outcome| {
        runs += 1;
        let (map, first) = (map.parse::<Map>().unwrap(), outcome.first_crash.unwrap());
        let crashes: Vec<_> = map.crashes().take_while(|crash| crash.tick == first.tick).collect();
        Run::printing(crashes[runs % crashes.len()].position.to_string())
    });
    insta::assert_snapshot!("varies", report);
}

#[test]
fn a_solver_that_cannot_be_judged() {
    let always = |run: Run| judged(Settings::default(), |_, _| run.clone());
    insta::assert_snapshot!("unreadable", always(Run::printing("done".into())));
    insta::assert_snapshot!("ignores_map", always(Run::printing("7,3".into())));
    insta::assert_snapshot!(
        "never_ends",
        always(ending(Exit::TimedOut(Default::default()), "", ""))
    );
    let asserts = |_: &str, outcome: Outcome| match outcome == mine().solve() {
        true => right(outcome),
        false => ending(Exit::Failed("exit status: 1".into()), "", "AssertionError"),
    };
    insta::assert_snapshot!("needs_its_input", judged(with_input(), asserts));
}

#[test]
fn a_rejected_answer() {
    let report = |answer: &str, context: &Context| {
        let task =
            check::diagnose(&mine(), answer.parse().unwrap(), &[Part::Two], Workers::default());
        task.finish().report(context)
    };
    for (name, answer) in [
        ("right", "121,34"),
        ("other_part", "43,98"),
        ("mistake", "95,116"),
        ("near", "121,35"),
        ("unknown", "1,1"),
    ] {
        insta::assert_snapshot!(format!("answer_{name}"), report(answer, &Context::default()));
    }
    insta::assert_snapshot!("answer_no_spoilers", report("34,121", &no_spoilers()));
}

#[test]
fn a_log() {
    let report = |columns: &[u32]| -> Report {
        let map: Map = "/->----------\\\n|            |\n\\---------<--/\n".parse().unwrap();
        let mut comparer = Comparer::new(&map);
        for (x, other) in columns.iter().zip((0..10).rev()) {
            comparer.feed(format!("[({x}, 0), ({other}, 2)]\n").as_bytes());
        }
        comparer.finish().report(&map, &no_spoilers())
    };
    insta::assert_snapshot!("log_right", report(&[3, 4, 5, 6, 7]));
    insta::assert_snapshot!("log_wrong", report(&[3, 4, 5, 7, 8, 9, 10, 11]));
    insta::assert_snapshot!("log_unsure", report(&[3, 4, 5, 5]));
    insta::assert_snapshot!("log_unreadable", report(&[]));
}

/// The command adds this many lines: a title and two commands, after an empty line.
const COMMAND_LINES: usize = 4;

#[test]
fn the_report_of_a_common_mistake_fits_in_30_lines_of_80_columns() {
    let common = &check::MISTAKES[..10];
    for solver in
        SOLVERS.iter().filter(|it| common.iter().any(|mistake| it.mistake == Some(mistake.name)))
    {
        let report = judge_with(solver, with_input()).to_string();
        let fits = report.lines().count() + COMMAND_LINES <= 30
            && report.lines().all(|line| line.len() <= 80);
        assert!(fits, "{}:\n{report}", solver.name);
    }
}
