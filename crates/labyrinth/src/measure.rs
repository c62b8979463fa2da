//! What a maze's pieces add to it: its par without them, all at once and one at a time.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::search::{Solve, Verdict};

use crate::maze::Maze;
use crate::piece::Piece;
use crate::rules::State;

/// The maze with every monster taken away. The boulders stay.
pub fn unopposed(maze: &Maze) -> Maze {
    let mut unopposed = maze.clone();
    unopposed.monsters.clear();
    unopposed
}

/// The dice, and the states that each search may expand.
#[derive(Clone, Copy)]
pub struct Measure {
    pub seed: u64,
    pub budget: u64,
}

impl Measure {
    pub fn solve(self, maze: Maze) -> Verdict {
        State::new(maze, self.seed).search(self.budget).finish()
    }

    /// The par of the [`unopposed`] maze, if a win is found.
    pub fn unopposed_par(self, maze: &Maze) -> Option<u32> {
        match self.solve(unopposed(maze)) {
            Verdict::Win { turns, .. } => Some(turns),
            _ => None,
        }
    }

    /// The monsters and boulders without which the par is still `par`, in reading order. `None` if
    /// the budget leaves one in doubt.
    pub fn idle(self, maze: &Maze, par: u32) -> Option<Vec<Pos>> {
        let mut idle = Vec::new();
        for pos in maze.monster_tiles().chain(maze.boulders.iter().copied()) {
            let mut without = maze.clone();
            without.put(pos, Piece::Floor);
            if self.solve(without).has_par(par)? {
                idle.push(pos);
            }
        }
        idle.sort_unstable();
        Some(idle)
    }
}
