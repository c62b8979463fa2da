//! The window itself, and its pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, Surface};
use tilekeep_paint::{Canvas, Display};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::WindowError;

pub struct Pane {
    surface: Surface<Rc<Window>, Rc<Window>>,
}

impl Pane {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self, WindowError> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
        // Leave room for a title bar and the desktop's own panels.
        let fits = room.is_none_or(|room| room.width >= 1280 && room.height >= 880);
        let size = if fits { LogicalSize::new(1280, 800) } else { LogicalSize::new(1024, 640) };
        let attributes = Window::default_attributes()
            .with_title("Tilekeep")
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(320, 320));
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
