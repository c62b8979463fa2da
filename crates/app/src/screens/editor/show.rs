//! What the editor shows.

use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::{Figure, Ink};
use tilekeep_engine::text::printable;

use super::Editor;
use super::analysis::Analysis;
use super::stroke::{Stroke, line};
use crate::action::Action;
use crate::context::Context;
use crate::view::{Board, Body, Button, Line, Mark, Section, View};

impl Editor {
    pub(super) fn show(&self, cx: &Context) -> View<'_> {
        let about = self.edited.game.about();
        let file = self.edited.file.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
        let seed =
            if self.uses_seed { format!(", seed {}", self.edited.seed) } else { String::new() };
        let unsaved = if self.edited.text == self.saved { "" } else { " (not saved)" };
        let subtitle = format!("{}{seed}{unsaved}", printable(file.unwrap_or("A new level"), 40));
        let mut view =
            View::new(format!("{} editor", about.title), subtitle, Body::Board(self.board()));
        view.panel.push(Section::new(
            "",
            [self.analysis.as_ref().map_or_else(Analysis::solving, Analysis::headline)],
        ));
        if let Some(selected) = self.option {
            view.panel.push(self.options(selected));
            let arrows = [
                (Action::Up, "previous"),
                (Action::Down, "next"),
                (Action::Left, "less"),
                (Action::Right, "more"),
            ];
            view.buttons = arrows.map(|(action, label)| Button::new(action, label)).into();
            view.buttons.push(Button::new(Action::Back, "done"));
            return view;
        }
        let looks = self.edit.palette();
        let palette = Line::Palette { looks, selected: self.brush };
        view.panel.push(Section::new(format!("Placing: {}", looks[self.brush].name), [palette]));
        view.panel.push(Section::of_tile(self.draft(), self.cursor));
        let warnings = Section::new("Warnings", self.analysis.iter().flat_map(Analysis::warnings));
        view.panel.extend(Some(warnings).filter(|warnings| !warnings.lines.is_empty()));
        view.notice = self.guidance(cx.touch).map(|text| Remark::new(Ink::Faint, text));
        view.buttons = self.buttons();
        view
    }

    fn guidance(&self, touch: bool) -> Option<&'static str> {
        Some(match self.stroke {
            Some(_) if touch && self.dragging => return None,
            Some(Stroke::Line(_)) if touch => "Tap the line's other end.",
            Some(Stroke::Move(_)) if touch => "Tap where it belongs.",
            None if touch => return None,
            Some(Stroke::Line(_)) => "Go to the line's other end and press Space. Esc cancels.",
            Some(Stroke::Move(_)) => "Go to where it belongs and press Space. Esc cancels.",
            None if self.draft().options().is_empty() => {
                "Tab chooses a piece. Space or a click places it."
            }
            None => "Tab chooses a piece. Space or a click places it; + and - set its level.",
        })
    }

    fn board(&self) -> Board<'_> {
        let mut board =
            Board { focus: self.focus, cursor: Some(self.cursor), ..Board::plain(self.draft()) };
        board.drawable = true;
        match (self.stroke, &self.analysis) {
            (Some(Stroke::Line(from)), _) => {
                board.marks.extend(line(from, self.cursor).map(|pos| (pos, Mark::Route)))
            }
            (Some(Stroke::Move(from)), _) => board.marks.extend([(from, Mark::Link)]),
            (None, Some(analysis)) if self.route => {
                board.marks.extend(analysis.route.iter().map(|&pos| (pos, Mark::Route)))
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
            Button::new(Action::Place, "place"),
            Button::new(Action::Erase, "erase"),
            Button::new(Action::MovePiece, "move")
                .lit(matches!(self.stroke, Some(Stroke::Move(_)))),
            Button::new(Action::DrawLine, "line").lit(matches!(self.stroke, Some(Stroke::Line(_)))),
            Button::new(Action::Undo, "undo"),
            Button::new(Action::PlayTest, "play"),
            Button::new(Action::Save, "save"),
            Button::new(Action::Help, "help"),
            Button::new(Action::Back, "leave"),
            Button::new(Action::Redo, "redo"),
            Button::new(Action::Route, "route").lit(self.route),
            Button::new(Action::Share, "share"),
        ];
        if self.draft().options().is_empty() {
            let sizes = [
                (Action::AddColumn, "wider"),
                (Action::RemoveColumn, "narrower"),
                (Action::AddRow, "taller"),
                (Action::RemoveRow, "shorter"),
            ];
            buttons.extend(sizes.map(|(action, label)| Button::new(action, label)));
        } else {
            buttons.extend([
                Button::new(Action::Options, "options"),
                Button::new(Action::Raise, "raise"),
                Button::new(Action::Lower, "lower"),
            ]);
        }
        buttons
    }
}
