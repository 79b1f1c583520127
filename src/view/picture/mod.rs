//! Pictures. A `Scene` says what to show, a `Canvas` turns it into shapes, and a `Sheet` only
//! writes those shapes down.

mod animation;
mod canvas;
mod difference;
mod error;
mod lettering;
mod marks;
mod pace;
mod painter;
mod palette;
mod raster;
mod scene;
mod shape;
mod sprites;
mod svg;

use std::ops::RangeInclusive;

pub use error::PictureError;

use crate::map::Map;
use crate::rules::{Crash, Derailment};
use crate::task::{Task, Workers, pause};
use crate::window::Window;
use canvas::Canvas;
use raster::Raster;
use scene::{Scene, seek};
use svg::Svg;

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
    subject: Subject,
    window: Window,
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
            subject: Subject::Run { from: 0, to: None },
            window: Window::whole(map),
            scale: None,
            trail: None,
            workers: Workers::default(),
        }
    }

    /// Sets what it shows.
    pub fn subject(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// Crops it.
    pub fn window(self, window: Window) -> Self {
        Self { window, ..self }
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
        let canvas = Canvas::new(&self.map, &self.window, self.format, self.scale)?;
        let (crashes, ticks, ends_at) = self.stretch().await?;
        let is_whole_run =
            self.format != Format::Gif && matches!(self.subject, Subject::Run { .. });
        let trail = self.trail.unwrap_or(if is_whole_run { 150 } else { 30 }) as usize;
        if self.format == Format::Gif {
            let bytes = animation::gif(&canvas, &crashes, ticks, trail, self.workers).await?;
            return Ok(Drawing { bytes, ends_at });
        }
        let tick = *ticks.end();
        let trailed_from = if is_whole_run { 0 } else { tick };
        let scene =
            Scene::gather(&mut self.map.timeline(), tick, &crashes, trailed_from, trail).await;
        let bytes = if self.format == Format::Svg {
            let mut svg = Svg::new(canvas.size());
            canvas.rails(&mut svg);
            canvas.overlay(&mut svg, &scene);
            svg.into_bytes()
        } else {
            let mut raster = Raster::new(canvas.size())?;
            canvas.rails(&mut raster);
            canvas.overlay(&mut raster, &scene);
            raster.png()?
        };
        Ok(Drawing { bytes, ends_at })
    }

    /// The ticks to draw and the crashes up to their end. They stop early at a derailment, which is
    /// worth seeing.
    async fn stretch(
        &self,
    ) -> Result<(Vec<Crash>, RangeInclusive<u64>, Option<Derailment>), PictureError> {
        let (from, to) = match self.subject {
            Subject::Tick(tick) => (tick, Some(tick)),
            Subject::Run { from, to } => (from, to),
        };
        let (mut run, mut crashes) = (self.map.crashes(), Vec::new());
        while to.is_none_or(|to| run.progress().tick < to)
            && let Some(new) = run.step()
        {
            crashes.extend(new);
            pause().await;
        }
        let end = || Some(run.outcome().final_tick()).filter(|&end| end > 0);
        let to = to.or_else(end).unwrap_or(TICKS_WITHOUT_A_CRASH).max(from);
        match seek(&mut self.map.timeline(), to).await {
            Ok(_) => Ok((crashes, from..=to, None)),
            Err(derailment) if from > derailment.tick => Err(PictureError::Derailed(derailment)),
            Err(derailment) => Ok((crashes, from..=derailment.tick, Some(derailment))),
        }
    }
}
