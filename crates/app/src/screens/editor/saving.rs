//! Saving, leaving, and keeping unsaved work safe.

use tilekeep_engine::files::meant_path;
use tilekeep_engine::text::{TextError, printable, unfenced};

use super::Editor;
use crate::action::Action;
use crate::context::Context;
use crate::question::{Answer, Question};
use crate::screens::Next;
use crate::stored::draft::EditedLevel;
use crate::view::{Button, Line};

#[derive(Clone, Copy)]
pub enum Exit {
    Back,
    Quit,
}

impl Exit {
    fn next(exit: Option<Self>) -> Next {
        match exit {
            None => Next::Stay,
            Some(Self::Back) => Next::Back,
            Some(Self::Quit) => Next::Quit,
        }
    }
}

/// What the open question is about, and how the editor is left once it is settled.
#[derive(Clone)]
pub enum OpenQuestion {
    Unsaved(Exit),
    Name(Option<Exit>),
    Replace(String, Option<Exit>),
    Recover(String, EditedLevel),
}

impl Editor {
    fn ask(&mut self, open_question: OpenQuestion, question: Question) -> Next {
        self.open_question = Some(open_question);
        Next::Ask(question)
    }

    /// Writes a backup of unsaved work, or removes the backup once all is saved.
    pub(super) fn back_up(&mut self, cx: &mut Context) {
        if self.edited.text == self.saved {
            // Most often there is nothing to remove.
            let _ = cx.store.remove(&self.backup);
        } else {
            // Another editor must not take it for abandoned work.
            cx.store.hold(&self.backup);
            if let Err(error) = cx.store.write(&self.backup, &self.edited.write()) {
                return cx.warn(format!("Cannot keep a copy of unsaved work: {error}"));
            }
        }
        if let Some(old) = self.recovered.take() {
            let _ = cx.store.remove(&old);
        }
    }

    pub(super) fn offer_recovery(&mut self, cx: &mut Context) -> Next {
        let same_file = |(_, backup): &(String, EditedLevel)| {
            backup.file.is_some() && backup.file == self.edited.file
        };
        let Some((name, backup)) = cx.unsaved_levels().into_iter().find(same_file) else {
            return Next::Stay;
        };
        let lines = vec![Line::plain(
            "Changes to this file were left unsaved. If you cancel, they stay in the editor's menu.",
        )];
        let question =
            Question::choice("Unsaved work", lines, vec![Button::new(Action::Confirm, "recover")]);
        self.ask(OpenQuestion::Recover(name, backup), question)
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Next {
        if self.edited.text == self.saved {
            return Exit::next(Some(exit));
        }
        let lines = vec![Line::plain("The level has changes that are not saved.")];
        let choices = vec![Button::new(Action::Yes, "save"), Button::new(Action::No, "drop them")];
        self.ask(OpenQuestion::Unsaved(exit), Question::choice("Save first?", lines, choices))
    }

    pub(super) fn ask_for_name(&mut self, exit: Option<Exit>) -> Next {
        let usual = format!("my-level.{}", self.edited.game.about().extension);
        let question =
            Question::text("Save", "To this file:", self.edited.file.as_ref().unwrap_or(&usual));
        self.ask(OpenQuestion::Name(exit), question)
    }

    pub(super) fn save(&mut self, exit: Option<Exit>, cx: &mut Context) -> Result<Next, String> {
        match self.edited.file.clone() {
            Some(path) => self.save_to(path, exit, cx),
            None => Ok(self.ask_for_name(exit)),
        }
    }

    fn save_to(
        &mut self,
        path: String,
        exit: Option<Exit>,
        cx: &mut Context,
    ) -> Result<Next, String> {
        let Some(loss) = self.loss_in(&path, cx) else { return self.write(path, exit, cx) };
        let lines = vec![Line::plain(format!("{} {loss}", printable(&path, 200)))];
        let question =
            Question::choice("Replace the file?", lines, vec![Button::new(Action::Yes, "replace")]);
        Ok(self.ask(OpenQuestion::Replace(path, exit), question))
    }

    /// What replacing the file would lose.
    fn loss_in(&self, path: &str, cx: &Context) -> Option<&'static str> {
        let old = match cx.files.existing(path) {
            Ok(old) if old == self.saved || old == self.edited.text => return None,
            Ok(old) => old,
            // Writing gives the clearer error for a folder.
            Err(TextError::Missing | TextError::Empty | TextError::Folder) => return None,
            Err(_) => return Some("is there already, and is not a level."),
        };
        let bare = unfenced(&old);
        match self.edit.draft(&bare) {
            _ if self.saved.is_empty() => Some("may have changed since this work was left."),
            Err(_) => Some("is there already, and is not a level of this game."),
            Ok(old) if old.level.text() != self.saved => {
                Some("holds another level, or has changed since it was opened.")
            }
            Ok(old) if !old.warnings.is_empty() => {
                Some("has lines that were skipped or repaired, which would be lost.")
            }
            Ok(_) if bare != old || self.edit.has_comments(&old) => {
                Some("has comments, which would be lost.")
            }
            Ok(_) => None,
        }
    }

    fn write(
        &mut self,
        path: String,
        exit: Option<Exit>,
        cx: &mut Context,
    ) -> Result<Next, String> {
        cx.files
            .write(&path, &self.edited.text)
            .map_err(|error| format!("cannot save to {path}: {error}"))?;
        cx.say(format!("Saved to {}.", printable(&path, 200)));
        self.edited.file = Some(cx.files.whole_path(&path));
        self.saved = self.edited.text.clone();
        self.back_up(cx);
        Ok(Exit::next(exit))
    }

    pub(super) fn take_answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match (self.open_question.clone(), answer) {
            (Some(OpenQuestion::Unsaved(exit)), Answer::Choice(Action::Yes)) => {
                self.save(Some(exit), cx)
            }
            (Some(OpenQuestion::Unsaved(exit)), _) => {
                self.saved = self.edited.text.clone();
                Ok(Exit::next(Some(exit)))
            }
            (Some(OpenQuestion::Name(exit)), Answer::Text(path)) => {
                self.save_to(meant_path(&*cx.files, &path), exit, cx)
            }
            (Some(OpenQuestion::Replace(path, exit)), _) => self.write(path, exit, cx),
            (Some(OpenQuestion::Recover(name, backup)), _) => {
                Self::start(cx, backup, Some(name)).map(Next::Replace)
            }
            _ => Ok(Next::Stay),
        }
    }
}
