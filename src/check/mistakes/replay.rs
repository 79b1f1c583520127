//! A simulator that makes mistakes on request.

use super::catalogue::Form;
use super::catalogue::Quirk::{self, *};
use crate::board::Board;
use crate::geometry::{Cart, Heading, Piece, Position, Turn};
use crate::grid::Grid;
use crate::map::Map;
use crate::outcome::Part;
use crate::rules::Crash;

/// What it costs to replay the true run of a map, in the units of [`Replay::tick_work`].
pub fn work_of(map: &Map) -> u64 {
    let (mut work, mut carts, mut tick) = (0u64, map.cart_count(), 0);
    for crash in map.crashes() {
        work = work.saturating_add(Replay::tick_work(carts).saturating_mul(crash.tick - tick));
        (carts, tick) = (carts - 2, crash.tick);
    }
    work
}

/// What a solver with these mistakes would answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prediction {
    /// Any one of these.
    part1: Vec<Position>,
    /// `None` if it would fail, run for ever or have no cart left.
    part2: Option<Position>,
    /// Something happened that solvers handle in all sorts of ways, so this is only a guess.
    pub is_unsure: bool,
    /// How far the run had got at each answer.
    ticks: [u64; 2],
}

impl Prediction {
    pub fn answers(&self, part: Part) -> &[Position] {
        match part {
            Part::One => &self.part1,
            Part::Two => self.part2.as_slice(),
        }
    }

    pub fn tick_of(&self, part: Part) -> u64 {
        self.ticks[part as usize]
    }
}

/// A cell as a solver with these mistakes prints it.
pub fn misprint(theory: &[Form], at: Position) -> Position {
    theory.iter().fold(at, |Position { x, y }, form| match form.quirk {
        Swapped => Position { x: y, y: x },
        OneBased => Position { x: x + 1, y: y + 1 },
        _ => Position { x, y },
    })
}

#[derive(Clone, Copy, Debug)]
struct Car {
    cart: Cart,
    is_wrecked: bool,
    /// Where the tick found it.
    from: Position,
    junctions: usize,
    /// Whether a solver's grid of occupied cells has it.
    is_marked: bool,
    /// Its heading is -1, which moves it nowhere.
    is_stalled: bool,
}

#[derive(Clone, Debug)]
pub struct Replay<'a> {
    map: &'a Map,
    theory: &'a [Form],
    /// The theory's, as the bits of [`Quirk::bit`].
    quirks: u64,
    /// How far each of the top rows has shifted left.
    shifts: Vec<u32>,
    /// The carts' cells at tick 0, in order.
    starts: Vec<Position>,
    pub tick: u64,
    cars: Vec<Car>,
    /// The crashes of the present tick.
    pub crashes: Vec<Position>,
    /// Where the run first became a guess.
    pub unsure_at: Option<Position>,
    all_junctions: usize,
}

impl<'a> Replay<'a> {
    pub fn new(map: &'a Map, theory: &'a [Form]) -> Self {
        let quirks = theory.iter().fold(0, |bits, form| bits | form.quirk.bit());
        let has = |quirk: Quirk| quirks & quirk.bit() != 0;
        let trimmed_rows =
            if has(AllLinesTrimmed) { map.height() } else { has(FirstLineTrimmed).into() };
        let indent = |y: u32| (0..map.width()).find(|&x| map.piece(Position { x, y }).is_some());
        let shifts: Vec<u32> = (0..trimmed_rows).map(|y| indent(y).unwrap_or(0)).collect();
        let car = |&(mut cart): &Cart| {
            cart.position.x -= shifts.get(cart.position.y as usize).unwrap_or(&0);
            let is_marked = !has(StartsUnmarked);
            Car {
                cart,
                is_wrecked: false,
                from: cart.position,
                junctions: 0,
                is_marked,
                is_stalled: false,
            }
        };
        let cars: Vec<Car> = map.start().carts().iter().map(car).collect();
        let starts = cars.iter().map(|car| car.from).collect();
        Self {
            map,
            theory,
            quirks,
            shifts,
            starts,
            tick: 0,
            cars,
            crashes: Vec::new(),
            unsure_at: None,
            all_junctions: 0,
        }
    }

    fn has(&self, quirk: Quirk) -> bool {
        self.quirks & quirk.bit() != 0
    }

    pub fn piece(&self, at: Position) -> Option<Piece> {
        self.map.piece(Position { x: at.x + self.shifts.get(at.y as usize).unwrap_or(&0), ..at })
    }

    pub fn board(&self) -> Board {
        let mut grid = Grid::from(self.map);
        for (row, &shift) in grid.symbols.chunks_mut(self.map.width() as usize).zip(&self.shifts) {
            row.rotate_left(shift as usize);
        }
        let crashes: Vec<Crash> =
            self.crashes.iter().map(|&at| Crash::new(self.tick, at, 0, 0)).collect();
        Board::new(&grid.to_map().track, self.tick, self.running().copied().collect(), &crashes)
    }

    pub fn running(&self) -> impl Iterator<Item = &Cart> {
        self.cars.iter().filter(|car| !car.is_wrecked).map(|car| &car.cart)
    }

    pub fn is_over(&self) -> bool {
        self.running().nth(1).is_none()
    }

    /// What a tick costs: every cart looks at every other.
    pub fn tick_work(carts: usize) -> u64 {
        (carts as u64 + 4).pow(2)
    }

    /// Plays as far as the answer to `last_part`, or until `work` is used up.
    pub fn predict(mut self, last_part: Part, mut work: u64) -> Prediction {
        let mut prediction = Prediction::default();
        while !self.is_over() && (last_part == Part::Two || prediction.part1.is_empty()) {
            let Some(left) = work.checked_sub(Self::tick_work(self.cars.len())) else { break };
            work = left;
            self.play_tick();
            if prediction.part1.is_empty() {
                prediction.ticks[0] = self.tick;
                let known = if self.has(CrashesUnordered) { usize::MAX } else { 1 };
                prediction.part1.extend(self.crashes.iter().take(known));
            }
        }
        let last_crash = self.crashes.last().copied().filter(|_| self.has(LastCrashReported));
        let ended_at_once = self.tick == prediction.ticks[0];
        if self.is_over()
            && (self.has(OneTickTooMany) || (self.has(PartTwoAlwaysTicks) && ended_at_once))
        {
            self.play_tick();
        }
        if self.is_over() {
            prediction.part2 = last_crash.or(self.running().next().map(|cart| cart.position));
        }
        for at in prediction.part1.iter_mut().chain(&mut prediction.part2) {
            *at = misprint(self.theory, *at);
        }
        prediction.ticks[1] = self.tick;
        Prediction { is_unsure: self.unsure_at.is_some(), ..prediction }
    }

    pub fn play_tick(&mut self) {
        self.tick += 1;
        self.crashes.clear();
        if !self.has(WreckStaysForGood) {
            self.cars.retain(|car| !car.is_wrecked);
        }
        self.cars.iter_mut().for_each(|car| car.from = car.cart.position);
        if self.has(SortedByColumn) {
            self.cars.sort_by_key(|car| (car.from.x, car.from.y));
        } else if self.has(SortedByRowOnly) {
            self.cars.sort_by_key(|car| car.from.y);
        } else if !self.has(NeverSorted) {
            self.cars.sort_by_key(|car| car.from);
        }

        let checks_after = self.has(CheckedAfterTick);
        let mut turn = 0;
        while turn < self.cars.len() {
            self.cars[turn].is_wrecked &= !self.has(WreckRevives);
            if !self.cars[turn].is_wrecked || self.has(WreckMoves) {
                self.drive(turn);
                if !checks_after && self.look_for_crash(turn) {
                    if self.has(TickAbandoned) || (self.has(LastTickCutShort) && self.is_over()) {
                        return;
                    }
                    if let Some(back) = [IndexKept, IndexBackOne, IndexBackTwo]
                        .into_iter()
                        .position(|quirk| self.has(quirk))
                    {
                        self.cars.retain(|car| !car.is_wrecked);
                        turn = (turn + 1).saturating_sub(back);
                        continue;
                    }
                }
            }
            turn += 1;
        }
        for turn in (0..self.cars.len()).filter(|_| checks_after) {
            if !self.cars[turn].is_wrecked {
                self.look_for_crash(turn);
            }
        }
    }

    /// Wrecks the car whose turn it is and those that it is seen to hit, and says if there were any.
    fn look_for_crash(&mut self, turn: usize) -> bool {
        let mover = self.cars[turn];
        let at = mover.cart.position;
        if !self
            .cars
            .iter()
            .enumerate()
            .any(|(index, car)| index != turn && (car.cart.position == at || car.from == at))
        {
            return false;
        }
        let sees_wrecks = self.has(WreckStaysForTick) || self.has(WreckStaysForGood);
        let is_seen = |index: usize, car: &Car| {
            let is_alike = (car.cart.heading, car.cart.next_turn)
                == (mover.cart.heading, mover.cart.next_turn);
            (car.cart.position == at || (self.has(VacatedCellWrecksBoth) && car.from == at))
                && index != turn
                && car.is_marked
                && (!car.is_wrecked || sees_wrecks)
                && !(self.has(OnlyMovedSeen) && index > turn)
                && !(self.has(ComparedByValue) && is_alike)
        };
        let hit: Vec<usize> =
            (0..self.cars.len()).filter(|&index| is_seen(index, &self.cars[index])).collect();
        let hits_shadow = self.has(VacatedCellWrecksMover)
            && self.cars.iter().any(|car| car.from == at && car.cart.id != mover.cart.id);
        if hit.is_empty() && !hits_shadow {
            return false;
        }
        self.crashes.push(at);
        for (index, car) in self.cars.iter_mut().enumerate() {
            let is_unmarked_there = !car.is_marked && car.cart.position == at;
            car.is_wrecked |= index == turn || hit.contains(&index) || is_unmarked_there;
        }
        true
    }

    /// Moves one car and turns it.
    fn drive(&mut self, turn: usize) {
        let mut car = self.cars[turn];
        if self.has(StartsUnmarked) {
            let left_behind =
                self.cars.iter_mut().filter(|other| other.cart.position == car.cart.position);
            left_behind.for_each(|other| other.is_marked = false);
            car.is_marked = true;
        }
        if !car.is_stalled {
            let ahead = car.cart.position.neighbour(car.cart.heading);
            match ahead.filter(|at| at.x < self.map.width() && at.y < self.map.height()) {
                Some(ahead) => car.cart.position = ahead,
                // A solver that survives this at all drops the cart.
                None => car.is_wrecked = true,
            }
        }
        let Cart { position, heading, .. } = car.cart;
        let is_sure = match self.piece(position) {
            Some(Piece::Junction) => self.turn_at_junction(&mut car),
            // Most solvers take anything but a curve or a junction for a straight.
            piece => piece.and_then(|piece| piece.steer(heading, Turn::Left)).is_some_and(
                |(leaving, _)| {
                    car.cart.heading = leaving;
                    leaving == heading
                        || !self.misjudges_curve(position, [heading.reversed(), leaving])
                },
            ),
        };
        if !is_sure || (car.is_wrecked && !self.cars[turn].is_wrecked) {
            self.unsure_at.get_or_insert(position);
        }
        self.cars[turn] = car;
    }

    /// False if the car stalls, as other solvers would fail or turn anywhere.
    fn turn_at_junction(&mut self, car: &mut Car) -> bool {
        let cycle: &[Turn] = if self.has(FourTurnCycle) {
            &[Turn::Left, Turn::Straight, Turn::Right, Turn::Straight]
        } else if self.has(RightTurnFirst) {
            &[Turn::Right, Turn::Straight, Turn::Left]
        } else {
            &Turn::ALL
        };
        let count = if self.has(SharedTurnCounter) { self.all_junctions } else { car.junctions };
        let turn = cycle[count % cycle.len()];
        (car.junctions, self.all_junctions) = (car.junctions + 1, self.all_junctions + 1);
        car.cart.next_turn = cycle[(count + 1) % cycle.len()];

        // A stalled car takes the junction again each tick, until a right turn makes -1 into 0.
        let from_zero =
            [NorthIsZero, EastIsZero, SouthIsZero, WestIsZero][car.cart.heading as usize];
        let goes_negative = turn == Turn::Left && self.has(from_zero);
        car.is_stalled = goes_negative || (car.is_stalled && turn != Turn::Right);
        car.cart.heading = car.cart.heading.turned(turn);
        !car.is_stalled
    }

    /// Whether a solver that looks at the neighbours of a curve would find them confusing.
    fn misjudges_curve(&self, at: Position, joined: [Heading; 2]) -> bool {
        let beside = |side: Heading| at.neighbour(side);
        let is_curve = |side: Heading| {
            matches!(
                beside(side).and_then(|cell| self.piece(cell)),
                Some(Piece::Slash | Piece::Backslash)
            )
        };
        let had_cart =
            |side: Heading| self.starts.binary_search(&beside(side).unwrap_or(at)).is_ok();
        (self.has(CurveBesideStranger) && joined.map(Heading::reversed).into_iter().any(is_curve))
            || (self.has(CurveBesidePartner) && joined.into_iter().any(is_curve))
            || (self.has(CurveBesideCart) && joined.into_iter().any(had_cart))
    }
}
