//! A simulator that makes mistakes on request.

use std::borrow::Cow;

use super::quirk::Quirk::*;
use super::quirk::Quirks;
use super::rails::{Mishap, Place, Rails, Steering};
use crate::board::Board;
use crate::geometry::{Cart, Heading, Position, Turn};
use crate::outcome::Part;
use crate::rules::Crash;

/// A cart as a mistaken solver keeps it.
#[derive(Clone, Copy, Debug)]
pub struct Car {
    id: u32,
    pub place: Place,
    /// Where the tick found it.
    pub from: Place,
    pub heading: Heading,
    /// The heading with which it entered its place.
    came_in: Heading,
    phase: u8,
    junctions: u8,
    pub is_wrecked: bool,
    /// Its heading is -1, which moves it nowhere.
    is_stalled: bool,
}

/// A crash as a mistaken solver sees it.
#[derive(Clone, Copy, Debug)]
pub struct Smash {
    pub place: Place,
    /// Where the cart that caused it came from.
    pub from: Place,
    /// Where the cart that was hit would end the tick, if it still made its move.
    pub hit_moves_to: Place,
    carts: [u32; 2],
}

/// The tick of the first crash.
#[derive(Clone, Debug)]
pub struct FirstCrashes {
    pub tick: u64,
    pub crashes: Vec<Smash>,
    pub had_mishap: bool,
}

/// How long a replay may go on, as a mistaken run may never end.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub ticks: u64,
    /// In moves, where looking at a pair of carts counts as one too.
    pub work: u64,
}

#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pub rails: Cow<'a, Rails>,
    steering: Steering,
    quirks: Quirks,
    pub tick: u64,
    /// In the order of their moves, with this tick's wrecks.
    pub cars: Vec<Car>,
    /// The places that the solver holds to be occupied, if it keeps such a set.
    marks: Option<Vec<Place>>,
    shared_phase: u8,
    /// Kept between ticks for its memory.
    cells: Vec<Position>,

    /// The crashes of the present tick.
    pub crashes: Vec<Smash>,
    pub first: Option<FirstCrashes>,
    /// The first mishap, or the one that ended the run, and where it was.
    pub mishap: Option<(Mishap, Place)>,
    /// Where the last cart stood when a crash left it alone.
    pub left_alone_at: Option<Place>,
    pub last_move_to: Place,
    pub last_safe_move_to: Place,
}

impl<'a> Replay<'a> {
    pub fn new(rails: &'a Rails, quirks: Quirks) -> Self {
        Self::on(Cow::Borrowed(rails), quirks)
    }

    pub fn on(rails: Cow<'a, Rails>, quirks: Quirks) -> Self {
        let rails = rails.misread(quirks).map_or(rails, Cow::Owned);
        let car = |(id, &(place, heading)): (u32, &(Place, Heading))| Car {
            id,
            place,
            from: place,
            heading,
            came_in: heading,
            phase: 0,
            junctions: 0,
            is_wrecked: false,
            is_stalled: false,
        };
        let cars: Vec<Car> = (0..).zip(&rails.carts).map(car).collect();
        let marked = cars.iter().map(|car| car.place).filter(|_| !quirks.has(StartsUnmarked));
        let set_quirks =
            [StartsUnmarked, FreedAfterTick, OldCellKept, CrashCellKept, AliveIfCellOccupied];
        Self {
            marks: quirks.which(set_quirks).map(|_| marked.collect()),
            rails,
            steering: Steering::new(quirks),
            quirks,
            tick: 0,
            cars,
            shared_phase: 0,
            cells: Vec::new(),
            crashes: Vec::new(),
            first: None,
            mishap: None,
            left_alone_at: None,
            last_move_to: 0,
            last_safe_move_to: 0,
        }
    }

    pub fn running(&self) -> impl Iterator<Item = &Car> {
        self.cars.iter().filter(|car| !car.is_wrecked)
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.mishap, Some((Mishap::Lost, _)))
    }

    pub fn is_over(&self) -> bool {
        self.is_lost() || self.running().nth(1).is_none()
    }

    fn has_had_crash(&self) -> bool {
        self.first.is_some() || !self.crashes.is_empty()
    }

    /// Whether the solver will find no more crashes, so that playing on cannot give an answer.
    pub fn misses_all_crashes(&self) -> bool {
        self.quirks.has(WrecksHideCrashes) && self.has_had_crash()
    }

    /// The place to which the solver has moved its wrecks, if they can be hit there.
    fn parked_wrecks(&self) -> Option<Place> {
        let are_parked = self.quirks.has(WrecksParkedInCorner) && self.has_had_crash();
        are_parked.then(|| self.rails.place(Position { x: 0, y: 0 }))
    }

    pub fn carts(&self) -> Vec<Cart> {
        let cart = |car: &Car| Cart {
            id: car.id,
            position: self.rails.position(car.place),
            heading: car.heading,
            next_turn: Turn::ALL[usize::from(car.phase) % 3],
        };
        self.running().map(cart).collect()
    }

    pub fn board(&self) -> Board {
        let crash = |&Smash { place, carts: [mover, hit], .. }: &Smash| {
            Crash::new(self.tick, self.rails.position(place), mover, hit)
        };
        let crashes: Vec<Crash> = self.crashes.iter().map(crash).collect();
        Board::new(&self.rails.grid.to_map().track, self.tick, self.carts(), &crashes)
    }

    /// Plays as far as the answer to `last_part`, or as is allowed.
    pub fn play(&mut self, last_part: Part, allowance: Allowance) {
        let mut work = 0;
        while !self.is_over() && (last_part == Part::Two || self.first.is_none()) {
            let cars = self.cars.len() as u64;
            let marks = self.marks.as_ref().map_or(0, Vec::len) as u64;
            work += (cars + 2 * marks + 12) * cars;
            if work > allowance.work || self.tick >= allowance.ticks || self.misses_all_crashes() {
                return;
            }
            work += cars * self.coast();
            if !self.is_over() {
                self.play_tick();
            }
        }
    }

    /// Moves the carts for as many ticks as no mistake in order or in crashes can show, which is
    /// most of a long run. Returns how many that is.
    fn coast(&mut self) -> u64 {
        // With these, the order of moves in one tick bears on later ones.
        let cannot_coast = self.quirks.which([SortedByRowOnly, SharedTurnCounter]).is_some();
        if cannot_coast || self.tick == 0 || self.cars.iter().any(|car| car.is_wrecked) {
            return 0;
        }
        let is_ghost = |&&mark: &&Place| self.cars.iter().all(|car| car.place != mark);
        let ghosts: Vec<Place> = self.marks.iter().flatten().filter(is_ghost).copied().collect();
        let places = self.cars.iter().map(|car| car.place).chain(ghosts.iter().copied());
        let places = places.chain(self.parked_wrecks());
        self.cells.clear();
        self.cells.extend(places.map(|place| self.rails.position(place)));
        let mut nearest = u32::MAX;
        for (index, cell) in self.cells[..self.cars.len()].iter().enumerate() {
            nearest = self.cells[index + 1..]
                .iter()
                .fold(nearest, |nearest, &other| nearest.min(cell.distance(other)));
        }
        // Two carts close in by two cells a tick at most.
        let (start, end) = (self.tick, self.tick + u64::from(nearest.saturating_sub(1) / 2));
        let has_lost_a_cart =
            |replay: &Self| replay.mishap.is_some() && replay.cars.iter().any(|car| car.is_wrecked);
        while self.tick < end && !has_lost_a_cart(self) {
            (0..self.cars.len()).for_each(|index| self.drive(index));
            self.tick += 1;
        }
        if let Some(marks) = self.marks.as_mut().filter(|_| start < end) {
            *marks = self.cars.iter().map(|car| car.place).chain(ghosts).collect();
        }
        self.tick - start
    }

    pub fn play_tick(&mut self) {
        self.tick += 1;
        self.crashes.clear();
        self.cars.retain(|car| !car.is_wrecked);
        self.cars.iter_mut().for_each(|car| car.from = car.place);
        self.sort();
        self.foresee_crashes();
        if !(self.quirks.has(ForeseenBeforeTurning) && self.is_over()) {
            self.take_turns();
            self.finish_tick();
        }
        if self.first.is_none() && !self.crashes.is_empty() {
            let (tick, crashes) = (self.tick, self.crashes.clone());
            self.first = Some(FirstCrashes { tick, crashes, had_mishap: self.mishap.is_some() });
        }
    }

    fn sort(&mut self) {
        let at = |car: &Car| self.rails.position(car.place);
        if self.quirks.has(SortedByColumn) {
            self.cars.sort_by_key(|car| (at(car).x, at(car).y));
        } else if self.quirks.has(SortedByRowOnly) {
            self.cars.sort_by_key(|car| at(car).y);
        } else if self.quirks.has(SortedAsText) && !self.quirks.has(NeverSorted) {
            self.cars.sort_by_key(|car| [at(car).y, at(car).x].map(text_order));
        } else if self.quirks.has(SortedInReverse) {
            self.cars.sort_by_key(|car| std::cmp::Reverse(car.place));
        } else if !self.quirks.has(NeverSorted) {
            self.cars.sort_by_key(|car| car.place);
        }
    }

    fn checks_after_tick(&self) -> bool {
        let quirks =
            [CheckedAfterTick, CheckedAfterTickInPairs, MovedAtOnce, ForeseenBeforeTurning];
        self.quirks.which(quirks).is_some()
    }

    fn foresee_crashes(&mut self) {
        if self.quirks.has(Foreseen) {
            self.crash_pairs(|rails, a, b| rails.ahead(a.place, a.heading) == b.place);
        }
        if self.quirks.has(ForeseenBeforeTurning) {
            self.crash_pairs(|rails, a, b| {
                let [to_a, to_b] = [a, b].map(|car| rails.ahead(car.place, car.came_in));
                a.place == b.place || to_a == to_b
            });
        }
    }

    fn take_turns(&mut self) {
        let mut turn = 0;
        while turn < self.cars.len() && !self.is_lost() {
            let mover = self.who_moves_for(turn);
            turn += 1;
            let Some(mover) = mover else { continue };
            let left = self.cars[mover].place;
            self.drive(mover);
            self.last_move_to = self.cars[mover].place;
            if self.is_lost()
                || self.has_dropped(mover, left)
                || self.checks_after_tick()
                || self.misses_all_crashes()
                || !self.look_for_crash(mover, left)
            {
                self.last_safe_move_to = self.last_move_to;
            } else if self.quirks.has(TickAbandoned) {
                return;
            } else if let Some(back) = self.quirks.which([IndexKept, IndexBackOne, IndexBackTwo]) {
                self.cars.retain(|car| !car.is_wrecked);
                // An index of -1 is an error in some languages, and the last cart in others.
                if turn < back {
                    self.mishap = Some((Mishap::Lost, self.last_move_to));
                }
                turn = turn.saturating_sub(back);
            }
        }
    }

    fn has_dropped(&self, index: usize, left: Place) -> bool {
        self.cars[index].is_wrecked && self.cars[index].place == left
    }

    /// The car that moves when it is the turn of the one at `index`, which may be a wreck by now.
    fn who_moves_for(&mut self, index: usize) -> Option<usize> {
        let car = self.cars[index];
        if self.quirks.has(AliveIfCellOccupied) {
            self.cars[index].is_wrecked = !self.is_marked(car.place);
        }
        if !self.cars[index].is_wrecked || self.quirks.has(WreckMoves) {
            return Some(index);
        }
        let newcomer =
            self.cars.iter().position(|other| !other.is_wrecked && other.place == car.place);
        if self.quirks.has(WreckRevives)
            || (self.quirks.has(WreckReplacesNewcomer) && newcomer.is_some())
        {
            newcomer.inspect(|&newcomer| self.cars[newcomer].is_wrecked = true);
            self.cars[index].is_wrecked = false;
            return Some(index);
        }
        let is_twin = |&other: &usize| self.quirks.has(TwinMoves) && self.cars[other].is_like(&car);
        newcomer.filter(|other| self.quirks.has(NewcomerMoves) || is_twin(other))
    }

    fn finish_tick(&mut self) {
        if self.quirks.has(CheckedAfterTickInPairs) {
            self.crash_pairs(|_, a, b| a.place == b.place);
        } else if self.quirks.has(CheckedAfterTick) || self.quirks.has(MovedAtOnce) {
            for index in 0..self.cars.len() {
                let (car, sees_swaps) = (self.cars[index], self.quirks.has(MovedAtOnce));
                let meets = |other: &Car| {
                    let has_swapped = (other.from, other.place) == (car.place, car.from);
                    other.id != car.id && (other.place == car.place || (sees_swaps && has_swapped))
                };
                if let Some(other) = self.cars.iter().position(meets) {
                    self.crash(index, other, car.place);
                }
            }
        }
        if self.quirks.has(AliveIfCellOccupied) {
            for index in 0..self.cars.len() {
                self.cars[index].is_wrecked = !self.is_marked(self.cars[index].place);
            }
        }
        if self.quirks.has(FreedAfterTick) {
            self.marks = Some(self.running().map(|car| car.place).collect());
        }
    }

    /// Says whether the car that has just moved from `left` is seen to crash.
    fn look_for_crash(&mut self, mover: usize, left: Place) -> bool {
        let (car, has) = (self.cars[mover], |quirk| self.quirks.has(quirk));
        if self.marks.is_some() {
            return self.look_in_marks(mover, left);
        }
        let is_first = |index: usize| self.cars[..index].iter().all(|car| car.is_wrecked);
        let is_seen = |(index, other): (usize, &Car)| {
            let is_there =
                other.place == car.place || (has(VacatedCellWrecksBoth) && other.from == car.place);
            let is_seen_as_wreck = has(WreckStaysForTick)
                || (has(MoverStaysForTick) && other.place == other.from && index < mover);
            is_there
                && index != mover
                && (!other.is_wrecked || is_seen_as_wreck)
                && !(has(OnlyMovedSeen) && index > mover)
                && !(has(ComparedByValue) && other.is_like(&car))
                && (!has(OnlyFirstIsHit) || is_first(index))
                && (!has(OnlyFirstCrashes) || is_first(index) || is_first(mover))
        };
        let hit = match self.cars.iter().enumerate().position(is_seen) {
            Some(hit) => hit,
            // Parked wrecks are no longer in the list, so the mover is the only car to be wrecked.
            None if self.parked_wrecks() == Some(car.place) => mover,
            None => return false,
        };
        self.crash(mover, hit, car.place);
        if self.quirks.has(MoverStaysForTick) {
            self.cars[mover].place = left;
        }
        true
    }

    fn look_in_marks(&mut self, mover: usize, left: Place) -> bool {
        let (place, quirks) = (self.cars[mover].place, self.quirks);
        let is_crash = self.is_marked(place);
        let keeps_old = quirks.has(FreedAfterTick) || (is_crash && quirks.has(OldCellKept));
        let marks = self.marks.get_or_insert_default();
        marks.retain(|&mark| mark != place && (mark != left || keeps_old));
        marks.extend((!is_crash || quirks.has(CrashCellKept)).then_some(place));
        if is_crash {
            let hit = self
                .cars
                .iter()
                .rposition(|car| car.place == place && car.id != self.cars[mover].id);
            self.cars.iter_mut().for_each(|car| car.is_wrecked |= car.place == place);
            self.crash(mover, hit.unwrap_or(mover), place);
        }
        is_crash
    }

    fn is_marked(&self, place: Place) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.contains(&place))
    }

    /// Wrecks each running car with the first other one that it `meets`.
    fn crash_pairs(&mut self, meets: impl Fn(&Rails, &Car, &Car) -> bool) {
        for index in 0..self.cars.len() {
            let car = self.cars[index];
            let is_met = |other: &Car| {
                other.id != car.id && !other.is_wrecked && meets(&self.rails, &car, other)
            };
            if let Some(other) = self.cars.iter().position(is_met).filter(|_| !car.is_wrecked) {
                self.crash(index, other, self.cars[other].place);
            }
        }
    }

    fn crash(&mut self, mover: usize, hit: usize, place: Place) {
        if self.misses_all_crashes() {
            return;
        }
        (self.cars[mover].is_wrecked, self.cars[hit].is_wrecked) = (true, true);
        let carts = [self.cars[mover].id, self.cars[hit].id];
        let hit = self.cars[hit];
        let has_moved = hit.place != hit.from;
        let hit_moves_to =
            if has_moved { hit.place } else { self.rails.ahead(hit.place, hit.heading) };
        self.crashes.push(Smash { place, from: self.cars[mover].from, hit_moves_to, carts });
        let alone = self.running().next().filter(|_| self.is_over());
        self.left_alone_at = alone.map(|car| car.place);
    }

    /// Moves one car and turns it.
    #[inline(always)]
    fn drive(&mut self, index: usize) {
        let car = &mut self.cars[index];
        let place =
            if car.is_stalled { car.place } else { self.rails.ahead(car.place, car.heading) };
        let is_shared = self.quirks.has(SharedTurnCounter);
        let phase = if is_shared { self.shared_phase } else { car.phase };
        let steered = self.steering.steer(self.rails.ground(place), car.heading, phase);
        if let Some(mishap) = steered.mishap {
            if mishap == Mishap::OffTheMap && self.quirks.has(DropsCartOffTheMap) {
                car.is_wrecked = true;
                self.mishap.get_or_insert((mishap, car.place));
                return;
            }
            if matches!(mishap, Mishap::Lost | Mishap::OffTheMap) {
                self.mishap = Some((Mishap::Lost, car.place));
                return;
            }
            self.mishap.get_or_insert((mishap, place));
        }
        // A stalled car takes the junction again each tick, until its right turn makes -1 into 0.
        car.is_stalled = steered.mishap == Some(Mishap::NegativeHeading)
            || (car.is_stalled && steered.heading == car.heading);
        car.junctions = car.junctions.wrapping_add(steered.is_junction.into());
        let overflows = self.quirks.has(ByteCounter) && car.junctions == 0;
        (car.place, car.came_in, car.heading) = (place, car.heading, steered.heading);
        car.phase = if overflows { 0 } else { steered.phase };
        if is_shared {
            self.shared_phase = steered.phase;
        }
    }
}

impl Car {
    fn is_like(&self, other: &Self) -> bool {
        (self.heading, self.phase) == (other.heading, other.phase)
    }
}

/// Sorts numbers as their digits would sort: by the digits from the left, and a prefix first.
fn text_order(number: u32) -> (u64, u32) {
    (u64::from(number) * 10u64.pow(9 - number.max(1).ilog10()), number)
}
