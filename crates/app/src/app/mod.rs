//! What a front end calls.

mod build;
mod stack;

use std::time::Duration;

use tilekeep_engine::game::Game;
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;
use tilekeep_engine::text::quoted;
use tilekeep_library::collection::Collection;
use tilekeep_library::levels::List;
use tilekeep_library::source::Source;
use tilekeep_library::store::{Folders, Store};
use tilekeep_library::stored::draft::EditedLevel;
use tilekeep_library::stored::replay::Replay;
use tilekeep_library::stored::settings::{Setting, Settings};
use tilekeep_library::{Games, share};

use crate::action::{Action, Scope};
use crate::context::{Context, Host};
use crate::field::FieldText;
use crate::input::{Input, Key, Target};
use crate::keymap::Keymap;
use crate::open;
use crate::outside::{Browser, Clock, DAY, remove_quit};
use crate::question::Question;
use crate::route::{Origin, Place, Purpose, Route};
use crate::screens::{Next, Screen, home};
use crate::view::{Body, Button, Line, Rank, View};

/// Where the program starts, if not at the menu.
pub enum Opening {
    /// A game's list of levels, with the menu behind it.
    Levels(&'static dyn Game),
    /// A share code, with the menu behind it.
    Code(String),
    /// A collection's list of levels and the LEVEL that named it, with the menu behind it.
    Collection(Collection, String),
    /// This and those below have no menu behind them, so leaving ends the program.
    Play(Source),
    Replay(Replay),
    Edit(EditedLevel),
    EditCollection(Collection, String),
}

struct Layer {
    /// What it was made from, if it can be made again.
    place: Option<Place>,
    screen: Box<dyn Screen>,
}

impl Layer {
    fn home(cx: &mut Context) -> Self {
        Self { place: None, screen: home::screen(cx) }
    }
}

pub struct App {
    cx: Context,
    /// Never empty.
    layers: Vec<Layer>,
    question: Option<Question>,
    /// Whether the player has switched between the whole level and a close view.
    switched: bool,
    copy: Option<String>,
    quit: bool,
}

impl App {
    pub fn new(games: Games, store: Box<dyn Store>, files: Box<dyn Folders>, host: Host) -> Self {
        let mut cx = Context::new(games, store, files, host);
        let layers = vec![Layer::home(&mut cx)];
        Self { cx, layers, question: None, switched: false, copy: None, quit: false }
    }

    pub fn run_in(&mut self, browser: Browser) {
        self.cx.browser = Some(browser);
        self.relist();
    }

    pub fn set_touch(&mut self, touch: bool) {
        if std::mem::replace(&mut self.cx.touch, touch) != touch {
            self.relist();
        }
    }

    /// From now on, the date is the clock's and not the [`Host`]'s.
    pub fn follow_clock(&mut self, clock: Clock) {
        self.cx.clock = Some(clock);
        self.check_date();
    }

    pub fn open(&mut self, opening: Opening) {
        self.try_open(opening);
    }

    /// Says whether it could be opened. If not, the screen says why.
    pub fn try_open(&mut self, opening: Opening) -> bool {
        let cx = &mut self.cx;
        let alone =
            !matches!(opening, Opening::Levels(_) | Opening::Code(_) | Opening::Collection(..));
        let route = match opening {
            Opening::Levels(game) => Ok(Place::List(List::Campaign(game.about().id.into())).into()),
            Opening::Code(code) => open::code(cx, &code),
            Opening::Collection(all, path) => open::collection(cx, all, Some(&path), Purpose::Play),
            Opening::EditCollection(all, path) => {
                open::collection(cx, all, Some(&path), Purpose::Edit)
            }
            Opening::Play(source) => Ok(Route::play(source, Origin::Command)),
            Opening::Replay(replay) => Ok(Route::Replay(replay.into())),
            Opening::Edit(edited) => Ok(edited.into()),
        };
        self.show_opened(route, alone)
    }

    /// The screens over the first menu that could be made again.
    pub fn places(&self) -> Vec<Place> {
        let place = |layer: &Layer| match layer.place {
            // These get new names in the store as they go on.
            None | Some(Place::Save(_) | Place::Draft(_)) => layer.screen.place(),
            _ => layer.place.clone(),
        };
        self.layers.iter().filter_map(place).collect()
    }

    /// Makes those screens again, as far as they are still there.
    pub fn return_to(&mut self, places: Vec<Place>) {
        for place in places {
            if !self.show_opened(Ok(place.into()), false) {
                break;
            }
        }
    }

    pub fn handle(&mut self, input: Input) {
        if !matches!(input, Input::Hover(_) | Input::Drag(_) | Input::Release | Input::Repeat(_)) {
            self.cx.notice = None;
        }
        // A timer does not run while a computer sleeps.
        self.check_date();
        if !matches!(input, Input::Hover(_)) {
            self.cx.store.retry();
        }
        let input = self.as_meant(input);
        let at_a_menu = matches!(self.top().scope(), Scope::Menu);
        // A level's own lines cannot go into a field of one line, but the menu under it opens them.
        let is_lines = |text: &str| text.trim().contains(['\n', '\r']) && !share::is_code(text);
        if at_a_menu && matches!(&input, Input::Paste(text) if is_lines(text)) {
            self.question = None;
        }
        if let Input::Open { name, bytes } = input {
            let purpose = self.top().purpose();
            let route = open::file(&mut self.cx, &name, &bytes, purpose);
            self.show_opened(route, false);
        } else if self.question.is_some() {
            self.answer(input);
            self.relist();
        } else if let Some(action) = self.action_for(&input) {
            self.act(action);
        } else if !at_a_menu && matches!(input, Input::Paste(_)) {
            self.cx.say("Paste it at the menu to open it.");
        } else {
            if let Input::Key(key @ Key::Char(c)) = input
                && self.does_nothing(c)
            {
                let key = quoted(&key.name());
                self.cx.say(format!("{key} does nothing here. The arrows work on any keyboard."));
            }
            self.on_top(|screen, cx| screen.handle(input, cx));
        }
    }

    /// Takes in what another tab has stored.
    pub fn refresh(&mut self) {
        self.cx.reload();
        self.relist();
    }

    /// Moves on to the clock's date, and says whether that is a new one.
    pub(crate) fn check_date(&mut self) -> bool {
        let Some(clock) = self.cx.clock else { return false };
        let today = (clock().as_secs() / DAY.as_secs()) as u32;
        let is_new = std::mem::replace(&mut self.cx.host.today, today) != today;
        if is_new {
            self.relist();
        }
        is_new
    }

    pub(crate) fn until_midnight(&self) -> Option<Duration> {
        self.cx.until_midnight()
    }

    /// How many screens and questions lie over the first.
    pub fn depth(&self) -> usize {
        self.layers.len() - 1 + usize::from(self.question.is_some())
    }

    /// A keystroke as the key that the player means, whatever the state of the keyboard.
    fn as_meant(&self, input: Input) -> Input {
        let Input::Typed(stroke) = input else { return input };
        let is_bound = |c| self.action_of(Key::Char(c)).is_some();
        let meant = if self.is_text(stroke.typed) { stroke.typed } else { stroke.meant(is_bound) };
        Input::Key(Key::Char(meant))
    }

    /// Whether a character that asks for no action has no other use either.
    fn does_nothing(&self, key: char) -> bool {
        let is_number = key.is_ascii_digit() && matches!(self.scope(), Scope::Menu | Scope::Editor);
        // Any key stops a search, and moves that play themselves.
        !is_number && !self.is_text(key) && !self.is_busy() && self.pause().is_none()
    }

    /// Whether this character goes into a field of text, or opens one.
    fn is_text(&self, key: char) -> bool {
        self.is_typing() || self.question.is_none() && self.top().begins_text(key)
    }

    /// Whether characters go into a field of text.
    pub fn is_typing(&self) -> bool {
        self.field().is_some()
    }

    /// All that has been typed so far, while a question takes text.
    pub fn field(&self) -> Option<FieldText> {
        self.question.as_ref()?.field()
    }

    /// Whether the field holds only what was offered, which typing replaces.
    pub fn has_offer(&self) -> bool {
        self.question.as_ref().is_some_and(Question::has_offer)
    }

    fn scope(&self) -> Scope {
        if self.question.is_some() { Scope::Question } else { self.top().scope() }
    }

    /// What `key` would ask for now.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        self.cx.keymap.action(self.scope(), key)
    }

    pub fn view(&self) -> View<'_> {
        let mut view = self.top().view(&self.cx);
        view.notice = (self.cx.notice.clone().or(view.notice))
            .or_else(|| self.unsaved().map(|text| Remark::new(Ink::Enemy, text)));
        if let Body::Board(board) = &mut view.body {
            board.switched = self.switched;
            let zoom = Button::new(Action::Zoom, "zoom").lit(self.switched).ranked(Rank::Extra);
            view.buttons.push(zoom);
        }
        if self.cx.host.pictures && matches!(view.body, Body::Board(_)) {
            view.buttons.push(Button::new(Action::Textures, "textures").ranked(Rank::Spare));
        }
        if self.cx.browser.is_some() {
            remove_quit(&mut view);
        }
        self.look_up_keys(&mut view);
        if let Some(question) = &self.question {
            view.dialog = Some(question.dialog());
        }
        view
    }

    /// Whether there is solving or generating for [`App::work`] to do.
    pub fn is_busy(&self) -> bool {
        self.top().is_busy()
    }

    /// Works for a millisecond or so.
    pub fn work(&mut self) {
        self.on_top(|screen, cx| screen.work(cx));
    }

    /// How long after the last [`App::tick`] the next is due, while moves play themselves.
    pub fn pause(&self) -> Option<Duration> {
        self.top().pause()
    }

    pub fn tick(&mut self) {
        self.on_top(|screen, cx| screen.tick(cx));
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Takes back a quit, and returns to the menu.
    pub fn stay(&mut self) {
        self.quit = false;
        self.layers = vec![Layer::home(&mut self.cx)];
    }

    /// Lets every screen store its work. A front end calls it when a signal or its window ends it.
    pub fn close(&mut self) {
        for layer in self.layers.iter_mut().rev() {
            layer.screen.close(&mut self.cx);
        }
        self.cx.store.retry();
    }

    /// Names what the store has refused, and would be lost if the program ended now.
    pub fn unsaved(&self) -> Option<String> {
        self.cx.store.unsaved()
    }

    /// The line to print after leaving the screen.
    pub fn closing_line(&self) -> Option<&str> {
        self.cx.closing_line.as_deref()
    }

    /// Text that the player asked to copy.
    pub fn take_clipboard(&mut self) -> Option<String> {
        self.cx.clipboard.take()
    }

    /// Text for the page's clipboard itself, where [`Self::take_clipboard`] goes to a share sheet.
    pub fn take_copy(&mut self) -> Option<String> {
        self.copy.take()
    }

    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    pub fn keymap(&self) -> &Keymap {
        &self.cx.keymap
    }

    /// Names the texture packs that the player can switch among, the usual one first.
    pub fn set_packs(&mut self, names: Vec<String>) {
        self.cx.packs = names;
    }

    /// Uses a texture pack without storing the choice.
    pub fn choose_pack(&mut self, name: &str) {
        self.cx.settings.pack = name.into();
    }

    /// Shows news of the front end's until the next key.
    pub fn say(&mut self, news: &str) {
        self.cx.say(news);
    }

    /// Shows an error of the front end's until the next key.
    pub fn notify(&mut self, error: impl AsRef<str>) {
        self.cx.warn(error);
    }

    /// What a key, a click or a touch asks for.
    fn action_for(&self, input: &Input) -> Option<Action> {
        match *input {
            Input::Key(Key::Char(key)) if self.is_text(key) => None,
            Input::Key(key) => self.action_of(key),
            Input::Press(Target::Action(action)) => Some(action),
            _ => None,
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Quit => self.leave_all(),
            Action::Zoom => self.switched = !self.switched,
            Action::Textures => self.cx.cycle_setting(Setting::Pack),
            Action::Help if !self.top().help(&self.cx).is_empty() => {
                self.on_top(|screen, cx| Next::Push(Route::Help(screen.help(cx))));
            }
            _ => self.on_top(|screen, cx| screen.act(action, cx)),
        }
    }

    /// Looks up the player's key for every action that the view shows.
    fn look_up_keys(&self, view: &mut View) {
        let page = match &mut view.body {
            Body::Page { lines, .. } => &mut lines[..],
            _ => &mut [],
        };
        let lines = view.panel.iter_mut().flat_map(|section| &mut section.lines).chain(page);
        let buttons = view.dialog.iter_mut().flat_map(|dialog| &mut dialog.buttons);
        let keymap = &self.cx.keymap;
        for line in lines {
            if let Line::Key(shortcut, _) = line {
                shortcut.key = keymap.key(shortcut.action);
            }
        }
        for Button { shortcut, .. } in buttons.chain(&mut view.buttons) {
            let arrow = shortcut.action.direction().map(Key::Arrow);
            shortcut.key = arrow.unwrap_or_else(|| keymap.key(shortcut.action));
        }
    }
}
