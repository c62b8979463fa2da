//! One line of a menu, and what choosing it does.

use std::rc::Rc;

use tilekeep_engine::game::Game;
use tilekeep_engine::play::Play;
use tilekeep_engine::scene::Ink;
use tilekeep_library::levels::Found;

use crate::context::Context;
use crate::question::{Answer, Question};
use crate::route::Place;
use crate::screens::Next;
use crate::view::{Item, Line};

type OnChoose = Rc<dyn Fn(&mut Context) -> Result<Next, String>>;
type Reply = Rc<dyn Fn(&mut Context, Answer) -> Result<Next, String>>;
type Preview = Rc<dyn Fn(&mut Context) -> Option<Box<dyn Play>>>;

/// What an entry stands for in the store.
#[derive(Clone, Copy)]
pub enum Kept {
    Save,
    Draft,
    OwnCollection,
    /// A collection that was opened, and not made here.
    Copy,
}

impl Kept {
    pub(super) fn button(self) -> &'static str {
        match self {
            Self::Save => "drop save",
            Self::Draft => "drop draft",
            Self::OwnCollection | Self::Copy => "remove it",
        }
    }

    pub(super) fn question(self) -> Question {
        let (title, loss) = match self {
            Self::Save => ("Delete the save?", "Its moves are lost. Your results stay."),
            Self::Draft => ("Delete the draft?", "Its unsaved changes are lost."),
            Self::OwnCollection => (
                "Delete your collection?",
                "You made this one. What you have not sent or written to a file is lost.",
            ),
            Self::Copy => ("Delete this copy?", "Your results stay, should you open it again."),
        };
        Question::confirm(title, loss, "delete")
    }
}

pub struct Entry {
    pub(super) item: Item,
    pub(super) lines: Vec<Line>,
    pub(super) on_choose: OnChoose,
    /// Takes the answer, if choosing it asks a question.
    pub(super) reply: Option<Reply>,
    /// Called only while the entry is selected.
    pub(super) preview: Option<Preview>,
    /// Whether one click chooses it, though it has a preview.
    pub(super) at_once: bool,
    /// What Delete removes, and its name in the store.
    pub(super) stored: Option<(Kept, String)>,
    /// The text that Share copies.
    pub(super) shared: Option<String>,
}

impl Entry {
    pub fn new(
        label: impl Into<String>,
        on_choose: impl Fn(&mut Context) -> Result<Next, String> + 'static,
    ) -> Self {
        let item = Item { label: label.into(), ..Item::default() };
        let on_choose = Rc::new(on_choose);
        let (reply, preview, stored, shared) = (None, None, None, None);
        Self { item, lines: Vec::new(), on_choose, reply, preview, at_once: false, stored, shared }
    }

    /// The title of the entries after it. It cannot be selected.
    pub fn heading(label: impl Into<String>) -> Self {
        let mut entry = Self::new(label, |_| Ok(Next::Stay));
        entry.item.heading = true;
        entry
    }

    /// An entry that opens another screen.
    pub fn to(label: impl Into<String>, place: Place) -> Self {
        Self::new(label, move |_| Ok(Next::to(place.clone())))
    }

    /// An entry that asks for some text, and gives that to `take`.
    pub fn asking(
        label: impl Into<String>,
        question: Question,
        take: impl Fn(&mut Context, &str) -> Result<Next, String> + 'static,
    ) -> Self {
        Self::new(label, move |_| Ok(Next::Ask(question.clone()))).reply(move |cx, answer| {
            if let Answer::Text(text) = answer { take(cx, &text) } else { Ok(Next::Stay) }
        })
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.item.detail = detail.into();
        self
    }

    /// Shows the player of `game` beside it.
    pub fn icon(mut self, game: &dyn Game) -> Self {
        self.item.icon = game.about().legend.iter().copied().find(|look| look.ink == Ink::Player);
        self
    }

    pub fn stars(mut self, stars: u8) -> Self {
        self.item.stars = Some(stars);
        self
    }

    pub fn line(mut self, line: Line) -> Self {
        self.lines.push(line);
        self
    }

    pub fn about(self, text: impl Into<String>) -> Self {
        self.line(Line::plain(text))
    }

    pub fn reply(
        self,
        reply: impl Fn(&mut Context, Answer) -> Result<Next, String> + 'static,
    ) -> Self {
        Self { reply: Some(Rc::new(reply)), ..self }
    }

    pub fn preview(
        self,
        preview: impl Fn(&mut Context) -> Option<Box<dyn Play>> + 'static,
    ) -> Self {
        Self { preview: Some(Rc::new(preview)), ..self }
    }

    /// Shows the level that this is a command for.
    pub fn beside(self, found: &Found) -> Self {
        Self { at_once: true, ..self.showing(found) }
    }

    /// Shows the level that this stands for.
    pub fn showing(self, found: &Found) -> Self {
        let found = found.clone();
        self.preview(move |_| Some(found.open(None, 0).ok()?.start))
    }

    pub fn sharing(self, text: String) -> Self {
        Self { shared: Some(text), ..self }
    }

    pub fn stored_as(self, kind: Kept, name: &str) -> Self {
        Self { stored: Some((kind, name.into())), ..self }
    }
}
