//! Playing a level: what each key does.

mod advice;
mod ending;
mod export;
mod help;
mod hint;
mod show;
mod walk;

use std::time::Duration;

use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::search::Solver;

use self::hint::{Adviser, Wish};
use self::walk::Walk;
use super::{Next, Screen, share_dialog};
use crate::context::Context;
use crate::input::{Input, Key, Target};
use crate::question::{Answer, Question};
use crate::session::Session;
use crate::source::Source;
use crate::stored::autosave::{Autosave, REDONE, UNDONE};
use crate::view::{Line, View};
use crate::{daily, keys, library};

const WALKING_BEAT: Duration = Duration::from_millis(70);
/// How long leaving may wait for a par, in slices of a millisecond or so.
const PARTING_SLICES: u32 = 100;
const SOLUTION_BEAT: Duration = Duration::from_millis(280);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Menu,
    /// Named on the command line.
    Command,
    /// A play-test, which stores nothing.
    Editor,
}

/// What goes on with no key pressed. Any key stops it.
enum Doing {
    Walk(Walk),
    Thinking(Adviser),
    Solution,
}

/// What the open question is about.
#[derive(Clone, Copy)]
enum Asked {
    Rewind(usize),
    Replay,
    SavePicture,
    LoadPicture,
}

pub struct PlayScreen {
    session: Session,
    origin: Origin,
    autosave: Option<Autosave>,
    threats: bool,
    /// The inspecting cursor, which the arrows move while there is one.
    cursor: Option<Pos>,
    hover: Option<Pos>,
    doing: Option<Doing>,
    asked: Option<Asked>,
    /// A win from the start, as last found; hints are instant while the player keeps to it.
    plan: Option<hint::Plan>,
    /// The next move of the plan is being shown.
    hinting: bool,
    /// Finds the par of a level that was won without one.
    par_solver: Option<Solver>,
    next_level: Option<library::Found>,
}

impl PlayScreen {
    pub fn start(cx: &mut Context, source: Source, origin: Origin) -> Box<dyn Screen> {
        Self::with(cx, Session::new(source), origin)
    }

    pub fn with(cx: &mut Context, session: Session, origin: Origin) -> Box<Self> {
        Box::new(Self {
            next_level: library::after(session.source.game, &session.source.key),
            session,
            origin,
            autosave: (origin != Origin::Editor).then(|| Autosave::new(cx, None)),
            threats: false,
            cursor: None,
            hover: None,
            doing: None,
            asked: None,
            plan: None,
            hinting: false,
            par_solver: None,
        })
    }

    /// Goes on with the game that is stored as `save`.
    pub fn resume(cx: &mut Context, session: Session, save: &str) -> Box<dyn Screen> {
        let mut screen = Self::with(cx, session, Origin::Menu);
        screen.autosave = Some(Autosave::new(cx, Some(save)));
        screen.record(cx);
        screen
    }

    fn note(&mut self, cx: &mut Context, entries: &str) {
        if let Some(autosave) = &mut self.autosave {
            autosave.note(cx, &self.session, entries);
        }
    }

    fn play(&mut self, letter: char, cx: &mut Context) -> Next {
        match self.session.play(letter) {
            Ok(()) => self.moved(letter, cx),
            Err(why) => {
                self.doing = None;
                cx.say(why);
                Next::Stay
            }
        }
    }

    fn moved(&mut self, entry: char, cx: &mut Context) -> Next {
        self.note(cx, &entry.to_string());
        (self.hinting, self.hover) = (false, None);
        if self.session.now().ending().is_none() {
            return Next::Stay;
        }
        self.doing = None;
        self.record(cx);
        // A window that vanished would look like a crash, so it always has an end screen.
        let in_a_shell = self.origin == Origin::Command && !cx.host.pictures;
        let leaves = in_a_shell && self.session.now().farewell().is_some();
        if leaves { Next::Quit } else { Next::Stay }
    }

    fn go_back_to(&mut self, count: usize, cx: &mut Context) {
        let undone = self.session.past().len().saturating_sub(count);
        if undone == 0 {
            return cx.say("This is the start.");
        }
        if self.session.source.is_run() {
            self.mark_helped(cx);
        }
        self.session.go_to(count);
        (self.hinting, self.par_solver) = (false, None);
        self.note(cx, &UNDONE.to_string().repeat(undone));
    }

    fn ask(&mut self, asked: Asked, question: Question) -> Next {
        self.asked = Some(asked);
        Next::Ask(question)
    }

    fn press_inspecting(&mut self, key: Key, cursor: Pos, cx: &mut Context) -> Next {
        self.cursor = match key {
            Key::Arrow(direction) => Some(self.session.now().size().clamp(cursor.step(direction))),
            Key::Escape | Key::Enter | Key::Char(keys::INSPECT) => None,
            _ => return self.press(key, cx),
        };
        if key == Key::Enter { self.walk_to(cursor, cx) } else { Next::Stay }
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Next {
        let about = self.session.source.game.about();
        let ending = self.session.now().ending();
        let (pictures, made) = (about.picture_file, self.session.past().len());
        let picture_file = pictures.unwrap_or_default();
        match key {
            Key::Escape => return self.leave(Next::Back, cx),
            Key::Char(keys::EXIT) if pictures.is_some() => return self.leave(Next::Back, cx),
            Key::Enter => return ending.map_or(Next::Stay, |ending| self.go_on(ending.won, cx)),
            Key::Char(keys::UNDO) | Key::Backspace => self.go_back_to(made.saturating_sub(1), cx),
            Key::Char(keys::RESTART) => self.go_back_to(0, cx),
            Key::Char(keys::REDO) if self.session.redo() => return self.moved(REDONE, cx),
            Key::Char(keys::REDO) => cx.say("There is nothing to redo."),
            Key::Char(keys::THREATS) => self.threats = !self.threats,
            Key::Char(keys::INSPECT) => self.cursor = Some(self.session.now().focus()),
            Key::Char(keys::HINT) => self.think(Wish::Hint, cx),
            Key::Char(keys::SOLUTION) => self.think(Wish::Solution, cx),
            Key::Char(keys::SHARE) => {
                let source = &self.session.source;
                let result =
                    self.outcome().and_then(|outcome| daily::result_line(source, &outcome));
                return share_dialog(cx, source, result);
            }
            Key::Char(keys::EXPORT) => {
                let file = format!("{}.replay", self.session.source.slug());
                return self
                    .ask(Asked::Replay, Question::text("Write a replay", "To this file:", &file));
            }
            Key::Char(keys::SAVE) if pictures.is_some() && ending.is_none() => {
                return self.ask(
                    Asked::SavePicture,
                    Question::text("Save", "To this file:", picture_file),
                );
            }
            Key::Char(keys::LOAD) if pictures.is_some() => {
                return self.ask(
                    Asked::LoadPicture,
                    Question::text("Load", "From this file:", picture_file),
                );
            }
            _ if ending.is_some() => {}
            Key::Arrow(direction) => return self.play(direction.letter(), cx),
            Key::Char(letter) if about.commands.iter().any(|command| command.letter == letter) => {
                return self.play(letter, cx);
            }
            _ => {}
        }
        Next::Stay
    }

    fn walk_to(&mut self, target: Pos, cx: &mut Context) -> Next {
        let now = self.session.now();
        let beside = Direction::ALL.into_iter().find(|&way| now.focus().step(way) == target);
        if now.ending().is_some() || target == now.focus() {
            return Next::Stay;
        } else if let Some(direction) = beside {
            // One step is a choice, however dangerous.
            return self.play(direction.letter(), cx);
        }
        self.doing = Walk::to(now, target).map(Doing::Walk);
        if self.doing.is_none() {
            cx.say("There is no way there.");
        }
        self.tick(cx)
    }
}

impl Screen for PlayScreen {
    fn view(&self, cx: &Context) -> View<'_> {
        self.show(cx)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        let on_board = |pos: &Pos| self.session.now().size().contains(*pos);
        match input {
            Input::Key(_) | Input::Press(_) if self.doing.take().is_some() => cx.say("Stopped."),
            Input::Key(key) => {
                return match self.cursor {
                    Some(cursor) => self.press_inspecting(key, cursor, cx),
                    None => self.press(key, cx),
                };
            }
            Input::Press(Target::Tile(pos)) if on_board(&pos) && self.cursor.is_some() => {
                self.cursor = Some(pos)
            }
            Input::Press(Target::Tile(pos)) if on_board(&pos) => return self.walk_to(pos, cx),
            Input::Hover(Some(Target::Tile(pos))) | Input::AltPress(Target::Tile(pos)) => {
                self.hover = Some(pos).filter(on_board);
            }
            Input::Hover(_) => self.hover = None,
            _ => {}
        }
        Next::Stay
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        help::lines(&self.session.source, cx)
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match (self.asked, answer) {
            (Some(Asked::Rewind(count)), _) => self.go_back_to(count, cx),
            (Some(Asked::Replay), Answer::Text(path)) => export::replay(&self.session, &path, cx)?,
            (Some(Asked::SavePicture), Answer::Text(path)) => {
                export::picture(&self.session, &path, cx)?
            }
            (Some(Asked::LoadPicture), Answer::Text(path)) => {
                let source = export::load_picture(&self.session, &path, cx)?;
                let next = Next::Replace(Self::start(cx, source, self.origin));
                return Ok(self.leave(next, cx));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn enter(&mut self, _: &mut Context) -> Next {
        self.doing = None;
        Next::Stay
    }

    fn close(&mut self, cx: &mut Context) {
        // A win's stars wait for its par.
        (0..PARTING_SLICES).for_each(|_| self.seek_par(cx));
        if self.origin != Origin::Editor {
            cx.farewell = self.session.now().farewell();
        }
        if self.session.now().ending().is_some_and(|ending| ending.won) {
            self.leave(Next::Stay, cx);
        }
    }

    fn is_busy(&self) -> bool {
        self.par_solver.is_some() || matches!(self.doing, Some(Doing::Thinking(_)))
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        self.seek_par(cx);
        let Some(Doing::Thinking(adviser)) = &mut self.doing else { return Next::Stay };
        let Some(advice) = adviser.advance(&self.session) else { return Next::Stay };
        self.doing = None;
        self.follow(advice, cx)
    }

    fn pause(&self) -> Option<Duration> {
        match self.doing.as_ref()? {
            Doing::Walk(_) => Some(WALKING_BEAT),
            Doing::Solution => Some(SOLUTION_BEAT),
            Doing::Thinking(_) => None,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        let letter = match &mut self.doing {
            Some(Doing::Walk(walk)) => {
                walk.next_step(self.session.now()).unwrap_or_else(|danger| {
                    cx.say(danger);
                    None
                })
            }
            Some(Doing::Solution) => self.planned().and_then(|rest| rest.first().copied()),
            _ => return Next::Stay,
        };
        // A walk that is over must not swallow the next key.
        if letter.is_none() || matches!(&self.doing, Some(Doing::Walk(walk)) if walk.is_over()) {
            self.doing = None;
        }
        letter.map_or(Next::Stay, |letter| self.play(letter, cx))
    }
}
