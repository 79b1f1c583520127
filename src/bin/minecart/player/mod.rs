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

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, iter, panic, thread};

use anyhow::{Context, Result};
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::execute;

use crate::io::Input;
use state::Player;
use work::News;

const FRAME_TIME: Duration = Duration::from_millis(33);

enum Message {
    Input(io::Result<Event>),
    News(News),
    Signal,
}

pub fn play(input: Input) -> Result<()> {
    // Ratatui's own hook restores the rest of the terminal.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore_pointers();
        report_panic(panic);
    }));
    let result = run(input);
    restore_pointers();
    // If the terminal has gone, there is nothing to restore.
    let _ = ratatui::try_restore();
    result
}

fn restore_pointers() {
    let _ = execute!(io::stdout(), DisableMouseCapture, Show);
}

fn run(input: Input) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let on_signal = sender.clone();
    ctrlc::set_handler(move || drop(on_signal.send(Message::Signal)))?;
    let mut terminal = ratatui::try_init().context("cannot set up the terminal")?;
    execute!(io::stdout(), EnableMouseCapture)?;

    forward_input(sender.clone());
    let requests = work::start(&input.map, move |news| sender.send(Message::News(news)).is_ok());
    let mut player = Player::new(input, terminal.size()?.into());
    let mut clock = Instant::now();
    while !player.has_quit {
        if let Some(moment) = player.take_request() {
            requests.send(moment).context("the engine has stopped")?;
        }
        terminal.draw(|frame| screen::draw(&player, frame))?;

        let was_playing = player.is_playing;
        let first =
            match messages.recv_timeout(if was_playing { FRAME_TIME } else { Duration::MAX }) {
                Err(RecvTimeoutError::Disconnected) => break,
                received => received.ok(),
            };
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => controls::handle(&mut player, &event?),
                Message::News(news) => player.receive(news),
                Message::Signal => player.has_quit = true,
            }
        }
        if !was_playing {
            clock = Instant::now();
        } else if clock.elapsed() >= FRAME_TIME {
            player.pass_time(std::mem::replace(&mut clock, Instant::now()).elapsed());
        }
    }
    Ok(())
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        iter::repeat_with(event::read).try_for_each(|event| sender.send(Message::Input(event)).ok())
    });
}
