//! Saving, leaving, and keeping unsaved work safe.

use tilekeep_engine::text::{printable, unfenced};
use tilekeep_library::file_write::{FileWrite, fingerprint};
use tilekeep_library::store::Store;
use tilekeep_library::stored::draft::{EditedLevel, Home};
use tilekeep_library::stored::{collections, my_levels, seeds};

use super::Editor;
use crate::action::Action;
use crate::context::Context;
use crate::question::{Answer, Question};
use crate::route::Place;
use crate::screens::{Next, hand_over};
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
    /// Where to save, and then whether that was done.
    Save(Option<Exit>),
    Recover(String),
    Level,
    Seed,
}

impl Editor {
    pub(super) fn ask(&mut self, open_question: OpenQuestion, question: Question) -> Next {
        self.open_question = Some(open_question);
        Next::Ask(question)
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.edited.text != self.saved || Some(self.edited.seed) != self.saved_seed
    }

    /// Writes a backup of unsaved work, or removes the backup once all is saved.
    pub(super) fn back_up(&mut self, cx: &mut Context) {
        if !self.has_unsaved_work() {
            // Most often there is nothing to remove.
            let _ = cx.store.remove(&self.backup);
        } else if let Err(why) = self.keep_draft(cx) {
            cx.warn(why);
        }
        if let Some(old) = self.recovered.take() {
            cx.store.supersede(&old, &self.backup);
        }
    }

    fn keep_draft(&self, cx: &mut Context) -> Result<(), String> {
        // Another editor must not take it for abandoned work.
        cx.store.hold(&self.backup);
        (cx.store.write(&self.backup, &self.edited.write()))
            .map_err(|error| format!("Cannot keep a copy of unsaved work: {error}"))
    }

    pub(super) fn offer_recovery(&mut self, cx: &mut Context) -> Next {
        let is_same = |(_, draft): &(String, EditedLevel)| match &self.edited.home {
            Some(Home::Collection(_)) if draft.opened != self.edited.opened => false,
            home => home.is_some() && draft.home == *home,
        };
        let Some((name, _)) = cx.unsaved_levels().into_iter().find(is_same) else {
            return Next::Stay;
        };
        let lines = vec![Line::plain(
            "Changes to this level were left unsaved. If you cancel, they stay in the editor's menu.",
        )];
        let question =
            Question::choice("Unsaved work", lines, vec![Button::new(Action::Confirm, "recover")]);
        self.ask(OpenQuestion::Recover(name), question)
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Next {
        if !self.has_unsaved_work() {
            return Exit::next(Some(exit));
        }
        let lines = vec![Line::plain(
            "The level has changes that are not saved. If you keep a draft, the Editor's menu lists it.",
        )];
        let choices = vec![
            Button::new(Action::Yes, "save"),
            Button::new(Action::Confirm, "keep a draft"),
            Button::new(Action::No, "drop them"),
        ];
        self.ask(OpenQuestion::Unsaved(exit), Question::choice("Save first?", lines, choices))
    }

    pub(super) fn ask_for_name(&mut self, exit: Option<Exit>, cx: &Context) -> Next {
        let ending = self.edited.game.about().extension;
        let stem = |number| match number {
            1 => "my-level".to_owned(),
            _ => format!("my-level-{number}"),
        };
        let mine = my_levels::all(cx.games, &cx.store);
        let is_taken = |path: String| {
            cx.has_file(&path) || mine.iter().any(|(_, found)| found.entry.name == path)
        };
        // A collection drops the endings, so no other game's level may have the stem either.
        let is_free = |stem: &String| {
            !cx.games.iter().any(|game| is_taken(format!("{stem}.{}", game.about().extension)))
        };
        let usual = (1..100).map(stem).find(is_free).unwrap_or_else(|| stem(1)) + "." + ending;
        let named = Some(&*self.edited.name).filter(|name| name.ends_with(&format!(".{ending}")));
        let offered = self.edited.file().or(named).unwrap_or(&usual);
        let question = Question::text("Save", "To this file:", offered);
        self.ask(OpenQuestion::Save(exit), question)
    }

    pub(super) fn save(&mut self, exit: Option<Exit>, cx: &mut Context) -> Result<Next, String> {
        self.open_question = Some(OpenQuestion::Save(exit));
        match self.edited.home.clone() {
            Some(Home::File(path)) => self.save_as(path, exit, cx),
            Some(Home::MyLevels(_)) => self.save_as(self.edited.name.clone(), exit, cx),
            Some(Home::Collection(name)) => {
                collections::put_back(cx.games, &mut cx.store, &name, &mut self.edited)?;
                if let Some(why) = cx.store.refusal(&name) {
                    return Err(format!("cannot keep the collection: {why}"));
                }
                Ok(self.saved("Saved in its collection.".into(), exit, cx))
            }
            None => Ok(self.ask_for_name(exit, cx)),
        }
    }

    fn save_as(
        &mut self,
        path: String,
        exit: Option<Exit>,
        cx: &mut Context,
    ) -> Result<Next, String> {
        let text = self.edited.text.clone();
        if cx.browser.is_some() {
            Ok(hand_over(cx, &path, text))
        } else if self.is_my_level(&path) {
            let news = self.keep_as_mine(path, cx)?;
            Ok(self.saved(news, exit, cx))
        } else {
            Ok(Next::Write(FileWrite::over(&*cx.files, &path, text, |old| self.loss_in(old))))
        }
    }

    fn is_my_level(&self, name: &str) -> bool {
        matches!(self.edited.home, Some(Home::MyLevels(_))) && self.edited.name == name
    }

    /// What replacing a file that holds `old` would lose.
    fn loss_in(&self, old: &str) -> Option<&'static str> {
        let bare = unfenced(old);
        match self.edit.draft(&bare) {
            Err(_) => Some("is there already, and is not a level of this game"),
            Ok(_) if self.edited.opened != Some(fingerprint(old)) => {
                Some("holds another level, or has changed since it was opened")
            }
            Ok(old) if !old.warnings.is_empty() => {
                Some("has lines that were skipped or repaired, which would be lost")
            }
            Ok(_) if bare != old || self.edit.has_comments(old) => {
                Some("has comments, which would be lost")
            }
            Ok(_) => None,
        }
    }

    /// Keeps the level under `name` in My levels. Another name makes another level.
    fn keep_as_mine(&mut self, name: String, cx: &mut Context) -> Result<String, String> {
        if !self.is_my_level(&name) {
            (self.edited.home, self.edited.name) = (None, name);
        }
        let shown = self.edited.label();
        match my_levels::keep(&mut cx.store, &mut self.edited) {
            Ok(()) if cx.browser.is_some() => Ok(format!("Saved to {shown}, and in My levels.")),
            Ok(()) => Ok("Saved in My levels.".into()),
            Err(error) if cx.browser.is_some() => {
                Err(format!("saved to {shown}, but not in My levels: {error}"))
            }
            Err(error) => Err(format!("cannot keep it in My levels: {error}")),
        }
    }

    /// Makes the file that was just written the level's home, and brings its index up to date.
    fn adopt_file(&mut self, path: &str, cx: &mut Context) -> Result<String, String> {
        let shown = printable(path, 200);
        self.edited.home = Some(Home::File(cx.files.whole_path(path)));
        self.edited.opened = Some(fingerprint(&self.edited.text));
        self.saved = self.edited.text.clone();
        cx.remember(path);
        let keeps_seed = self.source("").is_ok_and(|source| source.par_needs_seed())
            || seeds::of(&*cx.files, path).is_some()
            || self.saved_seed != Some(self.edited.seed);
        if let Err(why) = seeds::keep(&mut *cx.files, path, keeps_seed.then_some(self.edited.seed))
        {
            self.saved_seed = None;
            self.back_up(cx);
            return Err(format!("saved to {shown}, but {why}"));
        }
        let seed = if keeps_seed { " Its seed is in the index.toml beside it." } else { "" };
        Ok(format!("Saved to {shown}.{seed}"))
    }

    fn saved(&mut self, news: String, exit: Option<Exit>, cx: &mut Context) -> Next {
        (self.saved, self.saved_seed) = (self.edited.text.clone(), Some(self.edited.seed));
        self.back_up(cx);
        cx.say(news);
        Exit::next(exit)
    }

    pub(super) fn take_answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match (self.open_question.clone(), answer) {
            (Some(OpenQuestion::Unsaved(exit)), Answer::Choice(Action::Yes)) => {
                self.save(Some(exit), cx)
            }
            (Some(OpenQuestion::Unsaved(exit)), Answer::Choice(Action::Confirm)) => {
                self.keep_draft(cx).map(|()| Exit::next(Some(exit)))
            }
            (Some(OpenQuestion::Unsaved(exit)), _) => {
                (self.saved, self.saved_seed) = (self.edited.text.clone(), Some(self.edited.seed));
                Ok(Exit::next(Some(exit)))
            }
            (Some(OpenQuestion::Save(exit)), Answer::Text(path)) => self.save_as(path, exit, cx),
            (Some(OpenQuestion::Save(exit)), Answer::Written(path)) => {
                let news = match cx.browser {
                    Some(_) => self.keep_as_mine(path, cx)?,
                    None => self.adopt_file(&path, cx)?,
                };
                Ok(self.saved(news, exit, cx))
            }
            (Some(OpenQuestion::Recover(name)), _) => Ok(Next::Replace(Place::Draft(name).into())),
            (Some(OpenQuestion::Level), Answer::Text(level)) => self.take_level(&level),
            (Some(OpenQuestion::Seed), Answer::Text(seed)) => self.take_seed(&seed),
            _ => Ok(Next::Stay),
        }
    }
}
