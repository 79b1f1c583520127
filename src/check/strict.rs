//! Draws an input on which each common mistake gives a wrong answer.
//!
//! On an ordinary map, carts nearly always meet two at a time. Many mistakes show only when a third
//! is near, and so they go unpunished. We make such meetings happen:
//!
//! 1. Draw a track, and run a lone cart from each straight for a few dozen ticks.
//! 2. Put the carts anywhere, and replay the map under each common mistake.
//! 3. If one of them gets both answers right, look for three carts that end up at one junction and
//!    show that mistake. Keep those three from then on, and go back to step 2.

use std::collections::BTreeMap;

use super::cases::Case;
use super::mistakes::{Divergence, Stage, Theory};
use crate::dice::Dice;
use crate::generate::{GenerateError, Generator};
use crate::geometry::{Heading, Piece, Position, Turn};
use crate::grid::{Grid, Tile};
use crate::map::Size;
use crate::outcome::Part;
use crate::window::Window;

/// A form of a mistake is common if it is behind this share of wrong answers or more.
const COMMON: f64 = 0.01;
/// The tick in which the carts meet. By then each has passed a few curves and junctions.
const MEETING_TICK: usize = 40;
/// Part 1 should need some ticks, and not be plain to see on the map.
const EARLIEST_CRASH: u64 = 10;
/// A real input ends within this many ticks, and a slow solver should not need longer.
const LATEST_END: u64 = 30_000;
/// A few dozen tries are enough at the size of a puzzle input. Some tracks are hopeless, though,
/// and about half have no indent.
const TRACKS: usize = 60;
const TRIES_ON_A_TRACK: usize = 60;
/// The rarest common mistake shows in about one meeting in a hundred.
const TRIES_FOR_A_MEETING: usize = 400;
/// This many carts are always put anywhere, so that each try ends differently.
const FREE_CARTS: usize = 2;

/// A cart at tick 0.
type Start = (Position, Heading);

/// A map of the generator's size and number of carts, on which a solver with any one of the common
/// mistakes gets at least one answer wrong. The same request gives the same map on every platform.
///
/// ```
/// let input = minecart::check::strict_input(minecart::Generator::new(7))?;
/// assert_eq!((input.width(), input.to_map().cart_count()), (150, 17));
/// # Ok::<(), minecart::GenerateError>(())
/// ```
///
/// # Errors
/// If the generator cannot draw a map, or none is found: that needs room, and an odd number of carts.
pub fn strict_input(generator: Generator) -> Result<Grid, GenerateError> {
    let mut dice = Dice::new(generator.seed);
    let mut mistakes = Theory::all(1);
    mistakes.retain(|theory| theory.likelihood() >= COMMON);
    for _ in 0..TRACKS {
        let mut rails_only = generator.carts(0);
        rails_only.seed = dice.roll(0..u32::MAX as usize) as u64;
        let track = rails_only.grid()?;
        if generator.carts.is_multiple_of(2) || track.to_map().size() == Size::Large {
            break;
        }
        // Trimming the input must do harm, and it does none if line 1 has no indent.
        if track.get(Position::default()) != Tile::Blank {
            continue;
        }
        let (by_junction, mut kept) = (starts_by_junction(&track), Vec::<Start>::new());
        let (anywhere, mut tried) = (by_junction.concat(), Vec::new());
        for _ in 0..TRIES_ON_A_TRACK {
            let free =
                (kept.len()..generator.carts).filter_map(|_| pick(&anywhere, &mut dice).copied());
            let starts: Vec<Start> = kept.iter().copied().chain(free).collect();
            let Some(case) = with_carts(&track, &starts, LATEST_END) else { continue };
            let stage = case.stage();
            let Some(index) = mistakes.iter().position(|theory| is_forgiven(&case, &stage, theory))
            else {
                return Ok(Grid::from(&case.map));
            };
            // The mistake that spoilt this map is the likeliest to spoil the next, so it goes first.
            mistakes[..=index].rotate_right(1);
            let theory = &mistakes[0];
            // A mistake in reporting shows only at the end of the run, which no meeting decides.
            if theory.changes_the_run()
                && !tried.contains(theory)
                && kept.len() + 3 + FREE_CARTS <= generator.carts
            {
                kept.extend(
                    meeting_that_shows(theory, &track, &by_junction, &mut dice)
                        .into_iter()
                        .flatten(),
                );
                tried.push(theory.clone());
            }
        }
    }
    Err(GenerateError::NotStrict)
}

/// For each junction, the starts from which a lone cart is on it or next to it at the meeting tick.
fn starts_by_junction(track: &Grid) -> Vec<Vec<Start>> {
    let mut by_junction: BTreeMap<Position, Vec<Start>> = BTreeMap::new();
    for start in Window::whole(&track.to_map()).cells() {
        for heading in
            Heading::ALL.into_iter().filter(|way| track.get(start) == Tile::Rail(way.straight()))
        {
            let step = |(at, heading, turn): (Position, Heading, Turn), _| {
                let next = at.neighbour(heading)?;
                let (heading, turn) = track.get(next).piece()?.steer(heading, turn)?;
                Some((next, heading, turn))
            };
            let Some((end, way, _)) =
                (1..MEETING_TICK).try_fold((start, heading, Turn::Left), step)
            else {
                continue;
            };
            for cell in [Some(end), end.neighbour(way)].into_iter().flatten() {
                if track.get(cell) == Tile::Rail(Piece::Junction) {
                    by_junction.entry(cell).or_default().push((start, heading));
                }
            }
        }
    }
    by_junction.into_values().collect()
}

/// Three carts that crash at one junction, and for which `theory` makes a difference.
fn meeting_that_shows(
    theory: &Theory,
    track: &Grid,
    by_junction: &[Vec<Start>],
    dice: &mut Dice,
) -> Option<[Start; 3]> {
    (0..TRIES_FOR_A_MEETING).find_map(|_| {
        let starts = pick(by_junction, dice)?;
        let three = [*pick(starts, dice)?, *pick(starts, dice)?, *pick(starts, dice)?];
        let case = with_carts(track, &three, MEETING_TICK as u64 + 1)?;
        Divergence::find(&case.map, &case.stage(), theory, case.outcome.final_tick()).map(|_| three)
    })
}

fn pick<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.roll(0..items.len()))
}

/// `None` if two carts were put on one cell, or the run is no fair test.
fn with_carts(track: &Grid, starts: &[Start], latest_end: u64) -> Option<Case> {
    let mut grid = track.clone();
    for &(at, heading) in starts {
        if let Tile::Cart(_) = grid.get(at) {
            return None;
        }
        grid.set(at, Tile::Cart(heading));
    }
    Case::fair(&grid, latest_end).filter(|case| case.deciding_tick(Part::One) >= EARLIEST_CRASH)
}

/// Whether a solver with these mistakes may get both answers right.
fn is_forgiven(case: &Case, stage: &Stage, theory: &Theory) -> bool {
    Part::BOTH.into_iter().all(|part| {
        case.outcome
            .answer(part)
            .is_some_and(|right| stage.predict(theory, part).cells.contains(&right))
    })
}
