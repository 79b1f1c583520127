//! `minecart show`: the map at one moment, as text.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use minecart::{Board, Ending, Position, count};

use crate::args::{Framing, When};
use crate::io::{Input, MapArg, Output, note};
use crate::status::Status;

const CART: Style = AnsiColor::BrightYellow.on_default().bold().invert();
const CRASH: Style = AnsiColor::BrightRed.on_default().bold().invert();

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  minecart show input.txt --crash 1 --radius 5
  minecart show input.txt --tick 100 | diff - my-tick-100.txt")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    #[command(flatten)]
    when: When,
    #[command(flatten)]
    framing: Framing,
}

pub fn run(args: &Args) -> Result<Status> {
    let input = args.map.open()?;
    let Some((snapshot, crash)) = find(&input, args.when)? else {
        return Ok(Status::No);
    };
    let window = args.framing.window(&input.map, crash)?;

    let (mut output, colour) = (Output::new(), Output::wants_colour());
    for row in snapshot.rows(window.columns.clone(), window.rows.clone()) {
        output.line(if colour { coloured(&row) } else { row })?;
    }
    output.flush()?;
    if io::stdout().is_terminal() {
        let (tick, carts) = (snapshot.tick(), count(snapshot.carts().len(), "cart"));
        let (x, y) = (window.columns.start, window.rows.start);
        note(format_args!("tick {tick}, {carts} running; the top left cell is {x},{y}"));
    }
    Ok(Status::Success)
}

/// The carts at a moment, and the cell of its crash if it was chosen by one. `None`, with a note,
/// if there is no such crash.
pub fn find(input: &Input, when: When) -> Result<Option<(Board, Option<Position>)>> {
    let Some(number) = when.crash else {
        let snapshot = input.timeline().seek(when.tick.unwrap_or(0));
        return snapshot
            .map(|snapshot| Some((snapshot.into(), None)))
            .map_err(|derailment| input.derailed(derailment));
    };
    let mut crashes = input.crashes();
    if let Some(crash) = crashes.nth(number as usize - 1) {
        return Ok(Some((input.timeline().board_at(crash.tick), Some(crash.position))));
    }
    let outcome = crashes.outcome();
    if let Ending::Derailed(derailment) = outcome.ending {
        return Err(input.derailed(derailment));
    }
    note(format_args!(
        "there is no crash {number}: the run has {}",
        count(outcome.crashes, "crash")
    ));
    Ok(None)
}

fn coloured(row: &str) -> String {
    let mut text = String::with_capacity(row.len());
    for symbol in row.chars() {
        let style = match symbol {
            '^' | 'v' | '<' | '>' => CART,
            'X' => CRASH,
            _ => Style::new(),
        };
        let _ = write!(text, "{style}{symbol}{style:#}");
    }
    text
}
