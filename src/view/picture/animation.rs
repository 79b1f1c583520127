//! The animated GIF, made a few frames at a time.

use std::ops::Range;
use std::sync::Mutex;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use weezl::{BitOrder, encode};

use super::canvas::Canvas;
use super::pace::pace;
use super::palette::Palette;
use super::raster::{Raster, Sprites};
use super::scene::{Run, Scene};
use crate::task::Workers;

const MOST_FRAMES: u64 = 280;
/// On a large picture there are fewer frames, so that they have no more pixels than this in all.
const MOST_PIXELS: u64 = 300_000_000;
const FRAMES_A_SLICE: usize = 16;
/// The palette index for "as in the frame before".
const UNCHANGED: u8 = 255;

/// The bytes of a GIF.
pub async fn gif(
    canvas: &Canvas<'_>,
    run: &Run,
    workers: Workers,
) -> Result<Vec<u8>, EncodingError> {
    let (width, height) = canvas.size();
    let palette = Palette::new(canvas.colours);
    let mut encoder =
        Encoder::new(Vec::new(), width as u16, height as u16, palette.table.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;

    let (width, cover) = (width as usize, |old, new, coverage| palette.mix(old, new, coverage));
    let mut rails = vec![0; width * height as usize];
    canvas.rails(&mut Raster {
        pixels: &mut rails,
        width,
        cover,
        sprites: &mut Sprites::default(),
    });
    // Frames repeat one another's shapes. Each thread borrows a set of sprites, so that none waits.
    let spare_sprites = Mutex::new(Vec::new());
    let spares = || spare_sprites.lock().expect("a push or a pop does not panic");
    let paint = |scene: &Scene<'_>| {
        let (mut image, mut sprites) = (rails.clone(), spares().pop().unwrap_or_default());
        canvas.overlay(
            &mut Raster { pixels: &mut image, width, cover, sprites: &mut sprites },
            scene,
        );
        spares().push(sprites);
        image
    };

    // A GIF of one crash does not pause for the others.
    let stops = if canvas.focus.is_some() { &[] } else { &run.crashes[..] };
    let plan = pace(stops, &run.ticks, MOST_FRAMES.min(MOST_PIXELS / rails.len() as u64));
    let (mut timeline, (first, last)) = (canvas.map.timeline(), run.ticks.clone().into_inner());
    let mut images = vec![vec![UNCHANGED; rails.len()]];
    let mut trailed_from = first;
    for batch in plan.chunks(FRAMES_A_SLICE) {
        let mut scenes = Vec::new();
        for &(tick, _) in batch {
            let scene = Scene::gather(&mut timeline, run, tick, trailed_from).await;
            // Frames can skip ticks. The next one also has the trails of the crashes in between.
            trailed_from = tick.saturating_add(1);
            let progress = Some((tick - first) as f32 / (last - first).max(1) as f32);
            scenes.push(Scene { progress, ..scene });
        }
        images.drain(..images.len() - 1);
        images.extend(workers.map(&scenes, paint));
        let pairs: Vec<_> = images.windows(2).collect();
        let frames = workers.map(&pairs, |pair| difference(&pair[0], &pair[1], width));
        for (frame, &(_, delay)) in frames.into_iter().zip(batch) {
            encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame })?;
        }
    }
    encoder.into_inner()
}

/// A compressed frame that turns one image of palette indices into another.
fn difference(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    // Compression takes most of a GIF's time, and as long for an unchanged pixel as for any other.
    let (columns, rows) = changed_box(before, after, width);
    let mut changes = Vec::with_capacity(columns.len() * rows.len());
    for y in rows.clone() {
        let row = y * width + columns.start..y * width + columns.end;
        let pairs = before[row.clone()].iter().zip(&after[row]);
        changes.extend(pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
    }
    // The data starts with the number of bits in an index.
    let compressed = encode::Encoder::new(BitOrder::Lsb, 8).encode(&changes);
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        buffer: [vec![8], compressed.expect("every byte fits in 8 bits")].concat().into(),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

/// The columns and rows that hold every change. If there is none, one pixel: a frame needs that.
fn changed_box(before: &[u8], after: &[u8], width: usize) -> (Range<usize>, Range<usize>) {
    let (mut left, mut right, mut top, mut bottom) = (width, 0, usize::MAX, 0);
    for (y, (old, new)) in before.chunks(width).zip(after.chunks(width)).enumerate() {
        if old != new {
            (top, bottom) = (top.min(y), y + 1);
            left = (0..left).find(|&x| old[x] != new[x]).unwrap_or(left);
            right = (right..width).rfind(|&x| old[x] != new[x]).map_or(right, |x| x + 1);
        }
    }
    if top < bottom { (left..right, top..bottom) } else { (0..1, 0..1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_the_box_around_the_changes_or_else_one_pixel() {
        let after = [[0, 0, 0, 0], [0, 0, 7, 0], [0, 8, 0, 0], [0, 0, 0, 0]];
        assert_eq!(changed_box(&[0; 16], after.as_flattened(), 4), (1..3, 1..3));
        assert_eq!(changed_box(&[3; 6], &[3; 6], 3), (0..1, 0..1));
    }
}
