//! Help without the answers to the person's own input.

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

    /// The command that opens the player at a tick. `map` is quoted for a shell.
    pub fn watch_command(self, map: &str, tick: u64, cart: Option<u32>) -> String {
        let cart = cart.map(|id| format!(" --cart {id}")).unwrap_or_default();
        let option = if self.no_spoilers { " --no-spoilers" } else { "" };
        format!("To watch it:\n  minecart watch {map} --tick {tick}{cart}{option}")
    }
}
