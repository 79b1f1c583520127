//! The interactive player. This file owns the terminal; the others can be tested without one.
//!
//! Keys change the [`Player`], which then wants a moment; a thread in [`work`] fetches it from the
//! library's timeline. So the loop here never waits for the engine.

mod camera;
mod controls;
mod field;
mod screen;
mod state;
#[cfg(test)]
mod tests;
mod work;

use std::mem::{self, ManuallyDrop};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, iter, panic, thread};

use anyhow::{Context, Result};
use crossterm::cursor::Show;
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, style};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use crate::io::{Input, signals};
use state::Player;
use work::News;

const FRAME_TIME: Duration = Duration::from_millis(33);

enum Message {
    Input(io::Result<Event>),
    News(News),
    /// The process was suspended, so the screen holds something else.
    Resumed,
}

pub fn play(input: Input) -> Result<()> {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        give_terminal_back();
        report_panic(panic);
    }));
    let result = run(input);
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

fn run(input: Input) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    watch_signals(sender.clone())?;
    take_terminal().context("cannot set up the terminal")?;
    // Dropping it prints to standard error if the terminal has gone, and that panics.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    // Crossterm's own handling of NO_COLOR resets underlining too, so the colours are left out here.
    let has_colour = !anstyle_query::no_color();
    style::force_color_output(true);

    forward_input(sender.clone());
    let requests = work::start(&input.map, move |news| sender.send(Message::News(news)).is_ok());
    let mut player = Player::new(input, terminal.size()?.into());
    let mut clock = Instant::now();
    while !player.has_quit {
        if let Some(moment) = player.take_request() {
            requests.send(moment).context("the engine has stopped")?;
        }
        terminal.draw(|frame| screen::draw(&player, frame, has_colour))?;

        let was_playing = player.is_playing;
        let first =
            match messages.recv_timeout(if was_playing { FRAME_TIME } else { Duration::MAX }) {
                Err(RecvTimeoutError::Disconnected) => break,
                received => received.ok(),
            };
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => handle(&mut player, &event?)?,
                Message::News(news) => player.receive(news),
                Message::Resumed => {
                    take_terminal()?;
                    terminal.resize(terminal::size().map(|(w, h)| Size::new(w, h))?.into())?;
                }
            }
        }
        if !was_playing {
            clock = Instant::now();
        } else if clock.elapsed() >= FRAME_TIME {
            player.pass_time(mem::replace(&mut clock, Instant::now()).elapsed());
        }
    }
    Ok(())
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
        signals::Event::Ending => {
            // Keeps the main thread from drawing another frame on the restored screen.
            mem::forget(io::stdout().lock());
            give_terminal_back();
        }
        #[cfg(unix)]
        signals::Event::Suspending => give_terminal_back(),
        #[cfg(unix)]
        signals::Event::Resumed => drop(sender.send(Message::Resumed)),
    })
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        iter::repeat_with(event::read).try_for_each(|event| sender.send(Message::Input(event)).ok())
    });
}
