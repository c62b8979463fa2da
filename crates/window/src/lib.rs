//! Puts the painted screens in a window.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod clipboard;
mod events;
mod keyboard;
mod pane;

use std::time::Instant;

use tilekeep_app::App;
use tilekeep_paint::{Display, Driver, LoadPack};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::clipboard::Clipboard;
use crate::events::Devices;
use crate::pane::Pane;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("a window needs the library {0}, which is not installed")]
    NoLibrary(&'static str),
    #[error("cannot open a window: {0}")]
    Open(#[from] winit::error::OsError),
    #[error("cannot draw in the window: {0}")]
    Draw(#[from] softbuffer::SoftBufferError),
    #[error("the display was lost")]
    Lost,
}

/// Shows `app` until it quits or its window is closed. Returns the app's exit message, if any.
pub fn run(app: App, load_pack: LoadPack) -> Result<Option<String>, WindowError> {
    #[cfg(all(unix, not(target_os = "macos")))]
    check_keyboard_libraries()?;
    let event_loop = EventLoop::new().map_err(|_| WindowError::NoDisplay)?;
    let mut shell = Shell {
        driver: Driver::new(app, Display::default(), load_pack),
        devices: Devices::default(),
        pane: None,
        started: Instant::now(),
        error: None,
    };
    let ended = event_loop.run_app(&mut shell).map_err(|_| WindowError::Lost);
    if !shell.driver.app().has_quit() {
        shell.driver.change(App::close);
    }
    shell.error.map_or(ended, Err)?;
    Ok(shell.driver.app().closing_line().map(String::from))
}

/// winit reports most missing libraries as errors, but panics if a keyboard library is missing.
#[cfg(all(unix, not(target_os = "macos")))]
fn check_keyboard_libraries() -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        return Err(WindowError::NoDisplay);
    }
    xkbcommon_dl::xkbcommon_option().ok_or(WindowError::NoLibrary("libxkbcommon"))?;
    if !wayland {
        let x11 = xkbcommon_dl::x11::xkbcommon_x11_option();
        x11.ok_or(WindowError::NoLibrary("libxkbcommon-x11"))?;
    }
    Ok(())
}

struct Shell {
    driver: Driver,
    devices: Devices,
    pane: Option<Pane>,
    started: Instant,
    error: Option<WindowError>,
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.devices.clipboard = Clipboard::new(event_loop);
        match Pane::open(event_loop) {
            Ok(pane) => self.pane = Some(pane),
            Err(error) => self.error = Some(error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(pane) = &mut self.pane else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                pane.ask_for_frame()
            }
            WindowEvent::RedrawRequested => {
                self.driver.set_display(pane.display(self.devices.is_touched()));
                if let Err(error) = pane.show(self.driver.draw(self.started.elapsed())) {
                    self.error = Some(error);
                }
            }
            event => self.devices.pass_on(event, &mut self.driver, self.started.elapsed()),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let running = self.error.is_none() && !self.driver.app().has_quit();
        let Some(pane) = self.pane.as_ref().filter(|_| running) else { return event_loop.exit() };
        let now = self.started.elapsed();
        self.driver.advance(now);
        if self.driver.take_due_frame(now) {
            pane.ask_for_frame();
        }
        let due = self.driver.next_due().map(|due| self.started + due);
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.devices.clipboard = Clipboard::default();
        self.pane = None;
    }
}
