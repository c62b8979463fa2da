//! Saving, leaving, and keeping unsaved work safe.

use tilekeep_engine::text::{TextError, printable};

use super::Editor;
use crate::context::Context;
use crate::input::Key;
use crate::question::{Answer, Question};
use crate::screens::Next;
use crate::stored::draft::{self, Sketch};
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
pub enum Asked {
    Unsaved(Exit),
    Name(Option<Exit>),
    Replace(String, Option<Exit>),
    Recover(String, Sketch),
}

impl Editor {
    fn ask(&mut self, asked: Asked, question: Question) -> Next {
        self.asked = Some(asked);
        Next::Ask(question)
    }

    /// Puts unsaved work in the store, or takes it out once there is none.
    pub(super) fn keep_work(&mut self, cx: &mut Context) {
        if self.sketch.text == self.saved {
            // Most often there is nothing to remove.
            let _ = cx.store.remove(&self.backup);
        } else if let Err(error) = cx.store.write(&self.backup, &self.sketch.write()) {
            return cx.warn(format!("Cannot keep a copy of unsaved work: {error}"));
        }
        if let Some(old) = self.recovered.take() {
            let _ = cx.store.remove(&old);
        }
    }

    pub(super) fn offer_recovery(&mut self, cx: &mut Context) -> Next {
        let same_file =
            |(_, kept): &(String, Sketch)| kept.file.is_some() && kept.file == self.sketch.file;
        let Some((name, kept)) = draft::unsaved(cx).into_iter().find(same_file) else {
            return Next::Stay;
        };
        let lines = vec![Line::plain(
            "Changes to this file were left unsaved. If you cancel, they stay in the editor's menu.",
        )];
        let question =
            Question::choice("Unsaved work", lines, vec![Button::new(Key::Enter, "recover")]);
        self.ask(Asked::Recover(name, kept), question)
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Next {
        if self.sketch.text == self.saved {
            return Exit::next(Some(exit));
        }
        let lines = vec![Line::plain("The level has changes that are not saved.")];
        let choices = vec![Button::new('y', "save"), Button::new('n', "drop them")];
        self.ask(Asked::Unsaved(exit), Question::choice("Save first?", lines, choices))
    }

    pub(super) fn ask_for_name(&mut self, exit: Option<Exit>) -> Next {
        let usual = format!("my-level.{}", self.sketch.game.about().extension);
        let question =
            Question::text("Save", "To this file:", self.sketch.file.as_ref().unwrap_or(&usual));
        self.ask(Asked::Name(exit), question)
    }

    pub(super) fn save(&mut self, exit: Option<Exit>, cx: &mut Context) -> Result<Next, String> {
        match self.sketch.file.clone() {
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
            Question::choice("Replace the file?", lines, vec![Button::new('y', "replace")]);
        Ok(self.ask(Asked::Replace(path, exit), question))
    }

    /// What replacing the file would lose.
    fn loss_in(&self, path: &str, cx: &Context) -> Option<&'static str> {
        let old = match cx.files.read(path) {
            Ok(old) if old == self.saved || old == self.sketch.text => return None,
            Ok(old) => old,
            // Writing gives the clearer error for a folder.
            Err(TextError::Missing | TextError::Empty | TextError::Folder) => return None,
            Err(_) => return Some("is there already, and is not a level."),
        };
        match self.edit.draft(&old) {
            _ if self.saved.is_empty() => Some("may have changed since this work was left."),
            Err(_) => Some("is there already, and is not a level of this game."),
            Ok(old) if old.level.text() != self.saved => {
                Some("holds another level, or has changed since it was opened.")
            }
            Ok(old) if !old.warnings.is_empty() => {
                Some("has lines that were skipped or repaired, which would be lost.")
            }
            Ok(_) if self.edit.has_comments(&old) => Some("has comments, which would be lost."),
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
            .write(&path, &self.sketch.text)
            .map_err(|error| format!("cannot save to {path}: {error}"))?;
        cx.say(format!("Saved to {}.", printable(&path, 200)));
        self.sketch.file = Some(cx.files.whole_path(&path));
        self.saved = self.sketch.text.clone();
        self.keep_work(cx);
        Ok(Exit::next(exit))
    }

    pub(super) fn take_answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match (self.asked.clone(), answer) {
            (Some(Asked::Unsaved(exit)), Answer::Choice(Key::Char('y'))) => {
                self.save(Some(exit), cx)
            }
            (Some(Asked::Unsaved(exit)), _) => {
                self.saved = self.sketch.text.clone();
                Ok(Exit::next(Some(exit)))
            }
            (Some(Asked::Name(exit)), Answer::Text(path)) => self.save_to(path, exit, cx),
            (Some(Asked::Replace(path, exit)), _) => self.write(path, exit, cx),
            (Some(Asked::Recover(name, kept)), _) => {
                Self::start(cx, kept, Some(name)).map(Next::Replace)
            }
            _ => Ok(Next::Stay),
        }
    }
}
