//! How far each tile is from a chest with no monster in the way, measured a slice at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use tilekeep_engine::grid::{Grid, Pos};

use super::SLICE;
use crate::maze::Maze;
use crate::tile_set::TileSet;

pub struct Walks {
    chests: Arc<TileSet>,
    /// One more than the steps, so that a fresh grid of zeros costs nothing to make.
    marks: Grid<u32>,
    queue: VecDeque<Pos>,
}

impl Walks {
    pub fn to(chests: Arc<TileSet>) -> Self {
        let mut marks = Grid::filled(chests.size(), 0);
        let queue = chests.iter().inspect(|&chest| marks[chest] = 1).collect();
        Self { chests, marks, queue }
    }

    pub fn chests(&self) -> &TileSet {
        &self.chests
    }

    /// Measures some more tiles, and says whether that was all of them.
    pub fn advance(&mut self, maze: &Maze) -> bool {
        for _ in 0..8 * SLICE {
            let Some(pos) = self.queue.pop_front() else { return true };
            for next in pos.neighbours() {
                if maze.is_walkable(next) && self.marks[next] == 0 {
                    self.marks[next] = self.marks[pos] + 1;
                    self.queue.push_back(next);
                }
            }
        }
        false
    }

    /// The steps from `pos` to the nearest chest, if walls allow any.
    pub fn from(&self, pos: Pos) -> Option<u32> {
        self.marks[pos].checked_sub(1)
    }
}
