//! What the words in front of an answer say about it.

use crate::outcome::Part;

/// Followed by a part's number, each of these names that part.
const TITLES: [&str; 5] = ["part", "answer", "result", "solution", "star"];
const NUMBERS: [[&str; 4]; 2] = [["1", "one", "a", "i"], ["2", "two", "b", "ii"]];
/// Words that go with the answer to each part, but also turn up in debug lines.
const HINTS: [&[&str]; 2] = [&["first"], &["last", "final", "surviv"]];
/// A line with one of these is about a map of the solver's own.
const SELF_TESTS: [&str; 4] = ["test", "example", "sample", "expect"];

/// A line of output, or the start of one, in lower case.
#[derive(Debug)]
pub struct Label(String);

impl Label {
    pub fn new(text: &[u8]) -> Self {
        Self(String::from_utf8_lossy(text).to_lowercase())
    }

    /// The part that it names last, as in `Part 2`, and the text after that.
    fn named_part(&self) -> Option<(Part, &str)> {
        if SELF_TESTS.iter().any(|word| self.0.contains(word)) {
            return None;
        }
        let titles = TITLES.iter().flat_map(|title| self.0.match_indices(title));
        let named = titles.filter_map(|(start, title)| {
            let rest = self.0[start + title.len()..].trim_start_matches([' ', '_', '-', '#']);
            let after = rest.trim_start_matches(char::is_alphanumeric);
            let number = &rest[..rest.len() - after.len()];
            let part =
                Part::BOTH.into_iter().find(|&part| NUMBERS[part as usize].contains(&number));
            Some((part?, after))
        });
        named.min_by_key(|(_, after)| after.len())
    }

    pub fn names(&self, part: Part) -> bool {
        self.named_part().is_some_and(|(named, _)| named == part)
    }

    /// Whether it promises the answer to a part, as `Part 2:` does and `running part2.py` does not.
    pub fn promises(&self, part: Part) -> bool {
        self.named_part().is_some_and(|(named, after)| {
            named == part && after.trim_start_matches([' ', ']', ')', '"']).starts_with([':', '='])
        })
    }

    pub fn hints_at(&self, part: Part) -> bool {
        self.names(part) || HINTS[part as usize].iter().any(|hint| self.0.contains(hint))
    }

    /// Whether it says that an answer follows, but not to which part.
    pub fn announces_an_answer(&self) -> bool {
        self.named_part().is_none() && TITLES[1..4].iter().any(|title| self.0.contains(title))
    }

    /// Whether it says that the row comes first, as in `y=3, x=7` or `(row, col) = (3, 7)`.
    pub fn puts_row_first(&self) -> bool {
        let is_row = |word: &str| ["y", "r", "row", "line"].contains(&word);
        let is_column = |word: &str| ["x", "c", "col", "column"].contains(&word);
        let words: Vec<&str> =
            self.0.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [.., a, b] if is_row(a) || is_column(a) => is_row(a) && is_column(b),
            [.., last] => is_row(last),
            [] => false,
        }
    }
}
