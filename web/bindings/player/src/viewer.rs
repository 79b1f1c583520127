//! A map on the page: its playback, and what the panels say about it.

use std::cell::OnceCell;
use std::time::Duration;

use minecart::view::{Action, Playback};
use minecart::{Damage, Ending, Grid, Map, Note, Part, Size};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::document::{self, Refusal};
use crate::json;

const MOST_LOOSE_ENDS: usize = 2_000;
/// The list shows this many crashes at a time, as a crowd has too many to lay out.
const CRASHES_LISTED: usize = 20;

/// What does not change while a map is played.
#[derive(Serialize, Tsify)]
pub struct MapInfo {
    /// A refused map is drawn as far as that is possible, but is not played.
    refusal: Option<Refusal>,
    width: u32,
    height: u32,
    carts: usize,
    notes: Vec<String>,
    /// Signs of a bad copy, such as margins. They matter in a pasted input, but are usual in a drawing.
    copy_notes: Vec<String>,
    /// Each as X, Y and the index of its side, clockwise from north.
    loose_ends: Vec<[u32; 3]>,
    looks_like_input: bool,
}

#[derive(Serialize, Tsify)]
pub struct Answer {
    cell: Option<String>,
    detail: String,
}

#[derive(Serialize, Tsify)]
pub struct ListedCrash {
    index: usize,
    tick: String,
    words: String,
}

/// Where the playback stands. Ticks are text, as they outgrow JavaScript's numbers.
#[derive(Serialize, Tsify)]
pub struct Status {
    tick: String,
    span: String,
    moves: i32,
    carts: usize,
    story: String,
    crashes: usize,
    /// The index of the crash that is on show.
    present_crash: Option<usize>,
    crash_cell: Option<[u32; 2]>,
    listed_crashes: Vec<ListedCrash>,
    next_cart: Option<u32>,
    selected_cart: Option<u32>,
    about_selected: Option<String>,
    is_playing: bool,
    is_following: bool,
    is_seeking: bool,
    speed: f64,
    centre: [u32; 2],
    /// Both parts, once the run has been worked out.
    answers: Option<[Answer; 2]>,
    /// If a cart derails: where, why, and what to do.
    derailment: Option<String>,
}

#[wasm_bindgen]
pub struct Viewer {
    pub(crate) playback: Playback,
    refusal: Option<Refusal>,
    /// Whether it is an exact drawing that no file can give to the command.
    is_for_page_only: bool,
    /// Its cause takes a look at the whole map, which is too much for every frame.
    derailment: OnceCell<String>,
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, is_exact: bool) -> Result<Viewer, JsError> {
        Ok(match document::read(text, is_exact) {
            Ok(map) => {
                let is_for_page_only = is_exact && document::text_for_command(&map).is_none();
                Self { is_for_page_only, ..Self::of(&map) }
            }
            Err(refusal) => {
                let grid = document::cells_of_refused(text).map_or_else(|| Grid::new(1, 1), Ok)?;
                Self { refusal: Some(refusal), ..Self::of(&grid.to_map()) }
            }
        })
    }

    pub fn info(&self) -> String {
        let map = self.map();
        let changes_the_map = |note: &Note| matches!(note, Note::IndentRestored(_));
        let notes = |wanted: bool| {
            let chosen = map.notes().iter().filter(move |note| changes_the_map(note) == wanted);
            chosen.map(Note::to_string)
        };
        let page_only = self.is_for_page_only.then(|| {
            "the command reads this drawing as a damaged puzzle input; to use it there, join its \
             loose ends first"
                .into()
        });
        let loose_ends = map.loose_ends().take(MOST_LOOSE_ENDS);
        json(&MapInfo {
            refusal: self.refusal.clone(),
            width: map.width(),
            height: map.height(),
            carts: map.cart_count(),
            notes: notes(true).chain(page_only).collect(),
            copy_notes: notes(false).collect(),
            loose_ends: loose_ends
                .map(|end| [end.position.x, end.position.y, end.side as u32])
                .collect(),
            looks_like_input: map.size() == Size::Puzzle,
        })
    }

    /// `no_spoilers` applies to its sentences. The page covers `answers` itself.
    pub fn status(&self, no_spoilers: bool) -> String {
        let (playback, frame) = (&self.playback, self.playback.frame());
        let answer = |outcome: minecart::Outcome, part: Part| Answer {
            cell: outcome.answer(part).map(|at| at.to_string()),
            detail: outcome.explain(part),
        };
        let derailment = playback.outcome().and_then(|outcome| match outcome.ending {
            Ending::Derailed(off) => {
                Some(self.derailment.get_or_init(|| explain_derailment(self.map(), off)).clone())
            }
            _ => None,
        });
        let (crashes, cursor) = (playback.crashes(), playback.crash_cursor());
        let present = cursor.ok().and_then(|index| crashes.get(index));
        let nearest = cursor.unwrap_or_else(|next| next).min(crashes.len().saturating_sub(1));
        let listed = crashes.iter().enumerate().skip(nearest - nearest % CRASHES_LISTED);
        let listed = listed.take(CRASHES_LISTED).map(|(index, crash)| ListedCrash {
            index,
            tick: crash.tick.to_string(),
            words: playback.describe_crash(crash, no_spoilers),
        });
        json(&Status {
            tick: frame.shown.tick().to_string(),
            span: playback.span().to_string(),
            moves: frame.moment.moves as i32,
            carts: frame.shown.carts().len(),
            story: playback.story(no_spoilers),
            crashes: crashes.len(),
            present_crash: cursor.ok(),
            crash_cell: present.map(|crash| [crash.position.x, crash.position.y]),
            listed_crashes: listed.collect(),
            next_cart: frame.next.ok().flatten(),
            selected_cart: playback.selected(),
            about_selected: playback.describe_selected(no_spoilers),
            is_playing: playback.is_playing(),
            is_following: playback.is_following(),
            is_seeking: playback.target() != frame.moment,
            speed: playback.speed() as f64,
            centre: [playback.centre().x, playback.centre().y],
            answers: playback.outcome().map(|outcome| Part::BOTH.map(|part| answer(outcome, part))),
            derailment,
        })
    }

    /// Takes an action as JSON, and says why if it did nothing.
    pub fn act(&mut self, action: &str) -> Option<String> {
        match serde_json::from_str::<Action>(action) {
            Ok(action) => self.playback.act(action).map(|notice| notice.to_string()),
            Err(_) => Some("this number is too large; type a smaller one".into()),
        }
    }

    pub fn work(&mut self) -> bool {
        self.refusal.is_none() && self.playback.work()
    }

    pub fn pass_time(&mut self, milliseconds: u32) {
        self.playback.pass_time(Duration::from_millis(milliseconds.into()));
    }

    pub fn set_view(&mut self, columns: u32, rows: u32) {
        self.playback.set_view(columns, rows);
    }
}

impl Viewer {
    fn of(map: &Map) -> Self {
        let (playback, derailment) = (Playback::new(map), OnceCell::new());
        Self { playback, refusal: None, is_for_page_only: false, derailment }
    }

    pub fn map(&self) -> &Map {
        self.playback.map()
    }
}

fn explain_derailment(map: &Map, off: minecart::Derailment) -> String {
    if map.size() == Size::Large {
        return off.to_string();
    }
    match map.damage_at(off.loose_end()) {
        Damage::Other => {
            format!("{off}. Continue the track there, or check that the whole map was copied.")
        }
        damage => format!("{off}: {damage}. To fix it, {}.", damage.advice()),
    }
}
