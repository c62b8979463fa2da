//! Draws a View in a terminal.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod board;
mod canvas;
mod cells;
mod dialog;
mod events;
mod layout;
mod lines;
mod menu;
mod modes;
mod palette;
mod screen;
#[cfg(unix)]
mod signals;
mod tile;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use tilekeep_app::App;

pub use self::canvas::Canvas;
use self::events::{Pointer, TerminalEvent};
pub use self::palette::Abilities;
use self::screen::Screen;

/// How often the screen shows a long search's progress.
const PROGRESS_BEAT: Duration = Duration::from_millis(100);
/// The shortest wait for an event. Given no time at all, crossterm's Unix reader does not look.
const SHORTEST_POLL: Duration = Duration::from_micros(50);

/// How the player left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Interrupted,
}

/// Runs `app` on the terminal, and restores the terminal on every way out.
pub fn run(app: &mut App) -> io::Result<Exit> {
    #[cfg(unix)]
    signals::watch()?;
    let _restore = modes::enter()?;
    let mut screen = Screen::new();
    let mut pointer = Pointer::default();
    let mut ticked = Instant::now();
    // crossterm hears of resizes only from its first poll, so that comes before the size is read.
    has_event(Duration::ZERO)?;
    screen.resize()?;
    while !app.has_quit() {
        screen.draw(app)?;
        match wait(app, &mut ticked)?.map(|event| pointer.translate(event, &screen.canvas)) {
            None => {}
            Some(TerminalEvent::Inputs(inputs)) => {
                inputs.into_iter().for_each(|input| app.handle(input))
            }
            Some(TerminalEvent::Redraw) => screen.resize()?,
            Some(TerminalEvent::Suspend) => modes::suspend()?,
            Some(TerminalEvent::Interrupt) => {
                app.close();
                return Ok(Exit::Interrupted);
            }
        }
        if let Some(text) = app.take_clipboard() {
            modes::copy(&text)?;
        }
    }
    Ok(Exit::Quit)
}

/// Waits for an event, or lets the app work until it has something new to show.
fn wait(app: &mut App, ticked: &mut Instant) -> io::Result<Option<Event>> {
    if app.is_busy() {
        let began = Instant::now();
        app.work();
        while app.is_busy() && began.elapsed() < PROGRESS_BEAT && !has_event(Duration::ZERO)? {
            app.work();
        }
        if !has_event(Duration::ZERO)? {
            *ticked = Instant::now();
            return Ok(None);
        }
    } else if let Some(pause) = app.pause() {
        if !has_event(pause.saturating_sub(ticked.elapsed()))? {
            *ticked = Instant::now();
            app.tick();
            return Ok(None);
        }
        return event::read().map(Some);
    }
    let event = event::read()?;
    *ticked = Instant::now();
    Ok(Some(event))
}

/// Whether an event is ready within `timeout`. The event stays queued.
fn has_event(timeout: Duration) -> io::Result<bool> {
    event::poll(timeout.max(SHORTEST_POLL))
}
