//! Draws all that is round the map.

use minecart::count;
use ratatui::Frame;
use ratatui::buffer::Cell;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::controls::{HELP, HINTS};
use super::field::{self, NEW_CRASH};
use super::layout::INSIDE;
use super::state::{Mode, Player};

pub fn draw(player: &Player, frame: &mut Frame<'_>, has_colour: bool) {
    let areas = player.areas;
    let screen = frame.area();
    let mut boxed = |inside: Rect, title: String, lines: Vec<Line<'_>>| {
        if !inside.is_empty() {
            let block =
                Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
            let paragraph = Paragraph::new(lines);
            let paragraph = if inside == areas.ending {
                paragraph.wrap(Wrap { trim: true })
            } else {
                paragraph
            };
            let paragraph = paragraph.block(block.title(format!(" {title} ").not_dim()));
            frame.render_widget(paragraph, inside.outer(INSIDE).intersection(screen));
        }
    };
    boxed(areas.field, field_title(player), Vec::new());
    boxed(areas.cart, "Cart".into(), cart_lines(player));
    boxed(areas.crash_list, count(player.playback.crashes().len(), "crash"), crash_lines(player));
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
    let (frame, gap) = (player.playback.frame(), || Span::raw("  "));
    let mut spans = vec![
        if player.playback.is_playing() {
            " playing ".black().on_green()
        } else {
            " paused ".reversed()
        },
        format!(" tick {}", frame.shown.tick()).bold(),
    ];
    if frame.moment.moves > 0 {
        spans.push(format!(", {} made", count(frame.moment.moves as usize, "move")).bold());
    }
    spans.extend([gap(), count(frame.shown.carts().len(), "cart").into()]);
    spans.extend([
        gap(),
        format!("{}/s", count(player.playback.speed() as usize, "tick")).into(),
        gap(),
    ]);
    if player.playback.is_playing() {
        return spans.into();
    }
    if player.playback.target() != frame.moment {
        spans.push(format!("going to tick {}…", player.playback.target().current_tick()).yellow());
    } else if let Some(cart) = frame.next.ok().flatten().and_then(|id| frame.shown.cart(id)) {
        let text = format!("cart {} at {}", cart.id, player.name_cell(cart.position));
        spans.extend(["next to move: ".into(), text.fg(field::colour(cart.id)).underlined()]);
    }
    spans.into()
}

fn field_title(player: &Player) -> String {
    let name = player.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let size = format!("{}×{}", player.playback.map().width(), player.playback.map().height());
    if player.is_overview {
        format!("{name}  {size}  full map")
    } else {
        format!("{name}  {size}  around {}", player.name_cell(player.close_up().middle()))
    }
}

fn cart_lines(player: &Player) -> Vec<Line<'_>> {
    let Some(id) = player.playback.selected() else { return vec!["none selected".dim().into()] };
    let name = format!("cart {id}").fg(field::colour(id)).bold();
    match player.playback.selected_cart() {
        Some(cart) => vec![
            vec![name, if player.playback.is_following() { " (following)" } else { "" }.into()]
                .into(),
            format!(
                "{} {} facing {}",
                field::arrow(cart.heading),
                player.name_cell(cart.position),
                cart.heading.name()
            )
            .into(),
            format!("next turn: {}", cart.next_turn.name()).into(),
        ],
        None => vec![name.into(), "has crashed".into(), "Tab: follow another cart".dim().into()],
    }
}

fn crash_lines(player: &Player) -> Vec<Line<'_>> {
    let crashes = player.playback.crashes().iter().enumerate().skip(player.first_listed());
    let lines = crashes.take(player.areas.crash_list.height.into()).map(|(index, crash)| {
        let text =
            format!("{} {:<7} tick {}", index + 1, player.name_cell(crash.position), crash.tick);
        match player.playback.crash_cursor() {
            Ok(present) if index == present => Line::styled(text, NEW_CRASH),
            Ok(next) | Err(next) if index < next => text.dim().into(),
            _ => text.into(),
        }
    });
    lines.collect()
}

fn ending_lines(player: &Player) -> Vec<Line<'_>> {
    let Some(outcome) = player.playback.outcome() else {
        return vec!["calculating…".yellow().into()];
    };
    let last_cart = outcome.part2().map(|cell| format!("last cart at {}", player.name_cell(cell)));
    let lines = match last_cart {
        Some(line) => vec![line, format!("tick {}", outcome.final_tick())],
        None => vec![outcome.ending.to_string()],
    };
    lines.into_iter().map(Line::from).collect()
}

fn timeline(player: &Player) -> Line<'_> {
    let now = player.playback.frame().shown.tick();
    let crashes_by = |tick: Option<u64>| {
        player.playback.crashes().partition_point(|crash| Some(crash.tick) <= tick)
    };
    let columns = (0..player.areas.timeline.width).map(|column| {
        let after = column.checked_sub(1).map(|before| player.tick_under(before));
        let until = player.tick_under(column);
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
    match (&player.mode, &player.message, player.playback.frame().next) {
        (Mode::AskingTick(digits), ..) => {
            format!("go to tick: {digits}▏ (Enter: go, Esc: cancel)").into()
        }
        (Mode::AskingCart(digits), ..) => {
            format!("follow cart: {digits}▏ (Enter: go, Esc: cancel)").into()
        }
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
    lines.extend(["".into(), "The underlined cart moves next.".dim().into()]);
    let area = frame.area().centered(Length(66), Length(lines.len() as u16 + 2));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .title(" Keys ")
        .padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }).block(block), area);
}
