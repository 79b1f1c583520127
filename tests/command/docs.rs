//! Runs the `console` blocks of the README and the docs.
//! Not with `trycmd`, which turns every backslash in the output into a slash.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
fn the_examples_in_the_docs_are_true() {
    let folder = Path::new(env!("CARGO_BIN_EXE_minecart")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    for page in ["README.md", "docs/commands.md", "docs/wrong-answer.md", "docs/recipes.md"] {
        let text = fs::read_to_string(page).unwrap();
        let blocks: Vec<&str> =
            text.split("```").filter_map(|block| block.strip_prefix("console")).collect();
        assert!(!blocks.is_empty(), "{page}");
        for example in blocks.iter().flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            let output = shell
                .args(["-c", command])
                .env("PATH", &path)
                .env("TMPDIR", "/tmp")
                .output()
                .unwrap();
            // On a slow machine, the judge tells what it is doing.
            let errors = if command.contains("judge") { Vec::new() } else { output.stderr };
            let printed = String::from_utf8([errors, output.stdout].concat()).unwrap();
            assert!(output.status.success(), "{page}: {command}: {printed}");
            assert_eq!(printed.trim_end(), expected.trim_end(), "{page}: {command}");
        }
    }
}
