//! A dialog that a screen opens to ask for some text or a choice.

use std::rc::Rc;

use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;
use tilekeep_library::file_write::FileWrite;

use crate::action::Action;
use crate::field::{Field, FieldText};
use crate::input::Input;
use crate::view::{Button, Dialog, Line};

pub(crate) enum Answer {
    Text(String),
    /// The action of one of the buttons.
    Choice(Action),
    /// The path of a file that the screen asked to write, once it is written.
    Written(String),
}

/// What is done when a question is answered.
#[derive(Clone)]
pub(crate) enum OnAnswer {
    /// The screen that asked is given the answer.
    Tell,
    /// The text is copied, and the question stays open.
    Copy(String),
    Write(Rc<FileWrite>),
}

#[derive(Clone)]
pub(crate) struct Question {
    title: String,
    lines: Vec<Line>,
    field: Option<Field>,
    buttons: Vec<Button>,
    /// Why the last answer would not do.
    pub error: Option<String>,
    pub on_answer: OnAnswer,
}

impl Question {
    /// Esc is always a further choice, and closes it unanswered.
    pub fn choice(title: &str, lines: Vec<Line>, mut buttons: Vec<Button>) -> Self {
        buttons
            .push(Button::new(Action::Back, if buttons.is_empty() { "close" } else { "cancel" }));
        let on_answer = OnAnswer::Tell;
        Self { title: title.into(), lines, field: None, buttons, error: None, on_answer }
    }

    /// Shows `lines`, with a button that copies `text`.
    pub fn copying(title: &str, lines: Vec<Line>, text: &str) -> Self {
        let mut question = Self::choice(title, lines, Vec::new());
        question.buttons.insert(0, Button::new(Action::Confirm, "copy"));
        Self { on_answer: OnAnswer::Copy(text.into()), ..question }
    }

    /// Asks for a yes before what cannot be undone.
    pub fn confirm(title: &str, loss: &str, yes: &str) -> Self {
        Self::choice(title, vec![Line::plain(loss)], vec![Button::new(Action::Yes, yes)])
    }

    /// Asks for a yes before a write that would destroy something.
    pub fn replacing(loss: &str, write: FileWrite) -> Self {
        let question = Self::confirm("Replace the file?", &format!("{loss}."), "replace");
        Self { on_answer: OnAnswer::Write(write.into()), ..question }
    }

    pub fn text(title: &str, about: &str, offer: &str) -> Self {
        let question =
            Self::choice(title, vec![Line::plain(about)], vec![Button::new(Action::Confirm, "OK")]);
        Self { field: Some(Field::offering(offer)), ..question }
    }

    pub fn noting(mut self, note: Option<Line>) -> Self {
        self.lines.splice(..0, note);
        self
    }

    /// Begins the field with text that the player has typed already.
    pub fn typed(self, text: &str) -> Self {
        Self { field: Some(Field::holding(text)), ..self }
    }

    /// The answer that `action` gives, if any.
    pub fn answer(&self, action: Action) -> Option<Answer> {
        self.buttons.iter().find(|button| button.shortcut.action == action)?;
        match self.field.as_ref().map(|field| field.value().trim()) {
            None => Some(Answer::Choice(action)),
            Some("") => None,
            Some(text) => Some(Answer::Text(text.into())),
        }
    }

    pub fn field(&self) -> Option<FieldText> {
        self.field.as_ref().map(Field::text)
    }

    pub fn has_offer(&self) -> bool {
        self.field.as_ref().is_some_and(Field::is_offer)
    }

    /// Edits the field, or says that there is none or that `input` is not typing.
    pub fn edit(&mut self, input: &Input) -> bool {
        self.field.as_mut().is_some_and(|field| field.edit(input))
    }

    pub fn dialog(&self) -> Dialog {
        let error = self.error.iter().map(|why| Line::inked(Ink::Enemy, why));
        Dialog {
            title: Remark::new(Ink::Plain, &self.title),
            lines: self.lines.iter().cloned().chain(error).collect(),
            field: self.field.as_ref().map(Field::shown),
            buttons: self.buttons.clone(),
            beside_board: false,
        }
    }
}
