//! The one menu. Each list is a function that gives its entries.

mod entry;

use std::cell::RefCell;
use std::rc::Rc;

use tilekeep_engine::play::Play;
use tilekeep_engine::scene::Scene;
use tilekeep_engine::text::quoted;
use tilekeep_library::store::Store;

pub use self::entry::{Entry, Kept};
use super::{Next, Screen, copied_dialog, help, or_warn};
use crate::action::{Action, Scope};
use crate::context::Context;
use crate::input::{Input, Key, Target};
use crate::open;
use crate::question::{Answer, Question};
use crate::route::Purpose;
use crate::view::{Body, Button, Line, Menu, Section, View};

const PAGE: isize = 10;

type Warning = Box<dyn Fn(&Context) -> Option<String>>;
type List = Box<dyn Fn(&mut Context) -> Vec<Entry>>;

/// Work that a menu does between keys.
pub trait Work {
    fn is_busy(&self) -> bool;

    /// Does a slice, and says whether the entries are to be listed anew.
    fn advance(&mut self) -> bool;
}

pub struct MenuScreen {
    title: String,
    subtitle: Box<dyn Fn(&Context) -> String>,
    home: bool,
    searchable: bool,
    /// Whether a level that has just been won stays selected, and not the one after it.
    stays_on_wins: bool,
    /// What a paste or a dropped file is opened for.
    purpose: Purpose,
    takes_paths: bool,
    list: List,
    warning: Option<Warning>,
    work: Option<Rc<RefCell<dyn Work>>>,
    entries: Vec<Entry>,
    selected: usize,
    preview: Option<Box<dyn Play>>,
    open_question: OpenQuestion,
}

/// What the open question is about.
#[derive(Clone, Copy)]
enum OpenQuestion {
    /// Whatever the selected entry asked.
    Entry,
    Delete,
    GoTo,
    Quit,
}

impl MenuScreen {
    /// The entries are listed anew whenever the menu comes to the top.
    pub fn new(
        title: &str,
        subtitle: &str,
        list: impl Fn(&mut Context) -> Vec<Entry> + 'static,
    ) -> Box<Self> {
        let subtitle = subtitle.to_owned();
        Box::new(Self {
            title: title.into(),
            subtitle: Box::new(move |_| subtitle.clone()),
            searchable: false,
            stays_on_wins: false,
            purpose: Purpose::Play,
            takes_paths: false,
            home: false,
            list: Box::new(list),
            warning: None,
            work: None,
            entries: Vec::new(),
            selected: 0,
            preview: None,
            open_question: OpenQuestion::Entry,
        })
    }

    pub fn at_home(mut self: Box<Self>, cx: &mut Context) -> Box<Self> {
        self.home = true;
        self.enter(cx);
        self
    }

    /// Gives it a subtitle that keeps up with what is played.
    pub fn subtitled(
        mut self: Box<Self>,
        subtitle: impl Fn(&Context) -> String + 'static,
    ) -> Box<Self> {
        self.subtitle = Box::new(subtitle);
        self
    }

    /// Lets the player jump to an entry by its number or name.
    pub fn searchable(mut self: Box<Self>) -> Box<Self> {
        self.searchable = true;
        self
    }

    pub fn staying_on_wins(mut self: Box<Self>) -> Box<Self> {
        self.stays_on_wins = true;
        self
    }

    pub fn for_editing(mut self: Box<Self>) -> Box<Self> {
        self.purpose = Purpose::Edit;
        self
    }

    /// Makes any letter begin a path, which the first entry is given as its answer.
    pub fn taking_paths(mut self: Box<Self>) -> Box<Self> {
        self.takes_paths = true;
        self
    }

    /// Makes it ask before the program quits, whenever `warning` has something to say.
    pub fn warning_of(
        mut self: Box<Self>,
        warning: impl Fn(&Context) -> Option<String> + 'static,
    ) -> Box<Self> {
        self.warning = Some(Box::new(warning));
        self
    }

    pub fn working_on(mut self: Box<Self>, work: Rc<RefCell<dyn Work>>) -> Box<Self> {
        self.work = Some(work);
        self
    }

    fn warning(&self, cx: &Context) -> Option<String> {
        self.warning.as_ref()?(cx)
    }

    /// `selected` does not count headings.
    pub fn starting_at(mut self: Box<Self>, selected: usize) -> Box<Self> {
        self.selected = selected;
        self
    }

    fn entry(&self) -> Option<&Entry> {
        self.entries.get(self.selected)
    }

    /// The indexes of the entries that can be selected.
    fn choices(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.entries.len()).filter(|&index| !self.entries[index].item.heading)
    }

    /// The choice so many before or after the selected one, or the last in that direction.
    fn moved(&self, by: isize) -> usize {
        let before = self.choices().take_while(|&index| index < self.selected).count();
        self.choices().nth(before.saturating_add_signed(by)).unwrap_or(self.entries.len())
    }

    /// The start of the next or the previous chapter, or a page away where there are none.
    fn paged(&self, by: isize) -> usize {
        let mut starts = self.choices().filter(|&at| at > 0 && self.entries[at - 1].item.heading);
        let start = match by {
            0.. => starts.find(|&start| start > self.selected),
            _ => starts.rfind(|&start| start < self.selected),
        };
        start.unwrap_or_else(|| self.moved(by * PAGE))
    }

    /// The entry with this number, else the first whose name or chapter begins so, else holds it.
    fn find(&self, wanted: &str) -> Option<usize> {
        let wanted = wanted.to_lowercase().replace('-', " ");
        let labels = self.entries.iter().map(|it| it.item.label.to_lowercase().replace('-', " "));
        let ranks = labels.enumerate().filter_map(|(index, label)| {
            let (number, name) = label.trim_start().split_once(". ").unwrap_or(("", &label));
            let fits = [number == wanted, name == wanted, name.starts_with(&wanted)];
            let rank = fits.into_iter().chain([name.contains(&wanted)]).position(|fits| fits)?;
            Some((rank, index))
        });
        ranks.min().map(|(_, index)| index)
    }

    fn ask_where(&mut self, typed: &str) -> Next {
        self.open_question = OpenQuestion::GoTo;
        Next::Ask(
            Question::text("Go to", "A level's number, or a part of its name:", "").typed(typed),
        )
    }

    /// Selects the first choice from `index` on, or else the last.
    fn select(&mut self, index: usize, cx: &mut Context) {
        let choice = self.choices().find(|&choice| choice >= index).or(self.choices().next_back());
        self.selected = choice.unwrap_or(0);
        self.preview = self.entry().and_then(|entry| entry.preview.as_ref()?(cx));
    }

    fn choose(&mut self, cx: &mut Context) -> Next {
        let Some(entry) = self.entry() else { return Next::Stay };
        let next = (entry.on_choose)(cx);
        self.open_question = OpenQuestion::Entry;
        match next {
            Ok(Next::Stay) => self.enter(cx),
            other => or_warn(other, cx),
        }
    }
}

impl Screen for MenuScreen {
    fn view(&self, cx: &Context) -> View<'_> {
        let menu = Menu {
            home: self.home,
            items: self.entries.iter().map(|entry| entry.item.clone()).collect(),
            selected: self.selected,
            preview: self.preview.as_deref().map(|play| play as &dyn Scene),
        };
        let mut view = View::new(&self.title, (self.subtitle)(cx), Body::Menu(menu));
        // A tap chooses at once, unless it first shows a level.
        let previews = !self.home && self.entries.iter().any(|entry| entry.preview.is_some());
        view.buttons
            .extend((previews || !cx.touch).then(|| Button::new(Action::Confirm, "choose")));
        if let Some(entry) = self.entry() {
            view.panel.push(Section::new(&entry.item.label, entry.lines.clone()));
            let kind = self.entries.iter().find_map(|it| Some(it.stored.as_ref()?.0));
            let remove = kind.map(|kind| Button::new(Action::Remove, kind.button()));
            view.buttons.extend(remove.map(|button| button.enabled(entry.stored.is_some())));
            let share = Button::new(Action::Share, "share").enabled(entry.shared.is_some());
            view.buttons.extend(self.entries.iter().any(|it| it.shared.is_some()).then_some(share));
        }
        view.buttons.extend(self.searchable.then(|| Button::new(Action::GoTo, "go to")));
        view.buttons.extend((!self.home).then(|| Button::new(Action::Back, "back")));
        view.buttons.push(Button::new(Action::Help, "help"));
        view.buttons.extend((!self.takes_paths).then(|| Button::new(Action::Quit, "quit")));
        view
    }

    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let count = self.entries.len();
        let index = match action {
            Action::Up => self.choices().rfind(|&at| at < self.selected).unwrap_or(count),
            Action::Down => self.choices().find(|&at| at > self.selected).unwrap_or(0),
            Action::PageUp => self.paged(-1),
            Action::PageDown => self.paged(1),
            Action::GoTo if self.searchable => return self.ask_where(""),
            Action::Share => {
                let text = self.entry().and_then(|entry| entry.shared.clone());
                return text.map_or(Next::Stay, |text| {
                    copied_dialog(cx, &text, [Line::Code(text.clone())])
                });
            }
            Action::First => 0,
            Action::Last => count,
            Action::Confirm | Action::Right => return self.choose(cx),
            Action::Back | Action::Left if !self.home => return Next::Back,
            Action::Remove => {
                self.open_question = OpenQuestion::Delete;
                let stored = self.entry().and_then(|entry| entry.stored.as_ref());
                return stored.map_or(Next::Stay, |(kind, _)| Next::Ask(kind.question()));
            }
            Action::Quit => {
                self.open_question = OpenQuestion::Quit;
                let ask = |warning: String| Next::Ask(Question::confirm("Quit?", &warning, "quit"));
                return self.warning(cx).map_or(Next::Quit, ask);
            }
            _ => return Next::Stay,
        };
        self.select(index, cx);
        Next::Stay
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        match input {
            Input::Scroll(notches) => {
                self.select(self.moved(notches as isize), cx);
                Next::Stay
            }
            Input::Key(Key::Char(digit @ '0'..='9')) if self.searchable => {
                self.ask_where(&digit.to_string())
            }
            Input::Press(Target::Item(index)) if self.choices().any(|choice| choice == index) => {
                // The first click on a level shows it, as a finger cannot hover.
                let entry = &self.entries[index];
                let previewed = index == self.selected || entry.at_once || entry.preview.is_none();
                self.select(index, cx);
                if previewed || self.home { self.choose(cx) } else { Next::Stay }
            }
            Input::Key(Key::Char(first)) if self.begins_text(first) => {
                self.select(0, cx);
                self.open_question = OpenQuestion::Entry;
                Next::Ask(open::question(&first.to_string()))
            }
            Input::Paste(text) => {
                or_warn(open::anything(cx, &text, self.purpose).map(Next::Push), cx)
            }
            _ => Next::Stay,
        }
    }

    fn purpose(&self) -> Purpose {
        self.purpose
    }

    fn asks_before_quitting(&self, cx: &Context) -> bool {
        self.warning(cx).is_some()
    }

    fn begins_text(&self, key: char) -> bool {
        self.takes_paths && !matches!(key, ' ' | '?')
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        help::of_menus(cx)
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match (self.open_question, self.entry(), answer) {
            (OpenQuestion::GoTo, _, Answer::Text(wanted)) => {
                let found =
                    self.find(&wanted).ok_or(format!("no level here is {}", quoted(&wanted)));
                self.select(found?, cx);
                Ok(Next::Stay)
            }
            (OpenQuestion::Delete, Some(Entry { stored: Some((_, name)), .. }), _) => {
                cx.store.remove(name).map_err(|error| format!("cannot delete it: {error}"))?;
                Ok(self.enter(cx))
            }
            (OpenQuestion::Quit, ..) => Ok(Next::Quit),
            (_, Some(Entry { reply: Some(reply), .. }), answer) => reply(cx, answer),
            _ => Ok(Next::Stay),
        }
    }

    fn is_busy(&self) -> bool {
        self.work.as_ref().is_some_and(|work| work.borrow().is_busy())
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        let has_news = self.work.as_ref().is_some_and(|work| work.borrow_mut().advance());
        if has_news { self.enter(cx) } else { Next::Stay }
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        let label = self.entry().map(|entry| entry.item.label.clone());
        let before = std::mem::replace(&mut self.entries, (self.list)(cx));
        if before.is_empty() {
            let start = self.choices().nth(self.selected);
            self.selected = start.unwrap_or(0);
        }
        // If levels were won since the menu last showed, select the one after the last of them.
        let newly_won =
            |(old, new): (&Entry, &Entry)| old.item.stars == Some(0) && new.item.stars > Some(0);
        let last_won = before.iter().zip(&self.entries).rposition(newly_won);
        let after_wins = last_won.map(|won| won + usize::from(!self.stays_on_wins));
        // Otherwise keep the selected entry, which moves when one such as Continue appears.
        let is_same = |entry: &Entry| Some(&entry.item.label) == label.as_ref();
        let moved =
            self.entries.iter().position(is_same).filter(|_| !self.entry().is_some_and(is_same));
        self.select(after_wins.or(moved).unwrap_or(self.selected), cx);
        if self.entries.is_empty() { Next::Back } else { Next::Stay }
    }
}
