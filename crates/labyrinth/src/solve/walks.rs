//! How far each tile is from a chest with no monster in the way, measured a slice at a time.

use tilekeep_engine::grid::{Flood, Pos};

use super::SLICE;
use crate::maze::Maze;
use crate::tile_set::TileSet;

pub struct Walks {
    chests: TileSet,
    flood: Flood,
}

impl Walks {
    pub fn to(chests: TileSet) -> Self {
        Self { flood: Flood::new(chests.size(), chests.iter()), chests }
    }

    pub fn chests(&self) -> &TileSet {
        &self.chests
    }

    /// Measures some more tiles, and says whether that was all of them.
    pub fn advance(&mut self, maze: &Maze) -> bool {
        (0..8 * SLICE).any(|_| !self.flood.spread(|pos| maze.is_walkable(pos)))
    }

    /// The steps from `pos` to the nearest chest, if walls allow any.
    pub fn from(&self, pos: Pos) -> Option<u32> {
        self.flood.steps(pos)
    }
}
