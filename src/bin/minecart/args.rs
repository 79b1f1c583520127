//! Kinds of argument that several subcommands take.
//! The groups have plain comments, as clap would take a doc comment for the subcommand's summary.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use minecart::check::{Context, Report};
use minecart::{Board, Ending, Map, Part, Position, Window, count};

use crate::io::{Input, note};

/// Reads `1` or `2`.
pub fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|text| if text == "1" { Part::One } else { Part::Two })
}

/// Reads a number in a range. Clap's own error would give the range in Rust's notation.
pub fn number(range: RangeInclusive<u32>) -> impl TypedValueParser<Value = u32> {
    move |text: &str| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("expected a whole number from {} to {}", range.start(), range.end())),
    }
}

pub fn check_cart(map: &Map, id: u32) -> Result<()> {
    let carts = count(map.cart_count(), "cart");
    ensure!(
        (id as usize) < map.cart_count(),
        "there is no cart {id}: the map has {carts}, and the numbers start at 0"
    );
    Ok(())
}

// The moment to show.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct When {
    /// Show the map at the end of this tick; tick 0 is the start
    #[arg(long, value_name = "T", conflicts_with = "crash")]
    pub tick: Option<u64>,
    /// Show the map after the tick in which crash N happens; the first crash is 1
    #[arg(long, value_name = "N", value_parser = number(1..=u32::MAX))]
    pub crash: Option<u32>,
}

impl When {
    /// The carts at that moment, and the cell of its crash if it was chosen by one. `None`, with a
    /// note, if there is no such crash.
    pub fn find(self, input: &Input) -> Result<Option<(Board, Option<Position>)>> {
        let Some(number) = self.crash else {
            let snapshot = input.timeline().seek(self.tick.unwrap_or(0));
            return Ok(Some((snapshot.map_err(|off| input.derailed(off))?.into(), None)));
        };
        let mut crashes = input.crashes();
        if let Some(crash) = crashes.nth(number as usize - 1) {
            return Ok(Some((input.timeline().board_at(crash.tick), Some(crash.position))));
        }
        let outcome = crashes.outcome();
        if let Ending::Derailed(derailment) = outcome.ending {
            return Err(input.derailed(derailment));
        }
        let total = count(outcome.crashes, "crash");
        note(format_args!("there is no crash {number}: this map has {total}"));
        Ok(None)
    }
}

// The part of the map to show.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(group(ArgGroup::new("centre").args(["around", "crash"]).multiple(true)))]
pub struct Framing {
    /// Show only the part of the map around this cell
    #[arg(long, value_name = "X,Y")]
    around: Option<Position>,
    /// How many cells to show on each side of the --around cell, or of the --crash [default: 10]
    #[arg(long, value_name = "CELLS", requires = "centre")]
    radius: Option<u32>,
}

impl Framing {
    pub fn is_given(self) -> bool {
        self.around.is_some() || self.radius.is_some()
    }

    /// `crash` is where the crash that was asked for happens.
    pub fn window(self, map: &Map, crash: Option<Position>) -> Result<Window> {
        let centre = self.around.or(crash.filter(|_| self.radius.is_some()));
        let Some(centre) = centre else { return Ok(Window::whole(map)) };
        let last = Position { x: map.width() - 1, y: map.height() - 1 };
        let is_inside = centre.x <= last.x && centre.y <= last.y;
        ensure!(is_inside, "{centre} is outside the map; choose a cell from 0,0 to {last}");
        Ok(Window::around(map, centre, self.radius.unwrap_or(10)))
    }
}

// A range of ticks.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Ticks {
    /// The first tick [default: 0]
    #[arg(long, value_name = "T")]
    pub from: Option<u64>,
    /// The last tick [default: the tick of the last crash, or in which a cart leaves the track]
    #[arg(long, value_name = "T")]
    pub to: Option<u64>,
}

impl Ticks {
    /// The ticks, up to the end of the run if no last one was given.
    pub fn range(self, input: &Input) -> Result<RangeInclusive<u64>> {
        let (from, to) = self.bounds()?;
        Ok(from..=to.unwrap_or_else(|| input.crashes().outcome().final_tick().max(from)))
    }

    /// The first tick, and the last if one was given.
    pub fn bounds(self) -> Result<(u64, Option<u64>)> {
        let from = self.from.unwrap_or(0);
        if let Some(to) = self.to {
            ensure!(from <= to, "--to {to} is before --from {from}; give --from the smaller tick");
        }
        Ok((from, self.to))
    }
}

// Help without the answers to the person's own input.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Spoilers {
    /// Help, but do not show the answers to your own input
    #[arg(long)]
    pub no_spoilers: bool,
}

impl Spoilers {
    pub fn context(self) -> Context {
        let mut context = Context::default();
        context.no_spoilers = self.no_spoilers;
        context
    }

    /// The command that opens the player at a report's tick. `map` is quoted for a shell.
    pub fn watch_command(self, map: &str, report: &Report) -> Option<String> {
        let (tick, cart) = report.moment?;
        let cart = cart.map(|id| format!(" --cart {id}")).unwrap_or_default();
        let option = if self.no_spoilers { " --no-spoilers" } else { "" };
        Some(format!("minecart watch {map} --tick {tick}{cart}{option}"))
    }
}
