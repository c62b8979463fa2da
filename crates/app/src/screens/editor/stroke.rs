//! Placing, drawing lines and moving pieces, by key or by mouse.

use tilekeep_engine::edit::Change;
use tilekeep_engine::grid::Pos;

use super::Editor;
use crate::context::Context;
use crate::input::Input;

/// A stroke that has begun on a tile and ends at the cursor.
#[derive(Clone, Copy)]
pub enum Stroke {
    Line(Pos),
    Move(Pos),
}

impl Editor {
    /// Ends the stroke at the cursor; with none, places one piece there.
    pub(super) fn place(&mut self, cx: &mut Context) {
        let kind = self.edit.palette()[self.brush].kind;
        let changes = match self.stroke.take().unwrap_or(Stroke::Line(self.cursor)) {
            Stroke::Move(from) if from == self.cursor => return,
            Stroke::Move(from) => vec![Change::Move { from, to: self.cursor }],
            Stroke::Line(from) => {
                line(from, self.cursor).map(|at| Change::Place { at, kind }).collect()
            }
        };
        self.change(changes, cx);
    }

    pub(super) fn point(&mut self, input: &Input, at: Pos, cx: &mut Context) {
        self.cursor = at;
        match input {
            Input::Press(_) if self.stroke.is_some() => self.place(cx),
            Input::Press(_) => {
                let tile = self.draft().tile(at);
                let holds_piece = tile.actor.or(tile.thing).is_some_and(|look| !look.is_wall());
                self.stroke = Some(if holds_piece { Stroke::Move(at) } else { Stroke::Line(at) });
                (self.dragging, self.option) = (true, None);
            }
            Input::AltPress(_) => self.change(vec![Change::Erase { at }], cx),
            _ => {}
        }
    }
}

/// The tiles from `from` towards `to` along the nearest row, column or diagonal.
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let (rows, cols) = (to.row - from.row, to.col - from.col);
    let (down, right, length) = match (rows.abs(), cols.abs()) {
        (tall, wide) if wide > 2 * tall => (0, cols.signum(), wide),
        (tall, wide) if tall > 2 * wide => (rows.signum(), 0, tall),
        (tall, wide) => (rows.signum(), cols.signum(), tall.min(wide)),
    };
    (0..=length).map(move |n| Pos::new(from.row + down * n, from.col + right * n))
}
