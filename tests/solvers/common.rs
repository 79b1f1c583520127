//! Parsing, steering and printing, which are the same in every style.

use super::{Printed, flagged};

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    InputTrimmed,
    LinesTrimmed,
    UpMissed,
    RightMissed,
    DownMissed,
    LeftMissed,
    FourTurnCycle,
    TurnsMirrored,
    SharedCounter,
    CounterIsByte,
    WestStraightEast,
    EastStraightWest,
    TurnsAreCurves,
    LeftTurnIsCurve,
    NegativeHeadingRaises,
    NegativeHeadingStalls,
    CurvesGuessed,
    LastCrashPrinted,
    RowPrintedFirst,
    CountedFromOne,
}

const TICK_LIMIT: u32 = 200_000;
const UP: i32 = 0;
const RIGHT: i32 = 1;
const DOWN: i32 = 2;
const LEFT: i32 = 3;

/// `y` comes first, so that cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cart {
    pub cell: Cell,
    pub crashed: bool,
    heading: i32,
    turns: u8,
}

impl Cart {
    pub fn ahead(&self) -> Cell {
        let Cell { x, y } = self.cell;
        match self.heading {
            UP => Cell { x, y: y - 1 },
            RIGHT => Cell { x: x + 1, y },
            DOWN => Cell { x, y: y + 1 },
            LEFT => Cell { x: x - 1, y },
            _ => self.cell,
        }
    }
}

pub enum Stop {
    Raised,
    OutOfTime,
}

#[derive(Default)]
pub struct Mine {
    bug: Option<Bug>,
    rows: Vec<Vec<u8>>,
    shared_turns: u8,
    ticks: u32,
    last_crash: Option<Cell>,
    output: String,
}

/// These bugs fit any style, so the plainest one carries them.
pub fn solve(map: &str, bug: Bug) -> Printed {
    run(map, Some(bug), |mine, carts| flagged::play(mine, carts, flagged::Bug::Right))
}

/// `play` returns the cell of the last cart.
pub fn run(
    map: &str,
    bug: Option<Bug>,
    play: impl FnOnce(&mut Mine, Vec<Cart>) -> Result<Cell, Stop>,
) -> Printed {
    let mut mine = Mine { bug, ..Mine::default() };
    let carts = mine.parse(map);
    match play(&mut mine, carts) {
        Ok(cell) => {
            let instead = mine.last_crash.filter(|_| bug == Some(Bug::LastCrashPrinted));
            mine.print("last cart", instead.unwrap_or(cell));
            Printed::Finished(mine.output)
        }
        Err(Stop::Raised) => Printed::Crashed(mine.output),
        Err(Stop::OutOfTime) => Printed::Hung(mine.output),
    }
}

pub fn survivor(carts: &[Cart]) -> Result<Cell, Stop> {
    carts.iter().find(|cart| !cart.crashed).map(|cart| cart.cell).ok_or(Stop::Raised)
}

fn follow(piece: u8, heading: i32) -> i32 {
    match (piece, heading) {
        (b'/', RIGHT) | (b'\\', LEFT) => UP,
        (b'/', UP) | (b'\\', DOWN) => RIGHT,
        (b'/', LEFT) | (b'\\', RIGHT) => DOWN,
        (b'/', DOWN) | (b'\\', UP) => LEFT,
        _ => heading,
    }
}

impl Mine {
    fn parse(&mut self, map: &str) -> Vec<Cart> {
        let map = if self.bug == Some(Bug::InputTrimmed) { map.trim() } else { map };
        let mut carts = Vec::new();
        for (y, line) in (0..).zip(map.lines()) {
            let line = if self.bug == Some(Bug::LinesTrimmed) { line.trim() } else { line };
            let mut row = line.as_bytes().to_vec();
            for (x, piece) in (0..).zip(&mut row) {
                let (heading, under) = match *piece {
                    b'^' if self.bug != Some(Bug::UpMissed) => (UP, b'|'),
                    b'>' if self.bug != Some(Bug::RightMissed) => (RIGHT, b'-'),
                    b'v' if self.bug != Some(Bug::DownMissed) => (DOWN, b'|'),
                    b'<' if self.bug != Some(Bug::LeftMissed) => (LEFT, b'-'),
                    _ => continue,
                };
                *piece = under;
                carts.push(Cart { cell: Cell { x, y }, crashed: false, heading, turns: 0 });
            }
            self.rows.push(row);
        }
        carts
    }

    fn piece(&self, Cell { x, y }: Cell) -> Option<u8> {
        self.rows.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    pub fn begin_tick(&mut self) -> Result<(), Stop> {
        self.ticks += 1;
        if self.ticks > TICK_LIMIT { Err(Stop::OutOfTime) } else { Ok(()) }
    }

    /// Few people check for rails, so a derailed cart rolls on until it leaves the grid.
    pub fn advance(&mut self, cart: &mut Cart) -> Result<(), Stop> {
        // A table of steps raises on -1, where a switch merely matches no case.
        if cart.heading < 0 && self.bug == Some(Bug::NegativeHeadingRaises) {
            return Err(Stop::Raised);
        }
        cart.cell = cart.ahead();
        cart.heading = match (self.piece(cart.cell).ok_or(Stop::Raised)?, cart.heading) {
            (b'+', _) => self.junction(cart),
            (curve @ (b'/' | b'\\'), _) if self.bug == Some(Bug::CurvesGuessed) => {
                self.guessed_corner(curve, cart)
            }
            (piece, heading) => follow(piece, heading),
        };
        Ok(())
    }

    fn junction(&mut self, cart: &mut Cart) -> i32 {
        let shared = self.bug == Some(Bug::SharedCounter);
        let counter = if shared { &mut self.shared_turns } else { &mut cart.turns };
        let turn = usize::from(*counter);
        *counter = match self.bug {
            Some(Bug::CounterIsByte) => counter.wrapping_add(1),
            Some(Bug::FourTurnCycle) => (*counter + 1) % 4,
            _ => (*counter + 1) % 3,
        };
        let straight = cart.heading;
        let (left, right) = ((straight + 3) % 4, (straight + 1) % 4);
        match self.bug {
            Some(Bug::FourTurnCycle) => [left, straight, right, straight][turn],
            Some(Bug::TurnsMirrored) => [right, straight, left][turn],
            Some(Bug::WestStraightEast) => [LEFT, straight, RIGHT][turn],
            Some(Bug::EastStraightWest) => [RIGHT, straight, LEFT][turn],
            Some(Bug::TurnsAreCurves) => follow(b"\\+/"[turn], straight),
            Some(Bug::LeftTurnIsCurve) => [follow(b'\\', straight), straight, right][turn],
            Some(Bug::NegativeHeadingRaises | Bug::NegativeHeadingStalls) => {
                [(straight - 1) % 4, straight, right][turn]
            }
            _ => [left, straight, right][turn % 3],
        }
    }

    /// Takes a curve for a left-hand corner if the piece on its right could join it.
    fn guessed_corner(&self, curve: u8, cart: &Cart) -> i32 {
        let neighbour = self.piece(Cell { x: cart.cell.x + 1, ..cart.cell });
        let joins = neighbour.is_some_and(|piece| piece != curve && b"-+/\\".contains(&piece));
        let (sideways, upright) = match (curve, joins) {
            (b'/', true) => (RIGHT, DOWN),
            (b'/', false) => (LEFT, UP),
            (_, true) => (RIGHT, UP),
            (_, false) => (LEFT, DOWN),
        };
        if matches!(cart.heading, UP | DOWN) { sideways } else { upright }
    }

    pub fn report_crash(&mut self, cell: Cell) {
        if self.last_crash.replace(cell).is_none() {
            self.print("first crash", cell);
        }
    }

    fn print(&mut self, label: &str, Cell { x, y }: Cell) {
        let (first, second) = match self.bug {
            Some(Bug::RowPrintedFirst) => (y, x),
            Some(Bug::CountedFromOne) => (x + 1, y + 1),
            _ => (x, y),
        };
        self.output += &format!("{label} {first},{second}\n");
    }
}
