//! A picture of what the player shows, drawn in slices so that the page can cancel it.

use std::ops::ControlFlow;

use minecart::view::{Drawing, Format, Picture, PictureError, Theme};
use minecart::{Task, Window};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::viewer::Viewer;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Extension {
    Svg,
    Png,
    Gif,
}

/// A still shows the present moment, and a GIF the whole run or one crash.
#[derive(Deserialize, Tsify)]
pub struct PictureRequest {
    extension: Extension,
    /// The index of the crash for a GIF.
    crash: Option<usize>,
    is_light: bool,
    no_spoilers: bool,
}

#[wasm_bindgen]
pub struct PictureJob(Option<Task<Result<Drawing, PictureError>>>);

#[wasm_bindgen]
impl PictureJob {
    /// `request` is JSON. `in_view` holds the left, top, right and bottom edge of the cells in view.
    #[wasm_bindgen(constructor)]
    pub fn new(viewer: &Viewer, request: &str, in_view: &[u32]) -> Result<PictureJob, JsError> {
        let PictureRequest { extension, crash, is_light, no_spoilers } =
            serde_json::from_str(request)?;
        let [left, top, right, bottom] = in_view.try_into()?;
        let in_view = Window { columns: left..right, rows: top..bottom };
        let (playback, moment) = (&viewer.playback, viewer.playback.frame().moment);
        let format = match extension {
            Extension::Svg => Format::Svg,
            Extension::Png => Format::Png,
            Extension::Gif => Format::Gif,
        };
        let picture = Picture::new(viewer.map(), format)
            .theme(if is_light { Theme::Light } else { Theme::Dark })
            .no_spoilers(no_spoilers);
        // A still of the whole run shows its last moment too, and adds each cart's way into its crash.
        let is_last_moment = playback.is_over() && moment.current_tick() == playback.span();
        let picture = match crash {
            Some(index) => picture.crash(index),
            None if format == Format::Gif || is_last_moment => picture.window(in_view),
            None => picture.window(in_view).moment(moment),
        };
        Ok(Self(Some(picture.draw())))
    }

    /// Does a slice, and gives the file after the last.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        match self.0.take().map(Task::step) {
            Some(ControlFlow::Break(drawing)) => return Ok(Some(drawing?.bytes)),
            Some(ControlFlow::Continue(rest)) => self.0 = Some(rest),
            None => {}
        }
        Ok(None)
    }
}
