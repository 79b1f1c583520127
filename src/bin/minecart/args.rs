//! Kinds of argument that several subcommands take.
//! The groups have plain comments, as clap would take a doc comment for the subcommand's summary.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use clap::ArgGroup;
use minecart::{Map, Outcome, Position};

/// A part of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

impl Part {
    /// The part that was asked for, or both.
    pub fn selection(asked: Option<Self>) -> Vec<Self> {
        asked.map_or_else(|| vec![Self::One, Self::Two], |part| vec![part])
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn answer(self, outcome: &Outcome) -> Option<Position> {
        match self {
            Self::One => outcome.part1(),
            Self::Two => outcome.part2(),
        }
    }
}

/// Reads `7,3`, and also `(7, 3)` as a solver may have printed it.
pub fn position(text: &str) -> Result<Position, &'static str> {
    let number = |text: &str| text.trim_matches([' ', '(', ')', '[', ']']).parse().ok();
    let read = |(x, y): (&str, &str)| Some(Position { x: number(x)?, y: number(y)? });
    text.split_once(',').and_then(read).ok_or("write a cell as X,Y, such as 7,3")
}

// The moment to show.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Moment {
    /// Show the map at the end of this tick; tick 0 is the map as given
    #[arg(long, value_name = "T", conflicts_with = "crash")]
    pub tick: Option<u64>,
    /// Show the map at the end of the tick of the Nth crash, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub crash: Option<u32>,
}

// The part of the map to show.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(group(ArgGroup::new("centre").args(["around", "crash"]).multiple(true)))]
pub struct Framing {
    /// Show only the cells round this one
    #[arg(long, value_name = "X,Y", value_parser = position)]
    around: Option<Position>,
    /// How many cells to show on each side of --around, or else of --crash [default: 10]
    #[arg(long, value_name = "CELLS", requires = "centre")]
    radius: Option<u32>,
}

impl Framing {
    /// `crash` is where the crash that was asked for happens.
    pub fn window(self, map: &Map, crash: Option<Position>) -> Result<Window> {
        let centre = self.around.or(crash.filter(|_| self.radius.is_some()));
        let Some(centre) = centre else { return Ok(Window::whole(map)) };
        let (width, height) = (map.width(), map.height());
        ensure!(centre.x < width && centre.y < height, "{centre} is off this {width}x{height} map");
        Ok(Window::around(map, centre, self.radius.unwrap_or(10)))
    }
}

/// A rectangle of cells within a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl Window {
    pub fn whole(map: &Map) -> Self {
        Self { columns: 0..map.width(), rows: 0..map.height() }
    }

    pub fn around(map: &Map, centre: Position, radius: u32) -> Self {
        let span = |middle: u32, length: u32| {
            middle.saturating_sub(radius)..middle.saturating_add(radius).min(length - 1) + 1
        };
        Self { columns: span(centre.x, map.width()), rows: span(centre.y, map.height()) }
    }

    pub fn contains(&self, at: Position) -> bool {
        self.columns.contains(&at.x) && self.rows.contains(&at.y)
    }
}

// A range of ticks.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Ticks {
    /// The first tick [default: 0]
    #[arg(long, value_name = "T")]
    pub from: Option<u64>,
    /// The last tick [default: where the run ends; on an endless map, its last crash]
    #[arg(long, value_name = "T")]
    pub to: Option<u64>,
}

impl Ticks {
    /// The first and last tick. `end` is asked for the end of the run only if that is needed.
    pub fn bounds(self, end: impl FnOnce() -> u64) -> Result<(u64, u64)> {
        match (self.from.unwrap_or(0), self.to) {
            (from, Some(to)) if to < from => bail!("--to {to} is before --from {from}"),
            (from, to) => Ok((from, to.unwrap_or_else(|| end().max(from)))),
        }
    }
}
