//! Changing a level.

use crate::findings::Reading;
use crate::grid::{Area, Pos};
use crate::history::Steps;
use crate::scene::{Figure, KindId, Look, Scene};
use crate::study::Study;

pub trait Edit {
    /// The barest level that opens, to start from nothing.
    fn blank(&self) -> String;

    fn draft(&self, text: &str) -> Reading<Box<dyn Draft>>;

    /// Whether `text` holds comments, which a saved draft does not keep.
    fn has_comments(&self, text: &str) -> bool;

    /// Everything that can be placed, with one Look for each kind.
    fn palette(&self) -> &'static [&'static Look];

    /// The four kinds of a piece that faces a direction, clockwise from up. The editor changes one
    /// into another when it mirrors or turns the piece.
    fn facings(&self) -> Option<[KindId; 4]> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Puts a kind from the palette there, in place of what was. A thing that is unique moves there.
    Place {
        at: Pos,
        kind: KindId,
    },
    Erase {
        at: Pos,
    },
    Move {
        from: Pos,
        to: Pos,
    },
    /// Exchanges what two tiles hold. Nothing is lost, so a series of swaps can mirror or turn any
    /// area.
    Swap(Pos, Pos),
    /// Turns the level, or the room that holds `at`, a quarter clockwise. This is for a turn that
    /// changes the shape: the editor turns a square with swaps.
    Turn {
        at: Pos,
    },
    /// Changes the level of what stands there.
    Raise {
        at: Pos,
        by: i32,
    },
    /// Adds rows and columns to the level, or to the room that holds `at`.
    Resize {
        at: Pos,
        rows: i32,
        cols: i32,
    },
    /// Changes one of [`Draft::options`].
    Adjust {
        option: usize,
        by: i32,
    },
}

/// Something from the palette, as it stands in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub look: &'static Look,
    /// In a game whose pieces have levels.
    pub level: Option<u32>,
    /// A level holds only one, so it can be moved but not copied.
    pub unique: bool,
}

/// A level being edited. It is valid at every step: what a level needs can be moved, not erased.
pub trait Draft: Scene + Study {
    fn copy(&self) -> Box<dyn Draft>;

    /// The game's own plain format.
    fn text(&self) -> String;

    /// Makes a change, or says why not and changes nothing. The caller makes sure that the change's
    /// tiles are on the board.
    fn apply(&mut self, change: Change) -> Result<(), String>;

    fn placed(&self, at: Pos) -> Option<Placed>;

    /// The number of the room at or around `at`, from 1, in a game that has rooms.
    fn room_at(&self, _at: Pos) -> Option<u32> {
        None
    }

    /// A room with its walls, or with no `room` the whole level.
    fn area(&self, _room: Option<u32>) -> Area {
        Area { corner: Pos::default(), size: self.size() }
    }

    /// The level's numbers that belong to no tile, such as the starting purse.
    fn options(&self) -> Vec<Figure> {
        Vec::new()
    }
}

impl Clone for Box<dyn Draft> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// A stroke is one step to undo. It makes what changes it can, and is refused if it makes none.
impl Steps for Box<dyn Draft> {
    type Step = Vec<Change>;
    type Outcome = ();

    fn take(&mut self, stroke: &Vec<Change>) -> Result<(), String> {
        let results: Vec<_> = stroke.iter().map(|&change| self.apply(change)).collect();
        results.into_iter().reduce(Result::or).unwrap_or(Ok(()))
    }
}
