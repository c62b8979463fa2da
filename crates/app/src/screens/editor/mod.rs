//! The level editor: what each key does.

mod proof;
mod saving;
mod show;
pub mod start;
mod stroke;

use tilekeep_engine::edit::{Change, Draft, Edit};
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::history::History;

use self::proof::Proof;
use self::saving::Asked;
use self::stroke::Stroke;
use super::play::{Origin, PlayScreen};
use super::{Next, Screen, share_dialog};
use crate::context::Context;
use crate::input::{Input, Key, Target};
use crate::keys::{self, REDO, SAVE, SHARE, UNDO};
use crate::question::Answer;
use crate::source::Source;
use crate::stored::draft::{self, Sketch};
use crate::view::{Line, View};

const PLACE: char = ' ';
const ERASE: char = 'e';
const MOVE: char = 'm';
const LINE: char = 'L';
const PLAY: char = 'p';
const ROUTE: char = 't';
const OPTIONS: char = 'O';
const SAVE_AS: char = 'F';

/// Each key and its line on the help page.
const KEYS: [(char, &str); 20] = [
    (PLACE, "Place the chosen piece. With the mouse: click, or drag for a line."),
    (']', "Choose the next piece; so do Tab, the wheel and a click on the palette."),
    ('[', "Choose the previous piece."),
    (ERASE, "Erase; so do Delete and the right button."),
    (MOVE, "Pick a piece up, then put it down. With the mouse: drag it."),
    (LINE, "Start a line, then end it."),
    ('+', "Raise the level of a piece."),
    ('-', "Lower it."),
    ('>', "Add a column to the maze, or to the room under the cursor."),
    ('<', "Take one away."),
    ('}', "Add a row."),
    ('{', "Take one away."),
    (OPTIONS, "Change the level's options, where it has any."),
    (UNDO, "Undo."),
    (REDO, "Redo."),
    (ROUTE, "Show or hide the shortest route."),
    (PLAY, "Play-test; Esc returns."),
    (SAVE, "Save."),
    (SAVE_AS, "Save under another name."),
    (SHARE, "Share the level as a code."),
];

pub fn letters() -> impl Iterator<Item = char> {
    KEYS.into_iter().map(|(letter, _)| letter)
}

pub struct Editor {
    /// The level as it stands, and where it belongs.
    sketch: Sketch,
    edit: &'static dyn Edit,
    history: History<Box<dyn Draft>>,
    /// The level as last opened or saved; empty for recovered work, which knows neither.
    saved: String,
    /// The name in the store under which unsaved work is kept.
    backup: String,
    /// Whether the last change has been kept there.
    kept: bool,
    /// Kept work that this editor took over, removed once it is kept anew.
    recovered: Option<String>,
    cursor: Pos,
    /// The tile kept in sight. It follows the keys but not the mouse, which it would run from.
    focus: Pos,
    brush: usize,
    stroke: Option<Stroke>,
    /// The stroke follows a held mouse button.
    dragging: bool,
    /// The option that the arrows change, while the options are open.
    option: Option<usize>,
    route: bool,
    /// `None` from a change until there is time to keep the work and start a proof.
    proof: Option<Proof>,
    asked: Option<Asked>,
    entered: bool,
}

impl Editor {
    /// `recovered` names the kept work that `sketch` came from.
    pub fn start(
        cx: &mut Context,
        sketch: Sketch,
        recovered: Option<String>,
    ) -> Result<Box<dyn Screen>, String> {
        let edit = sketch.game.editor().ok_or("this game has no editor")?;
        let draft = edit.draft(&sketch.text).map_err(|faults| faults.to_string())?;
        if !draft.warnings.is_empty() {
            cx.warn(draft.warnings.to_string());
        }
        let (text, cursor) = (draft.level.text(), draft.level.focus());
        let file = sketch.file.map(|path| cx.files.whole_path(&path));
        Ok(Box::new(Self {
            saved: if recovered.is_some() { String::new() } else { text.clone() },
            sketch: Sketch { text, file, ..sketch },
            kept: false,
            edit,
            history: History::new(draft.level),
            backup: cx.unique_name(draft::FOLDER, "toml"),
            entered: recovered.is_some(),
            recovered,
            cursor,
            focus: cursor,
            brush: edit.palette().iter().position(|look| look.is_wall()).unwrap_or(0),
            stroke: None,
            dragging: false,
            option: None,
            route: false,
            proof: None,
            asked: None,
        }))
    }

    fn draft(&self) -> &dyn Draft {
        &**self.history.now()
    }

    fn source(&self) -> Result<Source, String> {
        let Sketch { game, text, seed, .. } = &self.sketch;
        Source::open(*game, text, *seed, "Play-test").map_err(|faults| faults.to_string())
    }

    fn change(&mut self, changes: Vec<Change>, cx: &mut Context) {
        match self.history.take(changes) {
            Ok(()) => self.changed(),
            Err(why) => cx.say(why),
        }
    }

    fn changed(&mut self) {
        self.sketch.text = self.draft().text();
        let size = self.draft().size();
        (self.cursor, self.focus) = (size.clamp(self.cursor), size.clamp(self.focus));
        (self.proof, self.stroke, self.kept) = (None, None, false);
    }

    fn turn_palette(&mut self, by: i32) {
        let count = self.edit.palette().len() as i32;
        self.brush = (self.brush as i32 + by % count).rem_euclid(count) as usize;
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Result<Next, String> {
        let at = self.cursor;
        let resize = |rows, cols| vec![Change::Resize { at, rows, cols }];
        match key {
            Key::Arrow(direction) => {
                self.cursor = self.draft().size().clamp(at.step(direction));
                self.focus = self.cursor;
            }
            Key::Char(PLACE) | Key::Enter => self.place(cx),
            Key::Char(MOVE | LINE) if self.stroke.is_some() => self.place(cx),
            Key::Char(MOVE) => self.stroke = Some(Stroke::Move(at)),
            Key::Char(LINE) => self.stroke = Some(Stroke::Line(at)),
            Key::Char(']') | Key::Tab => self.turn_palette(1),
            Key::Char('[') | Key::BackTab => self.turn_palette(-1),
            Key::Char(ERASE) | Key::Delete | Key::Backspace => {
                self.change(vec![Change::Erase { at }], cx)
            }
            Key::Char('+' | '=') => self.change(vec![Change::Raise { at, by: 1 }], cx),
            Key::Char('-') => self.change(vec![Change::Raise { at, by: -1 }], cx),
            Key::Char('>') => self.change(resize(0, 1), cx),
            Key::Char('<') => self.change(resize(0, -1), cx),
            Key::Char('}') => self.change(resize(1, 0), cx),
            Key::Char('{') => self.change(resize(-1, 0), cx),
            Key::Char(OPTIONS) if !self.draft().options().is_empty() => self.option = Some(0),
            Key::Char(UNDO) if self.history.undo() => self.changed(),
            Key::Char(REDO) if self.history.redo().is_some() => self.changed(),
            Key::Char(ROUTE) => self.route = !self.route,
            Key::Char(PLAY) => {
                self.keep_work(cx);
                let par = self.proof.as_ref().and_then(Proof::par);
                return Ok(Next::Push(PlayScreen::start(
                    cx,
                    Source { par, ..self.source()? },
                    Origin::Editor,
                )));
            }
            Key::Char(SHARE) => return Ok(share_dialog(cx, &self.source()?, None)),
            Key::Char(SAVE) => return self.save(None, cx),
            Key::Char(SAVE_AS) => return Ok(self.ask_for_name(None)),
            Key::Escape if self.stroke.take().is_some() => {}
            Key::Escape => return Ok(self.leave(saving::Exit::Back)),
            Key::Char(keys::QUIT) => return Ok(self.leave(saving::Exit::Quit)),
            _ => {}
        }
        Ok(Next::Stay)
    }

    /// Takes a key while the options are open, or says that it is none of theirs.
    fn press_on_options(&mut self, option: usize, key: Key, cx: &mut Context) -> bool {
        let count = self.draft().options().len();
        let adjust = |by| vec![Change::Adjust { option, by }];
        match key {
            Key::Arrow(Direction::Up) => self.option = Some((option + count - 1) % count),
            Key::Arrow(Direction::Down) => self.option = Some((option + 1) % count),
            Key::Arrow(Direction::Right) | Key::Char('+' | '=') => self.change(adjust(1), cx),
            Key::Arrow(Direction::Left) | Key::Char('-') => self.change(adjust(-1), cx),
            Key::Escape | Key::Enter | Key::Char(OPTIONS) => self.option = None,
            _ => return false,
        }
        true
    }
}

impl Screen for Editor {
    fn view(&self, _: &Context) -> View<'_> {
        self.show()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        match input {
            Input::Key(key)
                if self.option.is_some_and(|option| self.press_on_options(option, key, cx)) => {}
            Input::Key(key) => return super::or_warn(self.press(key, cx), cx),
            Input::Press(Target::Tile(at))
            | Input::AltPress(Target::Tile(at))
            | Input::Drag(Target::Tile(at))
                if self.draft().size().contains(at) =>
            {
                self.point(&input, at, cx);
            }
            Input::Release if std::mem::take(&mut self.dragging) && self.stroke.is_some() => {
                self.place(cx)
            }
            Input::Press(Target::Item(brush)) if brush < self.edit.palette().len() => {
                self.brush = brush
            }
            Input::Scroll(notches) => self.turn_palette(notches),
            _ => {}
        }
        Next::Stay
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        let moving = format!("Move the cursor with {}.", super::help::move_keys(cx));
        let mut lines = vec![Line::Heading("Keys".into()), Line::plain(moving)];
        lines.extend(KEYS.map(|(letter, about)| Line::key(letter, about)));
        lines.extend(super::help::common_keys(cx));
        lines.extend(super::help::legend(self.sketch.game.about()));
        lines
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        self.take_answer(answer, cx)
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        if std::mem::replace(&mut self.entered, true) {
            Next::Stay
        } else {
            self.offer_recovery(cx)
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.keep_work(cx);
    }

    fn holds_work(&self) -> bool {
        self.sketch.text != self.saved
    }

    fn is_busy(&self) -> bool {
        self.proof.as_ref().is_none_or(Proof::is_busy)
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        if let Some(proof) = &mut self.proof {
            proof.advance();
        } else if !std::mem::replace(&mut self.kept, true) {
            self.keep_work(cx);
        } else {
            self.proof = Some(Proof::new(self.source()));
        }
        Next::Stay
    }
}
