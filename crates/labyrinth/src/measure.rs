//! What a maze's pieces add to it: its par without them, all at once and one at a time.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::search::{Solve, Verdict};

use crate::maze::Maze;
use crate::piece::Piece;
use crate::rules::State;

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

    /// The par with every monster taken away, if a win is found. The boulders stay.
    pub fn unopposed_par(self, maze: &Maze) -> Option<u32> {
        let mut unopposed = maze.clone();
        unopposed.monsters.clear();
        match self.solve(unopposed) {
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
            match self.solve(without) {
                Verdict::Win { turns, .. } if turns == par => idle.push(pos),
                Verdict::Unknown { at_least } if at_least <= par => return None,
                _ => {}
            }
        }
        idle.sort_unstable();
        Some(idle)
    }
}
