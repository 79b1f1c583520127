//! The judge against solvers that run in this process. `tests/command` has real processes.

use std::cell::Cell;
use std::convert::Infallible;
use std::time::Duration;

use super::cases::{self, Case};
use super::{Exit, Judgement, Request, Run, Settings, Verdict};
use crate::check::mistakes::{self, Replay, catalogue};
use crate::{Map, Part};

/// The solver gives its output, or `None` to hang.
fn judge(solver: impl Fn(&Map) -> Option<String>) -> Judgement {
    let run = |request: &Request<Judgement>| {
        let stdout = solver(&request.map.parse().unwrap());
        let exit = if stdout.is_some() { Exit::Succeeded } else { Exit::TimedOut(request.limit) };
        Ok::<_, Infallible>(Run {
            exit,
            stdout: stdout.unwrap_or_default(),
            stderr: String::new(),
            time: Duration::ZERO,
        })
    };
    super::judge(Settings::default()).finish(run).unwrap()
}

fn right(map: &Map) -> Option<String> {
    Some(format!("{}\n{}", map.solve().part1()?, map.solve().part2()?))
}

fn assert_closed(case: &Case) {
    assert_eq!(case.map.loose_ends().next(), None, "{}", case.text);
}

#[test]
fn every_probe_is_fair_and_random_maps_reach_puzzle_size() {
    assert_eq!(cases::probes().count(), include_str!("probes.txt").split("\n\n").count());
    cases::probes().chain(cases::random(1)).for_each(|case| assert_closed(&case));
    assert_eq!(cases::random(1).last().unwrap().cells(), 150 * 150);
}

#[test]
fn every_form_of_every_mistake_is_caught_on_a_small_map_and_named() {
    for form in catalogue::forms() {
        let judgement = judge(|map| {
            let prediction = Replay::new(map, &[form]).predict(Part::Two, 5_000_000);
            let [first, last] = [Part::One, Part::Two].map(|part| prediction.answers(part).last());
            Some(format!("{}\n{}", first?, last?)).filter(|_| !prediction.is_unsure)
        });
        assert_eq!(
            mistakes::names(judgement.theories.iter().flatten()),
            [form.mistake.name],
            "{:?}",
            form.quirk
        );
        let map = judgement.failure.unwrap().case.map;
        assert!(map.width().max(map.height()) <= 12 && map.cart_count() <= 5, "{map}");
        judgement.trials.iter().for_each(|trial| assert_closed(&trial.case));
    }
}

#[test]
fn a_right_solver_passes() {
    assert!(judge(right).failure.is_none());
}

#[test]
fn an_unknown_fault_is_shrunk_and_not_named() {
    let judgement = judge(|map| if map.width() > 30 { Some("0,0 0,0".into()) } else { right(map) });
    let map = judgement.failure.unwrap().case.map;
    assert!(map.width() < 40 && map.cart_count() <= 5, "{map}");
    assert!(judgement.theories.is_empty());
}

#[test]
fn answers_that_vary_and_answers_that_never_do_are_told_apart() {
    let runs = Cell::new(0);
    let moody = judge(|map| {
        if runs.replace(runs.get() + 1) % 2 == 0 { right(map) } else { Some("9,9 9,9".into()) }
    });
    assert_eq!(moody.failure.unwrap().verdict, Verdict::Varies);
    assert_eq!(judge(|_| Some("1,2 3,4".into())).failure.unwrap().verdict, Verdict::IgnoresMap);
}

#[test]
fn a_single_slow_run_is_forgiven_and_the_other_maps_are_still_tried() {
    let runs = Cell::new(0);
    let judgement = judge(|map| right(map).filter(|_| runs.replace(runs.get() + 1) != 6));
    assert!(judgement.failure.is_none());
    assert_eq!(judgement.trials.last().unwrap().case.cells(), 150 * 150);
}
