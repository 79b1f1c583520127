//! `diagnose` against the answers of solvers that were written apart from the replay.

use minecart::check::{self, Diagnosis, Form, MISTAKES};
use minecart::{Generator, Map, Part, Position, Workers};

use crate::map;
use crate::solvers::{Printed, SOLVERS, Solver};

fn solver(name: &str) -> &'static Solver {
    SOLVERS.iter().find(|solver| solver.name == name).unwrap()
}

fn answer(solver: &Solver, text: &str, part: Part) -> Option<Position> {
    let (Printed::Finished(out) | Printed::Crashed(out) | Printed::Hung(out)) =
        (solver.solve)(text);
    let label = if part == Part::One { "first crash " } else { "last cart " };
    out.lines().find_map(|line| line.strip_prefix(label))?.parse().ok()
}

fn diagnose(map: &Map, answer: Position, part: Part) -> Diagnosis {
    check::diagnose(map, answer, &[part], Workers::default()).finish()
}

/// Generated inputs on which a solver gives a wrong answer, each with that answer.
fn rejected(solver: &Solver, part: Part) -> impl Iterator<Item = (Map, Position)> {
    (0..20).filter_map(move |seed| {
        let text = Generator::new(seed).size(60, 60).grid().unwrap().to_string();
        let (map, given) = (map(&text), answer(solver, &text, part)?);
        (map.solve().answer(part) != Some(given)).then_some((map, given))
    })
}

fn names(diagnosis: &Diagnosis) -> Vec<String> {
    diagnosis.explanations.iter().map(|found| found.theory.name()).collect()
}

#[test]
fn the_small_map_gets_the_promised_wrong_answer_from_the_solver() {
    for (name, part) in [
        ("searched::HitCartPrintedAfterTick", Part::One),
        ("searched::OuterLoopReturns", Part::One),
        ("common::TurnsAreCurves", Part::One),
        ("common::LeftTurnIsCurve", Part::Two),
        ("common::RowPrintedFirst", Part::Two),
        ("flagged::OnlyMovedChecked", Part::One),
        ("removal::NeverSorted", Part::Two),
    ] {
        let solver = solver(name);
        let (map, given) = rejected(solver, part).next().expect(name);
        let diagnosis = diagnose(&map, given, part);
        let index = names(&diagnosis).iter().position(|found| Some(&found[..]) == solver.mistake);
        let check = diagnosis.telltale.expect(name);
        let printed = answer(solver, &check.case.text(), part);

        assert!(check.case.map.width().max(check.case.map.height()) <= 12, "{name}");
        assert_ne!(printed, check.case.outcome.answer(part), "{name}");
        assert_eq!(printed, check.answers[index.expect(name)], "{name}");
        // Whichever of the explanations with that answer the person picks, the fix is the right one.
        let fix = MISTAKES.iter().find(|known| Some(known.name) == solver.mistake).unwrap().fix;
        for (found, &cell) in diagnosis.explanations.iter().zip(&check.answers) {
            assert!(cell != printed || found.theory.forms()[0].mistake.fix == fix, "{name}");
        }
    }
}

#[test]
fn mistakes_that_are_listed_together_alone_are_listed_together_in_a_pair() {
    let mut tried = 0;
    for (map, given) in rejected(solver("flagged::OnlyMovedChecked"), Part::Two).take(6) {
        let alone = diagnose(&map, given, Part::Two);
        if !names(&alone).contains(&"crashes-checked-after-tick".into()) {
            continue;
        }
        // One more tick takes the last cart to one of the four cells next to it.
        let next_cells = minecart::Heading::ALL.into_iter().filter_map(|way| given.neighbour(way));
        for listed in next_cells.map(|cell| names(&diagnose(&map, cell, Part::Two))) {
            if listed.contains(&"crashes-checked-after-tick with one-tick-too-many".into()) {
                let alternative = "one-tick-too-many with unmoved-carts-ignored".into();
                assert!(listed.contains(&alternative), "{listed:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 0);
}

/// A sort whose comparator has no effect moves the carts exactly as no sort does.
#[test]
fn a_wrong_order_is_described_without_a_claim_that_there_is_no_sort() {
    let (map, given) = rejected(solver("removal::NeverSorted"), Part::Two).next().unwrap();
    let diagnosis = diagnose(&map, given, Part::Two);
    let mut forms = diagnosis.explanations.iter().flat_map(|found| found.theory.forms());
    let Form { symptom, mistake, .. } =
        forms.find(|form| form.mistake.name == "wrong-move-order").unwrap();
    assert!(!symptom.contains("sort") && mistake.fix.contains("If you already sort"));
}

/// Without these steps, the fix leads to `wreck-still-moves` and `third-cart-joins-crash`.
#[test]
fn the_fix_that_keeps_crashed_carts_in_the_list_says_to_skip_them() {
    let mistake =
        MISTAKES.iter().find(|mistake| mistake.name == "removal-while-iterating").unwrap();
    for step in ["Skip marked carts", "when you move", "when you look for a crash"] {
        assert!(mistake.fix.contains(step), "{step}");
    }
}

/// Run it with `--nocapture` to see the figures.
#[test]
#[ignore = "needs MINECART_MAPS: a folder with puzzle inputs in real/"]
fn on_real_inputs_the_true_mistake_is_nearly_always_listed() {
    let folder = std::path::PathBuf::from(std::env::var_os("MINECART_MAPS").unwrap()).join("real");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let (mut wrong, mut listed, mut first, mut confirmed) = (0, 0, 0, 0);
    for (number, solver) in SOLVERS.iter().enumerate() {
        let Some(mistake) = solver.mistake else { continue };
        // All inputs for each solver would take many minutes, so each solver gets its own share.
        for path in paths.iter().skip(number % 6).step_by(6) {
            let text = std::fs::read_to_string(path).unwrap();
            let map = map(&text);
            for part in Part::BOTH {
                let Some(given) = answer(solver, &text, part) else { continue };
                if map.solve().answer(part) == Some(given) {
                    continue;
                }
                wrong += 1;
                let diagnosis = diagnose(&map, given, part);
                let names = names(&diagnosis);
                let case = format!("{} {} part {part} {given}", solver.name, path.display());
                let Some(index) = names.iter().position(|name| name == mistake) else {
                    println!("not listed: {case}: {names:?}");
                    continue;
                };
                listed += 1;
                first += usize::from(index == 0);
                let is_confirmed = diagnosis.telltale.is_some_and(|check| {
                    let printed = answer(solver, &check.case.text(), part);
                    printed == check.answers[index] && printed != check.case.outcome.answer(part)
                });
                confirmed += usize::from(is_confirmed);
                if !is_confirmed {
                    println!("not confirmed: {case}: {names:?}");
                }
            }
        }
    }
    println!("{wrong} wrong answers: {listed} listed, {first} first, {confirmed} confirmed");
    assert!(wrong > 0 && 10 * listed >= 9 * wrong);
}
