//! The keyboard, the mouse, fingers, dropped files and the clipboard.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use arboard::Clipboard;
use tilekeep_app::input::{Input, Key};
use tilekeep_engine::grid::Direction;
use tilekeep_engine::text::MAX_FILE_BYTES;
use tilekeep_paint::{Driver, Gesture};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey};

/// A touchpad scrolls in pixels. This many count as one notch of a mouse wheel.
const PIXELS_OF_A_NOTCH: f64 = 50.0;

#[derive(Default)]
pub struct Devices {
    modifiers: ModifiersState,
    pointer: (i32, i32),
    touched: bool,
    /// Opened on first use and then kept, because on X11 copied text is lost when this is dropped.
    clipboard: Option<Clipboard>,
}

impl Devices {
    pub fn is_touched(&self) -> bool {
        self.touched
    }

    pub fn pass_on(&mut self, event: WindowEvent, driver: &mut Driver, now: Duration) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is a key that was already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.typed(&event).into_iter().for_each(|input| driver.handle(input));
            }
            WindowEvent::DroppedFile(path) => match dropped(&path) {
                Ok(input) => driver.handle(input),
                Err(why) => {
                    driver
                        .change(|app| app.notify(format!("cannot open {}: {why}", path.display())));
                }
            },
            event => self.gesture(event).into_iter().for_each(|gesture| driver.point(gesture, now)),
        }
        if let Some(text) = driver.take_clipboard()
            && self.clipboard().is_none_or(|clipboard| clipboard.set_text(text).is_err())
        {
            driver.change(|app| app.notify("cannot reach the clipboard"));
        }
    }

    fn clipboard(&mut self) -> Option<&mut Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    fn typed(&mut self, event: &KeyEvent) -> Option<Input> {
        let key = key(&event.logical_key, self.modifiers.shift_key());
        let key = key.filter(|_| event.state.is_pressed())?;
        // Control with Alt is AltGr, which types characters.
        let control = self.modifiers.control_key() && !self.modifiers.alt_key();
        if !control && !self.modifiers.super_key() {
            Some(Input::Key(key))
        } else if matches!(key, Key::Char('v' | 'V')) {
            self.clipboard()?.get_text().ok().map(Input::Paste)
        } else {
            None
        }
    }

    fn gesture(&mut self, event: WindowEvent) -> Option<Gesture> {
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = position.into();
                Gesture::Move(self.pointer)
            }
            WindowEvent::Focused(true) => Gesture::Focus,
            WindowEvent::PinchGesture { delta, .. } => Gesture::Zoom(1.0 + delta),
            WindowEvent::CursorLeft { .. } => Gesture::Leave,
            WindowEvent::MouseInput { state, button, .. } => match (button, state.is_pressed()) {
                (MouseButton::Left, true) => Gesture::Down(self.pointer),
                (MouseButton::Left, false) => Gesture::Up,
                (MouseButton::Right, true) => Gesture::AltDown(self.pointer),
                _ => return None,
            },
            WindowEvent::MouseWheel { delta, .. } => Gesture::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, up) => -f64::from(up),
                MouseScrollDelta::PixelDelta(by) => -by.y / PIXELS_OF_A_NOTCH,
            }),
            WindowEvent::Touch(Touch { phase, location, id, .. }) => {
                self.touched = true;
                match phase {
                    TouchPhase::Started => Gesture::Touch(id, location.into()),
                    TouchPhase::Moved => Gesture::Slide(id, location.into()),
                    TouchPhase::Ended => Gesture::Lift(id),
                    TouchPhase::Cancelled => Gesture::Cancel(id),
                }
            }
            _ => return None,
        })
    }
}

fn key(key: &keyboard::Key, shift: bool) -> Option<Key> {
    let keyboard::Key::Named(named) = key else {
        return key.to_text()?.chars().next().map(Key::Char);
    };
    Some(match named {
        NamedKey::ArrowUp => Key::Arrow(Direction::Up),
        NamedKey::ArrowRight => Key::Arrow(Direction::Right),
        NamedKey::ArrowDown => Key::Arrow(Direction::Down),
        NamedKey::ArrowLeft => Key::Arrow(Direction::Left),
        NamedKey::Space => Key::Char(' '),
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab if shift => Key::BackTab,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        _ => return None,
    })
}

/// Reads one byte more than the app accepts, so that the app refuses what is too large.
fn dropped(path: &Path) -> io::Result<Input> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Input::Open { name: path.display().to_string(), bytes })
}
