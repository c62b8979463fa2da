//! The one menu. Each list is a function that gives its entries.

use std::rc::Rc;

use tilekeep_engine::play::Play;
use tilekeep_engine::scene::{Look, Scene};

use super::{Next, Screen, help, open, or_warn};
use crate::action::{Action, Scope};
use crate::context::Context;
use crate::input::{Input, Target};
use crate::question::{Answer, Question};
use crate::view::{Body, Button, Item, Line, Menu, Section, View};

const PAGE: usize = 10;

type OnChoose = Rc<dyn Fn(&mut Context) -> Result<Next, String>>;
type Reply = Rc<dyn Fn(&mut Context, Answer) -> Result<Next, String>>;
type Preview = Rc<dyn Fn(&mut Context) -> Option<Box<dyn Play>>>;
type List = Box<dyn Fn(&mut Context) -> Vec<Entry>>;

pub struct Entry {
    item: Item,
    lines: Vec<Line>,
    on_choose: OnChoose,
    /// Takes the answer, if choosing it asks a question.
    reply: Option<Reply>,
    /// Called only while the entry is selected.
    preview: Option<Preview>,
    /// The name in the store that Delete removes.
    stored: Option<String>,
}

impl Entry {
    pub fn new(
        label: impl Into<String>,
        on_choose: impl Fn(&mut Context) -> Result<Next, String> + 'static,
    ) -> Self {
        let item = Item { label: label.into(), ..Item::default() };
        let on_choose = Rc::new(on_choose);
        Self { item, lines: Vec::new(), on_choose, reply: None, preview: None, stored: None }
    }

    /// An entry that opens another screen.
    pub fn to(
        label: impl Into<String>,
        screen: impl Fn(&mut Context) -> Box<dyn Screen> + 'static,
    ) -> Self {
        Self::new(label, move |cx| Ok(Next::Push(screen(cx))))
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.item.detail = detail.into();
        self
    }

    pub fn icon(mut self, icon: Option<&'static Look>) -> Self {
        self.item.icon = icon;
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

    pub fn stored_as(self, name: &str) -> Self {
        Self { stored: Some(name.into()), ..self }
    }
}

pub struct MenuScreen {
    title: String,
    subtitle: String,
    home: bool,
    list: List,
    entries: Vec<Entry>,
    selected: usize,
    preview: Option<Box<dyn Play>>,
    /// The question that is open is whether to delete the selected entry.
    deleting: bool,
}

impl MenuScreen {
    /// The entries are listed anew whenever the menu comes to the top.
    pub fn new(
        title: &str,
        subtitle: &str,
        list: impl Fn(&mut Context) -> Vec<Entry> + 'static,
    ) -> Box<Self> {
        Box::new(Self {
            title: title.into(),
            subtitle: subtitle.into(),
            home: false,
            list: Box::new(list),
            entries: Vec::new(),
            selected: 0,
            preview: None,
            deleting: false,
        })
    }

    pub fn at_home(mut self: Box<Self>, cx: &mut Context) -> Box<Self> {
        self.home = true;
        self.enter(cx);
        self
    }

    pub fn starting_at(mut self: Box<Self>, selected: usize) -> Box<Self> {
        self.selected = selected;
        self
    }

    fn entry(&self) -> Option<&Entry> {
        self.entries.get(self.selected)
    }

    fn select(&mut self, index: usize, cx: &mut Context) {
        self.selected = index.min(self.entries.len().saturating_sub(1));
        self.preview = self.entry().and_then(|entry| entry.preview.as_ref()?(cx));
    }

    fn choose(&mut self, cx: &mut Context) -> Next {
        let Some(entry) = self.entry() else { return Next::Stay };
        let next = (entry.on_choose)(cx);
        self.deleting = false;
        match next {
            Ok(Next::Stay) => self.enter(cx),
            other => or_warn(other, cx),
        }
    }
}

impl Screen for MenuScreen {
    fn view(&self, _: &Context) -> View<'_> {
        let menu = Menu {
            home: self.home,
            items: self.entries.iter().map(|entry| entry.item.clone()).collect(),
            selected: self.selected,
            preview: self.preview.as_deref().map(|play| play as &dyn Scene),
        };
        let mut view = View::new(&self.title, &self.subtitle, Body::Menu(menu));
        view.buttons.push(Button::new(Action::Confirm, "choose"));
        if let Some(entry) = self.entry() {
            view.panel.push(Section::new(&entry.item.label, entry.lines.clone()));
            view.buttons
                .extend(entry.stored.as_ref().map(|_| Button::new(Action::Remove, "remove it")));
        }
        view.buttons.extend((!self.home).then(|| Button::new(Action::Back, "back")));
        view.buttons.extend([Button::new(Action::Help, "help"), Button::new(Action::Quit, "quit")]);
        view
    }

    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let count = self.entries.len().max(1);
        let index = match action {
            Action::Up => (self.selected + count - 1) % count,
            Action::Down => (self.selected + 1) % count,
            Action::PageUp => self.selected.saturating_sub(PAGE),
            Action::PageDown => self.selected + PAGE,
            Action::First => 0,
            Action::Last => count,
            Action::Confirm | Action::Right => return self.choose(cx),
            Action::Back | Action::Left if !self.home => return Next::Back,
            Action::Remove if self.entry().is_some_and(|entry| entry.stored.is_some()) => {
                self.deleting = true;
                let lines = vec![Line::plain("This cannot be undone.")];
                return Next::Ask(Question::choice(
                    "Delete it?",
                    lines,
                    vec![Button::new(Action::Yes, "delete")],
                ));
            }
            _ => return Next::Stay,
        };
        self.select(index, cx);
        Next::Stay
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        match input {
            Input::Scroll(notches) => {
                self.select(self.selected.saturating_add_signed(notches as isize), cx);
                Next::Stay
            }
            Input::Press(Target::Item(index)) if index < self.entries.len() => {
                // The first click on a level shows it, as a finger cannot hover.
                let previewed = index == self.selected || self.entries[index].preview.is_none();
                self.select(index, cx);
                if previewed || self.home { self.choose(cx) } else { Next::Stay }
            }
            Input::Paste(text) => or_warn(open::anything(cx, text.trim()), cx),
            _ => Next::Stay,
        }
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        help::of_menus(cx)
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match self.entry() {
            Some(Entry { stored: Some(name), .. }) if self.deleting => {
                cx.store.remove(name).map_err(|error| format!("cannot delete it: {error}"))?;
                Ok(self.enter(cx))
            }
            Some(Entry { reply: Some(reply), .. }) => reply(cx, answer),
            _ => Ok(Next::Stay),
        }
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        let label = self.entry().map(|entry| entry.item.label.clone());
        let before = std::mem::replace(&mut self.entries, (self.list)(cx));
        // If levels were won since the menu last showed, select the one after the last of them.
        let newly_won =
            |(old, new): (&Entry, &Entry)| old.item.stars == Some(0) && new.item.stars > Some(0);
        let after_wins = before.iter().zip(&self.entries).rposition(newly_won).map(|won| won + 1);
        // Otherwise keep the selected entry, which moves when one such as Continue appears.
        let is_same = |entry: &Entry| Some(&entry.item.label) == label.as_ref();
        let moved =
            self.entries.iter().position(is_same).filter(|_| !self.entry().is_some_and(is_same));
        self.select(after_wins.or(moved).unwrap_or(self.selected), cx);
        if self.entries.is_empty() { Next::Back } else { Next::Stay }
    }
}
