//! The judge against solvers that were written apart from the replay that models their mistakes.

use std::convert::Infallible;
use std::time::Duration;

use minecart::check::{
    self, Case, Embedding, Exit, Judgement, MISTAKES, Request, Run, Settings, Theory, Verdict,
};
use minecart::{Map, Outcome, Part, Position};

use crate::solvers::{Printed, SOLVERS, Solver};

fn judge(solver: &Solver) -> Judgement {
    let run = |request: &Request<Judgement>| {
        let (exit, stdout) = match (solver.solve)(&request.map) {
            Printed::Finished(text) => (Exit::Succeeded, text),
            Printed::Crashed(text) => (Exit::Failed("an error".into()), text),
            Printed::Hung(text) => (Exit::TimedOut(request.limits.time), text),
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
fn each_faulty_solver_is_caught_and_its_mistake_named() {
    let mut missed = Vec::new();
    for solver in SOLVERS {
        let Some(mistake) = solver.mistake else { continue };
        let judgement = judge(solver);
        let names = Theory::names(judgement.causes.iter().map(|cause| &cause.theory));
        // A crash's cell that stays occupied is a wreck that stays, under either name.
        let mistake =
            if solver.name.ends_with("CrashCellKept") { "third-cart-joins-crash" } else { mistake };
        if names != [mistake] {
            missed.push((
                solver.name,
                judgement.failure.map(|failure| failure.verdict),
                judgement.is_set_up_badly,
                names,
            ));
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn there_is_a_solver_for_each_mistake() {
    for mistake in &MISTAKES {
        assert!(
            SOLVERS.iter().any(|solver| solver.mistake == Some(mistake.name)),
            "{}",
            mistake.name
        );
    }
}

/// Judges a right solver that prints its run in some way.
fn judge_printing(print: impl Fn(&Map, Position, Position) -> String) -> Judgement {
    let run = |request: &Request<Judgement>| {
        let map: Map = request.map.parse().unwrap();
        let outcome = map.solve();
        Ok::<_, Infallible>(Run::printing(print(
            &map,
            outcome.part1().unwrap(),
            outcome.part2().unwrap(),
        )))
    };
    check::judge(Settings::default()).finish(run).unwrap()
}

fn moves(map: &Map) -> String {
    let ticks = map.timeline().take(map.solve().final_tick() as usize + 1);
    ticks
        .map(|now| now.carts().iter().map(|cart| format!("{cart}\n")).collect::<String>())
        .collect()
}

#[test]
fn answers_are_found_however_they_are_printed() {
    type Print = fn(&Map, Position, Position) -> String;
    let complex: Print = |_, a, b| {
        let show = |at: Position| {
            if at.x == 0 { format!("{}j", at.y) } else { format!("({}+{}j)", at.x, at.y) }
        };
        format!("{}\n{}", show(a), show(b))
    };
    let ways: [Print; 10] = [
        |_, a, b| format!("{} {} {} {}", a.x, a.y, b.x, b.y),
        |_, a, b| format!("Part 2: {b}\nPart 1: {a}\ntook 1,204 µs"),
        |_, a, b| format!("Part 1: 7,3\nPart 2: 6,4\nPart 1: {a}\nPart 2: {b}"),
        |_, a, b| format!("[{:3} {:3}]\n[{:3} {:3}]", a.x, a.y, b.x, b.y),
        |_, a, b| format!("Point {{ y: {}, x: {} }}\nrow {}, column {}", a.y, a.x, b.y, b.x),
        |_, a, b| format!("x = {}.0\ny = {}.0\nx = {}.0\ny = {}.0", a.x, a.y, b.x, b.y),
        |_, a, b| format!("(np.int64({}), np.int64({}))\n{b}", a.x, a.y),
        |map, _, b| {
            format!(
                "{}{b}",
                map.crashes().map(|crash| format!("{}\n", crash.position)).collect::<String>()
            )
        },
        |map, a, b| format!("{}first {a}\n{}last {b}", moves(map), moves(map)),
        complex,
    ];
    for (index, print) in ways.into_iter().enumerate() {
        let judgement = judge_printing(print);
        assert!(
            judgement.failure.is_none() && judgement.parts == Part::BOTH,
            "{index}: {:?}",
            judgement.failure
        );
    }
}

#[test]
fn the_parts_that_a_solver_answers_are_found() {
    for (judgement, part) in [
        (judge_printing(|_, first, _| format!("23x19, {first}")), Part::One),
        (judge_printing(|map, _, last| format!("{}{last}", moves(map))), Part::Two),
    ] {
        assert!(judgement.failure.is_none() && judgement.parts == [part], "{:?}", judgement.parts);
    }
}

#[test]
fn a_part_that_is_always_wrong_is_not_taken_for_one_that_is_left_out() {
    let judgement =
        judge_printing(|map, first, _| format!("{first}\n{}", map.start().carts()[1].position));
    assert_eq!(judgement.failure.unwrap().verdict, Verdict::Wrong);
    assert!(judgement.causes.is_empty());
}

#[test]
fn a_right_cell_in_a_log_does_not_excuse_a_wrong_answer() {
    let judgement = judge_printing(|map, first, _| {
        let tick = map.crashes().next().unwrap().tick;
        let same_tick = map.crashes().take_while(|crash| crash.tick == tick);
        format!("stopping at {first}\nAnswer: {}", same_tick.last().unwrap().position)
    });
    assert_eq!(
        Theory::names(judgement.causes.iter().map(|cause| &cause.theory)),
        ["crashes-out-of-order"]
    );
}

#[test]
fn output_that_cannot_be_read_is_never_called_wrong() {
    let verdict =
        |judgement: Judgement| (judgement.is_set_up_badly, judgement.failure.unwrap().verdict);
    let as_index =
        judge_printing(|map, first, _| format!("cell {} of 3", first.y * map.width() + first.x));
    assert_eq!(verdict(as_index), (true, Verdict::Unreadable));
    assert_eq!(verdict(judge_printing(|_, _, _| "7,3 6,4".into())), (true, Verdict::IgnoresMap));
}

#[test]
fn a_fault_in_one_part_is_named_for_that_part() {
    let judgement = judge_printing(|map, first, _| {
        format!("{first}\n{}", map.solve().last_crash.unwrap().position)
    });
    let [cause] = &judgement.causes[..] else { panic!("{:?}", judgement.causes) };
    assert_eq!(
        (Theory::names([&cause.theory]), &cause.parts[..]),
        (vec!["last-crash-for-last-cart"], &[Part::Two][..])
    );
}

#[test]
fn an_unknown_fault_gets_no_cause_but_a_small_map() {
    let judgement = judge_printing(|map, first, last| {
        let is_hit_from_north_on_junction = |text: &String| {
            text.contains("on a junction, a cart that has not yet moved is hit from the north")
        };
        let is_faulty =
            Case::new(map.clone()).encounters().iter().any(is_hit_from_north_on_junction);
        format!("{first}\n{},{}", last.x + u32::from(is_faulty), last.y)
    });
    assert!(judgement.causes.is_empty() && judgement.failure.unwrap().case.map.cart_count() <= 5);
}

#[test]
fn one_slow_run_is_forgiven_and_answers_that_vary_are_not() {
    let judge_by_run = |answer: &dyn Fn(usize, Outcome) -> Option<String>| {
        let mut runs = 0;
        let run = |request: &Request<Judgement>| {
            runs += 1;
            let stopped =
                Run { exit: Exit::TimedOut(request.limits.time), ..Run::printing(String::new()) };
            Ok::<_, Infallible>(
                answer(runs, minecart::solve(&request.map).unwrap()).map_or(stopped, Run::printing),
            )
        };
        check::judge(Settings::default())
            .finish(run)
            .unwrap()
            .failure
            .map(|failure| failure.verdict)
    };
    assert_eq!(
        judge_by_run(&|run, outcome| (run != 9).then(|| outcome.part2().unwrap().to_string())),
        None
    );
    let moody = |run: usize, outcome: Outcome| {
        Some(if run > 9 && run.is_multiple_of(3) {
            "1,1".into()
        } else {
            outcome.part2().unwrap().to_string()
        })
    };
    assert_eq!(judge_by_run(&moody), Some(Verdict::Varies));
}

#[test]
fn a_map_is_found_in_any_dress_and_another_put_in_its_place() {
    let (old, new) = ([r" /->\ ", r"/+-<+\", r"|\--/|", r"\----/"], [r"/><\", r"\--/"]);
    let dresses: [fn(&[&str]) -> String; 7] = [
        |rows| rows.join("\r\n"),
        |rows| format!("// a map\nconst map = String.raw`\n{}\n`;\n// the end", rows.join("\n")),
        |rows| format!("map = r\"\"\"{}\"\"\"\n", rows.join("\n")),
        |rows| {
            format!("var s = \"{}\";", rows.join("\n").replace('\\', r"\\").replace('\n', r"\n"))
        },
        |rows| {
            format!(
                "s =\n  \"{}\";",
                rows.join("\n").replace('\\', r"\\").replace('\n', "\\n\" +\n  \"")
            )
        },
        |rows| format!("text = <<~'MAP'\n    {}\n  MAP\n", rows.join("\n    ")),
        |rows| format!("val s = \"\"\"\n  |{}\n\"\"\".stripMargin", rows.join("\n  |")),
    ];
    for dress in dresses {
        let found = Embedding::find(&dress(&old)).unwrap_or_else(|| panic!("{}", dress(&old)));
        assert_eq!(found.map().to_string(), old.join("\n") + "\n");
        assert_eq!(found.with_map(&new.join("\n")), dress(&new));
    }
}
