//! Errors that point into the map, in the manner of a compiler.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use minecart::{Cause, Damage, Derailment, Map, ParseError};

use super::printable;

/// Rows shown above and below the caret.
const CONTEXT: usize = 2;
/// Characters kept on each side of the caret. The renderer trims further, but is slow to.
const REACH: usize = 500;

#[derive(Debug, thiserror::Error)]
#[error("{summary}")]
pub struct Report {
    summary: String,
    pub rendered: String,
}

pub fn headline(level: Level<'_>, text: &str) -> String {
    Renderer::styled().render(&[Group::with_title(level.primary_title(printable(text)))])
}

pub fn refusal(name: &str, text: &str, error: ParseError) -> Report {
    let ParseError { line, column, cause, .. } = error;
    let has_place = !matches!(cause, Cause::NoTrack | Cause::TooManyBytes | Cause::TooManyCells);
    let excerpt = has_place.then(|| {
        let left = (column - 1).saturating_sub(REACH);
        let first_line = line.saturating_sub(CONTEXT).max(1);
        let shown = ParseError::excerpt(text, first_line..=line + CONTEXT);
        let rows =
            shown.iter().map(|row| row.chars().skip(left).take(2 * REACH).collect()).collect();
        Excerpt { line, column, first_line, rows }
    });
    let summary = if has_place { error.to_string() } else { cause.to_string() };
    report(name, summary, &cause.to_string(), cause.advice(), excerpt)
}

pub fn derailment(name: &str, map: &Map, derailment: Derailment) -> Report {
    let cart = derailment.cart;
    let (x, y) = (cart.position.x, cart.position.y);
    let (left, top) = (x.saturating_sub(REACH as u32), y.saturating_sub(CONTEXT as u32));
    let start = map.start();
    let rows = start.rows(left..x + REACH as u32, top..y + CONTEXT as u32 + 1);
    let excerpt = Excerpt {
        line: map.first_line() + y as usize,
        column: x as usize + 1,
        first_line: map.first_line() + top as usize,
        rows: rows.collect(),
    };
    let advice = match map.damage_at(derailment.loose_end()) {
        Damage::Other => "repair the track here, or check that you copied the whole map".into(),
        damage => format!("probably {damage}; {}", damage.advice()),
    };
    let summary = derailment.to_string();
    report(name, summary.clone(), &summary, &advice, Some(excerpt))
}

struct Excerpt {
    line: usize,
    column: usize,
    first_line: usize,
    /// They begin at most [`REACH`] characters left of the caret.
    rows: Vec<String>,
}

impl Excerpt {
    fn snippet(&self) -> Snippet<'static, annotate_snippets::Annotation<'static>> {
        let (mut source, mut caret) = (String::new(), 0..0);
        for (line, row) in (self.first_line..).zip(&self.rows) {
            for (index, symbol) in row.chars().enumerate() {
                let start = source.len();
                let is_safe =
                    symbol == '\t' || printable(&symbol.to_string()) == symbol.to_string();
                source.push(if is_safe { symbol } else { char::REPLACEMENT_CHARACTER });
                if (line, index) == (self.line, (self.column - 1).min(REACH)) {
                    caret = start..source.len();
                }
            }
            source.push('\n');
        }
        source.truncate(source.trim_end_matches('\n').len());
        let annotation = AnnotationKind::Primary.span(caret);
        Snippet::source(source).line_start(self.first_line).fold(false).annotation(annotation)
    }
}

fn report(
    name: &str,
    summary: String,
    cause: &str,
    advice: &str,
    excerpt: Option<Excerpt>,
) -> Report {
    let place = excerpt.as_ref().map(|at| format!(", line {}, column {}", at.line, at.column));
    let title = format!("{name}{}: {cause}", place.unwrap_or_default());
    let group = Group::with_title(Level::ERROR.primary_title(title))
        .elements(excerpt.as_ref().map(Excerpt::snippet))
        .element(Level::HELP.message(advice));
    let rendered = Renderer::styled().term_width(80).render(&[group]);
    Report { summary: format!("{summary}; {advice}"), rendered }
}
