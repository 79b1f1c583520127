//! `minecart watch`: the interactive player.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use crate::io::{MapArg, progress};
use crate::player;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "Press ? in the player for its keys.

Examples:
  minecart watch input.txt
  minecart generate --size 60x20 --carts 9 | minecart watch")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        io::stdout().is_terminal(),
        "watch needs a terminal; to get a tick as text, use `minecart show --tick T`"
    );
    let input = args.map.open()?;
    progress::stop();
    player::play(input)?;
    Ok(Status::Success)
}
