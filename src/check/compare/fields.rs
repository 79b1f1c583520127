//! A log as a stream of numbers, each with a sketch of the text round it, and the layouts that
//! pick the carts' cells out of that.

use crate::check::output::{numbers, shape};
use crate::geometry::Position;

/// Of the text before a number, this much is looked at.
const CONTEXT: usize = 48;
/// The most numbers that are printed for each cart of a list.
const LONGEST_RECORD: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Field {
    value: u32,
    /// The shape of the text since the number before.
    lead: u64,
    /// The last character of that text which is not a space.
    mark: u8,
    /// The shape of the text that opens its line.
    opening: u64,
    /// How many numbers come before it in its line.
    index: u32,
    /// Where it ends in its piece of the log.
    pub end: usize,
}

/// Carries over what one piece of the log leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Splitter {
    last: Option<Field>,
    text_since: Vec<u8>,
}

impl Splitter {
    /// The numbers of `piece`, after the last one of the pieces before.
    pub fn split(&mut self, piece: &[u8]) -> Vec<Field> {
        let (mut fields, mut previous_end) = (Vec::from_iter(self.last), 0);
        for number in numbers(piece) {
            let mut between = &piece[previous_end..number.start.max(previous_end)];
            if previous_end == 0 {
                self.text_since.extend_from_slice(between);
                between = &self.text_since;
            }
            let line_start = between.iter().rposition(|&byte| byte == b'\n').map(|end| end + 1);
            let (opening, index) = match (line_start, fields.last()) {
                (None, Some(before)) => (before.opening, before.index.saturating_add(1)),
                _ => (shape(tail(&between[line_start.unwrap_or(0)..])), 0),
            };
            let mark = between.iter().rfind(|&&byte| byte != b' ').copied().unwrap_or(b' ');
            fields.push(Field {
                value: number.value,
                lead: shape(tail(between)),
                mark,
                opening,
                index,
                end: number.end,
            });
            previous_end = number.end;
        }
        if previous_end > 0 {
            self.text_since.clear();
        }
        self.text_since.extend_from_slice(tail(&piece[previous_end..]));
        self.text_since.drain(..self.text_since.len().saturating_sub(2 * CONTEXT));
        self.last = fields.last().copied();
        fields
    }
}

fn tail(text: &[u8]) -> &[u8] {
    &text[text.len().saturating_sub(CONTEXT)..]
}

/// Which pairs of numbers in a line are cells, from the most general to the most particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Selector {
    All,
    After(u8),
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
        let (Field { mark, opening, index, .. }, separator) = (pair[0], pair[1].lead);
        let mut layouts = Vec::new();
        for is_row_first in
            [false, true].into_iter().filter(|&is_row_first| is_wanted(cell(pair, is_row_first)))
        {
            let lists = (2..=LONGEST_RECORD)
                .filter(|_| index < LONGEST_RECORD)
                .map(|step| Selector::Every { step, first: index });
            for selector in [Selector::All, Selector::After(mark), Selector::Only(index)]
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
    pub fn read(&self, pair: &[Field]) -> Option<Position> {
        let Field { mark, opening, index, .. } = pair[0];
        let is_cell = pair[1].lead == self.separator
            && self.opening.is_none_or(|wanted| wanted == opening)
            && match self.selector {
                Selector::All => true,
                Selector::After(wanted) => mark == wanted,
                Selector::Every { step, first } => {
                    index >= first && (index - first).is_multiple_of(step)
                }
                Selector::Only(wanted) => index == wanted,
            };
        is_cell.then(|| cell(pair, self.is_row_first))
    }
}

fn cell(pair: &[Field], is_row_first: bool) -> Position {
    let (first, second) = (pair[0].value, pair[1].value);
    if is_row_first { Position { x: second, y: first } } else { Position { x: first, y: second } }
}
