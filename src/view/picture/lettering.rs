//! Digits and a few letters as pen strokes, so that pictures need no font and look alike anywhere.

use tiny_skia::{PathBuilder, Point};

/// A glyph is 4 units wide and 8 high, and the next begins this far on.
const ADVANCE: f32 = 6.2;

/// Each word is a point `XY` to move to, then a line `-XY` or a curve `~XYXY` after another.
/// `:` stands for 10, below the line.
fn strokes(glyph: char) -> &'static str {
    match glyph {
        '0' => "20~4043-45~4828~0805-03~0020",
        '1' => "12-30-38",
        '2' => "02~0020~4042~4325-08-48",
        '3' => "01~1020~4042~4424~4446~4828~1807",
        '4' => "38-30-06-46",
        '5' => "40-10-04~1323~4345~4828~1807",
        '6' => "30~0005~0828~4846~4323~1305",
        '7' => "00-40-18",
        '8' => "24~0402~0020~4042~4424~0406~0828~4846~4424",
        '9' => "18~4843~4020~0002~0525~3543",
        't' => "21-26~2848 13-43",
        'i' => "23-28 21-21",
        'c' => "43~0305-06~0848",
        'k' => "10-18 43-16 25-48",
        'a' => "13-23~4345-48 45-25~0506~0828~4846",
        'f' => "40~2022-28 13-43",
        'h' => "00-08 05~0323~4345-48",
        'l' => "20-28",
        'r' => "13-18 15~1343",
        's' => "43-23~0304~0525~4547~4828-08",
        'd' => "40-48 43-23~0305-06~0828-48",
        'g' => "43-48~4:2:-1: 43-23~0305~0727-47",
        'n' => "03-08 05~0323~4345-48",
        'u' => "03-06~0828~4846 43-48",
        ',' => "27-19",
        _ => "",
    }
}

pub fn width(text: &str, height: f32) -> f32 {
    ((text.len() as f32 - 1.0) * ADVANCE + 4.0) * height / 8.0
}

/// `corner` is the top left of the text.
pub fn write(text: &str, corner: Point, height: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, glyph) in text.chars().enumerate() {
        let x = |digit: u8| {
            corner.x + (index as f32 * ADVANCE + f32::from(digit - b'0')) * height / 8.0
        };
        let y = |digit: u8| corner.y + f32::from(digit - b'0') * height / 8.0;
        for word in strokes(glyph).split(' ') {
            for (index, step) in word.split(['-', '~']).enumerate() {
                match *step.as_bytes() {
                    [a, b] if index == 0 => path.move_to(x(a), y(b)),
                    [a, b] => path.line_to(x(a), y(b)),
                    [a, b, c, d] => path.quad_to(x(a), y(b), x(c), y(d)),
                    _ => {}
                }
            }
        }
    }
    path
}
