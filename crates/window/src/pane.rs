//! The window itself, and its pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, Surface};
use tilekeep_paint::{Canvas, Display};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::WindowError;

/// The usual size, or as much of it as leaves room for a title bar and the desktop's own panels.
fn opening_size(screen: Option<LogicalSize<u32>>) -> LogicalSize<u32> {
    let screen = screen.filter(|screen| screen.width > 0 && screen.height > 0);
    let side = |usual: u32, whole: u32, margin: u32| usual.min(whole - margin.min(whole / 6));
    screen.map_or(LogicalSize::new(1280, 800), |screen| {
        LogicalSize::new(side(1280, screen.width, 16), side(800, screen.height, 80))
    })
}

pub struct Pane {
    surface: Surface<Rc<Window>, Rc<Window>>,
}

impl Pane {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self, WindowError> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
        let size = opening_size(room);
        let attributes = Window::default_attributes()
            .with_title("Tilekeep")
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(size.width.min(320), size.height.min(320)));
        let window = Rc::new(event_loop.create_window(attributes)?);
        Ok(Self { surface: Surface::new(&Context::new(window.clone())?, window)? })
    }

    pub fn display(&self, touch: bool) -> Display {
        let window = self.surface.window();
        let size = window.inner_size();
        Display { width: size.width, height: size.height, density: window.scale_factor(), touch }
    }

    pub fn ask_for_frame(&self) {
        self.surface.window().request_redraw();
    }

    pub fn show(&mut self, canvas: &Canvas) -> Result<(), WindowError> {
        let size = canvas.bounds();
        let [Some(width), Some(height)] = [size.w, size.h].map(|side| NonZeroU32::new(side as u32))
        else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        self.surface.window().pre_present_notify();
        let mut buffer = self.surface.buffer_mut()?;
        buffer.copy_from_slice(canvas.pixels());
        Ok(buffer.present()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_within_its_screen() {
        for (screen, window) in
            [((1920, 1080), (1280, 800)), ((800, 600), (784, 520)), ((320, 240), (304, 200))]
        {
            assert_eq!(opening_size(Some(screen.into())), window.into());
        }
    }
}
