//! Changing a level.

use crate::findings::Reading;
use crate::grid::Pos;
use crate::history::Steps;
use crate::scene::{Figure, KindId, Look, Scene};

pub trait Edit {
    /// The barest level that opens, to start from nothing.
    fn blank(&self) -> String;

    fn draft(&self, text: &str) -> Reading<Box<dyn Draft>>;

    /// Whether `text` holds comments, which a saved draft does not keep.
    fn has_comments(&self, text: &str) -> bool;

    /// Everything that can be placed, with one Look for each kind.
    fn palette(&self) -> &'static [&'static Look];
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

/// A level being edited. It is valid at every step: what a level needs can be moved, not erased.
pub trait Draft: Scene {
    fn copy(&self) -> Box<dyn Draft>;

    /// The game's own plain format.
    fn text(&self) -> String;

    /// Makes a change, or says why not and changes nothing. Its tiles are on the board.
    fn apply(&mut self, change: Change) -> Result<(), String>;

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
