//! The level editor: what each action does.

mod analysis;
mod saving;
mod show;
pub mod start;
mod stroke;

use tilekeep_engine::edit::{Change, Draft, Edit};
use tilekeep_engine::grid::Pos;
use tilekeep_engine::history::History;

use self::analysis::Analysis;
use self::saving::OpenQuestion;
use self::stroke::Stroke;
use super::play::{Origin, PlayScreen};
use super::{Next, Screen, share_dialog};
use crate::action::{Action, Scope};
use crate::context::Context;
use crate::input::{Input, Target};
use crate::question::Answer;
use crate::source::Source;
use crate::stored::draft::{self, EditedLevel};
use crate::view::{Line, View};

/// The lines of the help page.
const HELP_LINES: &[(Action, &str)] = &[
    (Action::Place, "Place the chosen piece. With the mouse: click, or drag for a line."),
    (Action::NextPiece, "Choose the next piece; so do Tab, the wheel and a click on the palette."),
    (Action::PreviousPiece, "Choose the previous piece."),
    (Action::Erase, "Erase; so do Delete and the right button."),
    (Action::MovePiece, "Pick a piece up, then put it down. With the mouse: drag it."),
    (Action::DrawLine, "Start a line, then end it."),
    (Action::Raise, "Raise the level of a piece."),
    (Action::Lower, "Lower it."),
    (Action::AddColumn, "Add a column to the maze, or to the room under the cursor."),
    (Action::RemoveColumn, "Take one away."),
    (Action::AddRow, "Add a row."),
    (Action::RemoveRow, "Take one away."),
    (Action::Options, "Change the level's options, where it has any."),
    (Action::Undo, "Undo."),
    (Action::Redo, "Redo."),
    (Action::Route, "Show or hide the shortest route."),
    (Action::Zoom, "Switch between the whole level and a close view."),
    (Action::PlayTest, "Play-test; Esc returns."),
    (Action::Save, "Save."),
    (Action::SaveAs, "Save under another name."),
    (Action::Share, "Share the level as a code."),
];

const TOUCH_HELP: &[&str] = &[
    "Choose a piece on the palette, and tap a tile to place it. Hold a tile, then drag, to draw a \
     line or to move what is there.",
    "Tap a piece to select it. The buttons, and those in the menu, work on the selected tile.",
    "Drag to look around, and pinch to zoom.",
];

pub struct Editor {
    /// The level as it stands, and its file.
    edited: EditedLevel,
    edit: &'static dyn Edit,
    history: History<Box<dyn Draft>>,
    /// The level as last opened or saved; empty for recovered work, where that is not known.
    saved: String,
    /// The name in the store under which unsaved work is kept.
    backup: String,
    /// Whether the backup has the last change.
    backed_up: bool,
    /// The backup that this work was recovered from. It is removed once there is a new one.
    recovered: Option<String>,
    cursor: Pos,
    /// The tile kept in sight. It follows only the keys: scrolling would move the board under the mouse.
    focus: Pos,
    brush: usize,
    stroke: Option<Stroke>,
    /// The stroke follows a held mouse button.
    dragging: bool,
    /// The option that the arrows change, while the options are open.
    option: Option<usize>,
    route: bool,
    /// Whether the seed changed the level when it was last opened.
    uses_seed: bool,
    /// `None` from a change until `work` has made a backup and started the solver.
    analysis: Option<Analysis>,
    open_question: Option<OpenQuestion>,
    /// Whether it has looked for a backup of its file to recover.
    recovery_checked: bool,
}

impl Editor {
    /// `recovered` names the backup that `edited` came from.
    pub fn start(
        cx: &mut Context,
        edited: EditedLevel,
        recovered: Option<String>,
    ) -> Result<Box<dyn Screen>, String> {
        let edit = edited.game.editor().ok_or("this game has no editor")?;
        let draft = edit.draft(&edited.text).map_err(|faults| faults.to_string())?;
        if !draft.warnings.is_empty() {
            cx.warn(draft.warnings.to_string());
        }
        let (text, cursor) = (draft.level.text(), draft.level.focus());
        let opened = Source::open(edited.game, &text, edited.seed, "");
        let uses_seed = opened.is_ok_and(|source| source.seed_in_use().is_some());
        let file = edited.file.map(|path| cx.files.whole_path(&path));
        Ok(Box::new(Self {
            saved: if recovered.is_some() { String::new() } else { text.clone() },
            edited: EditedLevel { text, file, ..edited },
            backed_up: false,
            edit,
            history: History::new(draft.level),
            backup: cx.unique_name(draft::FOLDER, "toml"),
            recovery_checked: recovered.is_some(),
            recovered,
            cursor,
            focus: cursor,
            brush: edit.palette().iter().position(|look| look.is_wall()).unwrap_or(0),
            stroke: None,
            dragging: false,
            option: None,
            route: false,
            uses_seed,
            analysis: None,
            open_question: None,
        }))
    }

    fn draft(&self) -> &dyn Draft {
        &**self.history.now()
    }

    fn source(&self) -> Result<Source, String> {
        let EditedLevel { game, text, seed, .. } = &self.edited;
        Source::open(*game, text, *seed, "Play-test").map_err(|faults| faults.to_string())
    }

    fn change(&mut self, changes: Vec<Change>, cx: &mut Context) {
        match self.history.take(changes) {
            Ok(()) => self.changed(),
            Err(why) => cx.say(why),
        }
    }

    fn changed(&mut self) {
        self.edited.text = self.draft().text();
        let size = self.draft().size();
        (self.cursor, self.focus) = (size.clamp(self.cursor), size.clamp(self.focus));
        (self.analysis, self.stroke, self.backed_up) = (None, None, false);
    }

    fn cycle_brush(&mut self, by: i32) {
        let count = self.edit.palette().len() as i32;
        self.brush = (self.brush as i32 + by % count).rem_euclid(count) as usize;
    }

    fn act_on_board(&mut self, action: Action, cx: &mut Context) -> Result<Next, String> {
        let at = self.cursor;
        if let Some(direction) = action.direction() {
            self.cursor = self.draft().size().clamp(at.step(direction));
            self.focus = self.cursor;
            return Ok(Next::Stay);
        }
        let resize = |rows, cols| vec![Change::Resize { at, rows, cols }];
        match action {
            Action::Place | Action::Confirm => self.place(cx),
            Action::MovePiece | Action::DrawLine if self.stroke.is_some() => self.place(cx),
            Action::MovePiece => self.stroke = Some(Stroke::Move(at)),
            Action::DrawLine => self.stroke = Some(Stroke::Line(at)),
            Action::NextPiece => self.cycle_brush(1),
            Action::PreviousPiece => self.cycle_brush(-1),
            Action::Erase => self.change(vec![Change::Erase { at }], cx),
            Action::Raise => self.change(vec![Change::Raise { at, by: 1 }], cx),
            Action::Lower => self.change(vec![Change::Raise { at, by: -1 }], cx),
            Action::AddColumn => self.change(resize(0, 1), cx),
            Action::RemoveColumn => self.change(resize(0, -1), cx),
            Action::AddRow => self.change(resize(1, 0), cx),
            Action::RemoveRow => self.change(resize(-1, 0), cx),
            Action::Options if !self.draft().options().is_empty() => self.option = Some(0),
            Action::Undo if self.history.undo() => self.changed(),
            Action::Redo if self.history.redo().is_some() => self.changed(),
            Action::Route => self.route = !self.route,
            Action::PlayTest => {
                self.back_up(cx);
                let par = self.analysis.as_ref().and_then(Analysis::par);
                return Ok(Next::Push(PlayScreen::start(
                    cx,
                    Source { par, ..self.source()? },
                    Origin::Editor,
                )));
            }
            Action::Share => return Ok(share_dialog(cx, &self.source()?, None)),
            Action::Save => return self.save(None, cx),
            Action::SaveAs => return Ok(self.ask_for_name(None)),
            Action::Back if self.stroke.take().is_some() => {}
            Action::Back => return Ok(self.leave(saving::Exit::Back)),
            Action::Quit => return Ok(self.leave(saving::Exit::Quit)),
            _ => {}
        }
        Ok(Next::Stay)
    }

    /// Acts on the open options. Gives `false` for an action that does not concern them.
    fn act_on_options(&mut self, option: usize, action: Action, cx: &mut Context) -> bool {
        let count = self.draft().options().len();
        let adjust = |by| vec![Change::Adjust { option, by }];
        match action {
            Action::Up => self.option = Some((option + count - 1) % count),
            Action::Down => self.option = Some((option + 1) % count),
            Action::Right | Action::Raise => self.change(adjust(1), cx),
            Action::Left | Action::Lower => self.change(adjust(-1), cx),
            Action::Back | Action::Confirm | Action::Options => self.option = None,
            _ => return false,
        }
        true
    }
}

impl Screen for Editor {
    fn view(&self, cx: &Context) -> View<'_> {
        self.show(cx)
    }

    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        if self.option.is_some_and(|option| self.act_on_options(option, action, cx)) {
            return Next::Stay;
        }
        super::or_warn(self.act_on_board(action, cx), cx)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        match input {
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
            Input::Scroll(notches) => self.cycle_brush(notches),
            _ => {}
        }
        Next::Stay
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        let moving = format!("Move the cursor with {}.", super::help::move_keys(cx));
        let mut keys = vec![Line::plain(moving)];
        keys.extend(HELP_LINES.iter().map(|&(action, about)| Line::key(action, about)));
        let mut lines = super::help::controls(cx, keys, TOUCH_HELP);
        lines.extend(super::help::legend(self.edited.game.about()));
        lines
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        self.take_answer(answer, cx)
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        if std::mem::replace(&mut self.recovery_checked, true) {
            Next::Stay
        } else {
            self.offer_recovery(cx)
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.back_up(cx);
        cx.store.release(&self.backup);
    }

    fn has_unsaved_work(&self) -> bool {
        self.edited.text != self.saved
    }

    fn is_busy(&self) -> bool {
        self.analysis.as_ref().is_none_or(Analysis::is_busy)
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        if let Some(analysis) = &mut self.analysis {
            analysis.advance();
        } else if !std::mem::replace(&mut self.backed_up, true) {
            self.back_up(cx);
        } else {
            let source = self.source();
            self.uses_seed =
                source.as_ref().map_or(self.uses_seed, |it| it.seed_in_use().is_some());
            self.analysis = Some(Analysis::new(source));
        }
        Next::Stay
    }
}
