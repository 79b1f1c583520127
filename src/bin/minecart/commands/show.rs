//! `minecart show`: the map at one moment or a range of ticks, as text.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use minecart::{Board, Cart, Window, count};

use crate::args::{Framing, Ticks, When};
use crate::io::{MapArg, Output, note};
use crate::status::Status;

const CART: Style = AnsiColor::BrightYellow.on_default().bold().invert();
const CRASH: Style = AnsiColor::BrightRed.on_default().bold().invert();

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  minecart show input.txt --crash 1 --radius 5
  minecart show input.txt --from 176 --to 178 --around 117,62 --rulers --numbers
  minecart show input.txt --tick 100 | diff - my-tick-100.txt")]
#[command(mut_arg("from", |arg| arg.conflicts_with_all(["tick", "crash"])))]
#[command(mut_arg("to", |arg| arg.conflicts_with_all(["tick", "crash"])))]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    #[command(flatten)]
    when: When,
    #[command(flatten)]
    ticks: Ticks,
    #[command(flatten)]
    framing: Framing,
    /// Number the columns and the rows
    #[arg(long)]
    rulers: bool,
    /// After each row, print the numbers of the carts in that row
    #[arg(long)]
    numbers: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let (input, mut output) = (args.map.open()?, Output::new());
    if args.ticks.from.is_some() || args.ticks.to.is_some() {
        let (window, mut timeline) = (args.framing.window(&input.map, None)?, input.timeline());
        let ticks = args.ticks.range(&input)?;
        for tick in ticks.clone() {
            let snapshot =
                timeline.seek(tick).or_else(|off| output.flush().and(Err(input.derailed(off))))?;
            output.line(format_args!(
                "{}tick {tick}",
                if tick == *ticks.start() { "" } else { "\n" }
            ))?;
            print(args, &snapshot.into(), &window, &mut output)?;
        }
        return output.flush().map(|()| Status::Success);
    }

    let Some((board, crash)) = args.when.find(&input)? else { return Ok(Status::No) };
    let window = args.framing.window(&input.map, crash)?;
    print(args, &board, &window, &mut output)?;
    output.flush()?;
    if io::stdout().is_terminal() {
        let (tick, carts) = (board.tick(), count(board.carts().len(), "cart"));
        let (x, y) = (window.columns.start, window.rows.start);
        note(format_args!("tick {tick}, {carts} on the map; the top left cell is {x},{y}"));
    }
    Ok(Status::Success)
}

fn print(args: &Args, board: &Board, window: &Window, output: &mut Output) -> Result<()> {
    let digits = |end: u32| (end - 1).max(1).ilog10() + 1;
    let (label_width, has_colour) = (digits(window.rows.end) as usize, Output::wants_colour());
    // Each column's number reads downwards.
    for power in
        (0..digits(window.columns.end)).rev().map(|place| 10u32.pow(place)).filter(|_| args.rulers)
    {
        let digit =
            |x: u32| char::from_digit(x / power % 10, 10).filter(|_| x >= power || power == 1);
        let ruler: String = window.columns.clone().map(|x| digit(x).unwrap_or(' ')).collect();
        output.line(format_args!("{:label_width$} {ruler}", ""))?;
    }
    let mut carts: Vec<&Cart> = board
        .carts()
        .iter()
        .filter(|cart| args.numbers && window.contains(cart.position))
        .collect();
    carts.sort_by_key(|cart| cart.position);
    let mut carts = carts.into_iter().peekable();
    for (y, row) in window.rows.clone().zip(board.rows(window.columns.clone(), window.rows.clone()))
    {
        let mut line = if args.rulers { format!("{y:label_width$} ") } else { String::new() };
        let mut gap = " ".repeat(if carts.peek().is_some() {
            window.columns.len() - row.len() + 1
        } else {
            0
        });
        line += &if has_colour { coloured(&row) } else { row };
        while let Some(cart) = carts.next_if(|cart| cart.position.y == y) {
            write!(line, "{} {}{}", std::mem::take(&mut gap), cart.heading.symbol(), cart.id)?;
        }
        output.line(line)?;
    }
    Ok(())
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
