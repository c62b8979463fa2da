//! The browser's names for keys.

use tilekeep_app::input::Key;
use tilekeep_engine::grid::Direction;

/// Tab is missing, since it moves the browser's focus.
pub fn named(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowUp" => Key::Arrow(Direction::Up),
        "ArrowRight" => Key::Arrow(Direction::Right),
        "ArrowDown" => Key::Arrow(Direction::Down),
        "ArrowLeft" => Key::Arrow(Direction::Left),
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Home" => Key::Home,
        "End" => Key::End,
        _ => Key::Char(name.parse().ok()?),
    })
}
