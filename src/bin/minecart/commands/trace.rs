//! `minecart trace`: every cart at every tick, as CSV.

use std::collections::BTreeSet;

use anyhow::Result;
use minecart::Cart;

use crate::args::{self, Ticks};
use crate::io::{MapArg, Output};
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Each row shows one cart at the end of one tick, after the cart has moved and turned.
A cart has no row for the tick in which it crashes.
  heading    Where the cart is facing: north (up), east, south or west
  next_turn  Where the cart goes at its next junction (+): left, straight or right

Example:
  minecart trace input.txt --to 200 --cart 5 | diff - my-log.csv")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    #[command(flatten)]
    ticks: Ticks,
    /// Print only this cart (repeat for more). Carts are numbered from 0, row by row, at tick 0
    #[arg(long = "cart", value_name = "N")]
    carts: Vec<u32>,
}

pub fn run(args: &Args) -> Result<Status> {
    let input = args.map.open()?;
    args.carts.iter().try_for_each(|&id| args::check_cart(&input.map, id))?;
    let ticks = args.ticks.range(&input)?;
    let chosen: BTreeSet<u32> = args.carts.iter().copied().collect();

    let mut output = Output::new();
    output.line("tick,cart,x,y,heading,next_turn")?;
    let mut timeline = input.timeline();
    let mut rows = Vec::new();
    for tick in ticks {
        let snapshot = match timeline.seek(tick) {
            Ok(snapshot) => snapshot,
            Err(derailment) => return output.flush().and(Err(input.derailed(derailment))),
        };
        let mut digits = itoa::Buffer::new();
        let tick = digits.format(tick);
        rows.clear();
        if args.carts.is_empty() {
            snapshot.carts().iter().for_each(|&cart| push_row(&mut rows, tick, cart));
        } else {
            let running = chosen.iter().filter_map(|&id| snapshot.cart(id));
            running.for_each(|cart| push_row(&mut rows, tick, cart));
        }
        if rows.is_empty() {
            break; // Carts do not come back, and the last tick may be far off.
        }
        output.bytes(&rows)?;
    }
    output.flush()?;
    Ok(Status::Success)
}

fn push_row(rows: &mut Vec<u8>, tick: &str, cart: Cart) {
    let mut push = |field: &str, end: u8| {
        rows.extend_from_slice(field.as_bytes());
        rows.push(end);
    };
    push(tick, b',');
    for number in [cart.id, cart.position.x, cart.position.y] {
        push(itoa::Buffer::new().format(number), b',');
    }
    push(cart.heading.name(), b',');
    push(cart.next_turn.name(), b'\n');
}
