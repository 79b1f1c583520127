//! A log as a stream of numbers, each with a sketch of the text round it, and the layouts that
//! pick the carts' cells out of that.

use super::sighting::NUMBERS_BEFORE;
use crate::check::output::{numbers, shape};
use crate::geometry::Position;

/// Of the text before a number, this much is looked at.
const CONTEXT: usize = 48;
/// The most numbers that are printed for each cart of a list.
const LONGEST_RECORD: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub value: u32,
    /// The shape of the text since the number before.
    lead: u64,
    /// The last character of that text which is not a space.
    mark: u8,
    /// The character after it.
    closing: u8,
    /// The last letters of that text, which may be the name of a field.
    name: u32,
    /// The shape of the text that opens its line.
    opening: u64,
    /// How many numbers come before it in its line.
    index: u32,
    /// The number of its line, which may wrap round.
    pub line: u32,
    /// Where it ends in its piece of the log.
    pub end: usize,
}

/// Carries over what one piece of the log leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Splitter {
    last: [Field; NUMBERS_BEFORE + 1],
    line: u32,
    text_since: Vec<u8>,
}

impl Splitter {
    /// The numbers of `piece`, after the last few of the pieces before.
    pub fn split(&mut self, piece: &[u8]) -> Vec<Field> {
        let (mut fields, mut previous_end) = (Vec::from(self.last), 0);
        for number in numbers(piece) {
            let mut between = &piece[previous_end..number.start.max(previous_end)];
            self.line = self.line.wrapping_add(count_lines(between));
            if fields.len() == self.last.len() {
                self.text_since.extend_from_slice(between);
                between = &self.text_since;
            }
            let line_start = between.iter().rposition(|&byte| byte == b'\n').map(|end| end + 1);
            let (opening, index) = match (line_start, fields.last()) {
                (None, Some(before)) if before.opening != 0 => {
                    (before.opening, before.index.saturating_add(1))
                }
                _ => (shape(tail(&between[line_start.unwrap_or(0)..])), 0),
            };
            let mark = between.iter().rfind(|&&byte| byte != b' ').copied().unwrap_or(b' ');
            fields.push(Field {
                value: number.value,
                lead: shape(tail(between)),
                mark,
                closing: piece.get(number.end).copied().unwrap_or(b'\n'),
                name: last_letters(tail(between)),
                opening,
                index,
                line: self.line,
                end: number.end,
            });
            previous_end = number.end;
        }
        if fields.len() > self.last.len() {
            self.text_since.clear();
        }
        self.line = self.line.wrapping_add(count_lines(&piece[previous_end..]));
        self.text_since.extend_from_slice(tail(&piece[previous_end..]));
        self.text_since.drain(..self.text_since.len().saturating_sub(2 * CONTEXT));
        self.last = *fields.last_chunk().unwrap_or(&self.last);
        fields
    }
}

fn count_lines(text: &[u8]) -> u32 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u32
}

/// Up to four letters from the end of the last word.
fn last_letters(text: &[u8]) -> u32 {
    let from_word = text.iter().rev().skip_while(|byte| !byte.is_ascii_alphabetic());
    let letters = from_word.take_while(|byte| byte.is_ascii_alphabetic()).take(size_of::<u32>());
    letters.fold(0, |name, &letter| name << 8 | u32::from(letter))
}

fn tail(text: &[u8]) -> &[u8] {
    &text[text.len().saturating_sub(CONTEXT)..]
}

/// Which pairs of numbers in a line are cells, from the most general to the most particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Selector {
    All,
    After(u8),
    Named(u32),
    Before(u8),
    Every { step: u32, first: u32 },
    Only(u32),
}

/// Where a log has its carts' cells. The more particular sorts later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout {
    /// The shape of what stands between the two numbers.
    pub separator: u64,
    pub is_row_first: bool,
    /// Only lines that open with this.
    opening: Option<u64>,
    selector: Selector,
}

impl Layout {
    /// Every layout that would take this pair for a cell that `is_wanted`.
    pub fn candidates(pair: &[Field], is_wanted: impl Fn(Position) -> bool) -> Vec<Self> {
        let (Field { mark, name, opening, index, .. }, separator) = (pair[0], pair[1].lead);
        let mut layouts = Vec::new();
        for is_row_first in
            [false, true].into_iter().filter(|&is_row_first| is_wanted(cell(pair, is_row_first)))
        {
            let lists = (2..=LONGEST_RECORD)
                .filter(|_| index < LONGEST_RECORD)
                .map(|step| Selector::Every { step, first: index });
            for selector in [
                Selector::All,
                Selector::After(mark),
                Selector::Named(name),
                Selector::Before(pair[1].closing),
                Selector::Only(index),
            ]
            .into_iter()
            .chain(lists)
            {
                layouts.extend([None, Some(opening)].map(|opening| Self {
                    separator,
                    is_row_first,
                    opening,
                    selector,
                }));
            }
        }
        layouts
    }

    #[inline]
    pub fn is_cell(&self, pair: &[Field]) -> bool {
        let Field { mark, name, opening, index, .. } = pair[0];
        pair[1].lead == self.separator
            && self.opening.is_none_or(|wanted| wanted == opening)
            && match self.selector {
                Selector::All => true,
                Selector::After(wanted) => mark == wanted,
                Selector::Named(wanted) => name == wanted,
                Selector::Before(wanted) => pair[1].closing == wanted,
                Selector::Every { step, first } => {
                    index >= first && (index - first).is_multiple_of(step)
                }
                Selector::Only(wanted) => index == wanted,
            }
    }
}

pub fn cell(pair: &[Field], is_row_first: bool) -> Position {
    let (first, second) = (pair[0].value, pair[1].value);
    if is_row_first { Position { x: second, y: first } } else { Position { x: first, y: second } }
}
