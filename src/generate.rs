//! Draws maps like the puzzle's: overlapping rectangles, with carts on their straights.

use crate::dice::Dice;
use crate::geometry::Position;
use crate::grid::Grid;
use crate::map::Cause;
use crate::outcome::Ending;

const MIN_SIDE: u32 = 5;
const PUZZLE_CARTS: usize = 17;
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
    pub(crate) seed: u64,
    width: u32,
    height: u32,
    pub(crate) carts: usize,
    any_ending: bool,
}

/// A request for a map that cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side is shorter than 5 cells.
    #[error("the size is too small; use {MIN_SIDE}x{MIN_SIDE} or more")]
    TooSmall,
    /// The map would be over [`Map::MAX_CELLS`](crate::Map::MAX_CELLS).
    #[error("{}; use a smaller size", Cause::TooManyCells)]
    TooLarge,
    /// There are more carts than straights to put them on.
    #[error("too many carts for this size; use {room} carts or fewer, or a larger size")]
    TooManyCarts {
        /// The most straights in any of the tracks that were tried.
        room: usize,
    },
    /// Every map that was tried is endless.
    #[error("on every map that was tried, some carts never crash; use fewer carts or another seed")]
    AlwaysEndless,
    /// No map was found that shows each common mistake.
    #[error(
        "no strict map was found: use an odd number of carts, such as 17, and a size near 150x150"
    )]
    NotStrict,
}

impl Generator {
    /// A map like a puzzle input: 150×150, with 17 carts.
    pub fn new(seed: u64) -> Self {
        Self { seed, width: 150, height: 150, carts: PUZZLE_CARTS, any_ending: false }
    }

    /// Sets the size, from 5×5 up to [`Map::MAX_CELLS`](crate::Map::MAX_CELLS).
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { width, height, ..self }
    }

    /// Sets the number of carts. An odd number ends with a last cart and an even one with none.
    pub fn carts(self, carts: usize) -> Self {
        Self { carts, ..self }
    }

    /// Sets as many carts as a puzzle input has, or a smaller odd number if the size is tiny.
    pub fn suitable_carts(self) -> Self {
        let cells = self.width.saturating_mul(self.height) as usize;
        self.carts((cells / 8).min(PUZZLE_CARTS) | 1)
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
        self.grid().map(|grid| grid.to_string())
    }

    /// The same map, to edit or to run with no text in between.
    ///
    /// # Errors
    /// If the size is out of range or the carts do not fit.
    pub fn grid(self) -> Result<Grid, GenerateError> {
        if self.width.min(self.height) < MIN_SIDE {
            return Err(GenerateError::TooSmall);
        }
        let mut grid = Grid::new(self.width, self.height).map_err(|_| GenerateError::TooLarge)?;
        let cells = grid.symbols.len();
        let carts = self.carts;
        let mut dice = Dice::new(self.seed);
        let (mut room, mut endless) = (0, None);
        for draws_left in (0..(1_000_000 / cells).clamp(1, 200)).rev() {
            draw_loops(&mut grid, &mut dice);
            let straights = grid.symbols.iter().filter(|&&symbol| is_straight(symbol)).count();
            room = room.max(straights);
            if straights >= carts {
                scatter_carts(&mut grid, carts, straights, &mut dice);
                if self.any_ending || survivors(&grid).is_empty() {
                    return Ok(grid);
                }
                if draws_left == 0 {
                    return pair_off_survivors(grid, &mut dice);
                }
                endless = Some(grid.clone());
            }
        }
        pair_off_survivors(endless.ok_or(GenerateError::TooManyCarts { room })?, &mut dice)
    }
}

fn is_straight(symbol: u8) -> bool {
    matches!(symbol, b'-' | b'|')
}

/// The two ends of an edge that covers `middle`, in a side of `length` cells.
fn span(middle: usize, length: usize, dice: &mut Dice) -> (u32, u32) {
    let edges = 2..LONGEST_EDGE.min(length - 1) + 1;
    // Short edges fit more often, so long ones are tried more often.
    let edge = dice.roll(edges.clone()).max(dice.roll(edges));
    let start = middle.saturating_sub(dice.roll(0..edge + 1)).min(length - 1 - edge);
    (start as u32, (start + edge) as u32)
}

/// Wipes the grid and fills it with rectangles.
fn draw_loops(grid: &mut Grid, dice: &mut Dice) {
    grid.symbols.fill(b' ');
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let mut try_round = |x: usize, y: usize, dice: &mut Dice| {
        let ((left, right), (top, bottom)) = (span(x, width, dice), span(y, height, dice));
        grid.draw_loop(Position { x: left, y: top }, Position { x: right, y: bottom })
    };
    // Row 0 and column 0 get track first, or a reader would find a margin.
    try_round(dice.roll(0..width), 0, dice);
    if !(0..100).any(|_| try_round(0, dice.roll(0..height), dice)) {
        return draw_loops(grid, dice);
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
}

/// Selection sampling: each straight is as likely as any other, with no list of them.
fn scatter_carts(grid: &mut Grid, mut carts: usize, mut straights: usize, dice: &mut Dice) {
    for symbol in grid.symbols.iter_mut().filter(|symbol| is_straight(**symbol)) {
        if dice.roll(0..straights) < carts {
            *symbol = if *symbol == b'-' { b"<>" } else { b"^v" }[dice.roll(0..2)];
            carts -= 1;
        }
        straights -= 1;
    }
}

/// The indices at which the carts that never crash start, if there are two or more.
fn survivors(grid: &Grid) -> Vec<usize> {
    let map = grid.to_map();
    let mut crashes = map.crashes();
    let mut wrecked = vec![false; map.cart_count()];
    crashes.by_ref().flat_map(|crash| crash.carts).for_each(|id| wrecked[id as usize] = true);
    if !matches!(crashes.outcome().ending, Ending::Endless { .. }) {
        return Vec::new();
    }
    let start = map.start();
    let running = start.carts().iter().filter(|cart| !wrecked[cart.id as usize]);
    running.map(|cart| (cart.position.y * grid.width() + cart.position.x) as usize).collect()
}

/// Makes an endless map end, where it is too large to draw again and again. Carts that never
/// crash affect no other, and nor does a pair that starts face to face with no cart beside it.
fn pair_off_survivors(mut grid: Grid, dice: &mut Dice) -> Result<Grid, GenerateError> {
    let (survivors, width) = (survivors(&grid), grid.width() as usize);
    let (mut pairs, symbols) = (survivors.len() / 2, &mut grid.symbols);
    for &at in &survivors[..2 * pairs] {
        symbols[at] = if b"<>".contains(&symbols[at]) { b'-' } else { b'|' };
    }
    // The start is drawn from the places in the map's text, line ends included.
    let place = dice.roll(0..symbols.len() / width * (width + 1));
    let first = place - place / (width + 1);
    for at in (first..symbols.len()).chain(0..first) {
        for (step, rail, pair) in [(1, b'-', *b"><"), (width, b'|', *b"v^")] {
            if pairs > 0 && (0..4).all(|index| symbols.get(at + index * step) == Some(&rail)) {
                [symbols[at + step], symbols[at + 2 * step]] = pair;
                pairs -= 1;
            }
        }
    }
    if pairs == 0 { Ok(grid) } else { Err(GenerateError::AlwaysEndless) }
}
