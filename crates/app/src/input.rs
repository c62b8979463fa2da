//! What a front end tells the app.

mod keyboard;

use tilekeep_engine::grid::{Direction, Pos};

pub use self::keyboard::{Keystroke, place_of};
use crate::action::Action;
pub use crate::key::Key;

/// A part of the View that the pointer can be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Tile(Pos),
    /// One of a menu's items, or of a palette's swatches.
    Item(usize),
    /// A button that asks for this action.
    Action(Action),
}

/// A field's text on each side of its cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldText {
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// A character, where the state of Shift and the key's place are known too.
    Typed(Keystroke),
    /// A click or a tap, or the start of a stroke.
    Press(Target),
    /// The pointer reached another target with the main button held.
    Drag(Target),
    /// The main button, or the finger, came up.
    Release,
    /// An arrow of the pad is still held after its press.
    Repeat(Direction),
    /// The other button went down.
    AltPress(Target),
    /// The pointer reached another target, or none, with no button held.
    Hover(Option<Target>),
    /// The wheel turned by this many notches; down is positive.
    Scroll(i32),
    Paste(String),
    /// The front end has edited a dialog's field itself, and this is all that it now holds.
    SetField(FieldText),
    /// A file was dropped on the window or chosen in the browser.
    Open {
        name: String,
        bytes: Vec<u8>,
    },
}
