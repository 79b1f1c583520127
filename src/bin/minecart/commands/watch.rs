//! `minecart watch`: the interactive player.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use minecart::view::Action;

use crate::args::Spoilers;
use crate::args::{self, When};
use crate::io::{Input, MapArg, progress};
use crate::player;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "While you watch, press ? to see the keys, and q to quit.

Examples:
  minecart watch input.txt
  minecart watch input.txt --tick 155 --cart 9
  minecart generate --size 60x20 --carts 9 | minecart watch")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    #[command(flatten)]
    when: When,
    /// Start with this cart selected and on the screen; the first cart is 0
    #[arg(long, value_name = "N")]
    cart: Option<u32>,
    #[command(flatten)]
    spoilers: Spoilers,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        io::stdout().is_terminal(),
        "watch needs a terminal, not a file or a pipe; to print a tick, use `minecart show --tick T`"
    );
    let input = args.map.open()?;
    let Some(opening) = opening(args, &input)? else { return Ok(Status::No) };
    progress::stop();
    player::play(input, &opening, args.spoilers.no_spoilers)?;
    Ok(Status::Success)
}

/// What takes the player to the moment and the cart that were asked for, if there is such a moment.
fn opening(args: &Args, input: &Input) -> Result<Option<Vec<Action>>> {
    if args.when.tick.is_none() && args.when.crash.is_none() && args.cart.is_none() {
        return Ok(Some(Vec::new()));
    }
    args.cart.iter().try_for_each(|&id| args::check_cart(&input.map, id))?;
    let Some((board, cell)) = args.when.find(input)? else { return Ok(None) };
    let is_meant = |crash: &&minecart::Crash| {
        cell.is_none_or(|cell| cell == crash.position)
            && args.cart.is_none_or(|id| crash.carts.contains(&id))
    };
    let at_crash = board
        .crashes()
        .iter()
        .find(is_meant)
        .map(|crash| (args.cart.unwrap_or(crash.mover), crash.position));
    let running = args.cart.map_or(board.carts().first().copied(), |id| board.cart(id));
    let subject = at_crash.or(running.map(|cart| (cart.id, cart.position)));
    let look =
        subject.into_iter().flat_map(|(id, cell)| [Action::Select(id), Action::LookAt(cell)]);
    Ok(Some([Action::GoToTick(board.tick())].into_iter().chain(look).collect()))
}
