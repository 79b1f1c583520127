//! The animated GIF, made a few frames at a time.

use std::ops::RangeInclusive;

use gif::{Encoder, Frame, Repeat};

use super::canvas::Canvas;
use super::difference::{UNCHANGED, difference};
use super::error::PictureError;
use super::pace::{MOST_FRAMES, pace};
use super::painter::Painter;
use super::scene::Scene;
use crate::rules::Crash;
use crate::task::Workers;

/// On a large picture there are fewer frames, so that they have no more pixels than this in all.
const MOST_PIXELS: u64 = 300_000_000;
const FRAMES_A_SLICE: usize = 16;

/// The bytes of a GIF of `ticks`. `crashes` are those from the start of the run.
pub async fn gif(
    canvas: &Canvas<'_>,
    crashes: &[Crash],
    ticks: RangeInclusive<u64>,
    trail: usize,
    workers: Workers,
) -> Result<Vec<u8>, PictureError> {
    let (width, height) = canvas.size();
    let most_frames = MOST_FRAMES.min(MOST_PIXELS / u64::from(width * height));
    let painter = Painter::new(canvas)?;
    let mut encoder =
        Encoder::new(Vec::new(), width as u16, height as u16, &painter.palette.table())
            .map_err(PictureError::encoding)?;
    encoder.set_repeat(Repeat::Infinite).map_err(PictureError::encoding)?;

    let mut timeline = canvas.map.timeline();
    let mut images = vec![vec![UNCHANGED; (width * height) as usize]];
    for batch in pace(crashes, &ticks, most_frames).chunks(FRAMES_A_SLICE) {
        let mut scenes = Vec::new();
        for &(tick, _) in batch {
            let scene = Scene::gather(&mut timeline, tick, crashes, tick, trail).await;
            let progress =
                (tick - ticks.start()) as f32 / (ticks.end() - ticks.start()).max(1) as f32;
            scenes.push(Scene { progress: Some(progress), ..scene });
        }
        images.drain(..images.len() - 1).for_each(|image| painter.recycle(image));
        images.extend(workers.map(&scenes, |scene| painter.paint(scene)));
        let pairs: Vec<_> = images.windows(2).collect();
        let frames = workers.map(&pairs, |pair| difference(&pair[0], &pair[1], width as usize));
        for (frame, &(_, delay)) in frames.into_iter().zip(batch) {
            let frame = Frame { delay, ..frame? };
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(PictureError::encoding)?;
        }
    }
    encoder.into_inner().map_err(PictureError::encoding)
}
