//! Pictures. A `Scene` says what to show, a `Canvas` turns it into shapes, and a `Sheet` only
//! writes those shapes down.

mod animation;
mod canvas;
mod error;
mod lettering;
mod pace;
mod palette;
mod raster;
mod scene;
mod shape;
mod svg;

pub use error::PictureError;

use super::{Moment, Theme};
use crate::map::Map;
use crate::rules::{Crash, Derailment};
use crate::task::{Task, Workers, pause};
use crate::window::Window;
use canvas::Canvas;
use raster::{Raster, Sprites};
use scene::{Run, Scene, seek};
use svg::Svg;

/// A GIF of one crash starts this many ticks before it. A cart moves one cell a tick, so this is
/// also the radius that keeps both carts in view.
const RUN_UP: u32 = 10;
/// A run without a crash would end before anything had moved, so it is drawn for this many ticks.
const TICKS_WITHOUT_A_CRASH: u64 = 100;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A still, in shapes.
    Svg,
    /// A still, in pixels.
    Png,
    /// An animation.
    Gif,
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The end of a tick, with trails and the crashes so far.
    Tick(u64),
    /// A stretch of the run, by default all of it. A still shows its end, with each cart's way into
    /// its crash.
    Run {
        /// The first tick.
        from: u64,
        /// The last tick, or `None` for where the run ends.
        to: Option<u64>,
    },
}

/// What was last asked for.
#[derive(Clone, Copy, Debug)]
enum Content {
    Subject(Subject),
    Moment(Moment),
    Crash(usize),
}

/// A request for a picture.
///
/// ```
/// use minecart::view::{Format, Picture, Subject};
///
/// let map: minecart::Map = "/>-<\\\n\\---/\n".parse()?;
/// let drawing = Picture::new(&map, Format::Svg).subject(Subject::Tick(1)).draw().finish()?;
/// assert!(drawing.bytes.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    map: Map,
    format: Format,
    content: Content,
    window: Option<Window>,
    theme: Theme,
    no_spoilers: bool,
    scale: Option<u32>,
    trail: Option<u32>,
    workers: Workers,
}

/// A finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// The content of its file.
    pub bytes: Vec<u8>,
    /// The derailment at which it stops, short of the last tick asked for.
    pub ends_at: Option<Derailment>,
}

impl Picture {
    /// The whole run on the whole map.
    pub fn new(map: &Map, format: Format) -> Self {
        Self {
            map: map.clone(),
            format,
            content: Content::Subject(Subject::Run { from: 0, to: None }),
            window: None,
            theme: Theme::default(),
            no_spoilers: false,
            scale: None,
            trail: None,
            workers: Workers::default(),
        }
    }

    /// Sets what it shows.
    pub fn subject(self, subject: Subject) -> Self {
        Self { content: Content::Subject(subject), ..self }
    }

    /// Shows one instant, which may be inside a tick, in place of a subject. Moves do not spill
    /// into other ticks: fewer than none are none, and too many end the tick.
    pub fn moment(self, moment: Moment) -> Self {
        Self { content: Content::Moment(moment), ..self }
    }

    /// Shows one crash, counted from 0, in place of a subject. A still shows the end of its tick.
    /// A GIF shows the ten ticks up to then, and without a window only the cells around the crash.
    pub fn crash(self, index: usize) -> Self {
        Self { content: Content::Crash(index), ..self }
    }

    /// Sets the colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Leaves all coordinates out of the captions, as they could be answers.
    pub fn no_spoilers(self, no_spoilers: bool) -> Self {
        Self { no_spoilers, ..self }
    }

    /// Crops it.
    pub fn window(self, window: Window) -> Self {
        Self { window: Some(window), ..self }
    }

    /// Sets the pixels to a cell. `None` picks what suits the map.
    pub fn scale(self, scale: Option<u32>) -> Self {
        Self { scale, ..self }
    }

    /// Sets the cells of trail behind each cart. `None` is 150 in a still of a run, and else 30.
    pub fn trail(self, trail: Option<u32>) -> Self {
        Self { trail, ..self }
    }

    /// Lends it threads for the frames of a GIF.
    pub fn workers(self, workers: Workers) -> Self {
        Self { workers, ..self }
    }

    /// Starts to draw it.
    pub fn draw(self) -> Task<Result<Drawing, PictureError>> {
        Task::new(async move { self.draw_in_slices().await })
    }

    async fn draw_in_slices(&self) -> Result<Drawing, PictureError> {
        // A picture that is too large is refused before a long run is played, if its size is known.
        if !matches!(self.content, Content::Crash(_)) {
            Canvas::new(self, None)?;
        }
        let run = self.play().await?;
        let focus = match self.content {
            Content::Crash(index) => Some((index + 1, run.crashes[index])),
            _ => None,
        };
        let canvas = Canvas::new(self, focus)?;
        let ends_at = run.unfinished.as_ref().and_then(|last| last.next.err());
        if self.format == Format::Gif {
            let bytes = animation::gif(&canvas, &run, self.workers).await;
            return Ok(Drawing { bytes: bytes.map_err(PictureError::encoding)?, ends_at });
        }
        let (size, ground, tick) = (canvas.size(), canvas.colours.ground, *run.ticks.end());
        let trailed_from = if self.is_still_of_a_run() { 0 } else { tick };
        let scene = Scene::gather(&mut self.map.timeline(), &run, tick, trailed_from).await;
        let bytes = if self.format == Format::Svg {
            let mut svg = Svg::new(size, ground);
            canvas.rails(&mut svg);
            canvas.overlay(&mut svg, &scene);
            svg.into_bytes()
        } else {
            let (width, sprites) = (size.0 as usize, &mut Sprites::default());
            let pixels = &mut [ground].repeat(width * size.1 as usize);
            let mut raster = Raster { pixels, width, cover: raster::mix, sprites };
            canvas.rails(&mut raster);
            canvas.overlay(&mut raster, &scene);
            raster::png(pixels, size).map_err(PictureError::encoding)?
        };
        Ok(Drawing { bytes, ends_at })
    }

    fn is_still_of_a_run(&self) -> bool {
        self.format != Format::Gif && matches!(self.content, Content::Subject(Subject::Run { .. }))
    }

    /// Finds the ticks to draw and their crashes. They stop early at a derailment, which is worth
    /// seeing.
    async fn play(&self) -> Result<Run, PictureError> {
        let (mut from, mut to) = match self.content {
            Content::Subject(Subject::Tick(tick)) => (tick, Some(tick)),
            Content::Subject(Subject::Run { from, to }) => (from, to.map(|to| to.max(from))),
            Content::Moment(moment) => (moment.current_tick(), Some(moment.current_tick())),
            Content::Crash(_) => (0, None),
        };
        let (mut search, mut crashes) = (self.map.crashes(), Vec::<Crash>::new());
        while to.is_none_or(|to| search.progress().tick < to)
            && let Some(new) = search.step()
        {
            crashes.extend(new);
            if let Content::Crash(index) = self.content
                && let Some(crash) = crashes.get(index)
            {
                (from, to) = (crash.tick.saturating_sub(RUN_UP.into()), Some(crash.tick));
            }
            pause().await;
        }
        if let (Content::Crash(index), None) = (self.content, to) {
            return Err(PictureError::NoSuchCrash { index, crashes: crashes.len() });
        }
        let end = || Some(search.outcome().final_tick()).filter(|&end| end > 0);
        let to = to.or_else(end).unwrap_or(TICKS_WITHOUT_A_CRASH).max(from);
        let mut timeline = self.map.timeline();
        let (to, moves) = match (seek(&mut timeline, to).await.err(), self.content) {
            (Some(off), _) if from > off.tick => return Err(PictureError::Derailed(off)),
            (_, Content::Moment(moment)) if moment.tick < to => {
                (to, Some(moment.moves.try_into().unwrap_or(usize::MAX)))
            }
            (Some(off), _) => (off.tick, Some(usize::MAX)),
            (None, _) => (to, None),
        };
        let mut unfinished = None;
        if let Some(moves) = moves
            && let Ok(before) = seek(&mut timeline, to - 1).await
            && let Some(last) = before.partway(moves).filter(|last| last.next != Ok(None))
        {
            crashes.retain(|crash| crash.tick < to);
            crashes.extend(last.snapshot.crashes());
            unfinished = Some(last);
        }
        let trail = self.trail.unwrap_or(if self.is_still_of_a_run() { 150 } else { 30 }) as usize;
        Ok(Run { ticks: from..=to, crashes, unfinished, trail })
    }
}
