//! Draws maps like the puzzle's: overlapping rectangles, with carts on their straights.

use std::ops::Range;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{Ending, Map};

const MIN_SIDE: u32 = 5;
/// These two give a 150×150 map about as many rails and junctions as a puzzle input has.
const LONGEST_EDGE: usize = 110;
const CELLS_PER_TRY: usize = 3;

/// A request for a map. The same request gives the same map on every platform.
///
/// ```
/// use minecart::Generator;
///
/// let text = Generator::new(7).size(40, 20).carts(5).generate()?;
/// assert!(minecart::solve(&text)?.part2().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Generator {
    seed: u64,
    width: u32,
    height: u32,
    carts: usize,
    any_ending: bool,
}

/// A request for a map that cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side is shorter than 5 cells.
    #[error("a map must be at least {MIN_SIDE}x{MIN_SIDE}")]
    TooSmall,
    /// The map would be over [`Map::MAX_CELLS`].
    #[error("{}", crate::Cause::TooManyCells)]
    TooLarge,
    /// There are more carts than straights to put them on.
    #[error("too many carts: the tracks drawn at this size had room for {room} at most")]
    TooManyCarts {
        /// The most straights in any of the tracks that were tried.
        room: usize,
    },
    /// Every map that was tried is endless.
    #[error("no map was found on which that many carts crash down to the last")]
    AlwaysEndless,
}

impl Generator {
    /// A map like a puzzle input: 150×150, with 17 carts.
    pub fn new(seed: u64) -> Self {
        Self { seed, width: 150, height: 150, carts: 17, any_ending: false }
    }

    /// Sets the size, from 5×5 up to [`Map::MAX_CELLS`].
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { width, height, ..self }
    }

    /// Sets the number of carts. An odd number ends with a last cart and an even one with none.
    pub fn carts(self, carts: usize) -> Self {
        Self { carts, ..self }
    }

    /// Whether to take the first map drawn, endless or not.
    pub fn any_ending(self, any_ending: bool) -> Self {
        Self { any_ending, ..self }
    }

    /// The text of the map, with its lines padded to one length.
    ///
    /// # Errors
    /// If the size is out of range or the carts do not fit.
    pub fn generate(self) -> Result<String, GenerateError> {
        if self.width.min(self.height) < MIN_SIDE {
            return Err(GenerateError::TooSmall);
        }
        let cells = u64::from(self.width) * u64::from(self.height);
        if cells > Map::MAX_CELLS as u64 {
            return Err(GenerateError::TooLarge);
        }
        let mut dice = Dice(Pcg64Mcg::seed_from_u64(self.seed));
        let draws = (1_000_000 / cells).clamp(1, 200);
        let (mut room, mut endless) = (0, None);
        for _ in 0..draws {
            let mut sheet = Sheet::draw(self.width as usize, self.height as usize, &mut dice);
            let straights = sheet.bytes.iter().filter(|&&byte| is_straight(byte)).count();
            room = room.max(straights);
            if straights >= self.carts {
                sheet.scatter_carts(self.carts, straights, &mut dice);
                if self.any_ending || sheet.survivors().len() < 2 {
                    return Ok(sheet.text().into());
                }
                endless = Some(sheet);
            }
        }
        let mut sheet = endless.ok_or(GenerateError::TooManyCarts { room })?;
        sheet.pair_off_survivors(&mut dice)?;
        Ok(sheet.text().into())
    }
}

struct Dice(Pcg64Mcg);

impl Dice {
    /// Not `rand`'s own ranges: they may change between its releases, and a seed's map may not.
    fn roll(&mut self, range: Range<usize>) -> usize {
        range.start + ((u128::from(self.0.next_u64()) * range.len() as u128) >> 64) as usize
    }

    /// The two ends of an edge that covers `middle`, in a side of `length` cells.
    fn span(&mut self, middle: usize, length: usize) -> (usize, usize) {
        let edges = 2..LONGEST_EDGE.min(length - 1) + 1;
        // Short edges fit more often, so long ones are tried more often.
        let edge = self.roll(edges.clone()).max(self.roll(edges));
        let start = middle.saturating_sub(self.roll(0..edge + 1)).min(length - 1 - edge);
        (start, start + edge)
    }
}

fn is_straight(byte: u8) -> bool {
    matches!(byte, b'-' | b'|')
}

/// The text of a map in the making.
struct Sheet {
    bytes: Vec<u8>,
    stride: usize,
}

impl Sheet {
    fn draw(width: usize, height: usize, dice: &mut Dice) -> Self {
        let mut line = vec![b' '; width + 1];
        line[width] = b'\n';
        let mut sheet = Self { bytes: line.repeat(height), stride: width + 1 };
        let mut try_round = |x: usize, y: usize, dice: &mut Dice| {
            sheet.try_rectangle(dice.span(x, width), dice.span(y, height))
        };
        // Row 0 and column 0 get track first, or a reader would find a margin.
        try_round(dice.roll(0..width), 0, dice);
        if !(0..100).any(|_| try_round(0, dice.roll(0..height), dice)) {
            return Self::draw(width, height, dice);
        }
        // Sweeping down the map, where random rows would do, keeps the work in the cache.
        const SWEEPS: usize = 8;
        for _ in 0..SWEEPS {
            let mut cell = dice.roll(0..SWEEPS * CELLS_PER_TRY);
            while cell < width * height {
                try_round(cell % width, cell / width, dice);
                cell += dice.roll(1..2 * SWEEPS * CELLS_PER_TRY);
            }
        }
        sheet
    }

    /// Draws a rectangle if it meets other track only by crossing straights.
    fn try_rectangle(
        &mut self,
        (left, right): (usize, usize),
        (top, bottom): (usize, usize),
    ) -> bool {
        let at = |x: usize, y: usize| y * self.stride + x;
        let corners =
            [(left, top, b'/'), (right, top, b'\\'), (left, bottom, b'\\'), (right, bottom, b'/')];
        let across = (left + 1..right).flat_map(|x| [(x, top, b'-'), (x, bottom, b'-')]);
        let down = (top + 1..bottom).flat_map(|y| [(left, y, b'|'), (right, y, b'|')]);
        let mut outline = corners.into_iter().chain(across).chain(down);
        let fits = outline.clone().all(|(x, y, new)| {
            matches!((self.bytes[at(x, y)], new), (b' ', _) | (b'-', b'|') | (b'|', b'-'))
        });
        if fits {
            outline.by_ref().for_each(|(x, y, new)| {
                let byte = &mut self.bytes[at(x, y)];
                *byte = if *byte == b' ' { new } else { b'+' };
            });
        }
        fits
    }

    /// Selection sampling: each straight is as likely as any other, with no list of them.
    fn scatter_carts(&mut self, mut carts: usize, mut straights: usize, dice: &mut Dice) {
        for byte in self.bytes.iter_mut().filter(|byte| is_straight(**byte)) {
            if dice.roll(0..straights) < carts {
                *byte = if *byte == b'-' { b"<>" } else { b"^v" }[dice.roll(0..2)];
                carts -= 1;
            }
            straights -= 1;
        }
    }

    /// Where the carts that never crash start, if there are two or more.
    fn survivors(&self) -> Vec<usize> {
        let Ok(map) = self.text().parse::<Map>() else { return Vec::new() };
        let start = map.start();
        let mut crashes = map.crashes();
        let mut wrecked = vec![false; map.cart_count()];
        crashes.by_ref().flat_map(|crash| crash.carts).for_each(|id| wrecked[id as usize] = true);
        if !matches!(crashes.outcome().ending, Ending::Endless { .. }) {
            return Vec::new();
        }
        let running = start.carts().iter().filter(|cart| !wrecked[cart.id as usize]);
        running
            .map(|cart| cart.position.y as usize * self.stride + cart.position.x as usize)
            .collect()
    }

    /// Makes an endless map end, where it is too large to draw again and again. Carts that never
    /// crash affect no other, and nor does a pair that starts face to face with no cart beside it.
    fn pair_off_survivors(&mut self, dice: &mut Dice) -> Result<(), GenerateError> {
        let survivors = self.survivors();
        let mut pairs = survivors.len() / 2;
        for &at in &survivors[..2 * pairs] {
            self.bytes[at] = if b"<>".contains(&self.bytes[at]) { b'-' } else { b'|' };
        }
        let length = self.bytes.len();
        let first = dice.roll(0..length);
        for at in (first..length).chain(0..first) {
            if pairs == 0 {
                break;
            }
            for (step, rail, pair) in [(1, b'-', *b"><"), (self.stride, b'|', *b"v^")] {
                if (0..4).all(|index| self.bytes.get(at + index * step) == Some(&rail)) {
                    [self.bytes[at + step], self.bytes[at + 2 * step]] = pair;
                    pairs -= 1;
                }
            }
        }
        if pairs == 0 { Ok(()) } else { Err(GenerateError::AlwaysEndless) }
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }
}
