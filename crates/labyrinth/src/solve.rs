//! The fewest rounds that win, for the dice as they stand.

mod classic;
mod hunt;
mod positions;
mod sweep;
mod walks;

use tilekeep_engine::budget::Work;
use tilekeep_engine::search::{Search, Solve, Verdict};

use self::classic::ClassicSearch;
use self::hunt::HuntSearch;
use self::walks::Walks;
use crate::rules::{Fate, State};

/// The states in one slice of work.
const SLICE: u64 = 5_000;

impl Solve for State {
    fn search(&self, budget: u64) -> Box<dyn Search> {
        // The classic search also answers for any game that is over.
        if self.maze.is_hunt() && self.fate.is_none() {
            Box::new(HuntSearch::new(self.clone(), budget))
        } else {
            Box::new(ClassicSearch::new(self.clone(), budget))
        }
    }

    fn default_budget(&self) -> u64 {
        if self.maze.is_hunt() { hunt::default_budget(&self.maze) } else { classic::DEFAULT_BUDGET }
    }

    fn state_work(&self) -> Work {
        if self.maze.is_hunt() { hunt::state_work(&self.maze) } else { sweep::STATE_WORK }
    }

    fn best_case(&self) -> Option<u32> {
        let mut walks = Walks::to(self.maze.chests.clone());
        while !walks.advance(&self.maze) {}
        walks.from(self.maze.player).filter(|_| self.fate.is_none_or(|fate| fate == Fate::Won))
    }
}

fn win(moves: String) -> Verdict {
    Verdict::Win { turns: moves.len() as u32, moves, optimal: true }
}
