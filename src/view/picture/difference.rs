//! A frame of a GIF, as what has changed since the one before.

use std::ops::Range;

use gif::{DisposalMethod, Frame};
use salzweg::encoder::GifStyleEncoder;

use super::error::PictureError;

/// The palette index for "as in the frame before".
pub const UNCHANGED: u8 = 255;
const INDEX_BITS: u8 = 8;

/// A compressed frame that turns one image of palette indices into another.
pub fn difference(
    before: &[u8],
    after: &[u8],
    width: usize,
) -> Result<Frame<'static>, PictureError> {
    // Compression takes most of a GIF's time, and as long for an unchanged pixel as for any other.
    let (columns, rows) = changed_box(before, after, width);
    let mut changes = Vec::with_capacity(columns.len() * rows.len());
    for y in rows.clone() {
        let row = y * width + columns.start..y * width + columns.end;
        let pairs = before[row.clone()].iter().zip(&after[row]);
        changes.extend(pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
    }
    Ok(Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        buffer: compress(&changes)?.into(),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    })
}

/// The columns and rows that hold every change. If there is none, one pixel: a frame needs that.
fn changed_box(before: &[u8], after: &[u8], width: usize) -> (Range<usize>, Range<usize>) {
    let (mut left, mut right, mut top, mut bottom) = (width, 0, usize::MAX, 0);
    for (y, (old, new)) in before.chunks(width).zip(after.chunks(width)).enumerate() {
        if old == new {
            continue;
        }
        (top, bottom) = (top.min(y), y + 1);
        let differs = |x: &usize| old[*x] != new[*x];
        if old[..left] != new[..left] {
            left = (0..left).find(differs).unwrap_or(left);
        }
        if old[right..] != new[right..] {
            right = (right..width).rfind(differs).map_or(right, |x| x + 1);
        }
    }
    if top < bottom { (left..right, top..bottom) } else { (0..1, 0..1) }
}

fn compress(indices: &[u8]) -> Result<Vec<u8>, PictureError> {
    let mut bytes = vec![INDEX_BITS];
    GifStyleEncoder::encode(indices, &mut bytes, INDEX_BITS).map_err(PictureError::encoding)?;
    // Where codes grow wider just before the end code, salzweg leaves out its top bit, a zero.
    bytes.push(0);
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use gif::{Decoder, Encoder};

    use super::*;

    fn read_back(frame: &Frame<'_>) -> Frame<'static> {
        let mut encoder = Encoder::new(Vec::new(), u16::MAX, u16::MAX, &[0; 3 * 256]).unwrap();
        encoder.write_lzw_pre_encoded_frame(frame).unwrap();
        let bytes = encoder.into_inner().unwrap();
        Decoder::new(&bytes[..]).unwrap().into_iter().next().unwrap().unwrap()
    }

    #[test]
    fn a_frame_is_the_box_around_the_changes() {
        let after = [[0, 0, 0, 0], [0, 0, 7, 0], [0, 8, 0, 0], [0, 0, 0, 0]];
        let frame = read_back(&difference(&[0; 16], after.as_flattened(), 4).unwrap());
        assert_eq!((frame.left, frame.top, frame.width, frame.height), (1, 1, 2, 2));
        assert_eq!(*frame.buffer, [UNCHANGED, 7, 8, UNCHANGED]);
    }

    #[test]
    fn no_change_is_still_a_frame() {
        assert_eq!(*read_back(&difference(&[3; 6], &[3; 6], 3).unwrap()).buffer, [UNCHANGED]);
    }

    #[test]
    fn the_end_code_is_whole() {
        // At this length the end code is the first wider one, and its top bit begins a new byte.
        let scramble = |n: u32| ((n * n).wrapping_mul(2_654_435_761) >> 24) as u8;
        let noise: Vec<u8> = (0..8_599).map(scramble).collect();
        let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, INDEX_BITS);
        assert_eq!(decoder.decode(&compress(&noise).unwrap()[1..]).unwrap(), noise);
    }
}
