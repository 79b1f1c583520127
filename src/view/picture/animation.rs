//! The animated GIF: which ticks get a frame, and how the frames are kept small.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::canvas::Canvas;
use super::error::PictureError;
use super::formats;
use super::scene::Scene;
use crate::rules::Crash;
use crate::task::Workers;
use crate::view::look::{CART_COLOURS, CRASH, GROUND, INK, RAIL, Rgb, blend};

const MOST_FRAMES: u64 = 280;
/// On a large picture there are fewer frames, so that they have no more pixels than this in all.
const MOST_PIXELS: u64 = 300_000_000;
const LEAST_FRAMES_A_LEG: u64 = 12;
/// In hundredths of a second.
const PAUSE: u16 = 70;
const FINAL_PAUSE: u16 = 250;
/// Frames that one worker paints in a row, on one copy of the rails.
const FRAMES_A_JOB: usize = 4;
const JOBS_A_SLICE: usize = 4;
/// The palette index for "as in the frame before".
const UNCHANGED: u8 = 255;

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
    let plan = pace(crashes, &ticks, most_frames);
    let (rails, palette) = (formats::raster((width, height), &canvas.rails())?, Palette::new());
    let rail_indices: Vec<u8> =
        rails.data().as_chunks().0.iter().map(|&pixel| palette.index(pixel)).collect();
    let paint = |scenes: &&[Scene<'_>]| -> Vec<Vec<u8>> {
        let mut pixmap = rails.clone();
        let paint_one = |scene: &Scene<'_>| {
            formats::paint(&mut pixmap, &canvas.overlay(scene));
            palette.lift_overlay(&mut pixmap, &rails, rail_indices.clone())
        };
        scenes.iter().map(paint_one).collect()
    };

    let colours = palette.colours.as_flattened();
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, colours)
        .map_err(PictureError::encoding)?;
    encoder.set_repeat(Repeat::Infinite).map_err(PictureError::encoding)?;
    let mut timeline = canvas.map.timeline();
    let mut pictures = vec![vec![UNCHANGED; rail_indices.len()]];
    for batch in plan.chunks(FRAMES_A_JOB * JOBS_A_SLICE) {
        let mut scenes = Vec::new();
        for &(tick, _) in batch {
            let scene = Scene::gather(&mut timeline, tick, crashes, tick, trail).await;
            let progress =
                (tick - ticks.start()) as f32 / (ticks.end() - ticks.start()).max(1) as f32;
            scenes.push(Scene { progress: Some(progress), ..scene });
        }
        pictures.drain(..pictures.len() - 1);
        let jobs: Vec<&[Scene<'_>]> = scenes.chunks(FRAMES_A_JOB).collect();
        pictures.extend(workers.map(&jobs, paint).into_iter().flatten());
        let changes: Vec<_> = pictures.windows(2).zip(batch).collect();
        let frames = workers.map(&changes, |&(pair, &(_, delay))| {
            difference(&pair[0], &pair[1], width as usize, delay)
        });
        for frame in &frames {
            encoder.write_lzw_pre_encoded_frame(frame).map_err(PictureError::encoding)?;
        }
    }
    encoder.into_inner().map_err(PictureError::encoding)
}

/// The tick and the delay of each frame.
///
/// The run is cut into legs that end at crashes. A leg rushes at first, slows to a frame a tick and
/// pauses. With too many crashes for that, legs hold several, which stay marked from then on.
fn pace(crashes: &[Crash], ticks: &RangeInclusive<u64>, most_frames: u64) -> Vec<(u64, u16)> {
    let (first, last) = (*ticks.start(), *ticks.end());
    let mut stops: Vec<u64> = crashes
        .iter()
        .map(|crash| crash.tick)
        .filter(|&tick| first < tick && tick < last)
        .collect();
    stops.dedup();
    let stride = (stops.len() as u64 * LEAST_FRAMES_A_LEG).div_ceil(most_frames).max(1);
    stops =
        stops.into_iter().step_by(stride as usize).chain((first < last).then_some(last)).collect();

    let every_tick = last - first <= most_frames;
    let delay = if every_tick { (600 / (last - first).max(1)).clamp(7, 40) as u16 } else { 7 };
    let mut plan = vec![(first, PAUSE)];
    for (&start, &stop) in [first].iter().chain(&stops).zip(&stops) {
        let length = stop - start;
        let frames = if every_tick { length } else { length.min(most_frames / stops.len() as u64) };
        // Cubic up to the middle of the leg's frames, and one tick a frame after that.
        let ticks_left = |frames_left: u64| {
            let rush = (2.0 * frames_left as f64 / frames as f64 - 1.0).max(0.0).powi(3);
            frames_left + ((length - frames) as f64 * rush) as u64
        };
        plan.extend((1..frames).rev().map(|frames_left| (stop - ticks_left(frames_left), delay)));
        plan.push((stop, if stop == last { FINAL_PAUSE } else { PAUSE }));
    }
    plan
}

/// A compressed frame with only the pixels that changed.
fn difference(before: &[u8], after: &[u8], width: usize, delay: u16) -> Frame<'static> {
    let changes =
        before.iter().zip(after).map(|(old, &new)| if *old == new { UNCHANGED } else { new });
    let mut frame = Frame {
        width: width as u16,
        height: (after.len() / width) as u16,
        buffer: Cow::Owned(changes.collect()),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        delay,
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// The colours that pictures use and their blends, the same in every frame so that nothing flickers.
struct Palette {
    colours: Vec<Rgb>,
    /// The nearest of them to each colour of five bits a channel.
    nearest: Vec<u8>,
}

impl Palette {
    fn new() -> Self {
        let ramp = |from: Rgb, to: Rgb, steps: u8| {
            (1..=steps).map(move |step| blend(from, to, f32::from(step) / f32::from(steps)))
        };
        let mut colours = vec![GROUND];
        colours.extend(
            ramp(GROUND, RAIL, 6)
                .chain(ramp(GROUND, INK, 12))
                .chain(ramp(GROUND, CRASH, 6))
                .chain(ramp(CRASH, INK, 6)),
        );
        for cart in CART_COLOURS {
            colours.extend(ramp(RAIL, cart, 6).chain(ramp(GROUND, cart, 7).take(6)));
        }
        let nearest = (0..1u32 << 15).map(|key| {
            let wanted = [key >> 10, key >> 5, key].map(|level| (level % 32 * 8 + 4) as u8);
            let distance = |colour: Rgb| {
                (0..3).map(|c| u32::from(colour[c].abs_diff(wanted[c])).pow(2)).sum::<u32>()
            };
            (0..colours.len()).min_by_key(|&index| distance(colours[index])).unwrap_or(0) as u8
        });
        let nearest = nearest.collect();
        colours.resize(256, GROUND);
        Self { colours, nearest }
    }

    fn index(&self, [red, green, blue, _]: [u8; 4]) -> u8 {
        self.nearest
            [usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)]
    }

    /// Writes what was painted over `rails` into their `indices`, and wipes it from `pixmap`.
    fn lift_overlay(&self, pixmap: &mut Pixmap, rails: &Pixmap, mut indices: Vec<u8>) -> Vec<u8> {
        const PIXELS: usize = 64;
        let stretches =
            pixmap.data_mut().chunks_mut(4 * PIXELS).zip(rails.data().chunks(4 * PIXELS));
        for ((painted, clean), indices) in stretches.zip(indices.chunks_mut(PIXELS)) {
            if painted != clean {
                indices
                    .iter_mut()
                    .zip(painted.as_chunks().0)
                    .for_each(|(index, &pixel)| *index = self.index(pixel));
                painted.copy_from_slice(clean);
            }
        }
        indices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crashes_at(ticks: impl IntoIterator<Item = u64>) -> Vec<Crash> {
        ticks.into_iter().map(|tick| Crash::new(tick, Default::default(), 0, 1)).collect()
    }

    #[test]
    fn each_crash_is_approached_a_tick_a_frame_and_held() {
        let ticks = [100, 101, 5_000, u64::MAX];
        let plan = pace(&crashes_at(ticks), &(0..=u64::MAX), MOST_FRAMES);
        assert!(plan.is_sorted_by(|a, b| a.0 < b.0));
        for tick in ticks {
            let at = plan.iter().position(|frame| frame.0 == tick).unwrap();
            assert!(plan[at].1 >= PAUSE && plan[at - 8].0 == tick - 8);
        }
    }

    #[test]
    fn a_short_range_has_every_tick_and_a_crowd_a_bounded_number() {
        assert!(
            pace(&crashes_at([7]), &(5..=200), MOST_FRAMES).iter().map(|frame| frame.0).eq(5..=200)
        );
        assert!(
            pace(&crashes_at(1..50_000), &(0..=60_000), MOST_FRAMES).len() as u64
                <= MOST_FRAMES + 1
        );
    }
}
