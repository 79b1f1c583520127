//! A map on the page: its playback, and what the canvas and the panels need of it.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::time::Duration;

use minecart::check::MistakenRun;
use minecart::view::{self, Action, Drawing, Format, Picture, PictureError, Playback, Subject};
use minecart::{Board, Damage, Ending, Heading, Map, Part, Piece, Position, Size, Task, Window};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{document, json};

const MOST_LOOSE_ENDS: usize = 2_000;
/// With more crashes or carts than this in view, only the latest are marked and none has a trail.
const MOST_MARKS: usize = 99;
const TRAIL: usize = 24;

/// What does not change while a map is played.
#[derive(Serialize, Tsify)]
pub struct MapInfo {
    width: u32,
    height: u32,
    carts: usize,
    notes: Vec<String>,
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
pub struct Selection {
    id: u32,
    cell: [u32; 2],
    heading: &'static str,
    next_turn: &'static str,
}

/// Where the playback stands. Ticks are text, as they outgrow JavaScript's numbers.
#[derive(Serialize, Tsify)]
pub struct Status {
    tick: String,
    span: String,
    moves: i32,
    carts: usize,
    crashes: usize,
    next_cart: Option<u32>,
    is_playing: bool,
    is_following: bool,
    is_seeking: bool,
    speed: f64,
    centre: [u32; 2],
    selected: Option<Selection>,
    /// Both parts, once the run has been worked out.
    answers: Option<[Answer; 2]>,
    /// If a cart derails: where, why, and what to do.
    derailment: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Palette {
    ground: [u8; 3],
    rail: [u8; 3],
    crash: [u8; 3],
    ink: [u8; 3],
    carts: Vec<[u8; 3]>,
}

#[wasm_bindgen]
pub fn palette() -> String {
    let first = view::cart_colour(0);
    let later = (1..).map(view::cart_colour).take_while(|&colour| colour != first);
    let carts = [first].into_iter().chain(later).collect();
    json(&Palette {
        ground: view::GROUND,
        rail: view::RAIL,
        crash: view::CRASH,
        ink: view::INK,
        carts,
    })
}

/// What is shown beside the true run.
#[derive(Clone)]
pub enum Beside {
    Run(Box<MistakenRun>),
    /// A log is known only at the tick that differs.
    Log(Board),
}

#[wasm_bindgen]
pub struct Viewer {
    playback: Playback,
    beside: Option<Beside>,
    /// Its cause takes a look at the whole map, which is too much for every frame.
    derailment: OnceCell<String>,
}

#[wasm_bindgen]
impl Viewer {
    /// If the text is no map, it throws the `Refusal` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, is_drawn: bool) -> Result<Viewer, String> {
        let map = document::read(text, is_drawn).map_err(|refusal| json(&refusal))?;
        Ok(Self::of(&map, None))
    }

    pub fn info(&self) -> String {
        let map = self.map();
        let loose_ends = map.loose_ends().take(MOST_LOOSE_ENDS);
        json(&MapInfo {
            width: map.width(),
            height: map.height(),
            carts: map.cart_count(),
            notes: map.notes().iter().map(ToString::to_string).collect(),
            loose_ends: loose_ends
                .map(|end| [end.position.x, end.position.y, end.side as u32])
                .collect(),
            looks_like_input: map.size() == Size::Puzzle,
        })
    }

    /// A byte for each cell. Bits 0 and 1 are the straights across and down, and bits 2 to 5 the arcs
    /// from each side, clockwise from north, to the next.
    pub fn rails(&self) -> Vec<u8> {
        let map = self.map();
        let arc_bit = |[a, b]: [Heading; 2]| {
            if (a as u8 + 1) % 4 == b as u8 { 4 << a as u8 } else { 4 << b as u8 }
        };
        let bits = |at: Position| match map.piece(at) {
            None => 0,
            Some(Piece::Horizontal) => 1,
            Some(Piece::Vertical) => 2,
            Some(Piece::Junction) => 3,
            Some(curve) => {
                let arcs = view::arcs(curve).into_iter().zip(view::used_arcs(map, at));
                arcs.filter(|&(_, is_used)| is_used).map(|(sides, _)| arc_bit(sides)).sum()
            }
        };
        Window::whole(map).cells().map(bits).collect()
    }

    pub fn status(&self) -> String {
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
        json(&Status {
            tick: frame.shown.tick().to_string(),
            span: playback.span().to_string(),
            moves: frame.moment.moves as i32,
            carts: frame.shown.carts().len(),
            crashes: playback.crashes().len(),
            next_cart: frame.next.ok().flatten(),
            is_playing: playback.is_playing(),
            is_following: playback.is_following(),
            is_seeking: playback.target() != frame.moment,
            speed: playback.speed() as f64,
            centre: [playback.centre().x, playback.centre().y],
            selected: playback.selected_cart().map(|cart| Selection {
                id: cart.id,
                cell: [cart.position.x, cart.position.y],
                heading: cart.heading.name(),
                next_turn: cart.next_turn.name(),
            }),
            answers: playback.outcome().map(|outcome| Part::BOTH.map(|part| answer(outcome, part))),
            derailment,
        })
    }

    /// Takes an action as JSON, and says why if it did nothing.
    pub fn act(&mut self, action: &str) -> Option<String> {
        match serde_json::from_str::<Action>(action) {
            Ok(action) => self.playback.act(action).map(|notice| notice.to_string()),
            Err(_) => Some("there is no such tick or cart".into()),
        }
    }

    pub fn work(&mut self) -> bool {
        self.playback.work()
    }

    pub fn pass_time(&mut self, milliseconds: u32) {
        self.playback.pass_time(Duration::from_millis(milliseconds.into()));
    }

    pub fn set_view(&mut self, columns: u32, rows: u32) {
        self.playback.set_view(columns, rows);
    }

    /// X, Y, heading and number of each cart.
    pub fn carts(&self) -> Vec<u32> {
        flat_carts(&self.playback.frame().shown)
    }

    /// X, Y, number from 1, and whether it is in this tick, of the latest crashes.
    pub fn crashes(&self) -> Vec<u32> {
        let (frame, all) = (self.playback.frame(), self.playback.crashes());
        let past = all.partition_point(|crash| crash.tick < frame.shown.tick());
        let numbered = (1..)
            .zip(all[..past].iter().chain(frame.shown.crashes()))
            .skip(past.saturating_sub(MOST_MARKS));
        numbered
            .flat_map(|(number, crash)| {
                [crash.position.x, crash.position.y, number, (number as usize > past).into()]
            })
            .collect()
    }

    /// For each trail: its cart's number, its length, and X and Y of its cells, the latest first.
    pub fn trails(&self) -> Vec<u32> {
        let frame = self.playback.frame();
        let is_shown = |id: u32| {
            frame.shown.carts().len() <= MOST_MARKS || self.playback.selected() == Some(id)
        };
        let mut flat = Vec::new();
        for cart in frame.shown.carts().iter().filter(|cart| is_shown(cart.id)) {
            let mut cells: Vec<Position> = [*cart]
                .into_iter()
                .chain(frame.base.trail(cart.id).take(TRAIL))
                .map(|cart| cart.position)
                .collect();
            cells.dedup();
            flat.extend(
                [cart.id, cells.len() as u32]
                    .into_iter()
                    .chain(cells.iter().flat_map(|at| [at.x, at.y])),
            );
        }
        flat
    }

    /// The carts of the run beside the true one, as in `carts`, and then its crashes in this tick as
    /// carts with a heading of 4. Nothing if that run is not known at this tick.
    pub fn carts_beside(&mut self) -> Option<Vec<u32>> {
        let tick = self.playback.frame().moment.tick;
        let board = match self.beside.as_mut()? {
            Beside::Run(run) => run.board_at(tick)?,
            Beside::Log(board) if tick < board.tick() => self.playback.frame().base.clone().into(),
            Beside::Log(board) => Some(board.clone()).filter(|board| board.tick() == tick)?,
        };
        let crashes =
            board.crashes().iter().flat_map(|crash| [crash.position.x, crash.position.y, 4, 0]);
        Some(flat_carts(&board).into_iter().chain(crashes).collect())
    }

    /// The text of the map after a stroke, given as JSON.
    pub fn edited(&self, stroke: &str) -> Result<String, JsError> {
        document::edit(self.map(), serde_json::from_str(stroke)?).map_err(JsError::new)
    }

    /// A still of the present tick, or of the whole run once that is over, or a GIF of the whole run.
    pub fn picture(&self, extension: &str) -> PictureJob {
        let format = match extension {
            "svg" => Format::Svg,
            "png" => Format::Png,
            _ => Format::Gif,
        };
        let tick = self.playback.frame().shown.tick();
        let picture = Picture::new(self.map(), format);
        let is_moment = format != Format::Gif && tick != self.playback.span();
        PictureJob(Some(
            if is_moment { picture.subject(Subject::Tick(tick)) } else { picture }.draw(),
        ))
    }
}

impl Viewer {
    pub fn of(map: &Map, beside: Option<Beside>) -> Self {
        Self { playback: Playback::new(map), beside, derailment: OnceCell::new() }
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

fn flat_carts(board: &Board) -> Vec<u32> {
    board
        .carts()
        .iter()
        .flat_map(|cart| [cart.position.x, cart.position.y, cart.heading as u32, cart.id])
        .collect()
}

#[wasm_bindgen]
pub struct PictureJob(Option<Task<Result<Drawing, PictureError>>>);

#[wasm_bindgen]
impl PictureJob {
    /// Does a slice, and gives the file after the last.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        Ok(step(&mut self.0).transpose()?.map(|drawing| drawing.bytes))
    }
}

pub fn step<T>(slot: &mut Option<Task<T>>) -> Option<T> {
    match slot.take()?.step() {
        ControlFlow::Break(result) => return Some(result),
        ControlFlow::Continue(rest) => *slot = Some(rest),
    }
    None
}
