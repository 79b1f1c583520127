//! `minecart cases`: the judge's small maps with their answers, for other people's tests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use minecart::check::{self, Case};
use minecart::{Part, count};
use serde::Serialize;

use crate::io::{Output, note, printable, write_whole};
use crate::status::Status;

const TABLE: &str = "answers.tsv";

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  minecart cases -o tests/day13\n  minecart cases --json > cases.jsonl"
)]
pub struct Args {
    /// Save each map as a file in this folder, with the expected answers in answers.tsv
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record {
    name: String,
    map: String,
    part1: String,
    part2: String,
    tests: Vec<String>,
    catches: Vec<&'static str>,
}

pub fn run(args: &Args) -> Result<Status> {
    let record = |(number, case): (u32, &Case)| {
        let [part1, part2] =
            Part::BOTH.map(|part| case.outcome.answer(part).unwrap_or_default().to_string());
        Record {
            name: format!("case-{number:02}"),
            map: case.text(),
            part1,
            part2,
            tests: case.encounters(),
            catches: case.catches(),
        }
    };
    let records: Vec<Record> = (1..).zip(&check::cases()).map(record).collect();
    if let Some(folder) = &args.output {
        write_folder(folder, &records)?;
    }
    if args.json {
        records.iter().try_for_each(Output::json)?;
    } else if args.output.is_none() {
        Output::print(records.iter().map(describe).collect::<Vec<_>>().join("\n\n"))?;
    }
    Ok(Status::Success)
}

fn describe(Record { name, map, part1, part2, tests, .. }: &Record) -> String {
    let list: String = tests.iter().map(|test| format!("  - {test}\n")).collect();
    let map = map.trim_end_matches('\n');
    format!("{name}: expected {part1} for part 1 and {part2} for part 2\n{list}\n{map}")
}

fn write_folder(folder: &Path, records: &[Record]) -> Result<()> {
    let row = |Record { name, part1, part2, tests, catches, .. }: &Record| {
        format!("{name}.txt\t{part1}\t{part2}\t{}\t{}\n", tests.join("; "), catches.join(" "))
    };
    let table = "file\tpart1\tpart2\ttests\tcatches\n".to_owned()
        + &records.iter().map(row).collect::<String>();
    let maps =
        records.iter().map(|record| (folder.join(format!("{}.txt", record.name)), &record.map));
    let files: Vec<(PathBuf, &String)> = maps.chain([(folder.join(TABLE), &table)]).collect();

    let name = |path: &Path| printable(&path.to_string_lossy()).into_owned();
    for (path, text) in &files {
        let is_free = path.symlink_metadata().is_err()
            || (path.is_file() && fs::read(path)? == text.as_bytes());
        ensure!(is_free, "{} is there already and is different; choose another folder", name(path));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", name(folder)))?;
    for (path, text) in files.iter().filter(|(path, _)| !path.exists()) {
        write_whole(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", name(path)))?;
    }
    note(format_args!("saved {} and {TABLE} in {}", count(records.len(), "map"), name(folder)));
    Ok(())
}
