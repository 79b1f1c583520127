//! Finds a map in the text of a file, alone or pasted into source code, so that another map can
//! take its place in the same dress.

use std::ops::Range;

use crate::geometry::Heading;
use crate::map::{Map, Size};

/// A map in the text of a file.
///
/// ```
/// use minecart::check::Embedding;
///
/// let source = r#"rows = ["/>-<\\", "|   |", "\\---/"]"#.replace(", ", ",\n  ");
/// let found = Embedding::find(&source).unwrap();
/// assert_eq!(found.map().cart_count(), 2);
/// assert_eq!(found.with_map("/>\\\n\\-/\n"), "rows = [\"/>\\\\\",\n  \"\\\\-/\"]");
/// ```
#[derive(Clone, Debug)]
pub struct Embedding {
    map: Map,
    before: String,
    /// What stands between two rows.
    separator: String,
    after: String,
    doubles_backslashes: bool,
}

impl Embedding {
    /// The map with the most rows, among those that are closed tracks with carts on them. A
    /// track of the size of an input may have none, as some solvers keep their rails in a second file.
    pub fn find(text: &str) -> Option<Self> {
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_python = has(&["def ", "print("]) && !has(&["fun ", "val "]);
        Self::find_in(text, if is_python { "py" } else { "" })
    }

    /// The same, for a file whose name ends in `extension`, which tells how its strings are quoted.
    pub(super) fn find_in(text: &str, extension: &str) -> Option<Self> {
        // Most files have no top right corner of a loop, and need no closer look.
        let bytes = text.as_bytes();
        memchr::memchr_iter(b'\\', bytes).find(|&at| at > 0 && b"-<>/".contains(&bytes[at - 1]))?;
        let mut blocks = blocks_of_rows(text);
        blocks.sort_by_key(|rows| std::cmp::Reverse(rows.len()));
        blocks.iter().take(4).find_map(|rows| Self::read(text, rows, extension))
    }

    /// The map that is there.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Whether there is anything in the file but the map.
    pub fn is_pasted(&self) -> bool {
        [&self.before, &self.after].iter().any(|text| text.contains(|c: char| c.is_ascii_graphic()))
    }

    /// The text of the file with another map in it. If the file's own has no carts, nor has that.
    pub fn with_map(&self, map: &str) -> String {
        let mut map = map.to_owned();
        if self.map.cart_count() == 0 {
            let rail = |c: char| Heading::from_symbol(c).map_or(c, |way| way.straight().symbol());
            map = map.chars().map(rail).collect();
        }
        let map = if self.doubles_backslashes { map.replace('\\', r"\\") } else { map };
        let rows: Vec<&str> = map.lines().collect();
        [&*self.before, &rows.join(&self.separator), &self.after].concat()
    }

    fn read(text: &str, rows: &[Range<usize>], extension: &str) -> Option<Self> {
        let [first, second, ..] = rows else { return None };
        let last = rows.last()?;
        // What begins every row is the indent or margin of the source code.
        let mut margin = &text[last.clone()];
        for row in &rows[1..] {
            let shared =
                margin.bytes().zip(text[row.clone()].bytes()).take_while(|(a, b)| a == b).count();
            margin = &margin[..shared];
        }
        margin = &margin[..margin.find(|c| c != ' ' && c != '|').unwrap_or(margin.len())];
        let own = |row: &Range<usize>| {
            text[row.clone()].strip_prefix(margin).unwrap_or(&text[row.clone()])
        };
        let drawn = rows.iter().map(own).collect::<Vec<_>>().join("\n");
        let is_closed = |text: String| {
            let map = text.parse::<Map>().ok()?;
            let is_wanted =
                map.cart_count() > 1 || (map.cart_count() == 0 && map.size() == Size::Puzzle);
            (is_wanted && map.loose_ends().next().is_none()).then_some(map)
        };
        let plain = is_closed(drawn.clone());
        let before = &text[..first.end - own(first).len()];
        Some(Self {
            doubles_backslashes: plain.is_none() || opens_string_with_escapes(before, extension),
            map: plain.or_else(|| is_closed(drawn.replace(r"\\", r"\")))?,
            before: before.into(),
            separator: text[first.end..second.start].to_owned() + margin,
            after: text[last.end..].into(),
        })
    }
}

/// Whether this code ends by opening a string in which a backslash begins an escape. The person's own
/// map may be damaged by that. Ours must not be, or we would blame their solver for it.
fn opens_string_with_escapes(code: &str, extension: &str) -> bool {
    let quotes: &[&str] = match extension {
        "py" => &["\"\"\"", "'''"],
        "js" | "mjs" | "cjs" | "ts" | "mts" | "cts" => &["`"],
        _ => &[],
    };
    let code = code.trim_end().trim_end_matches('\\');
    // A letter before the quotes, as in `r` or `String.raw`, makes a raw string.
    let before_quotes = quotes.iter().find_map(|quotes| code.strip_suffix(quotes));
    before_quotes.is_some_and(|code| !code.ends_with(char::is_alphabetic))
}

/// Runs of lines that each hold a row of a map. An escaped `\n` ends a line too.
fn blocks_of_rows(text: &str) -> Vec<Vec<Range<usize>>> {
    let (mut blocks, mut lines_since_row) = (Vec::<Vec<Range<usize>>>::new(), usize::MAX);
    for line in text.split('\n').flat_map(|line| line.split(r"\n")) {
        let line = line.strip_suffix(r"\r").unwrap_or(line);
        let runs = line.split(|c: char| !r"-|/\+^v<> ".contains(c));
        let rails = |run: &&str| run.bytes().filter(|&byte| byte != b' ').count();
        // A row of a closed track has two rails at least, and no ordinary code looks like that.
        match runs
            .max_by_key(rails)
            .filter(|run| rails(run) >= 2 && run.contains(['|', '/', '\\', '^', 'v', '+']))
        {
            Some(row) => {
                let start = row.as_ptr().addr() - text.as_ptr().addr();
                match blocks.last_mut().filter(|_| lines_since_row < 2) {
                    Some(block) => block.push(start..start + row.len()),
                    None => blocks.push(vec![start..start + row.len(); 1]),
                }
                lines_since_row = 0;
            }
            None => lines_since_row = lines_since_row.saturating_add(1),
        }
    }
    blocks = blocks.iter().flat_map(|rows| split_at_code(text, rows)).collect();
    // A comment or an operator next to the map is no part of it.
    for block in &mut blocks {
        let is_edge = |row: &Range<usize>, left: char, right: char| {
            let rails = text[row.clone()].trim_start_matches([' ', '|']).trim_end();
            rails.starts_with(left) && rails.ends_with(right)
        };
        block.truncate(
            block.iter().rposition(|row| is_edge(row, '\\', '/')).map_or(0, |last| last + 1),
        );
        block.drain(..block.iter().position(|row| is_edge(row, '/', '\\')).unwrap_or(0));
    }
    blocks
}

/// Two maps may follow one another with only a little code between them, which must not be lost. The
/// rows of one map all have the same quotes and commas between them, so any other text ends a map.
fn split_at_code(text: &str, rows: &[Range<usize>]) -> Vec<Vec<Range<usize>>> {
    let between = |a: &Range<usize>, b: &Range<usize>| -> String {
        text[a.end..b.start].chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit()).collect()
    };
    let mut all: Vec<String> = rows.windows(2).map(|pair| between(&pair[0], &pair[1])).collect();
    all.sort_unstable();
    let usual = all.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| &same[0]);
    rows.chunk_by(|a, b| Some(&between(a, b)) == usual).map(<[_]>::to_vec).collect()
}
