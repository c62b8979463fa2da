//! Watching a replay, forwards and backwards.

use std::time::Duration;

use tilekeep_engine::grid::Direction;
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::{Figure, Ink};

use super::play::{Origin, PlayScreen};
use super::{Next, Screen, help};
use crate::context::Context;
use crate::input::{Input, Key};
use crate::keys;
use crate::session::Session;
use crate::view::{Body, Button, Line, View};

const BEAT: Duration = Duration::from_millis(300);
const LEAP: usize = 10;

pub struct ReplayScreen {
    session: Session,
    playing: bool,
}

impl ReplayScreen {
    pub fn start(mut session: Session) -> Box<dyn Screen> {
        session.go_to(0);
        Box::new(Self { session, playing: false })
    }

    fn play_from_here(&self, cx: &mut Context) -> Next {
        let moves = self.session.past().iter().copied();
        Session::replay(self.session.source.clone(), moves).map_or(Next::Stay, |mut session| {
            session.helped = !session.past().is_empty();
            Next::Push(PlayScreen::with(cx, session, Origin::Menu))
        })
    }
}

impl Screen for ReplayScreen {
    fn view(&self, _: &Context) -> View<'_> {
        let session = &self.session;
        let title = format!("{} replay", session.source.game.about().title);
        let mut view = View::new(title, session.source.subtitle(), Body::Board(session.board()));
        let (made, left) = (session.past().len() as u32, session.future().len() as u32);
        let mut figures = session.figures();
        figures.lines.push(Line::Figure(Figure::gauge("Move", made, made + left)));
        view.panel = vec![figures, session.log()];
        view.notice = (session.now().ending()).map(|ending| {
            Remark::new(if ending.won { Ink::Good } else { Ink::Enemy }, ending.reason)
        });
        view.buttons = vec![
            Button::new(Key::Arrow(Direction::Left), "back"),
            Button::new(Key::Arrow(Direction::Right), "on"),
            Button::new(' ', "play").lit(self.playing),
            Button::new(Key::Home, "start"),
            Button::new(Key::End, "end"),
            Button::new(Key::Escape, "leave"),
            Button::new(keys::HELP, "help"),
        ];
        view
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        let made = self.session.past().len();
        let key = match input {
            Input::Key(key) => key,
            Input::Scroll(notches) => {
                Key::Arrow(if notches > 0 { Direction::Right } else { Direction::Left })
            }
            _ => return Next::Stay,
        };
        self.playing = key == Key::Char(' ') && !self.playing;
        match key {
            Key::Char(' ') if self.session.future().is_empty() => self.session.go_to(0),
            Key::Arrow(Direction::Right) | Key::Char(keys::REDO) => drop(self.session.redo()),
            Key::Arrow(Direction::Left) | Key::Char(keys::UNDO) => {
                self.session.go_to(made.saturating_sub(1))
            }
            Key::Arrow(Direction::Down) | Key::PageDown => self.session.go_to(made + LEAP),
            Key::Arrow(Direction::Up) | Key::PageUp => {
                self.session.go_to(made.saturating_sub(LEAP))
            }
            Key::Home | Key::Char(keys::RESTART) => self.session.go_to(0),
            Key::End => self.session.go_to(usize::MAX),
            Key::Enter => return self.play_from_here(cx),
            Key::Escape => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        let mut lines = vec![
            Line::Heading("Keys".into()),
            Line::plain("Left and right step one move, up and down ten."),
            Line::key(' ', "Play or pause."),
            Line::key(Key::Home, "Go to the start."),
            Line::key(Key::End, "Go to the end."),
            Line::key(Key::Enter, "Take over, and play on from here."),
        ];
        lines.extend(help::common_keys(cx));
        lines.extend(help::legend(self.session.source.game.about()));
        lines
    }

    fn pause(&self) -> Option<Duration> {
        self.playing.then_some(BEAT)
    }

    fn tick(&mut self, _: &mut Context) -> Next {
        self.playing = self.playing && self.session.redo() && !self.session.future().is_empty();
        Next::Stay
    }
}
