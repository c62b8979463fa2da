//! A key on the keyboard.

use tilekeep_engine::grid::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A character as typed, so `U` and `?` arrive with their shift applied.
    Char(char),
    Arrow(Direction),
    Enter,
    Escape,
    Tab,
    BackTab,
    Backspace,
    Delete,
    PageUp,
    PageDown,
    Home,
    End,
}

impl Key {
    /// The key that a character stands for in a string of keys.
    pub fn typed(c: char) -> Self {
        match c {
            '\n' => Self::Enter,
            '\t' => Self::Tab,
            '\x1b' => Self::Escape,
            c => Self::Char(c),
        }
    }

    /// The key as a button names it, in ASCII.
    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(c) => c.into(),
            Self::Arrow(direction) => format!("{direction:?}"),
            Self::Escape => "Esc".into(),
            Self::BackTab => "Shift-Tab".into(),
            Self::PageUp => "PgUp".into(),
            Self::PageDown => "PgDn".into(),
            named => format!("{named:?}"),
        }
    }
}
