use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{MINE, minecart};

#[test]
fn part_prints_only_the_cell() {
    assert_eq!(minecart(&["--part", "1"], "><>--").out, "1,0\n");
    assert_eq!(minecart(&["--part", "2", "-"], "><>--").out, "3,0\n");
}

#[test]
fn a_part_without_an_answer_is_a_plain_no() {
    let run = minecart(&["--part", "2"], "><");
    run.fails(1, "no cart is left");
    assert_eq!(run.out, "");
    assert_eq!(minecart(&[], "><").status, 0);
}

#[test]
fn a_derailment_fails_only_before_the_answer_asked_for() {
    let text = ">-< >-- >-----";
    assert_eq!(minecart(&["--part", "1"], text).status, 0);
    minecart(&["--part", "2"], text).fails(2, "cart 2 leaves the track in tick 3");
    let both = minecart(&[], text);
    both.fails(2, "1 | >-< >-- >-----\n  |       ^");
    assert!(both.out.starts_with("Part 1: 1,0"));
}

#[test]
fn json_has_a_line_for_each_map_in_order() {
    let run = minecart(&["--json", MINE, "missing.txt", "-"], "><>--");
    let objects = run.json();
    assert_eq!((run.status, &objects[0]["map"]), (2, &json!(MINE)));
    assert!(objects[1]["error"].as_str().unwrap().starts_with("cannot read missing.txt"));
    let expected = json!({
        "map": "-", "ending": "last_cart", "crashes": 1,
        "first_crash": { "tick": 1, "x": 1, "y": 0, "carts": [0, 1] },
        "last_cart": { "tick": 1, "x": 3, "y": 0, "cart": 2 },
    });
    assert_eq!(objects[2], expected);
}

#[test]
fn utf16_with_a_mark_is_read() {
    let bytes: Vec<u8> = "\u{feff}-><-\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(minecart(&["--part", "1"], bytes).out, "2,0\n");
}

#[test]
fn a_refusal_has_an_excerpt_and_advice() {
    let run = minecart(&[], "\n/--\\\n\\&lt;-/\n");
    run.fails(2, "line 3, column 2: expected track or a cart, but found an HTML code");
    run.fails(2, "3 | \\&lt;-/\n  |  ^");
    run.fails(2, "help: replace &gt; with >");
}

#[test]
fn the_caret_is_on_the_line_that_the_reader_counted() {
    minecart(&[], "--\r-?-\n--\n").fails(2, "2 | -?-\n  |  ^\n3 | --");
}

#[test]
fn an_option_before_a_subcommand_is_sent_behind_it() {
    let run = minecart(&["--json", "crashes", MINE], "");
    run.fails(2, "minecart crashes --json");
    assert_eq!(run.out, "");
}

#[test]
fn zsh_completes_a_subcommand_or_a_map_as_the_first_word() {
    let script = minecart(&["completions", "zsh"], "").out;
    assert!(script.contains("{_minecart_commands; _files}") && !script.contains("$line[2]"));
}

#[test]
fn a_restored_indent_is_noted_and_one_beyond_repair_is_blamed() {
    minecart(&[], "/>\\\n/-+-/\n\\-/\n").fails(0, "lost its indent");
    minecart(&[], "/<---\\\n  |  |\n  \\>-/\n").fails(2, "first line has the wrong indent");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let runs = [
        minecart(&[], "--\x1b]0;title\x07\u{9b}2J"),
        minecart(&["no\x07such\u{9b}file"], ""),
        minecart(&["--part", "\x07\u{9b}"], ""),
    ];
    for run in runs {
        assert_eq!(run.status, 2);
        assert!(!run.err.contains(['\x1b', '\x07', '\u{9b}']), "{:?}", run.err);
    }
}

#[test]
fn crashes_are_listed_up_to_a_derailment() {
    let run = minecart(&["crashes", "--json"], ">< >---< >---");
    assert_eq!(run.json()[1], json!({ "tick": 2, "x": 5, "y": 0, "carts": [2, 3] }));
    let run = minecart(&["crashes"], ">< >- >---");
    assert_eq!(run.out, "tick 1: carts 0 and 1 crash at 1,0\n");
    run.fails(2, "leaves the track");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_minecart"))
        .args(["trace", MINE, "--to", "1000000000000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn generate_prints_a_map_or_says_why_not() {
    assert_eq!(minecart(&["generate"], "").out, std::fs::read_to_string(MINE).unwrap());
    assert_eq!(minecart(&["generate", "--size", "5x5"], "").out.len(), 30);
    minecart(&["generate", "--size", "5x5", "--carts", "99"], "").fails(2, "too many carts");
}

#[test]
fn completions_and_the_manual_cover_the_subcommands_options() {
    assert!(minecart(&["completions", "bash"], "").out.contains("--input-name"));
    assert!(minecart(&["manual"], "").out.contains(r"\-\-input\-name"));
}

#[test]
fn each_subcommands_help_opens_with_its_summary_from_the_list() {
    let overview = minecart(&["--help"], "").out;
    for name in [
        "crashes", "show", "trace", "watch", "render", "generate", "judge", "diagnose", "compare",
        "cases",
    ] {
        let help = minecart(&[name, "--help"], "").out;
        assert!(overview.contains(help.lines().next().unwrap()), "{help}");
        assert!(help.contains("Example"), "{help}");
    }
}
