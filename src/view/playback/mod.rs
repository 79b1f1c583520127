//! The state of a player, with no screen, keyboard or clock in it.

mod action;
mod frame;
mod story;

use std::mem;
use std::task::Poll;
use std::time::Duration;

pub use action::{Action, Notice};
pub use frame::{Frame, Moment};

use crate::crashes::Crashes;
use crate::geometry::{Cart, Position};
use crate::map::Map;
use crate::outcome::{Ending, Outcome};
use crate::rules::{Crash, Derailment};
use crate::timeline::Timeline;

/// A player opens this many ticks before the first crash.
const RUN_UP: u64 = 8;
const SECONDS_AT_TOP_SPEED: u64 = 3;

/// A run being watched. Tell it what the user does and how much time passes, call [`Playback::work`]
/// while there is time to spare, and draw its [`Playback::frame`].
///
/// ```
/// use minecart::view::{Action, Playback};
///
/// let mut playback = Playback::new(&"/>---<\\\n\\-----/\n".parse()?);
/// while playback.work() {}
/// playback.act(Action::NextCrash);
/// while playback.work() {}
/// assert_eq!(playback.frame().shown.to_string(), "/--X--\\\n\\-----/\n");
/// # Ok::<(), minecart::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    map: Map,
    timeline: Timeline,
    /// Looks for the crashes, until there is an outcome.
    search: Option<Crashes>,
    crashes: Vec<Crash>,
    outcome: Option<Outcome>,
    /// The crash that was last jumped to, which matters where a tick has several.
    focus: Option<usize>,

    frame: Frame,
    target: Moment,
    is_playing: bool,
    speed: u64,
    ticks_owed: f64,

    centre: Position,
    /// How many columns and rows the view shows.
    view: (u32, u32),
    selected: Option<u32>,
    is_following: bool,
    /// After a jump, the view moves to the selected cart once, whether or not it is following.
    has_jumped: bool,
    /// Once the user has acted, the player no longer moves to its opening scene.
    is_touched: bool,
}

impl Playback {
    /// Paused at tick 0. Left alone, it moves to just before the first crash once that is known.
    pub fn new(map: &Map) -> Self {
        let start = map.start();
        let first_cart = start.carts().first().copied();
        let selected = first_cart.map(|cart| cart.id);
        Self {
            map: map.clone(),
            timeline: map.timeline(),
            search: Some(map.crashes()),
            crashes: Vec::new(),
            outcome: None,
            focus: None,
            frame: Frame::at_end_of_tick(start),
            target: Moment::default(),
            is_playing: false,
            speed: 4,
            ticks_owed: 0.0,
            centre: first_cart.map(|cart| cart.position).unwrap_or_default(),
            view: (0, 0),
            selected,
            is_following: false,
            has_jumped: false,
            is_touched: false,
        }
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What to draw.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Where it is going. The frame catches up as work is done.
    pub fn target(&self) -> Moment {
        self.target
    }

    /// The crashes found so far, which is all of them once there is an outcome.
    pub fn crashes(&self) -> &[Crash] {
        &self.crashes
    }

    /// How the run ends, once that is known.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The last tick of the run, or of what is known of it.
    pub fn span(&self) -> u64 {
        let known = self.crashes.last().map_or(0, |crash| crash.tick);
        self.outcome.map_or(known, |outcome| outcome.final_tick())
    }

    /// The index of the crash that is on show, or else of the next one.
    pub fn crash_cursor(&self) -> Result<usize, usize> {
        let tick = self.target.current_tick();
        let first = self.crashes.partition_point(|crash| crash.tick < tick);
        if self.frame.moment.moves > 0 && !self.is_behind() {
            // In the middle of a tick, some of its crashes are still to come.
            let so_far = self.frame.shown.crashes().len();
            return if so_far > 0 { Ok(first + so_far - 1) } else { Err(first) };
        }
        let is_now =
            |&index: &usize| self.crashes.get(index).is_some_and(|crash| crash.tick == tick);
        self.focus.filter(is_now).or(Some(first).filter(is_now)).ok_or(first)
    }

    /// Whether the player is at the end of the run, or past it. An endless run is never over. Nor is
    /// a run that starts with fewer than two carts, unless a cart derails.
    pub fn is_over(&self) -> bool {
        match self.outcome.map(|outcome| outcome.ending) {
            _ if self.frame.next.is_err() => !self.is_behind(),
            None | Some(Ending::Endless { .. } | Ending::Derailed(_)) => false,
            Some(_) => (1..=self.target.tick).contains(&self.span()),
        }
    }

    /// Whether time moves it on.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Ticks a second.
    pub fn speed(&self) -> u64 {
        self.speed
    }

    /// The cell that the view is centred on.
    pub fn centre(&self) -> Position {
        self.centre
    }

    /// The number of the selected cart, which may have crashed.
    pub fn selected(&self) -> Option<u32> {
        self.selected
    }

    /// The selected cart, if it is running.
    pub fn selected_cart(&self) -> Option<Cart> {
        self.frame.shown.cart(self.selected?)
    }

    /// Whether the view keeps up with the selected cart.
    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// Says how many cells the view shows, so that a followed cart can be kept inside it.
    pub fn set_view(&mut self, columns: u32, rows: u32) {
        self.view = (columns, rows);
    }

    /// Does one slice of the work that is waiting, and says whether there is more.
    pub fn work(&mut self) -> bool {
        if self.is_behind() {
            if let Some(frame) = Frame::fetch(&mut self.timeline, &mut self.target) {
                self.show(frame);
            }
        } else if self.lacks_tick_before() {
            if let Poll::Ready(before) = self.timeline.step_towards(self.frame.moment.tick - 1) {
                self.frame.before = before.ok();
            }
        } else {
            self.look_for_crashes();
        }
        self.is_behind() || self.lacks_tick_before() || self.search.is_some()
    }

    /// Plays on. It pauses at the end of the run.
    pub fn pass_time(&mut self, elapsed: Duration) {
        if !self.is_playing {
            return;
        }
        self.ticks_owed += elapsed.as_secs_f64() * self.speed as f64;
        // An engine that cannot keep up slows the play down, so that a pause takes hold at once.
        self.ticks_owed = self.ticks_owed.min(1.0 + self.speed as f64 / 4.0);
        if self.is_behind() || self.ticks_owed < 1.0 {
            return;
        }
        let now = self.target.tick;
        let end = self.outcome.map(|outcome| outcome.final_tick()).filter(|&end| now < end);
        let end = end.unwrap_or(u64::MAX);
        self.target = Moment::end_of(now.saturating_add(self.ticks_owed as u64).min(end));
        self.ticks_owed = self.ticks_owed.fract();
        self.is_playing = self.target.tick < end;
    }

    /// Does what the user asks, or says why not.
    pub fn act(&mut self, action: Action) -> Option<Notice> {
        self.is_touched = true;
        let (now, cursor) = (self.target, self.crash_cursor());
        match action {
            Action::TogglePlay if !self.is_playing && self.is_over() => {
                (self.target, self.is_playing) = (Moment::default(), true);
            }
            Action::TogglePlay => self.is_playing ^= true,
            Action::Faster => self.change_speed(true),
            Action::Slower => self.change_speed(false),
            Action::NextTick => self.go_to(Moment::end_of(now.tick.saturating_add(1))),
            Action::PreviousTick => {
                self.go_to(Moment::end_of(now.current_tick().saturating_sub(1)))
            }
            Action::NextMove => self.go_to(Moment { moves: now.moves.saturating_add(1), ..now }),
            Action::PreviousMove => self.go_to(Moment { moves: now.moves - 1, ..now }),
            Action::NextCrash => {
                return self.go_to_crash(cursor.map_or_else(|next| next, |on| on + 1));
            }
            Action::PreviousCrash => match cursor.unwrap_or_else(|next| next).checked_sub(1) {
                Some(index) => return self.go_to_crash(index),
                None => return Some(Notice::NoEarlierCrash),
            },
            Action::GoToCrash(index) => return self.go_to_crash(index),
            Action::GoToTick(tick) => {
                self.go_to(Moment::end_of(tick));
                self.has_jumped = true;
            }
            Action::GoToEnd => return self.go_to_end(),
            Action::Select(id) => self.selected = Some(id),
            Action::Follow(id) => return self.follow(id),
            Action::FollowNext => return self.follow_another(true),
            Action::FollowPrevious => return self.follow_another(false),
            Action::ToggleFollow => match self.selected_cart() {
                _ if self.is_following => self.is_following = false,
                Some(cart) => return self.follow(cart.id),
                None => return self.follow_another(true),
            },
            Action::LookAt(cell) => (self.centre, self.is_following) = (cell, false),
        }
        None
    }

    fn is_behind(&self) -> bool {
        self.target != self.frame.moment
    }

    fn lacks_tick_before(&self) -> bool {
        !self.is_playing && self.frame.before.is_none() && self.frame.moment.tick > 0
    }

    fn show(&mut self, frame: Frame) {
        self.is_playing &= frame.next.is_ok();
        self.target = frame.moment;
        let earlier = mem::replace(&mut self.frame, frame).base;
        if earlier.tick().checked_add(1) == Some(self.frame.shown.tick()) {
            self.frame.before = Some(earlier);
        }
        if mem::take(&mut self.has_jumped) || self.is_following {
            self.keep_cart_in_view();
        }
    }

    fn look_for_crashes(&mut self) {
        let had_none = self.crashes.is_empty();
        match self.search.as_mut().and_then(Crashes::step) {
            Some(new) => self.crashes.extend(new),
            None => self.outcome = self.search.take().map(Crashes::outcome).or(self.outcome),
        }
        let opening = match (self.crashes.first(), self.outcome.map(|outcome| outcome.ending)) {
            (Some(first), _) => Some((first.tick, first.position, first.carts[0])),
            (_, Some(Ending::Derailed(off))) => Some((off.tick, off.cart.position, off.cart.id)),
            _ => None,
        };
        if let Some((tick, scene, cart)) = opening.filter(|_| had_none && !self.is_touched) {
            self.target = Moment::end_of(tick.saturating_sub(RUN_UP));
            (self.centre, self.selected) = (scene, Some(cart));
        }
    }

    fn go_to(&mut self, moment: Moment) {
        (self.target, self.is_playing, self.has_jumped) = (moment, false, false);
    }

    fn change_speed(&mut self, faster: bool) {
        let top = (self.span() / SECONDS_AT_TOP_SPEED).max(1_024).next_power_of_two();
        // Past what the eye can follow, the steps get longer.
        let speed = match (faster, self.speed) {
            (true, speed @ ..=512) => speed * 2,
            (true, speed) => speed.saturating_mul(8),
            (false, speed @ ..=1_024) => speed / 2,
            (false, speed) => speed / 8,
        };
        self.speed = speed.clamp(1, top);
    }

    fn go_to_crash(&mut self, index: usize) -> Option<Notice> {
        match (self.crashes.get(index), self.outcome.map(|outcome| outcome.ending)) {
            (Some(&crash), _) => {
                self.go_to(Moment::end_of(crash.tick));
                (self.focus, self.selected) = (Some(index), Some(crash.mover));
                self.act(Action::LookAt(crash.position))
            }
            (None, None) => Some(Notice::StillLooking),
            (None, Some(Ending::Derailed(_))) => self.go_to_end(),
            (None, Some(_)) => Some(Notice::NoLaterCrash),
        }
    }

    fn go_to_end(&mut self) -> Option<Notice> {
        let ending = self.outcome.map(|outcome| outcome.ending);
        // An endless run has its last crash in place of an end. Without one there is nowhere to go.
        if self.span() > 0 || !matches!(ending, Some(Ending::Endless { .. })) {
            self.go_to(Moment::end_of(self.span()));
        }
        match ending {
            None => return Some(Notice::EndUnknown),
            Some(Ending::Endless { .. }) => return Some(Notice::NoEnd),
            Some(Ending::NoCarts) => {}
            Some(Ending::LastCart { cart, .. } | Ending::Derailed(Derailment { cart, .. })) => {
                (self.selected, self.centre) = (Some(cart.id), cart.position);
                self.is_following = true;
            }
        }
        None
    }

    fn follow(&mut self, id: u32) -> Option<Notice> {
        if self.frame.shown.cart(id).is_none() {
            return Some(Notice::NotRunning(id));
        }
        (self.selected, self.is_following) = (Some(id), true);
        self.keep_cart_in_view();
        None
    }

    fn follow_another(&mut self, forwards: bool) -> Option<Notice> {
        let mut ids = self.frame.shown.carts().iter().map(|cart| cart.id);
        let found = if forwards {
            ids.clone().find(|&id| Some(id) > self.selected).or(ids.next())
        } else {
            ids.clone().rfind(|&id| Some(id) < self.selected).or(ids.next_back())
        };
        self.follow(found?)
    }

    /// Keeps the selected cart in the middle half of the view. Centring it would make the map shake.
    fn keep_cart_in_view(&mut self) {
        if let Some(Cart { position, .. }) = self.selected_cart() {
            let near = |centre: u32, cart: u32, room: u32| {
                centre.clamp(cart.saturating_sub(room / 4), cart + room / 4)
            };
            self.centre.x = near(self.centre.x, position.x, self.view.0);
            self.centre.y = near(self.centre.y, position.y, self.view.1);
        }
    }
}
