//! Finds where the first line belongs, since `trim()` and many editors eat its indent.

/// What can join the row above or below.
const UPRIGHT: &[u8] = br"/\|+^v";

/// How the first line sits on the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    AsGiven,
    /// It joins the second line with this indent, and with no other.
    Indent(usize),
    /// No indent leaves it without a loose end.
    Loose,
}

pub(super) fn fit(first: &[u8], second: &[u8]) -> Fit {
    let rails = first.trim_ascii_start();
    let given = first.len() - rails.len();
    let mut ends_up = ends_pointing_up(second).peekable();
    // The first corner must sit on the first end that points up, which leaves one indent to try.
    let Some(&indent) = ends_up.peek() else {
        let hangs_down = rails.iter().any(|symbol| br"/\".contains(symbol));
        return if hangs_down && !second.is_empty() { Fit::Loose } else { Fit::AsGiven };
    };

    let mut between_corners = false;
    for (x, &symbol) in (indent..).zip(rails) {
        match (symbol, between_corners) {
            (b' ', false) | (b'-' | b'<' | b'>', true) => {}
            (b'/', false) | (b'\\', true) if ends_up.next() == Some(x) => between_corners ^= true,
            _ if joins_below(first, second) => return Fit::AsGiven,
            _ => return Fit::Loose,
        }
    }
    match (between_corners || ends_up.next().is_some(), indent == given) {
        (false, true) => Fit::AsGiven,
        // Curves in line 2 that serve from both sides can fool the search for ends that point up.
        (false, false) if given > 0 && rests_on_rails(first, second) => Fit::AsGiven,
        (false, false) => Fit::Indent(indent),
        (true, _) => Fit::Loose,
    }
}

/// Whether each corner of the first line has a piece below it that might join it.
fn rests_on_rails(first: &[u8], second: &[u8]) -> bool {
    ends_pointing_down(first).all(|x| second.get(x).is_some_and(|below| UPRIGHT.contains(below)))
}

/// Whether the lines meet as given, whatever other loose ends the first one has.
fn joins_below(first: &[u8], second: &[u8]) -> bool {
    ends_pointing_down(first).eq(ends_pointing_up(second))
}

/// The columns in which a top line needs rail below it.
fn ends_pointing_down(line: &[u8]) -> impl Iterator<Item = usize> {
    (0..line.len()).filter(|&x| UPRIGHT.contains(&line[x]))
}

/// The columns in which a line needs rail above it.
fn ends_pointing_up(line: &[u8]) -> impl Iterator<Item = usize> {
    let runs_across = |symbol: Option<&u8>| matches!(symbol, Some(b'-' | b'<' | b'>' | b'+'));
    let mut from_west = false;
    (0..line.len()).filter(move |&x| {
        let (points_up, points_east) = match line[x] {
            b'/' => (from_west, !from_west),
            b'\\' => {
                let points_east = !from_west || runs_across(line.get(x + 1));
                (points_east, points_east)
            }
            symbol => (matches!(symbol, b'|' | b'^' | b'v' | b'+'), runs_across(Some(&symbol))),
        };
        from_west = points_east;
        points_up
    })
}
