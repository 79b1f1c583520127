//! The judge against solvers that were written apart from the replay that models their mistakes.

use std::convert::Infallible;
use std::time::Duration;

use minecart::check::{
    self, Case, Exit, Judgement, MISTAKES, Request, Run, Settings, Theory, Verdict,
};
use minecart::{Generator, Map, Outcome, Part, Position};

use crate::solvers::{Printed, SOLVERS, Solver, removal};

fn run_of(solver: &Solver, request: &Request<Judgement>) -> Result<Run, Infallible> {
    let (exit, stdout) = match (solver.solve)(&request.map) {
        Printed::Finished(text) => (Exit::Succeeded, text),
        Printed::Crashed(text) => (Exit::Failed("an error".into()), text),
        Printed::Hung(text) => (Exit::TimedOut(request.limits.time), text),
    };
    Ok(Run { exit, stdout, stderr: String::new(), time: Duration::ZERO })
}

fn judge(solver: &Solver) -> Judgement {
    judge_with(solver, Settings::default())
}

pub fn judge_with(solver: &Solver, settings: Settings) -> Judgement {
    check::judge(settings).finish(|request| run_of(solver, request)).unwrap()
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
fn the_first_of_many_lines_about_crashes_is_found_whatever_else_the_lines_hold() {
    let judgement = judge_printing(|map, _, last| {
        let line = |crash: minecart::Crash| {
            let (at, piece) = (crash.position, map.piece(crash.position).unwrap().symbol());
            let cart = map.start().carts()[crash.mover as usize].heading.symbol();
            format!("removed: {at}  {piece}\nremoved: {at}  {cart}\n")
        };
        format!("{}{last}", map.crashes().map(line).collect::<String>())
    });
    assert!(judgement.failure.is_none(), "{judgement}");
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

/// The verdicts on the two parts, for a solver that prints the right answers in some way.
fn verdicts(print: fn(Position, Position) -> String) -> [Option<Verdict>; 2] {
    let judgement = judge_printing(|_, first, last| print(first, last));
    Part::BOTH.map(|part| judgement.verdict(part))
}

#[test]
fn what_the_output_presents_as_an_answer_is_the_answer() {
    use Verdict::{Right, Unreadable, Wrong};
    type Print = fn(Position, Position) -> String;
    let cases: [(Print, _); 14] = [
        (|a, b| format!("crash at {a}\nPart 1: {},{}\nPart 2: {b}", a.y, a.x), [Wrong, Right]),
        (|a, b| format!("Part one: ({}, {})\ncrash at {a}\n{b}", a.x + 1, a.y), [Wrong, Right]),
        (|a, b| format!("crash at {a}\nleft: {b}\n{},{}", b.y, b.x), [Right, Wrong]),
        (|a, b| format!("crash at {a}\ncart at {b}\nAnswer: {},{}", b.x, b.y + 1), [Right, Wrong]),
        (|a, b| format!("Part 1: {},-{}\nPart 2: {b}", a.x, a.y), [Wrong, Right]),
        (|a, _| format!("Part 1: {a}\nPart 2: 137,101"), [Right, Wrong]),
        (|a, b| format!("Part 1: {a}\ncart at {b}\nPart 2: 137,101"), [Right, Wrong]),
        (|a, _| format!("Part 1: {a}\nPart 2: None"), [Right, Unreadable]),
        (|a, b| format!("Part 1: {a}\nPart 2: {}", b.x * 1000 + b.y), [Right, Unreadable]),
        (|a, b| format!("Part 1 - {}-{}\nPart 2 ->{b}", a.x, a.y), [Right, Right]),
        (|a, b| format!("({}-{}j)\n({}-{}j)", a.x, a.y, b.x, b.y), [Right, Right]),
        (
            |a, b| format!("at {a}\nPart 1: {},204 µs\nat {b}\nPart 2 test: 6,4", b.x),
            [Right, Right],
        ),
        (|a, b| format!("Part 1: 7,3\ncrash at {a}\nPart 2: 6,4\ncart at {b}"), [Right, Right]),
        (|a, b| format!("Part 1:\nrow {}, column {}\nPart 2:\n{b}", a.y, a.x), [Right, Right]),
    ];
    for (index, (print, expected)) in cases.into_iter().enumerate() {
        assert_eq!(verdicts(print), expected.map(Some), "{index}");
    }
    // The label was copied from the other part's program, or is only the name of a file.
    assert_eq!(verdicts(|_, b| format!("Part 1: {b}")), [None, Some(Right)]);
    assert_eq!(verdicts(|a, _| format!("> node part2.js\n{a}")), [Some(Right), None]);
}

/// Judges a solver that is right, unless it `breaks` on a map.
fn judge_breaking(settings: Settings, breaks: impl Fn(&str, Outcome) -> bool) -> Judgement {
    let run = |request: &Request<Judgement>| {
        let outcome = minecart::solve(&request.map).unwrap();
        let run = Run::printing(format!("{}\n", outcome.part1().unwrap()));
        Ok::<_, Infallible>(match outcome.part2() {
            Some(last) if !breaks(&request.map, outcome) => {
                Run::printing(format!("{}{last}", run.stdout))
            }
            _ => Run { exit: Exit::Failed("an error".into()), stderr: "it broke".into(), ..run },
        })
    };
    check::judge(settings).finish(run).unwrap()
}

fn with_input(generator: Generator) -> Settings {
    let mut settings = Settings::default();
    settings.input = Some(Case::new(generator.grid().unwrap().to_map()));
    settings
}

#[test]
fn a_failure_that_we_cause_is_not_shown() {
    let is_small = |map: &str, _| map.trim().lines().count() < 10;
    assert!(judge_breaking(Settings::default(), is_small).failure.is_none());
    let is_not_square = |map: &str, _| map.lines().any(|row| row.len() != map.lines().count());
    assert!(judge_breaking(Settings::default(), is_not_square).failure.is_none());

    let no_last_cart = judge_breaking(with_input(Generator::new(0).carts(16)), |_, _| false);
    assert!(no_last_cart.failure.is_none() && no_last_cart.input.is_none());

    let own = Generator::new(0).grid().unwrap().to_map().solve();
    let asserts_its_answer =
        judge_breaking(with_input(Generator::new(0)), |_, outcome| outcome != own);
    assert!(asserts_its_answer.is_set_up_badly);
    assert_eq!(asserts_its_answer.input.unwrap().verdict, Verdict::Right);
}

#[test]
fn code_that_an_error_report_quotes_is_no_answer() {
    for least_crashes in [0, 4] {
        let run = |request: &Request<Judgement>| {
            let outcome = minecart::solve(&request.map).unwrap();
            let mut run = Run::printing(format!("Part 1: {}\n", outcome.part1().unwrap()));
            if outcome.crashes > least_crashes {
                run.exit = Exit::Failed("exit status: 1".into());
                run.stderr = "  console.log(`Part 2: ${carts[0].x},${carts[0].y}`);\n".into();
            } else {
                run.stdout += &format!("Part 2: {}\n", outcome.part2().unwrap());
            }
            Ok::<_, Infallible>(run)
        };
        let judgement = check::judge(Settings::default()).finish(run).unwrap();
        assert_eq!(judgement.verdict(Part::Two), Some(Verdict::Crashed));
    }
}

#[test]
fn a_copy_of_the_input_on_which_the_solver_hangs_is_at_fault_unless_it_is_just_slow() {
    for is_slow in [false, true] {
        let settings = with_input(Generator::new(0));
        let own = settings.input.as_ref().unwrap().outcome;
        let run = |request: &Request<Judgement>| {
            let (outcome, time) = (minecart::solve(&request.map).unwrap(), request.limits.time);
            let answers = format!("{}\n{}", outcome.part1().unwrap(), outcome.part2().unwrap());
            Ok::<_, Infallible>(if request.decoy.is_some() || (is_slow && outcome == own) {
                Run { exit: Exit::TimedOut(time), time, ..Run::printing(String::new()) }
            } else {
                Run::printing(answers)
            })
        };
        let judgement = check::judge(settings).finish(run).unwrap();
        assert_eq!(
            (judgement.is_input_at_fault, judgement.failure.is_some()),
            (!is_slow, !is_slow)
        );
    }
}

#[test]
fn without_spoilers_a_large_map_of_ours_is_still_shown() {
    let is_large = |map: &str, _| map.parse::<Map>().unwrap().cart_count() > 15;
    let mut context = check::Context::default();
    context.no_spoilers = true;
    let judgement = judge_breaking(with_input(Generator::new(0).carts(15)), is_large);
    assert!(judgement.report(&context).to_string().contains("Part 2: expected"));
}

#[test]
fn an_error_in_part_2_leaves_the_verdict_on_part_1_standing() {
    for least_crashes in [0, 4] {
        let judgement = judge_breaking(Settings::default(), |_, it| it.crashes >= least_crashes);
        let verdicts = Part::BOTH.map(|part| judgement.verdict(part));
        assert_eq!(verdicts, [Some(Verdict::Right), Some(Verdict::Crashed)]);
    }
}

#[test]
fn the_map_that_is_shown_is_small() {
    for solver in SOLVERS.iter().filter(|solver| solver.mistake == Some("wreck-still-moves")) {
        let map = judge(solver).failure.unwrap().case.map;
        assert!(
            map.cart_count() <= 5 && map.width() * map.height() <= 49,
            "{}:\n{map}",
            solver.name
        );
    }
}

#[test]
fn a_function_is_judged_in_one_line() {
    let answers = |map: &str| Part::BOTH.map(|part| minecart::solve(map).unwrap().answer(part));
    check::assert_solver(|map| (answers(map)[0], answers(map)[1]));
    check::assert_part(Part::Two, |map| answers(map)[1].map(|at| (at.x as i32, at.y as i32)));

    let swapped = || check::assert_part(Part::One, |map| answers(map)[0].map(|at| [at.y, at.x]));
    let message = std::panic::catch_unwind(swapped).unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("x-and-y-swapped") && message.contains("Fix:"), "{message}");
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
fn the_map_shows_the_fault_that_is_named_and_not_a_second_one() {
    let mut named = 0;
    for solver in SOLVERS.iter().filter(|solver| solver.mistake == Some("wrong-move-order")) {
        let run = |request: &Request<Judgement>| {
            let run = run_of(solver, request)?;
            // Part 2 is also off, in a way that no known mistake explains.
            Ok::<_, Infallible>(Run { stdout: format!("{}1\n", run.stdout.trim_end()), ..run })
        };
        let judgement = check::judge(Settings::default()).finish(run).unwrap();
        if !judgement.causes.is_empty() {
            named += 1;
            assert!(judgement.cause_of_failure().is_some(), "{judgement}");
            assert_eq!(judgement.unexplained_part(), Some(Part::Two));
        }
    }
    assert!(named > 0);
}

#[test]
fn an_unknown_fault_gets_no_cause_but_a_small_map() {
    let judgement = judge_printing(|map, first, last| {
        let is_hit_from_north_on_junction =
            |text: &String| text.contains("is on a junction. Cart B hits cart A from the north");
        let is_faulty =
            Case::new(map.clone()).encounters().iter().any(is_hit_from_north_on_junction);
        format!("{first}\n{},{}", last.x + u32::from(is_faulty), last.y)
    });
    assert!(judgement.causes.is_empty() && judgement.failure.unwrap().case.map.cart_count() <= 5);
}

#[test]
fn mistakes_that_allow_many_answers_are_not_named_for_an_unknown_order_of_moves() {
    let solve = |map: &str| removal::solve(map, removal::Bug::Scrambled);
    let judgement = judge(&Solver { name: "scrambled", mistake: None, solve });
    assert_eq!(judgement.verdict(Part::One), Some(Verdict::Wrong));
    assert!(judgement.causes.is_empty(), "{judgement}");
}

/// How many runs' time a verdict takes for a caller that always has two runs going, if it can.
fn rounds_on_two_cores(solver: &Solver) -> usize {
    let (mut rounds, mut done_early) = (0, None);
    let run = |request: &Request<Judgement>| {
        if let Some(job) = done_early.take_if(|job| !request.upcoming.contains(job))
            && job == request.job()
        {
            return run_of(solver, request);
        }
        rounds += 1;
        done_early = done_early.take().or(request.upcoming.first().cloned());
        run_of(solver, request)
    };
    check::judge(Settings::default()).finish(run).unwrap();
    rounds
}

#[test]
fn on_two_cores_a_pass_or_a_common_cause_takes_at_most_23_rounds_of_runs() {
    let common = &MISTAKES[..10];
    let is_common = |name| common.iter().any(|mistake| mistake.name == name);
    for solver in SOLVERS.iter().filter(|solver| solver.mistake.is_none_or(is_common)) {
        assert!(
            rounds_on_two_cores(solver) <= 23,
            "{}: {}",
            solver.name,
            rounds_on_two_cores(solver)
        );
    }
}

#[test]
fn a_machine_that_gets_busy_does_not_fail_a_right_solver() {
    let mut runs = 0;
    let run = |request: &Request<Judgement>| {
        runs += 1;
        let time = Duration::from_millis(if runs < 10 { 50 } else { 4_000 });
        if time > request.limits.time {
            let (exit, time) = (Exit::TimedOut(request.limits.time), request.limits.time);
            return Ok(Run { exit, time, ..Run::printing(String::new()) });
        }
        run_of(&SOLVERS[0], request).map(|run| Run { time, ..run })
    };
    assert!(check::judge(Settings::default()).finish(run).unwrap().failure.is_none());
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
            format!("1,{run}")
        } else {
            outcome.part2().unwrap().to_string()
        })
    };
    assert_eq!(judge_by_run(&moody), Some(Verdict::Varies));
}
