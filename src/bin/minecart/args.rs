//! Kinds of argument that several subcommands take.
//! The groups have plain comments, as clap would take a doc comment for the subcommand's summary.

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use minecart::{Map, Part, Position, Window};

/// Reads `1` or `2`.
pub fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|text| if text == "1" { Part::One } else { Part::Two })
}

// The moment to show.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct When {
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
    #[arg(long, value_name = "X,Y")]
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
    /// The first tick, and the last if one was given.
    pub fn bounds(self) -> Result<(u64, Option<u64>)> {
        let from = self.from.unwrap_or(0);
        if let Some(to) = self.to {
            ensure!(from <= to, "--to {to} is before --from {from}");
        }
        Ok((from, self.to))
    }
}
