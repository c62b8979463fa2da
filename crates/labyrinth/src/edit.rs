//! Changing a maze.

use tilekeep_engine::edit::{Change, Draft, Edit, Placed};
use tilekeep_engine::findings::Reading;
use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::scene::{KindId, Look};

use crate::maze::{MAX_SIDE, Maze};
use crate::piece::{Kind, Piece};
use crate::{Labyrinth, read, scene};

const BLANK: &str = "\
###############
#@            #
#             #
#             #
#             #
#             #
#             #
#            *#
###############
";

impl Edit for Labyrinth {
    fn blank(&self) -> String {
        BLANK.into()
    }

    fn draft(&self, text: &str) -> Reading<Box<dyn Draft>> {
        Ok(read::read(text)?.map(|maze| Box::new(maze) as _))
    }

    fn has_comments(&self, text: &str) -> bool {
        read::has_heading(text)
    }

    fn palette(&self) -> &'static [&'static Look] {
        &scene::PALETTE
    }

    fn facings(&self) -> Option<[KindId; 4]> {
        Some(Direction::ALL.map(|way| Piece::Monster(Kind::Sentry(way)).look().kind))
    }
}

impl Draft for Maze {
    fn copy(&self) -> Box<dyn Draft> {
        Box::new(self.clone())
    }

    fn text(&self) -> String {
        self.text()
    }

    fn apply(&mut self, change: Change) -> Result<(), String> {
        match change {
            Change::Place { at, kind } => {
                let piece = Piece::ALL.into_iter().find(|piece| piece.look().kind == kind);
                self.place(at, piece.ok_or("A maze cannot hold that.")?)
            }
            Change::Erase { at } => self.place(at, Piece::Floor),
            Change::Move { from, to } => self.carry(from, to),
            Change::Swap(one, other) => {
                self.swap(one, other);
                Ok(())
            }
            Change::Turn { .. } => {
                self.turn();
                Ok(())
            }
            Change::Resize { rows, cols, .. } => self.resize(rows, cols),
            Change::Raise { .. } => Err("Nothing in a maze has a level.".into()),
            Change::Adjust { .. } => Err("A maze has no options.".into()),
        }
    }

    fn placed(&self, at: Pos) -> Option<Placed> {
        let piece = Some(self.piece(at)).filter(|&piece| piece != Piece::Floor)?;
        Some(Placed { look: piece.look(), level: None, unique: piece == Piece::Player })
    }
}

impl Maze {
    fn place(&mut self, at: Pos, piece: Piece) -> Result<(), String> {
        match self.piece(at) {
            Piece::Floor if piece == Piece::Floor => Err("There is nothing to erase.".into()),
            old if old == piece => Err("That is there already.".into()),
            Piece::Player => Err("A maze needs its player: move him first.".into()),
            _ => {
                self.put(at, piece);
                Ok(())
            }
        }
    }

    fn carry(&mut self, from: Pos, to: Pos) -> Result<(), String> {
        let piece = self.piece(from);
        if piece == Piece::Floor {
            return Err("There is nothing to move.".into());
        }
        self.place(to, piece)?;
        self.put(from, Piece::Floor);
        Ok(())
    }

    fn swap(&mut self, one: Pos, other: Pos) {
        // The player steps off his tile before anything is put there.
        let (first, second) = if one == self.player { (one, other) } else { (other, one) };
        let displaced = self.piece(second);
        self.put(second, self.piece(first));
        self.put(first, displaced);
    }

    fn turn(&mut self) {
        let (old, size) = (self.size(), self.size().turned());
        let piece = |pos: Pos| (pos, self.piece(Pos::new(old.rows - 1 - pos.col, pos.row)));
        *self = Self::new(size, old.turn(self.player), size.positions().map(piece));
    }

    /// Grows or shrinks at the bottom and the right. A border there moves with the edge.
    fn resize(&mut self, rows: i32, cols: i32) -> Result<(), String> {
        let old = self.size();
        let size = Size::new(old.rows.saturating_add(rows), old.cols.saturating_add(cols));
        if [size.rows, size.cols].iter().any(|side| !(1..=MAX_SIDE as i32).contains(side)) {
            return Err(format!("A maze has 1 to {MAX_SIDE} rows and columns."));
        }
        let is_wall = |row, col| self.piece(Pos::new(row, col)) == Piece::Wall;
        let row_is_wall = |row| (0..old.cols).all(|col| is_wall(row, col));
        let col_is_wall = |col| (0..old.rows).all(|row| is_wall(row, col));
        let [top, bottom] = [0, old.rows - 1].map(row_is_wall);
        let [left, right] = [0, old.cols - 1].map(col_is_wall);
        let inside =
            |size: Size| Size::new(size.rows - i32::from(bottom), size.cols - i32::from(right));
        if !inside(size).contains(self.player) {
            return Err("That would cut off the player: move him first.".into());
        }
        let piece = |pos: Pos| match pos {
            _ if !inside(size).contains(pos) => Piece::Wall,
            _ if inside(old).contains(pos) => self.piece(pos),
            _ if top && pos.row == 0 || left && pos.col == 0 => Piece::Wall,
            _ => Piece::Floor,
        };
        *self = Self::new(size, self.player, size.positions().map(|pos| (pos, piece(pos))));
        Ok(())
    }
}
