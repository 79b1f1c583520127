//! `judge` with real processes. The command itself stands in for a right solver.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, MINE, Run, SELF};

/// Runs a shell script as the solver, in the folder `day13` of a project.
fn judge(files: &[(&str, &str)], options: &[&str], script: &str) -> Run {
    let script = script.replace("SOLVE", &format!("'{SELF}'"));
    let project = Folder::with(&[files, &[(".git/HEAD", ""), ("day13/run.sh", &script)]].concat());
    project.judge("day13", &[options, &["--", "sh", "run.sh"]].concat())
}

fn verdict(files: &[(&str, &str)], script: &str) -> Value {
    judge(files, &["--json"], script).json().remove(0)
}

fn mine() -> String {
    fs::read_to_string(MINE).unwrap()
}

#[test]
fn the_input_is_found_in_a_file_or_in_the_source_with_no_flag() {
    let example = "/>-<\\\n\\->-/\n";
    let files = [("inputs/13", &*mine()), ("day13/example.txt", example)];
    let found = verdict(&files, "SOLVE example.txt && SOLVE ../inputs/13 </dev/null");
    assert_eq!((&found["passed"], &found["parts"]), (&json!(true), &json!([1, 2])));
    assert_eq!(found["input"], json!({ "file": "../inputs/13", "right": true }));

    let pasted = verdict(&[], &format!("SOLVE --part 2 <<'END'\n{}END\n", mine()));
    assert_eq!((&pasted["passed"], &pasted["parts"]), (&json!(true), &json!([2])));
    assert_eq!(verdict(&files[1..], "SOLVE example.txt")["passed"], true);
}

#[test]
fn a_file_is_called_the_input_only_if_the_solver_reads_it() {
    let files = [("other/input.txt", &*mine())];
    let found = verdict(&files, "SOLVE");
    assert_eq!((&found["passed"], &found["input"]), (&json!(true), &Value::Null));
}

#[test]
fn the_input_is_tried_as_it_is_saved() {
    // Like most solvers, this one does not restore the indent of line 1.
    let script = "[ $(head -1 input | wc -c) = $(sed -n 2p input | wc -c) ] && SOLVE input || echo 'Part 1: 1,1'";
    let mut maps = (0..).map(|seed| minecart::Generator::new(seed).generate().unwrap());
    let indented = maps.find(|map| map.starts_with(' ')).unwrap();
    let run = judge(&[("day13/input", indented.trim_start())], &[], script);
    assert!(
        run.status == 1 && run.words().contains("Your solver is right on a clean copy"),
        "{}",
        run.out
    );
}

#[test]
fn rails_in_a_second_file_and_an_example_beside_the_input_get_our_maps_too() {
    let rails = |map: &str| map.replace(['<', '>'], "-").replace(['^', 'v'], "|");
    let files = [
        ("day13/input", &*mine()),
        ("day13/rails", &rails(&mine())),
        ("day13/example", "/>-<\\\n\\->-/\n"),
    ];
    let script = "tr '<>^v' '\\055\\055||' < input | cmp - rails && SOLVE input";
    assert_eq!(verdict(&files, script)["passed"], true);
    let run = judge(&files, &[], "SOLVE example");
    assert!(run.status == 0 && run.out.contains("small example (example)"), "{}", run.out);
}

#[test]
fn a_solver_that_keeps_a_file_outside_its_project_passes() {
    let outside = Folder::with(&[]);
    let file = outside.path("map").display().to_string();
    assert_eq!(
        verdict(&[], &format!("cat > '{file}'; sleep 0.02; SOLVE '{file}'"))["passed"],
        true
    );
}

#[test]
fn both_parts_can_be_required_and_each_gets_its_verdict() {
    let options = ["--json", "--part", "1", "--part", "2"];
    for (script, part2) in
        [("SOLVE --part 1", "unreadable"), ("SOLVE --part 1; exit 1", "crash"), ("SOLVE", "right")]
    {
        let found = judge(&[], &options, script).json().remove(0);
        assert_eq!(found["verdicts"], json!({ "part1": "right", "part2": part2 }));
        assert_eq!((&found["passed"], &found["parts"]), (&json!(part2 == "right"), &json!([1, 2])));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_report_is_the_same_on_one_core() {
    let project =
        Folder::with(&[("run.sh", &format!("sleep 0.02; {}", SWAPPED.replace("SOLVE", SELF)))]);
    let allowed = fs::read_to_string("/proc/self/status").unwrap();
    let allowed = allowed.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let first = allowed.trim().split([',', '-']).next().unwrap();
    let mut alone = assert_cmd::Command::new("taskset");
    alone.args(["-c", first, SELF, "judge", "--", "sh", "run.sh"]).current_dir(project.path("."));
    let report = project.judge(".", &["--", "sh", "run.sh"]).out;
    assert!(report.contains("x-and-y-swapped"), "{report}");
    assert_eq!(crate::run(&mut alone).out, report);
}

#[test]
fn an_answer_inside_an_error_counts_and_an_error_after_part_1_does_not_pass() {
    assert_eq!(
        verdict(&[], "echo \"Exception: crash at $(SOLVE --part 1)\" >&2; exit 1")["passed"],
        true
    );
    let run = judge(&[], &[], "SOLVE --part 1; echo 'it broke' >&2; exit 1");
    assert!(run.status == 1 && run.words().contains("add --part 1"), "{}", run.out);
}

#[test]
fn a_solver_that_counts_on_the_size_of_its_input_gets_padded_maps() {
    let script = "[ $(wc -l < input) = 150 ] && SOLVE input";
    assert_eq!(verdict(&[("day13/input", &mine())], script)["passed"], true);
}

#[test]
fn a_solver_that_prints_much_passes() {
    let script = "yes '+--+-->-+' | head -n 40000; SOLVE --part 1";
    assert_eq!(verdict(&[], script)["passed"], true);
}

#[test]
fn where_it_cannot_work_it_says_why() {
    let says =
        |run: Run, why: &str| assert!(run.status == 1 && run.words().contains(why), "{}", run.out);
    says(judge(&[], &[], "solve() { SOLVE; }"), "only defines functions");
    says(judge(&[], &[], "cat data/13.txt"), "--input-name data/13.txt");
    says(
        judge(&[], &[], "# curl adventofcode.com/2018/day/13/input\necho 7,3"),
        "run.sh has code to download",
    );
    let program = format!("\0{}", mine());
    says(
        judge(&[("day13/input", &mine()), ("day13/a.out", &program)], &[], "echo 43,98"),
        "is built into a.out",
    );
}

#[test]
fn a_flag_that_was_given_is_never_advised() {
    let flags = ["--part", "1", "--input-name", "in.txt", "--timeout", "0.1"];
    for script in ["cat data/13.txt", "exit 3", "echo hello", "echo 7,3", "sleep 9"] {
        let run = judge(&[], &flags, script);
        assert!(run.status == 1 && !run.out.contains(" --"), "{}", run.out);
    }
}

#[test]
fn kinds_of_failure_are_told_apart() {
    let failure = |script: &str| verdict(&[], script)["failure"].clone();
    assert_eq!(
        ["exit 3", "echo hello", "yes", "echo 7,3"].map(failure),
        ["crash", "unreadable", "unreadable", "ignores_map"]
    );
}

const SWAPPED: &str = r"SOLVE --part 1 | sed 's/\(.*\),\(.*\)/\2,\1/'";

#[test]
fn it_says_whether_the_fault_matters_and_can_keep_the_answer_back() {
    let files = [("day13/input", &*mine())];
    let script = SWAPPED.replace("SOLVE", "SOLVE input");
    let run = judge(&files, &[], &script);
    assert!(run.words().contains("expected 43,98, but your solver printed 98,43"), "{}", run.out);
    let run = judge(&files, &["--no-spoilers"], &script);
    assert!(run.words().contains("Part 1 is not right"), "{}", run.out);
    assert!(!run.out.contains("43,98") && !run.out.contains("98,43"), "{}", run.out);
}

#[test]
fn the_repeat_command_gives_the_same_cause() {
    let (project, script) = (Folder::with(&[]), SWAPPED.replace("SOLVE", &format!("'{SELF}'")));
    let report = project.judge(".", &["--json", "--", "sh", "-c", &script]).json().remove(0);
    assert_eq!(report["mistakes"], json!(["x-and-y-swapped"]));
    let repeat = report["repeat"].as_str().unwrap().replacen(
        "minecart judge",
        &format!("'{SELF}' judge --json"),
        1,
    );
    let again =
        Command::new("sh").args(["-c", &repeat]).current_dir(project.path(".")).output().unwrap();
    let again: Value = serde_json::from_slice(&again.stdout).unwrap();
    assert_eq!((&again["mistakes"], &again["map"]), (&report["mistakes"], &report["map"]));
}

#[test]
fn a_solver_that_logs_its_carts_is_shown_the_faulty_tick() {
    let script = "cat > map; SOLVE trace map | sed '/^[1-9][0-9]*,2,/d'; SOLVE --part 2 map | sed 's/^/last: 1/'";
    let run = judge(&[], &["--part", "2"], script);
    assert!(run.words().contains("In your log") && run.out.contains("--tick 1\n"), "{}", run.out);
}
