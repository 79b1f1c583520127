//! Help without the answers to the person's own input.

use minecart::Outcome;

use crate::io::Input;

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

    /// The command that opens the player at a tick. A map from a pipe cannot be opened again.
    pub fn watch_hint(self, input: &Input, tick: u64) -> Option<String> {
        let option = if self.no_spoilers { " --no-spoilers" } else { "" };
        let command = format!("minecart watch {} --tick {tick}{option}", input.argument());
        input.path.is_some().then(|| format!("To watch it:\n  {command}"))
    }
}
