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
#[cfg(unix)]
mod signals;
mod tile;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use ratatui::layout::Rect;
use tilekeep_app::App;

pub use self::canvas::Canvas;
use self::cells::Cells;
use self::events::{Happening, Pointer};
pub use self::palette::Abilities;

/// How often the screen shows a long search's progress.
const PROGRESS_BEAT: Duration = Duration::from_millis(100);
/// The shortest wait for an event. Given no time at all, crossterm's Unix reader does not look.
const SHORTEST_POLL: Duration = Duration::from_micros(50);
/// A larger terminal is used only this far, which bounds the memory.
const MOST_CELLS: (u16, u16) = (1000, 400);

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
            Some(Happening::Inputs(inputs)) => {
                inputs.into_iter().for_each(|input| app.handle(input))
            }
            Some(Happening::Redraw) => screen.resize()?,
            Some(Happening::Suspend) => modes::suspend()?,
            Some(Happening::Interrupt) => {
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

/// What the terminal shows, so that only changes are sent.
struct Screen {
    canvas: Canvas,
    shown: Cells,
    /// What the terminal holds is not known.
    wipe: bool,
}

impl Screen {
    fn new() -> Self {
        let canvas = Canvas::new(Abilities::from_environment());
        Self { canvas, shown: Cells::default(), wipe: true }
    }

    fn resize(&mut self) -> io::Result<()> {
        let (width, height) = crossterm::terminal::window_size()
            .map(|size| (size.columns, size.rows))
            .or_else(|_| crossterm::terminal::size())?;
        self.shown = Cells::default();
        self.shown.resize(Rect::new(0, 0, width.min(MOST_CELLS.0), height.min(MOST_CELLS.1)));
        self.wipe = true;
        Ok(())
    }

    fn draw(&mut self, app: &App) -> io::Result<()> {
        let view = app.view();
        self.canvas.draw(&view, app.settings(), self.shown.area);
        // Without the mouse, the terminal's own selection can copy a share code.
        let mouse = app.settings().mouse && !view.dialog.as_ref().is_some_and(dialog::holds_code);
        let mut bytes = Vec::with_capacity(1024);
        if std::mem::take(&mut self.wipe) {
            crossterm::queue!(
                bytes,
                crossterm::terminal::Clear(crossterm::terminal::ClearType::All)
            )?;
        }
        self.canvas.cells.write_changes(&self.shown, &mut bytes)?;
        modes::show(&bytes, mouse)?;
        std::mem::swap(&mut self.shown, &mut self.canvas.cells);
        Ok(())
    }
}
