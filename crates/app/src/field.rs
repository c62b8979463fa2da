//! A line of text being typed.

use tilekeep_engine::grid::Direction;
use tilekeep_engine::text::{MAX_FILE_BYTES, is_unsafe};
use tui_input::InputRequest;

pub use crate::input::FieldText;
use crate::input::{Input, Key};

/// No more characters than this are shown on either side of the cursor.
const MOST_SHOWN: usize = 400;

#[derive(Clone)]
pub(crate) struct Field {
    line: tui_input::Input,
    /// It still holds what was offered, which typing replaces.
    is_offer: bool,
}

impl Field {
    pub fn offering(text: &str) -> Self {
        Self { line: text.into(), is_offer: true }
    }

    pub fn holding(text: &str) -> Self {
        Self { line: text.into(), is_offer: false }
    }

    pub fn is_offer(&self) -> bool {
        self.is_offer
    }

    pub fn value(&self) -> &str {
        self.line.value()
    }

    pub fn text(&self) -> FieldText {
        let mut chars = self.value().chars();
        let before = chars.by_ref().take(self.line.cursor()).collect();
        FieldText { before, after: chars.collect() }
    }

    /// The part of the text that is near the cursor and safe to draw.
    pub fn shown(&self) -> FieldText {
        let FieldText { before, after } = self.text();
        let hidden = self.line.cursor().saturating_sub(MOST_SHOWN);
        FieldText {
            before: safe(&before).skip(hidden).collect(),
            after: safe(&after).take(MOST_SHOWN).collect(),
        }
    }

    /// Says whether `input` was one for a field.
    pub fn edit(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(Key::Char(c)) => self.insert(&c.to_string()),
            Input::Paste(text) => self.insert(text),
            Input::SetField(FieldText { before, after }) => {
                *self = Self::holding("");
                self.insert(after);
                self.line.handle(InputRequest::GoToStart);
                self.insert(before);
            }
            Input::Key(key) => {
                let Some(request) = request(*key) else { return false };
                self.line.handle(request);
            }
            _ => return false,
        }
        self.is_offer = false;
        true
    }

    /// The line editor inserts a character at a time, which is too slow for a long paste.
    fn insert(&mut self, typed: &str) {
        let FieldText { mut before, after } =
            if self.is_offer && !typed.is_empty() { FieldText::default() } else { self.text() };
        let room = MAX_FILE_BYTES.saturating_sub(before.len() + after.len());
        before.extend(safe(typed).take(room));
        let cursor = before.chars().count();
        self.line = tui_input::Input::new(before + &after).with_cursor(cursor);
    }
}

fn request(key: Key) -> Option<InputRequest> {
    Some(match key {
        Key::Arrow(Direction::Left) => InputRequest::GoToPrevChar,
        Key::Arrow(Direction::Right) => InputRequest::GoToNextChar,
        Key::Home | Key::Arrow(Direction::Up) => InputRequest::GoToStart,
        Key::End | Key::Arrow(Direction::Down) => InputRequest::GoToEnd,
        Key::Backspace => InputRequest::DeletePrevChar,
        Key::Delete => InputRequest::DeleteNextChar,
        _ => return None,
    })
}

fn safe(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_unsafe(c))
}
