//! What the canvas draws, as flat arrays of numbers: a crowd would take too long as JSON.

use minecart::{Cart, Heading, Piece, Position, Window, view};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::json;
use crate::viewer::Viewer;

/// With more crashes or carts than this, only the latest crashes are marked, and only the selected
/// cart has a trail.
const MOST_MARKS: usize = 99;
/// The length of a trail, in cells.
const TRAIL: usize = 24;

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

#[wasm_bindgen]
impl Viewer {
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

    /// X, Y, heading and number of each cart.
    pub fn carts(&self) -> Vec<u32> {
        flat_carts(self.playback.frame().shown.carts())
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

    /// As in `carts`, the carts that have crashed in this tick, where they were before it.
    pub fn wrecks(&self) -> Vec<u32> {
        let before = self.playback.frame().before.as_ref();
        flat_carts(&Vec::from_iter(self.crashed_now().filter_map(|(id, _)| before?.cart(id))))
    }

    /// For each trail: its cart's number, its length, and X and Y of its cells, the latest first.
    pub fn trails(&self) -> Vec<u32> {
        let frame = self.playback.frame();
        let running = match frame.shown.carts() {
            carts if carts.len() <= MOST_MARKS => carts.to_vec(),
            _ => Vec::from_iter(self.playback.selected_cart()),
        };
        let running = running.iter().map(|cart| (cart.id, cart.position, &frame.base));
        let crashed =
            self.crashed_now().filter_map(|(id, cell)| Some((id, cell, frame.before.as_ref()?)));
        let mut flat = Vec::new();
        for (id, cell, earlier) in running.chain(crashed) {
            let mut cells = vec![cell];
            cells.extend(earlier.trail(id).take(TRAIL).map(|cart| cart.position));
            cells.dedup();
            flat.extend([id, cells.len() as u32]);
            flat.extend(cells.iter().flat_map(|at| [at.x, at.y]));
        }
        flat
    }
}

impl Viewer {
    /// The number of each cart that has crashed in this tick, and the cell of its crash. Where there
    /// are too many to mark, only the crash of the selected cart counts.
    fn crashed_now(&self) -> impl Iterator<Item = (u32, Position)> {
        let (crashes, selected) = (self.playback.frame().shown.crashes(), self.playback.selected());
        let marked = crashes.iter().filter(move |crash| {
            crashes.len() <= MOST_MARKS || selected.is_some_and(|id| crash.carts.contains(&id))
        });
        marked.flat_map(|crash| crash.carts.map(|id| (id, crash.position)))
    }
}

fn flat_carts(carts: &[Cart]) -> Vec<u32> {
    let numbers = |cart: &Cart| [cart.position.x, cart.position.y, cart.heading as u32, cart.id];
    carts.iter().flat_map(numbers).collect()
}
