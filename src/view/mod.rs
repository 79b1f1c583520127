//! Ways to see a run: [`Picture`]s, and the [`Playback`] behind a player.

mod look;
mod picture;
mod playback;

pub use look::{CRASH, GROUND, INK, RAIL, Rgb, Theme, arcs, cart_colour, used_arcs};
pub use picture::{Drawing, Format, Picture, PictureError, Subject};
pub use playback::{Action, Frame, Moment, Notice, Playback};
