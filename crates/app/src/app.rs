//! The stack of screens, and what a front end calls.

use std::time::Duration;

use tilekeep_engine::game::Game;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::text::decode;

use crate::context::{Context, Host, sentence};
use crate::input::{Input, Key, Target};
use crate::question::Question;
use crate::screens::editor::Editor;
use crate::screens::play::{Origin, PlayScreen};
use crate::screens::replay::ReplayScreen;
use crate::screens::{Next, Screen, help, home, levels, open};
use crate::session::Session;
use crate::source::Source;
use crate::store::{Folders, Store};
use crate::stored::draft::Sketch;
use crate::stored::settings::Settings;
use crate::view::{Body, Button, Line, View};
use crate::{Games, keys};

/// Where the program starts, if not at the menu.
pub enum Opening {
    /// A game's list of levels, with the menu behind it.
    Levels(&'static dyn Game),
    /// A share code, with the menu behind it.
    Code(String),
    /// Leaving any of the rest ends the program.
    Play(Source),
    Replay(Session),
    Edit(Sketch),
}

pub struct App {
    cx: Context,
    /// Never empty.
    screens: Vec<Box<dyn Screen>>,
    question: Option<Question>,
    quit: bool,
}

impl App {
    pub fn new(games: Games, store: Box<dyn Store>, files: Box<dyn Folders>, host: Host) -> Self {
        let mut cx = Context::new(games, store, files, host);
        let screens = vec![home::screen(&mut cx)];
        Self { cx, screens, question: None, quit: false }
    }

    pub fn open(&mut self, opening: Opening) {
        let cx = &mut self.cx;
        let alone = !matches!(opening, Opening::Levels(_) | Opening::Code(_));
        let next = match opening {
            Opening::Levels(game) => Ok(Next::Push(levels::campaign(cx, game))),
            Opening::Code(code) => open::code(cx, &code),
            Opening::Play(source) => Ok(Next::Push(PlayScreen::start(cx, source, Origin::Command))),
            Opening::Replay(session) => Ok(Next::Push(ReplayScreen::start(session))),
            Opening::Edit(sketch) => Editor::start(cx, sketch, None).map(Next::Push),
        };
        if alone && next.is_ok() {
            self.screens.clear();
        }
        self.question = None;
        self.attempt(next);
    }

    pub fn handle(&mut self, input: Input) {
        let input = match input {
            Input::Press(Target::Key(key)) => Input::Key(key),
            other => other,
        };
        if !matches!(input, Input::Hover(_) | Input::Drag(_) | Input::Release) {
            self.cx.notice = None;
        }
        if self.question.is_some() {
            return self.answer(input);
        }
        let Some(input) = self.in_usual_letters(input) else { return };
        match input {
            Input::Key(Key::Char(keys::QUIT)) => self.leave_all(),
            Input::Key(Key::Char(keys::TEXTURES)) => self.cx.cycle_setting("pack"),
            Input::Open { name, bytes } => {
                let text = decode(&bytes).map_err(|why| format!("cannot open {name}: {why}"));
                let next = text.and_then(|text| open::text(&mut self.cx, &name, text));
                self.attempt(next);
            }
            Input::Key(Key::Char(keys::HELP)) if !self.top().help(&self.cx).is_empty() => {
                self.go(Next::Push(help::screen(self.top().help(&self.cx))));
            }
            input => self.on_top(|screen, cx| screen.handle(input, cx)),
        }
    }

    pub fn view(&self) -> View<'_> {
        let mut view = self.top().view(&self.cx);
        view.notice = self.cx.notice.clone().or(view.notice);
        if self.cx.host.pictures && matches!(view.body, Body::Board(_)) {
            view.buttons.push(Button::new(keys::TEXTURES, "textures"));
        }
        self.name_keys(&mut view);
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

    /// Takes back a quit, for a front end that cannot end, and returns to the menu.
    pub fn stay(&mut self) {
        self.quit = false;
        self.screens = vec![home::screen(&mut self.cx)];
    }

    /// Finishes what must be stored before the program ends unasked.
    pub fn close(&mut self) {
        for screen in self.screens.iter_mut().rev() {
            screen.close(&mut self.cx);
        }
    }

    /// The line to print after leaving the screen.
    pub fn farewell(&self) -> Option<&str> {
        self.cx.farewell.as_deref()
    }

    /// Text that the player asked to copy.
    pub fn take_clipboard(&mut self) -> Option<String> {
        self.cx.clipboard.take()
    }

    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    /// Names the texture packs that the player can switch among, the usual one first.
    pub fn set_packs(&mut self, names: Vec<String>) {
        self.cx.packs = names;
    }

    /// Uses a texture pack without storing the choice.
    pub fn choose_pack(&mut self, name: &str) {
        self.cx.settings.pack = name.into();
    }

    /// Shows an error of the front end's until the next key.
    pub fn notify(&mut self, error: impl AsRef<str>) {
        self.cx.warn(error);
    }

    fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn on_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let top = self.screens.len() - 1;
        let next = act(&mut *self.screens[top], &mut self.cx);
        self.go(next);
    }

    fn attempt(&mut self, next: Result<Next, String>) {
        match next {
            Ok(next) => self.go(next),
            Err(why) => self.cx.warn(why),
        }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Ask(question) => self.question = Some(question),
            Next::Push(screen) => {
                self.screens.push(screen);
                self.on_top(|screen, cx| screen.enter(cx));
            }
            Next::Replace(screen) => {
                self.close_top();
                self.go(Next::Push(screen));
            }
            Next::Back if self.screens.len() > 1 => {
                self.close_top();
                self.cx.farewell = None;
                self.on_top(|screen, cx| screen.enter(cx));
            }
            Next::Back | Next::Quit => {
                self.close();
                self.quit = true;
            }
        }
    }

    fn close_top(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.cx);
        }
    }

    /// Quits, unless a screen has work that would be dropped: then that one asks first.
    fn leave_all(&mut self) {
        let Some(at) = self.screens.iter().rposition(|screen| screen.holds_work()) else {
            return self.go(Next::Quit);
        };
        while self.screens.len() > at + 1 {
            self.close_top();
        }
        self.on_top(|screen, cx| screen.handle(Input::Key(keys::QUIT.into()), cx));
    }

    fn answer(&mut self, input: Input) {
        let Some(mut question) = self.question.take() else { return };
        let quit = Input::Key(self.cx.settings.keymap.key_for(keys::QUIT).into());
        if input == quit && !question.takes_text() {
            return self.leave_all();
        } else if input == Input::Key(Key::Escape) {
            return;
        }
        let top = self.screens.len() - 1;
        match question.handle(input).map(|answer| self.screens[top].answer(answer, &mut self.cx)) {
            Some(Ok(next)) => return self.go(next),
            Some(Err(why)) => question.objection = Some(sentence(&why)),
            None => {}
        }
        self.question = Some(question);
    }

    /// Undoes the keymap, and turns the four letters that move into arrows.
    fn in_usual_letters(&self, input: Input) -> Option<Input> {
        let Input::Key(Key::Char(key)) = input else { return Some(input) };
        let letter = self.cx.settings.keymap.letter_for(key)?;
        Some(Input::Key(Direction::from_letter(letter).map_or(Key::Char(letter), Key::Arrow)))
    }

    /// Applies the keymap to every key that the view names.
    fn name_keys(&self, view: &mut View) {
        let page = match &mut view.body {
            Body::Page { lines, .. } => &mut lines[..],
            _ => &mut [],
        };
        let lines = view.panel.iter_mut().flat_map(|section| &mut section.lines).chain(page);
        let buttons = view.dialog.iter_mut().flat_map(|dialog| &mut dialog.buttons);
        let in_lines = lines.filter_map(|line| match line {
            Line::Key(key, _) => Some(key),
            _ => None,
        });
        let in_buttons = buttons.chain(&mut view.buttons).map(|Button { key, .. }| key);
        for key in in_lines.chain(in_buttons) {
            if let Key::Char(letter) = key {
                *letter = self.cx.settings.keymap.key_for(*letter);
            }
        }
    }
}
