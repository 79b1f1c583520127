use minecart::view::{Format, Picture, PictureError, Subject};
use minecart::{Window, Workers};

use crate::map;

const CROSSING: &str = "/>--\\\n| /-+-\\\n\\-+</ ^\n  \\---/\n";

/// After a change that is meant, look at the new picture before you accept it.
#[test]
fn the_golden_picture() {
    let drawing = Picture::new(&map(CROSSING), Format::Png).draw().finish().unwrap();
    insta::assert_binary_snapshot!(".png", drawing.bytes);
}

#[test]
fn a_gif_comes_in_slices_and_is_the_same_whatever_the_workers_do() {
    let picture = Picture::new(&map(CROSSING), Format::Gif).scale(Some(4));
    assert!(picture.clone().draw().step().is_continue());
    let backwards = Workers::new(|count, job| (1..count).rev().for_each(job));
    assert_eq!(picture.clone().workers(backwards).draw().finish(), picture.draw().finish());
}

#[test]
fn a_window_off_the_map_is_an_error() {
    let picture = Picture::new(&map(CROSSING), Format::Svg).subject(Subject::Tick(0));
    let off_the_map = picture.window(Window { columns: 50..u32::MAX, rows: 0..2 });
    assert_eq!(off_the_map.draw().finish(), Err(PictureError::Empty));
}
