//! The page that `?` opens.

use tilekeep_engine::game::About;
use tilekeep_engine::grid::Direction;

use super::{Next, Screen};
use crate::context::Context;
use crate::input::{Input, Key};
use crate::keys;
use crate::view::{Body, Button, Line, View};

const PAGE: isize = 10;

struct Help {
    lines: Vec<Line>,
    first: usize,
}

pub fn screen(lines: Vec<Line>) -> Box<dyn Screen> {
    Box::new(Help { lines, first: 0 })
}

impl Screen for Help {
    fn view(&self, _: &Context) -> View<'_> {
        let page = Body::Page { lines: self.lines.clone(), first: self.first };
        let buttons = vec![
            Button::new(Key::PageDown, "more"),
            Button::new(Key::PageUp, "less"),
            Button::new(Key::Escape, "back"),
        ];
        View { buttons, ..View::new("Help", "", page) }
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Next {
        let by = match input {
            Input::Key(Key::Arrow(Direction::Up)) => -1,
            Input::Key(Key::Arrow(Direction::Down)) => 1,
            Input::Key(Key::PageUp) => -PAGE,
            Input::Key(Key::PageDown | Key::Char(' ')) => PAGE,
            Input::Key(Key::Home) => isize::MIN,
            Input::Key(Key::End) => isize::MAX,
            Input::Scroll(notches) => (notches as isize).saturating_mul(3),
            Input::Key(Key::Escape | Key::Enter | Key::Char(keys::HELP)) => return Next::Back,
            _ => 0,
        };
        self.first = self.first.saturating_add_signed(by).min(self.lines.len().saturating_sub(3));
        Next::Stay
    }
}

pub(super) fn heading(title: &str) -> [Line; 2] {
    [Line::plain(""), Line::Heading(title.into())]
}

/// The keys that move, under the player's keymap.
pub(super) fn move_keys(cx: &Context) -> String {
    let keys = ['w', 'a', 's', 'd'].map(|letter| cx.settings.keymap.key_for(letter).to_string());
    format!("{} or the arrows", keys.join(" "))
}

/// The keys that work on every screen.
pub(super) fn common_keys(cx: &Context) -> Vec<Line> {
    let textures = cx.host.pictures.then(|| Line::key(keys::TEXTURES, "Switch the texture pack."));
    let leaving = [Line::key(Key::Escape, "Go back."), Line::key(keys::QUIT, "Quit.")];
    textures.into_iter().chain(leaving).collect()
}

pub(super) fn legend(about: &About) -> impl Iterator<Item = Line> + use<> {
    heading("Legend").into_iter().chain(about.legend.iter().map(|&look| Line::Legend(look)))
}

pub(super) fn of_menus(cx: &Context) -> Vec<Line> {
    let mut lines = vec![
        Line::Heading("Keys".into()),
        Line::plain(format!(
            "Move with {}. Paste a share code into any menu to play it.",
            move_keys(cx)
        )),
        Line::key(Key::Enter, "Choose."),
    ];
    lines.extend(common_keys(cx));
    lines.extend(heading("Stars"));
    lines.push(Line::plain(
        "A level's par is its shortest win. You get one star for a win, two for coming within a \
         quarter of par (or two turns), and three at par. No level is locked.",
    ));
    lines.extend(heading("Games"));
    let games = cx.games.iter().map(|game| game.about());
    lines.extend(games.map(|about| Line::plain(format!("{}: {}", about.title, about.tagline))));
    lines
}
