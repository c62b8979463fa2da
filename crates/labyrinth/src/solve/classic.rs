//! The search of a classic maze.
//!
//! Nothing that the player does changes where the monsters go, until the game ends. So a position
//! is only a round and a tile, and one set of monsters serves every tile of a round. A [`Sweep`]
//! follows all of those tiles round by round, leaving out any that are too far from a chest to win
//! within a limit. The limit starts at the walk to the nearest chest, and grows until a sweep wins
//! or leaves nothing out. A sweep covers every win within its limit, so the first win found is the
//! shortest.
//!
//! There is no win if the player dies on every line of play, or if the monsters destroy every chest
//! that he can walk to before he can get there.

use tilekeep_engine::search::{Job, Search, Verdict};

use super::sweep::{Sweep, SweepEnd};
use super::walks::Walks;
use super::{SLICE, win};
use crate::rules::{Fate, State};
use crate::tile_set::TileSet;

/// A state costs four bytes, in a list that never has to double past 256 MiB.
pub const DEFAULT_BUDGET: u64 = 60_000_000;

pub struct ClassicSearch {
    start: State,
    budget: u64,
    states: u64,
    /// The walks to the chests that may still be won.
    walks: Walks,
    sweep: Option<Sweep>,
    /// No win is shorter than this.
    at_least: u32,
    /// How far past `at_least` the next sweep looks.
    slack: u32,
}

impl ClassicSearch {
    pub fn new(start: State, budget: u64) -> Self {
        let walks = Walks::to(start.maze.chests.clone());
        Self { start, budget, states: 0, walks, sweep: None, at_least: 0, slack: 0 }
    }

    fn begin_sweep(&mut self) -> Option<Verdict> {
        let Some(walk) = self.walks.from(self.start.maze.player) else {
            return Some(Verdict::Unwinnable);
        };
        if walk > self.at_least {
            (self.at_least, self.slack) = (walk, 0);
        }
        let limit = self.at_least.saturating_add(self.slack);
        self.sweep = Some(Sweep::new(self.start.clone(), limit));
        None
    }

    /// Follows a sweep that found no win within `limit`, and ended with `chests` standing.
    fn deepen(&mut self, limit: u32, chests: TileSet) {
        self.sweep = None;
        self.at_least = limit.saturating_add(1);
        self.slack = self.slack.saturating_mul(2).saturating_add(1);
        // A chest that fell before any win could reach it is no use to a longer one.
        if chests.len() < self.walks.chests().len() {
            self.walks = Walks::to(chests);
        }
    }
}

impl Job for ClassicSearch {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        if let Some(fate) = self.start.fate {
            return Some(if fate == Fate::Won { win(String::new()) } else { Verdict::Unwinnable });
        }
        let Some(sweep) = &mut self.sweep else {
            return if self.walks.advance(&self.start.maze) { self.begin_sweep() } else { None };
        };
        let slice_end = self.states + SLICE;
        while self.states < slice_end {
            let cost = sweep.cost_of_round();
            if cost > self.budget - self.states {
                return Some(Verdict::Unknown { at_least: self.at_least.max(sweep.round() + 1) });
            }
            self.states += cost;
            match sweep.play_round(&self.walks) {
                None => {}
                Some(SweepEnd::Won(moves)) => return Some(win(moves)),
                Some(SweepEnd::Hopeless) => return Some(Verdict::Unwinnable),
                Some(SweepEnd::OutOfRounds { limit, chests }) => {
                    self.deepen(limit, chests);
                    break;
                }
            }
        }
        None
    }
}

impl Search for ClassicSearch {
    fn states(&self) -> u64 {
        self.states
    }
}
