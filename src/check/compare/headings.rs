//! Learns how a log spells headings, if it has them, so that a wrong turn shows in its own tick and
//! not only in the next move.

use crate::check::output::fingerprint;
use crate::geometry::Heading;

/// The heading is looked for in this many words after the cell.
const WORDS: usize = 6;
/// Carts on straights to learn from.
const LESSONS: usize = 200;

#[derive(Clone, Debug)]
pub struct Headings {
    /// For each word, and for each two words together: what it has been for each heading, while
    /// that has always been the same.
    spellings: [Option<[Option<u64>; 4]>; 2 * WORDS],
    lessons: usize,
}

impl Default for Headings {
    fn default() -> Self {
        Self { spellings: [Some([None; 4]); 2 * WORDS], lessons: 0 }
    }
}

impl Headings {
    pub fn is_learning(&self) -> bool {
        self.lessons < LESSONS
    }

    /// On a straight, even a solver that turns only as it leaves has the true heading.
    pub fn learn(&mut self, after_cell: &[u8], heading: Heading) {
        self.lessons += 1;
        for (spellings, word) in self.spellings.iter_mut().zip(words(after_cell)) {
            spellings.take_if(|known| {
                let is_taken =
                    (0..4).any(|other| other != heading as usize && known[other] == Some(word));
                is_taken || *known[heading as usize].get_or_insert(word) != word
            });
        }
    }

    /// The heading that the log gives, if it spells another than the `right` one in a known way.
    pub fn other_than(&self, right: Heading, after_cell: &[u8]) -> Option<Heading> {
        let (index, known) = self
            .spellings
            .iter()
            .enumerate()
            .find_map(|(index, known)| Some((index, known.as_ref()?)))?;
        let word = words(after_cell)[index];
        let by_word = || {
            known[right as usize].and(
                Heading::ALL.into_iter().find(|&heading| known[heading as usize] == Some(word)),
            )
        };
        Heading::from_symbol((*after_cell.first()?).into())
            .or_else(by_word)
            .filter(|&logged| logged != right)
    }
}

fn words(text: &[u8]) -> [u64; 2 * WORDS] {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"-^<>".contains(byte);
    let line = text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len());
    let mut found = text[..line].split(|byte| !is_in_word(byte)).filter(|word| !word.is_empty());
    let single: [u64; WORDS] = std::array::from_fn(|_| fingerprint(found.next()));
    std::array::from_fn(|index| match index % 2 {
        0 => single[index / 2],
        _ => fingerprint((single[index / 2], single.get(index / 2 + 1))),
    })
}
