//! `minecart generate`: a new map.

use anyhow::Result;
use minecart::Generator;
use minecart::check::strict_input;

use crate::io::{Output, progress};
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  minecart generate --seed 7 > input.txt
  minecart generate --size 1000x1000 --carts 5001 | minecart")]
pub struct Args {
    /// Width and height, from 5x5 up to 100 million cells [default: 150x150]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// How many carts; part 2 needs an odd number [default: 17, or fewer on a very small map]
    #[arg(long, value_name = "N")]
    carts: Option<usize>,
    /// Any whole number; the same seed and options always give the same map
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Also accept a map on which some carts never crash; this is faster
    #[arg(long)]
    any_ending: bool,
    /// Draw a map on which each common mistake gives a wrong answer
    #[arg(long, conflicts_with = "any_ending")]
    strict: bool,
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let read = |(w, h): (&str, &str)| Some((w.parse().ok()?, h.parse().ok()?));
    text.split_once(['x', 'X', '×']).and_then(read).ok_or("expected a size such as 150x150")
}

pub fn run(args: &Args) -> Result<Status> {
    progress::describe("drawing the map");
    let mut generator = Generator::new(args.seed);
    if let Some((width, height)) = args.size {
        generator = generator.size(width, height);
    }
    let generator = args.carts.map_or(generator.suitable_carts(), |carts| generator.carts(carts));
    let generator = generator.any_ending(args.any_ending);
    let text = if args.strict { strict_input(generator)? } else { generator.grid()? }.to_string();
    Output::print(text.trim_end_matches('\n'))?;
    Ok(Status::Success)
}
