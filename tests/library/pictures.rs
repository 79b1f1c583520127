use minecart::view::{
    CRASH, Format, GROUND, Moment, Picture, PictureError, Rgb, Subject, Theme, cart_colour,
};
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

fn bytes(picture: Picture) -> Vec<u8> {
    picture.draw().finish().unwrap().bytes
}

fn svg(picture: Picture) -> String {
    String::from_utf8(bytes(picture)).unwrap()
}

/// The delay of each frame of a GIF, and the pixels on show after it.
fn frames(picture: Picture) -> Vec<(u16, Vec<Rgb>)> {
    let bytes = bytes(picture);
    let decoder = gif::Decoder::new(&bytes[..]).unwrap();
    let palette: Vec<Rgb> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame<'_>| {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            for (x, &index) in (usize::from(frame.left)..).zip(row) {
                if Some(index) != frame.transparent {
                    screen[y * width + x] = palette[usize::from(index)];
                }
            }
        }
        (frame.delay, screen.clone())
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn facing(gap: usize) -> String {
    format!(">{}<\n", "-".repeat(gap))
}

#[test]
fn a_gif_of_a_crash_shows_both_carts_coming_and_holds_their_trails() {
    let picture = Picture::new(&map(&facing(99)), Format::Gif).crash(0).scale(Some(8));
    let shown = frames(picture.clone());
    assert_eq!(shown.len(), 11);
    for (index, (delay, pixels)) in shown.iter().enumerate() {
        assert!(pixels.contains(&cart_colour(0)) && pixels.contains(&cart_colour(1)));
        assert_eq!((pixels.contains(&CRASH), *delay == 250), (index == 10, index == 10));
    }
    assert_eq!(shown, frames(picture.window(Window { columns: 40..61, rows: 0..1 })));
}

#[test]
fn a_crash_between_two_frames_has_its_trails_in_the_second() {
    // Forty crashes, 50 ticks apart, are too many to pause on each.
    let rows: String = (0..40).map(|row| facing(601 + 100 * row)).collect();
    // Row 1 has carts 2 and 3, which crash in column 351.
    let window = Window { columns: 344..359, rows: 1..2 };
    let shown = frames(Picture::new(&map(&rows), Format::Gif).window(window).scale(Some(16)));
    // The caption has a red mark too, so only the top of each frame is looked at.
    let has = |frame: usize, colour| shown[frame].1[..shown[frame].1.len() / 3].contains(&colour);
    let first = (0..shown.len()).find(|&frame| has(frame, CRASH)).unwrap();
    assert!(!has(first - 1, cart_colour(2)), "the frames skip the carts' way into the window");
    assert!(has(first, cart_colour(2)) && has(first, cart_colour(3)));
}

#[test]
fn a_crash_that_does_not_exist_is_an_error() {
    let error =
        |index| Picture::new(&map("><"), Format::Gif).crash(index).draw().finish().unwrap_err();
    assert_eq!(error(1).to_string(), "there is no crash 2: this map has 1 crash");
    assert_eq!(error(usize::MAX), PictureError::NoSuchCrash { index: usize::MAX, crashes: 1 });
}

#[test]
fn a_moment_has_only_the_moves_made_so_far() {
    let picture = Picture::new(&map("><\n><\n"), Format::Svg);
    let at = |tick, moves| svg(picture.clone().moment(Moment { tick, moves }));
    let end_of = |tick| svg(picture.clone().subject(Subject::Tick(tick)));
    // The first crash is marked in the caption too.
    assert_eq!([0, 1, 2].map(|moves| at(0, moves).matches("fill=\"#f0323c\"").count()), [0, 2, 3]);
    assert_eq!([at(0, i64::MIN), at(0, 0)], [end_of(0), end_of(0)]);
    assert_eq!([at(0, 2), at(0, i64::MAX)], [end_of(1), end_of(1)]);
    assert_eq!(at(u64::MAX, 1), end_of(u64::MAX));
}

#[test]
fn a_tick_that_is_not_over_has_another_caption() {
    // No cart comes into this window, so only the captions can differ.
    let picture =
        Picture::new(&map(">-->------"), Format::Svg).window(Window { columns: 9..10, rows: 0..1 });
    let at = |moves| svg(picture.clone().moment(Moment { tick: 0, moves }));
    assert!(at(1) != at(0) && at(1) != at(2));
}

#[test]
fn a_moment_before_a_derailment_does_not_end_early() {
    for format in [Format::Svg, Format::Gif] {
        let picture = Picture::new(&map(">-- ->"), format);
        let draw = |tick, moves| picture.clone().moment(Moment { tick, moves }).draw().finish();
        assert_eq!([1, 2].map(|moves| draw(0, moves).unwrap().ends_at.is_some()), [false, true]);
        assert!(matches!(draw(1, 1), Err(PictureError::Derailed(_))));
    }
}

#[test]
fn without_spoilers_a_picture_does_not_depend_on_the_answers() {
    // The same run, further down on the map.
    let draw = |row: u32, no_spoilers, crash: bool| {
        let text = "------------\n".repeat(row as usize) + "->-<--->----\n";
        let picture = Picture::new(&map(&text), Format::Svg).no_spoilers(no_spoilers);
        let picture = picture.window(Window { columns: 0..12, rows: row..row + 1 });
        svg(if crash { picture.crash(0) } else { picture })
    };
    for crash in [false, true] {
        assert_eq!(draw(1, true, crash), draw(2, true, crash));
        assert_ne!(draw(1, false, crash), draw(2, false, crash));
    }
}

#[test]
fn the_light_theme_has_a_white_ground_and_its_own_carts() {
    let picture = Picture::new(&map(CROSSING), Format::Gif).subject(Subject::Tick(0));
    let [dark, light] =
        [Theme::Dark, Theme::Light].map(|theme| frames(picture.clone().theme(theme)).remove(0).1);
    assert_eq!((dark[0], light[0]), (GROUND, [255; 3]));
    assert!(dark.contains(&cart_colour(0)) && !light.contains(&cart_colour(0)));
}

#[test]
fn carts_have_labels_only_while_they_are_few() {
    // Without trails, a line in a cart's colour is its label.
    let has_label = |carts: usize| {
        let picture = Picture::new(&map(&"->-\n".repeat(carts)), Format::Svg);
        svg(picture.subject(Subject::Tick(0)).trail(Some(0))).contains("stroke=\"#ffd60a\"")
    };
    assert_eq!([20, 21].map(has_label), [true, false]);
}
