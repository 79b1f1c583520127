//! Help without the answers to the person's own input.

use minecart::Outcome;

// A doc comment would replace the subcommand's summary.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Spoilers {
    /// Help, but do not show the answers to your own input
    #[arg(long)]
    no_spoilers: bool,
}

impl Spoilers {
    pub fn are_hidden(self) -> bool {
        self.no_spoilers
    }

    /// Whether the true state at the end of a tick has to be kept back.
    pub fn would_spoil(self, outcome: &Outcome, tick: u64) -> bool {
        self.no_spoilers && outcome.gives_answer_away(tick)
    }

    /// The command that opens the player at a tick. `map` is quoted for a shell.
    pub fn watch_command(self, map: &str, tick: u64, cart: Option<u32>) -> String {
        let cart = cart.map(|id| format!(" --cart {id}")).unwrap_or_default();
        let option = if self.no_spoilers { " --no-spoilers" } else { "" };
        format!("To watch it:\n  minecart watch {map} --tick {tick}{cart}{option}")
    }
}
