//! A dialog that a screen opens to ask for some text or a choice.

use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;
use tilekeep_engine::text::{MAX_FILE_BYTES, is_unsafe};

use crate::input::{Input, Key};
use crate::view::{Button, Dialog, Line};

/// The most of a field that is shown, from its end.
const FIELD_SHOWN: usize = 400;

pub(crate) enum Answer {
    Text(String),
    /// The key of one of the choices.
    Choice(Key),
}

pub(crate) struct Question {
    title: String,
    lines: Vec<Line>,
    field: Option<String>,
    /// The field still holds what was offered, which typing replaces.
    offered: bool,
    buttons: Vec<Button>,
    /// Why the last answer would not do.
    pub objection: Option<String>,
}

impl Question {
    /// Esc is always a further choice, and closes it unanswered.
    pub fn choice(title: &str, lines: Vec<Line>, mut buttons: Vec<Button>) -> Self {
        buttons.push(Button::new(Key::Escape, if buttons.is_empty() { "close" } else { "cancel" }));
        Self { title: title.into(), lines, field: None, offered: false, buttons, objection: None }
    }

    pub fn text(title: &str, about: &str, offer: &str) -> Self {
        let question =
            Self::choice(title, vec![Line::plain(about)], vec![Button::new(Key::Enter, "OK")]);
        Self { field: Some(offer.into()), offered: true, ..question }
    }

    pub fn takes_text(&self) -> bool {
        self.field.is_some()
    }

    pub fn handle(&mut self, input: Input) -> Option<Answer> {
        let Some(field) = &mut self.field else {
            let Input::Key(key) = input else { return None };
            return self
                .buttons
                .iter()
                .any(|button| button.key == key)
                .then_some(Answer::Choice(key));
        };
        let typed = match input {
            Input::Key(Key::Enter) if !field.trim().is_empty() => {
                return Some(Answer::Text(field.trim().into()));
            }
            Input::Key(Key::Char(c)) => c.to_string(),
            Input::Paste(text) => text,
            Input::Key(Key::Backspace) => {
                field.pop();
                String::new()
            }
            Input::Key(Key::Delete) => {
                field.clear();
                String::new()
            }
            Input::Key(Key::Arrow(_) | Key::End) => String::new(),
            _ => return None,
        };
        if std::mem::take(&mut self.offered) && !typed.is_empty() {
            field.clear();
        }
        let room = MAX_FILE_BYTES.saturating_sub(field.len());
        field.extend(typed.chars().filter(|&c| !is_unsafe(c)).take(room));
        None
    }

    pub fn dialog(&self) -> Dialog {
        let objection = self.objection.iter().map(|why| Line::inked(Ink::Enemy, why));
        let end = |field: &String| {
            let hidden = field.chars().count().saturating_sub(FIELD_SHOWN);
            field.chars().skip(hidden).filter(|&c| !is_unsafe(c)).collect()
        };
        Dialog {
            title: Remark::new(Ink::Plain, &self.title),
            lines: self.lines.iter().cloned().chain(objection).collect(),
            field: self.field.as_ref().map(end),
            buttons: self.buttons.clone(),
            beside_board: false,
        }
    }
}
