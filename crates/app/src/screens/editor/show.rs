//! What the editor shows.

use tilekeep_engine::grid::Direction;
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::{Figure, Ink};
use tilekeep_engine::text::printable;

use super::proof::Proof;
use super::stroke::{Stroke, line};
use super::{ERASE, Editor, LINE, MOVE, OPTIONS, PLACE, PLAY, ROUTE};
use crate::input::Key;
use crate::keys::{HELP, REDO, SAVE, SHARE, UNDO};
use crate::view::{Board, Body, Button, Line, Mark, Section, View};

impl Editor {
    pub(super) fn show(&self) -> View<'_> {
        let about = self.sketch.game.about();
        let file = self.sketch.file.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
        let seed =
            if about.uses_seed { format!(", seed {}", self.sketch.seed) } else { String::new() };
        let unsaved = if self.sketch.text == self.saved { "" } else { " (not saved)" };
        let subtitle = format!("{}{seed}{unsaved}", printable(file.unwrap_or("A new level"), 40));
        let mut view =
            View::new(format!("{} editor", about.title), subtitle, Body::Board(self.board()));
        view.panel.push(Section::new(
            "",
            [self.proof.as_ref().map_or_else(Proof::solving, Proof::headline)],
        ));
        if let Some(selected) = self.option {
            view.panel.push(self.options(selected));
            let arrows = [
                (Direction::Up, "previous"),
                (Direction::Down, "next"),
                (Direction::Left, "less"),
                (Direction::Right, "more"),
            ];
            view.buttons =
                arrows.map(|(direction, label)| Button::new(Key::Arrow(direction), label)).into();
            view.buttons.push(Button::new(Key::Escape, "done"));
            return view;
        }
        let looks = self.edit.palette();
        let palette = Line::Palette { looks, selected: self.brush };
        view.panel.push(Section::new(format!("Placing: {}", looks[self.brush].name), [palette]));
        view.panel.push(Section::of_tile(self.draft(), self.cursor));
        let flaws = Section::new("Warnings", self.proof.iter().flat_map(Proof::flaws));
        view.panel.extend(Some(flaws).filter(|flaws| !flaws.lines.is_empty()));
        view.notice = Some(Remark::new(
            Ink::Faint,
            match self.stroke {
                Some(Stroke::Line(_)) => "Go to the line's other end and press Space. Esc cancels.",
                Some(Stroke::Move(_)) => "Go to where it belongs and press Space. Esc cancels.",
                None if self.draft().options().is_empty() => {
                    "Tab chooses a piece. Space or a click places it."
                }
                None => "Tab chooses a piece. Space or a click places it; + and - set its level.",
            },
        ));
        view.buttons = self.buttons();
        view
    }

    fn board(&self) -> Board<'_> {
        let mut board =
            Board { focus: self.focus, cursor: Some(self.cursor), ..Board::plain(self.draft()) };
        match (self.stroke, &self.proof) {
            (Some(Stroke::Line(from)), _) => {
                board.marks.extend(line(from, self.cursor).map(|pos| (pos, Mark::Route)))
            }
            (Some(Stroke::Move(from)), _) => board.marks.extend([(from, Mark::Link)]),
            (None, Some(proof)) if self.route => {
                board.marks.extend(proof.route.iter().map(|&pos| (pos, Mark::Route)))
            }
            _ => {}
        }
        board
    }

    fn options(&self, selected: usize) -> Section {
        let line = |(index, option): (usize, Figure)| match index == selected {
            true => Figure {
                label: format!("> {}", option.label),
                value: format!("< {} >", option.value),
                ..option
            },
            false => option,
        };
        Section::new(
            "Options",
            self.draft().options().into_iter().enumerate().map(line).map(Line::Figure),
        )
    }

    fn buttons(&self) -> Vec<Button> {
        let mut buttons = vec![
            Button::new(PLACE, "place"),
            Button::new(ERASE, "erase"),
            Button::new(MOVE, "move").lit(matches!(self.stroke, Some(Stroke::Move(_)))),
            Button::new(LINE, "line").lit(matches!(self.stroke, Some(Stroke::Line(_)))),
            Button::new(UNDO, "undo"),
            Button::new(PLAY, "play"),
            Button::new(SAVE, "save"),
            Button::new(HELP, "help"),
            Button::new(Key::Escape, "leave"),
            Button::new(REDO, "redo"),
            Button::new(ROUTE, "route").lit(self.route),
            Button::new(SHARE, "share"),
        ];
        if self.draft().options().is_empty() {
            let sizes = [('>', "wider"), ('<', "narrower"), ('}', "taller"), ('{', "shorter")];
            buttons.extend(sizes.map(|(letter, label)| Button::new(letter, label)));
        } else {
            buttons.extend([
                Button::new(OPTIONS, "options"),
                Button::new('+', "raise"),
                Button::new('-', "lower"),
            ]);
        }
        buttons
    }
}
