//! What the player knows and wants, and the things that it can be told to do.

use std::time::Duration;

use minecart::{Cart, Crash, Derailment, Ending, Map, Outcome, Position};
use ratatui::layout::{self, Rect};

use super::camera::Camera;
use super::screen::Areas;
use super::work::{Frame, Moment, News};
use crate::io::Input;

/// The player opens this many ticks before the first crash.
const RUN_UP: u64 = 8;
const SECONDS_AT_TOP_SPEED: u64 = 3;

/// What has the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Watching,
    Help,
    /// The digits typed so far.
    AskingTick(String),
    AskingCart(String),
}

#[derive(Debug)]
pub struct Player {
    pub map: Map,
    pub name: String,
    /// Those found so far. All are once there is an outcome.
    pub crashes: Vec<Crash>,
    pub outcome: Option<Outcome>,
    /// The crash that was last jumped to, which matters where a tick has several.
    pub focus: Option<usize>,

    pub frame: Frame,
    pub target: Moment,
    is_fetching: bool,
    pub is_playing: bool,
    /// Ticks a second.
    pub speed: u64,
    ticks_owed: f64,

    pub areas: Areas,
    centre: Position,
    pub is_overview: bool,
    pub selected: Option<u32>,
    pub is_following: bool,
    pub drag_from: Option<layout::Position>,

    pub mode: Mode,
    /// Shown in place of the key hints until the next key.
    pub message: Option<String>,
    /// Once the user has acted, the player no longer moves to its opening scene.
    pub is_touched: bool,
    pub has_quit: bool,
}

impl Player {
    pub fn new(input: Input, screen: Rect) -> Self {
        let start = input.map.start();
        let first_cart = start.carts().first().copied();
        let next = Ok(first_cart.map(|cart| cart.id));
        Self {
            message: input.map.notes().first().map(ToString::to_string),
            map: input.map,
            name: input.name,
            crashes: Vec::new(),
            outcome: None,
            focus: None,
            frame: Frame { moment: Moment::default(), base: start.clone(), shown: start, next },
            target: Moment::default(),
            is_fetching: false,
            is_playing: false,
            speed: 4,
            ticks_owed: 0.0,
            areas: Areas::of(screen),
            centre: first_cart.map(|cart| cart.position).unwrap_or_default(),
            is_overview: false,
            selected: first_cart.map(|cart| cart.id),
            is_following: false,
            drag_from: None,
            mode: Mode::Watching,
            is_touched: false,
            has_quit: false,
        }
    }

    /// The moment to fetch next. One is under way at a time, so quick keys skip those between.
    pub fn take_request(&mut self) -> Option<Moment> {
        let is_due = !self.is_fetching && self.target != self.frame.moment;
        self.is_fetching |= is_due;
        is_due.then_some(self.target)
    }

    pub fn receive(&mut self, news: News) {
        match news {
            News::Crashes(crashes) => {
                if let (None, Some(first)) = (self.crashes.first(), crashes.first()) {
                    self.open_on(first.tick, first.position, first.carts[0]);
                }
                self.crashes.extend(crashes);
            }
            News::Outcome(outcome) => {
                if let (0, Ending::Derailed(off)) = (outcome.crashes, outcome.ending) {
                    self.open_on(off.tick, off.cart.position, off.cart.id);
                }
                self.outcome = Some(outcome);
            }
            News::Frame(asked, frame) => {
                if self.target == asked {
                    self.target = frame.moment;
                }
                self.is_playing &= frame.next.is_ok();
                (self.frame, self.is_fetching) = (frame, false);
                self.keep_up();
            }
        }
    }

    fn open_on(&mut self, tick: u64, scene: Position, cart: u32) {
        if !self.is_touched {
            self.target = Moment::end_of(tick.saturating_sub(RUN_UP));
            (self.centre, self.selected) = (scene, Some(cart));
        }
    }

    /// Plays on. It pauses at the end of the run, from where it can be started again.
    pub fn pass_time(&mut self, elapsed: Duration) {
        if !self.is_playing {
            return;
        }
        self.ticks_owed += elapsed.as_secs_f64() * self.speed as f64;
        // An engine that cannot keep up slows the play down, so that a pause takes hold at once.
        self.ticks_owed = self.ticks_owed.min(1.0 + self.speed as f64 / 4.0);
        if self.is_fetching || self.ticks_owed < 1.0 {
            return;
        }
        let now = self.target.tick;
        let mut tick = now.saturating_add(self.ticks_owed as u64);
        self.ticks_owed = self.ticks_owed.fract();
        let end = self.outcome.map(|outcome| outcome.final_tick()).filter(|&end| now < end);
        if tick >= end.unwrap_or(u64::MAX) {
            (tick, self.is_playing) = (end.unwrap_or(u64::MAX), false);
        }
        self.target = Moment::end_of(tick);
    }

    pub fn go_to(&mut self, moment: Moment) {
        (self.target, self.is_playing) = (moment, false);
    }

    /// Goes to a tick that may be far off, and keeps the selected cart in view there.
    pub fn jump_to(&mut self, tick: u64) {
        self.go_to(Moment::end_of(tick));
        self.is_following = self.selected.is_some();
    }

    /// The last tick of the run, or of what is known of it.
    pub fn span(&self) -> u64 {
        let known = self.crashes.last().map_or(0, |crash| crash.tick);
        self.outcome.map_or(known, |outcome| outcome.final_tick())
    }

    pub fn change_speed(&mut self, faster: bool) {
        let top = (self.span() / SECONDS_AT_TOP_SPEED).max(1_024).next_power_of_two();
        // Past what the eye can follow, the steps get longer.
        let factor = if self.speed > if faster { 512 } else { 1_024 } { 8 } else { 2 };
        self.speed = if faster { self.speed.saturating_mul(factor) } else { self.speed / factor }
            .clamp(1, top);
    }

    /// The crash that is on the screen, or else the index of the next one.
    pub fn crash_cursor(&self) -> Result<usize, usize> {
        let tick = self.target.current_tick();
        let is_now =
            |&index: &usize| self.crashes.get(index).is_some_and(|crash| crash.tick == tick);
        let first = self.crashes.partition_point(|crash| crash.tick < tick);
        self.focus.filter(is_now).or(Some(first).filter(is_now)).ok_or(first)
    }

    pub fn go_to_crash(&mut self, index: Option<usize>) {
        match (index, index.and_then(|index| self.crashes.get(index)), self.outcome) {
            (_, Some(&crash), _) => {
                self.go_to(Moment::end_of(crash.tick));
                self.look_at(crash.position);
                self.focus = index;
            }
            (None, ..) => self.message = Some("no earlier crash".into()),
            (.., None) => self.message = Some("still looking for the next crash".into()),
            (.., Some(Outcome { ending: Ending::Derailed(_), .. })) => self.go_to_end(),
            _ => self.message = Some("no later crash".into()),
        }
    }

    pub fn go_to_end(&mut self) {
        self.go_to(Moment::end_of(self.span()));
        match self.outcome.map(|outcome| outcome.ending) {
            Some(Ending::LastCart { cart, .. } | Ending::Derailed(Derailment { cart, .. })) => {
                self.selected = Some(cart.id);
                self.look_at(cart.position);
                self.is_following = true;
            }
            Some(_) => {}
            None => self.message = Some("the end is not known yet".into()),
        }
    }

    pub fn close_up(&self) -> Camera {
        Camera::close_up(&self.map, self.areas.field, self.centre)
    }

    pub fn camera(&self) -> Camera {
        if self.is_overview {
            Camera::overview(&self.map, self.areas.field)
        } else {
            self.close_up()
        }
    }

    pub fn look_at(&mut self, cell: Position) {
        (self.centre, self.is_following) = (cell, false);
    }

    pub fn pan(&mut self, dx: i32, dy: i32) {
        let Position { x, y } = self.close_up().middle();
        self.look_at(Position { x: x.saturating_add_signed(dx), y: y.saturating_add_signed(dy) });
    }

    pub fn selected_cart(&self) -> Option<Cart> {
        self.frame.shown.cart(self.selected?)
    }

    pub fn follow(&mut self, id: u32) {
        if self.frame.shown.cart(id).is_none() {
            self.message = Some(format!("cart {id} is not running at this tick"));
            return;
        }
        (self.selected, self.is_following) = (Some(id), true);
        self.keep_up();
    }

    /// Follows the running cart with the next number, or the one before.
    pub fn follow_another(&mut self, forwards: bool) {
        let mut ids = self.frame.shown.carts().iter().map(|cart| cart.id);
        let found = if forwards {
            ids.clone().find(|&id| Some(id) > self.selected).or(ids.next())
        } else {
            ids.clone().rfind(|&id| Some(id) < self.selected).or(ids.next_back())
        };
        found.into_iter().for_each(|id| self.follow(id));
    }

    /// Keeps a followed cart in the middle half of the view. Centring it would make the map shake.
    fn keep_up(&mut self) {
        if let Some(Cart { position, .. }) = self.selected_cart().filter(|_| self.is_following) {
            let near = |centre: u32, cart: u32, room: u16| {
                let slack = u32::from(room / 4);
                centre.clamp(cart.saturating_sub(slack), cart + slack)
            };
            self.centre.x = near(self.centre.x, position.x, self.areas.field.width);
            self.centre.y = near(self.centre.y, position.y, self.areas.field.height);
        }
    }
}
