//! The layout of the screen, and all that is round the map.

use minecart::Ending;
use ratatui::Frame;
use ratatui::buffer::Cell;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Modifier, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::controls::{HELP, HINTS};
use super::field::{self, NEW_CRASH};
use super::state::{Mode, Player};
use crate::io::count;

const INSIDE: Margin = Margin::new(1, 1);

/// `field`, `cart` and `crash_list` are the insides of their boxes.
#[derive(Clone, Copy, Debug)]
pub struct Areas {
    status: Rect,
    pub field: Rect,
    cart: Rect,
    pub crash_list: Rect,
    ending: Rect,
    pub timeline: Rect,
    footer: Rect,
}

impl Areas {
    pub fn of(screen: Rect) -> Self {
        let [status, middle, timeline, footer] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(screen);
        let side_width = if screen.width < 60 { 0 } else { (screen.width / 4).clamp(28, 36) };
        let [field, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(middle);
        let [cart, crashes, ending] = Layout::vertical([Length(5), Fill(1), Length(4)]).areas(side);
        let [field, cart, crash_list, ending] =
            [field, cart, crashes, ending].map(|area| area.inner(INSIDE));
        Self { status, field, cart, crash_list, ending, timeline, footer }
    }
}

pub fn draw(player: &Player, frame: &mut Frame<'_>, has_colour: bool) {
    let areas = player.areas;
    let screen = frame.area();
    let mut boxed = |inside: Rect, title: String, lines: Vec<Line<'_>>| {
        if !inside.is_empty() {
            let block =
                Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
            let paragraph =
                Paragraph::new(lines).block(block.title(format!(" {title} ").not_dim()));
            frame.render_widget(paragraph, inside.outer(INSIDE).intersection(screen));
        }
    };
    boxed(areas.field, field_title(player), Vec::new());
    boxed(areas.cart, "Cart".into(), cart_lines(player));
    boxed(areas.crash_list, count(player.crashes.len(), "crash"), crash_lines(player));
    boxed(areas.ending, "Ending".into(), ending_lines(player));
    field::draw(player, frame.buffer_mut());

    let lines = [
        (areas.status, status(player)),
        (areas.timeline, timeline(player)),
        (areas.footer, footer(player)),
    ];
    for (area, line) in lines {
        frame.render_widget(line, area.intersection(screen));
    }
    if player.mode == Mode::Help {
        draw_help(frame);
    }
    if !has_colour {
        frame.buffer_mut().content.iter_mut().for_each(remove_colour);
    }
}

/// What stood out by its background stands out inverted.
fn remove_colour(cell: &mut Cell) {
    if cell.bg != Color::Reset {
        cell.modifier |= Modifier::REVERSED;
    }
    cell.set_fg(Color::Reset).set_bg(Color::Reset);
}

fn status(player: &Player) -> Line<'_> {
    let (frame, gap) = (&player.frame, || Span::raw("  "));
    let mut spans = vec![
        if player.is_playing { " playing ".black().on_green() } else { " paused ".reversed() },
        format!(" tick {}", frame.shown.tick()).bold(),
    ];
    if frame.moment.moves > 0 {
        spans.push(format!(", {} made", count(frame.moment.moves as usize, "move")).bold());
    }
    spans.extend([gap(), count(frame.shown.carts().len(), "cart").into()]);
    spans.extend([gap(), format!("{}/s", count(player.speed as usize, "tick")).into(), gap()]);
    if player.is_playing {
        return spans.into();
    }
    if player.target != frame.moment {
        spans.push(format!("going to {}…", player.target.current_tick()).yellow());
    } else if let Some(cart) = frame.next.ok().flatten().and_then(|id| frame.shown.cart(id)) {
        let text = format!("cart {} at {}", cart.id, cart.position);
        spans.extend(["next: ".into(), text.fg(field::colour(cart.id)).underlined()]);
    }
    spans.into()
}

fn field_title(player: &Player) -> String {
    let name = player.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let size = format!("{}×{}", player.map.width(), player.map.height());
    if player.is_overview {
        format!("{name}  {size}  overview")
    } else {
        format!("{name}  {size}  round {}", player.close_up().middle())
    }
}

fn cart_lines(player: &Player) -> Vec<Line<'_>> {
    let Some(id) = player.selected else { return vec!["none selected".dim().into()] };
    let name = format!("cart {id}").fg(field::colour(id)).bold();
    match player.selected_cart() {
        Some(cart) => vec![
            vec![name, if player.is_following { " (following)" } else { "" }.into()].into(),
            format!("{} {} at {}", field::arrow(cart.heading), cart.heading.name(), cart.position)
                .into(),
            format!("next turn: {}", cart.next_turn.name()).into(),
        ],
        None => vec![name.into(), "has crashed".into(), "Tab follows another".dim().into()],
    }
}

/// The index of the crash at the top of the list, which scrolls to keep the present in the middle.
pub fn first_listed(player: &Player) -> usize {
    let rows = usize::from(player.areas.crash_list.height);
    let present = player.crash_cursor().unwrap_or_else(|next| next);
    present.saturating_sub(rows / 2).min(player.crashes.len().saturating_sub(rows))
}

fn crash_lines(player: &Player) -> Vec<Line<'_>> {
    let crashes = player.crashes.iter().enumerate().skip(first_listed(player));
    let lines = crashes.take(player.areas.crash_list.height.into()).map(|(index, crash)| {
        let text = format!("{} {:<7} tick {}", index + 1, crash.position, crash.tick);
        match player.crash_cursor() {
            Ok(present) if index == present => Line::styled(text, NEW_CRASH),
            Ok(next) | Err(next) if index < next => text.dim().into(),
            _ => text.into(),
        }
    });
    lines.collect()
}

fn ending_lines(player: &Player) -> Vec<Line<'_>> {
    let Some(outcome) = player.outcome else { return vec!["working it out…".yellow().into()] };
    let when = format!("tick {}", outcome.final_tick());
    let lines = match outcome.ending {
        Ending::LastCart { cart, .. } => [format!("last cart at {}", cart.position), when],
        Ending::NoCarts => ["no cart is left".into(), when],
        Ending::Endless { carts } => ["endless".into(), format!("{carts} carts never meet")],
        Ending::Derailed(off) => [format!("cart {} derails", off.cart.id), when],
    };
    lines.map(Line::from).into()
}

/// The tick that a column of the timeline bar ends on. The bar grows to hold the present.
pub fn tick_under(player: &Player, column: u16) -> u64 {
    let end = player.span().max(player.frame.shown.tick());
    let last_column = player.areas.timeline.width.saturating_sub(1).max(1);
    (u128::from(end) * u128::from(column) / u128::from(last_column)) as u64
}

fn timeline(player: &Player) -> Line<'_> {
    let now = player.frame.shown.tick();
    let crashes_by =
        |tick: Option<u64>| player.crashes.partition_point(|crash| Some(crash.tick) <= tick);
    let columns = (0..player.areas.timeline.width).map(|column| {
        let after = column.checked_sub(1).map(|before| tick_under(player, before));
        let until = tick_under(player, column);
        if after < Some(now) && now <= until {
            "●".bold()
        } else if crashes_by(after) < crashes_by(Some(until)) {
            "×".red().bold()
        } else if until < now {
            "━".into()
        } else {
            "─".dim()
        }
    });
    columns.collect()
}

fn footer(player: &Player) -> Line<'_> {
    match (&player.mode, &player.message, player.frame.next) {
        (Mode::AskingTick(digits), ..) => format!("go to tick: {digits}▏ (Enter or Esc)").into(),
        (Mode::AskingCart(digits), ..) => format!("follow cart: {digits}▏ (Enter or Esc)").into(),
        (_, Some(message), _) => message.as_str().yellow().into(),
        (.., Err(derailment)) => derailment.to_string().red().into(),
        _ => HINTS.dim().into(),
    }
}

fn draw_help(frame: &mut Frame<'_>) {
    let mut lines: Vec<Line<'_>> = HELP
        .iter()
        .map(|(keys, action)| vec![format!("{keys:15}").bold(), Span::raw(*action)].into())
        .collect();
    lines.extend(["".into(), "The cart whose turn is next is underlined.".dim().into()]);
    let area = frame.area().centered(Length(66), Length(lines.len() as u16 + 2));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .title(" Keys ")
        .padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }).block(block), area);
}
