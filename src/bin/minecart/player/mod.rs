//! The interactive player. This file owns the terminal; the others can be tested without one.
//!
//! Keys become actions of the library's playback, whose work is done in slices between frames.

mod camera;
mod controls;
mod field;
mod layout;
mod screen;
mod state;
#[cfg(test)]
mod tests;

use std::mem::{self, ManuallyDrop};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, panic, process, thread};

use anyhow::{Context, Result};
use crossterm::cursor::Show;
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, style};
use minecart::view::Action;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use crate::io::{Input, signals};
use state::Player;

const FRAME_TIME: Duration = Duration::from_millis(33);
/// How long the engine works before the screen is drawn again.
const WORK_TIME: Duration = Duration::from_millis(15);

enum Message {
    Input(io::Result<Event>),
    /// The process was suspended, so the screen holds something else.
    Resumed,
}

/// `opening` is done before the first frame.
pub fn play(input: Input, opening: &[Action], hides_cells: bool) -> Result<()> {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        give_terminal_back();
        report_panic(panic);
    }));
    let result = run(input, opening, hides_cells);
    give_terminal_back();
    result
}

fn take_terminal() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Errors are dropped: if the terminal has gone, there is nothing to restore.
fn give_terminal_back() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}

fn run(input: Input, opening: &[Action], hides_cells: bool) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    watch_signals(sender.clone())?;
    take_terminal().context("cannot set up the terminal")?;
    // Dropping it prints to standard error if the terminal has gone, and that panics.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    // Crossterm's own handling of NO_COLOR resets underlining too, so the colours are left out here.
    let has_colour = !anstyle_query::no_color();
    style::force_color_output(true);

    forward_input(sender);
    let mut player = Player::new(input, terminal.size()?.into());
    player.hides_cells = hides_cells;
    for &action in opening {
        player.playback.act(action);
    }
    let mut clock = Instant::now();
    loop {
        let (started, mut has_work) = (Instant::now(), true);
        while has_work && started.elapsed() < WORK_TIME {
            has_work = player.playback.work();
        }
        terminal.draw(|frame| screen::draw(&player, frame, has_colour))?;

        let was_playing = player.playback.is_playing();
        let wait = match (has_work, was_playing) {
            (true, _) => Duration::ZERO,
            (_, true) => FRAME_TIME,
            _ => Duration::MAX,
        };
        let first = match messages.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => handle(&mut player, &event?)?,
                Message::Resumed => {
                    take_terminal()?;
                    terminal.resize(terminal::size().map(|(w, h)| Size::new(w, h))?.into())?;
                }
            }
        }
        if !was_playing {
            clock = Instant::now();
        } else if clock.elapsed() >= FRAME_TIME {
            player.playback.pass_time(mem::replace(&mut clock, Instant::now()).elapsed());
        }
    }
}

fn handle(player: &mut Player, event: &Event) -> io::Result<()> {
    // In raw mode the terminal sends Ctrl-Z as a key, and not as a signal to the whole job.
    #[cfg(unix)]
    if *event
        == Event::Key(event::KeyEvent::new(event::KeyCode::Char('z'), event::KeyModifiers::CONTROL))
    {
        return Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?);
    }
    controls::handle(player, event);
    Ok(())
}

fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    signals::watch(move |event| match event {
        signals::Event::Ending => leave_for_good(),
        signals::Event::Suspending => give_terminal_back(),
        signals::Event::Resumed => drop(sender.send(Message::Resumed)),
    })
}

/// Gives the terminal back from another thread, and keeps the main one from drawing on it again.
fn leave_for_good() {
    mem::forget(io::stdout().lock());
    give_terminal_back();
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        loop {
            let event = event::read();
            // On a huge map one slice of work can take a second, and `q` should not wait for it.
            if event.as_ref().is_ok_and(controls::is_quit) {
                leave_for_good();
                process::exit(0);
            }
            if sender.send(Message::Input(event)).is_err() {
                return;
            }
        }
    });
}
