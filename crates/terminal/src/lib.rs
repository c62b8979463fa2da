//! Draws a View in a terminal.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod board;
mod canvas;
mod clipboard;
mod dialog;
mod events;
mod fitting;
mod layout;
mod lines;
mod menu;
mod modes;
mod overview;
mod palette;
mod reader;
mod screen;
#[cfg(unix)]
mod signals;
mod tile;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use tilekeep_app::App;
use tilekeep_app::schedule::Scheduler;

pub use self::canvas::Canvas;
use self::events::{Pointer, TerminalEvent};
pub use self::palette::Abilities;
use self::reader::Reader;
use self::screen::Screen;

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
    let (mut reader, mut pointer) = (Reader::default(), Pointer::default());
    let (mut scheduler, clock) = (Scheduler::default(), Instant::now());
    // crossterm hears of resizes only from its first poll, so that comes before the size is read.
    reader.has_event(Duration::ZERO)?;
    screen.resize()?;
    while !app.has_quit() {
        screen.draw(app)?;
        scheduler.frame_drawn();
        let event = wait(app, &mut reader, &mut scheduler, clock)?;
        match event.map(|event| pointer.translate(event, &screen.canvas, app.pause().is_some())) {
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
        if let Some(text) = app.take_clipboard()
            && let Some(caveat) = clipboard::copy(&text)?
        {
            app.tell(caveat);
        }
    }
    Ok(Exit::Quit)
}

/// Lets the app work until there is an event, or until a frame is due.
fn wait(
    app: &mut App,
    reader: &mut Reader,
    scheduler: &mut Scheduler,
    clock: Instant,
) -> io::Result<Option<Event>> {
    loop {
        scheduler.advance(app, clock.elapsed());
        match scheduler.next_due(app) {
            Some(due) if !reader.has_event(due.saturating_sub(clock.elapsed()))? => {}
            _ => return reader.read(app).map(Some),
        }
        if scheduler.take_due_frame(clock.elapsed()) {
            return Ok(None);
        }
    }
}
