//! What a player shows, in words.

use super::Playback;
use crate::geometry::{Cart, Position};
use crate::outcome::Ending;
use crate::rules::Crash;
use crate::words::count;

impl Playback {
    /// What has just happened, and which cart moves next. With `no_spoilers` it names no cell that
    /// gives an answer away.
    ///
    /// ```
    /// use minecart::view::{Action, Playback};
    ///
    /// let mut playback = Playback::new(&"/>---<\\\n\\-----/\n".parse()?);
    /// playback.act(Action::NextMove);
    /// while playback.work() {}
    /// assert_eq!(playback.story(false), "Cart 0 moved east to 2,0. Cart 1 moves next.");
    /// # Ok::<(), minecart::ParseError>(())
    /// ```
    pub fn story(&self, no_spoilers: bool) -> String {
        let frame = &self.frame;
        if self.is_playing {
            // Single moves go by too fast to read, so only the latest crash is told.
            let so_far = self.crashes.partition_point(|crash| crash.tick <= frame.moment.tick);
            return self.crashes[..so_far].last().map_or("No crash so far.".into(), |crash| {
                format!("Tick {}: {}", crash.tick, self.describe_crash(crash, no_spoilers))
            });
        }
        let next = match (frame.next, self.outcome.map(|outcome| outcome.ending)) {
            (Err(derailment), _) => return format!("The run stops, because {derailment}."),
            (_, Some(Ending::LastCart { cart, .. })) if self.is_over() => {
                format!("Cart {} is the last cart.", cart.id)
            }
            (Ok(Some(id)), _) => format!("Cart {id} moves next."),
            (Ok(None), _) => "There are no carts on the map.".into(),
        };
        match self.last_event(no_spoilers) {
            Some(event) => format!("{event} {next}"),
            None => next,
        }
    }

    /// Which carts meet in a crash, and where, unless `no_spoilers` hides that.
    pub fn describe_crash(&self, crash: &Crash, no_spoilers: bool) -> String {
        let place = self.place("at", crash.position, crash.tick, no_spoilers);
        format!("Cart {} ran into cart {}{place}.", crash.mover, crash.hit())
    }

    /// Where the selected cart is going, or how it crashed.
    pub fn describe_selected(&self, no_spoilers: bool) -> Option<String> {
        let id = self.selected?;
        if let Some(Cart { position, heading, next_turn, .. }) = self.selected_cart() {
            let place = self.place("at", position, self.frame.shown.tick(), no_spoilers);
            return Some(format!(
                "Cart {id}{place} is facing {heading}. At its next junction it goes {next_turn}."
            ));
        }
        let crash = self.crashes.iter().find(|crash| crash.carts.contains(&id))?;
        let other = if crash.mover == id { crash.hit() } else { crash.mover };
        Some(format!("Cart {id} crashed with cart {other} in tick {}.", crash.tick))
    }

    /// The last move, in words. At the end of a tick that had a crash, the crash is told instead.
    fn last_event(&self, no_spoilers: bool) -> Option<String> {
        let (frame, crashes) = (&self.frame, self.frame.shown.crashes());
        if frame.moment.moves == 0 && !crashes.is_empty() {
            let focus = self.focus.and_then(|index| self.crashes.get(index));
            let crash =
                focus.filter(|crash| crash.tick == frame.moment.tick).unwrap_or(&crashes[0]);
            let told = self.describe_crash(crash, no_spoilers);
            return Some(match crashes.len() {
                1 => told,
                all => format!("{told} This tick has {}.", count(all, "crash")),
            });
        }
        let id = frame.last_mover()?;
        let (Some(before), Some(now)) = (frame.before.as_ref()?.cart(id), frame.shown.cart(id))
        else {
            return crashes.last().map(|crash| self.describe_crash(crash, no_spoilers));
        };
        let place = self.place("to", now.position, frame.shown.tick(), no_spoilers);
        let turn = if now.next_turn != before.next_turn {
            format!(" and went {} at the junction", before.next_turn)
        } else if now.heading != before.heading {
            format!(" and turned {}", now.heading)
        } else {
            String::new()
        };
        Some(format!("Cart {id} moved {}{place}{turn}.", before.heading))
    }

    /// " at 7,3" for a cell in this tick, or nothing if it is to be hidden.
    fn place(&self, preposition: &str, cell: Position, tick: u64, no_spoilers: bool) -> String {
        let may_spoil = self.outcome.is_none_or(|outcome| outcome.gives_answer_away(tick));
        if no_spoilers && may_spoil { String::new() } else { format!(" {preposition} {cell}") }
    }
}
