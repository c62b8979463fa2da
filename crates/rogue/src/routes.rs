//! The shortest ways through a level, by breadth-first search.
//!
//! Monsters stand still and loot stops nobody, so the hero's tile is the whole state.

use std::collections::VecDeque;
use std::sync::Arc;

use tilekeep_engine::grid::{Direction, Grid, Pos};
use tilekeep_engine::search::{Job, Search, Verdict};

use crate::level::{Level, Step};

/// The tiles expanded in about a millisecond.
pub const SLICE: u32 = 4096;

impl Level {
    /// The steps that can be taken from `pos`. Stairs end the game, so they have none.
    pub fn steps(&self, pos: Pos) -> impl Iterator<Item = (Direction, Step)> {
        let directions = if self.has_stairs(pos) { &[][..] } else { &Direction::ALL };
        directions.iter().filter_map(move |&way| Some((way, self.step(pos, way).ok()?)))
    }
}

/// A search that spreads from one tile, nearest tiles first.
pub struct Flood {
    start: Pos,
    /// The last step of a shortest way to each tile found, and where it is taken from.
    came_by: Grid<Option<(Pos, Direction)>>,
    queue: VecDeque<(Pos, u32)>,
}

impl Flood {
    pub fn new(level: &Level, start: Pos) -> Self {
        Self { start, came_by: Grid::filled(level.size(), None), queue: [(start, 0)].into() }
    }

    /// Expands the nearest tile left, and returns it with the steps to it.
    pub fn spread(&mut self, level: &Level) -> Option<(Pos, u32)> {
        let (pos, steps) = self.queue.pop_front()?;
        for (direction, Step { lands, .. }) in level.steps(pos) {
            if lands != self.start && self.came_by[lands].is_none() {
                self.came_by[lands] = Some((pos, direction));
                self.queue.push_back((lands, steps + 1));
            }
        }
        Some((pos, steps))
    }

    pub fn moves_to(&self, end: Pos) -> String {
        let back = std::iter::successors(self.came_by[end], |&(from, _)| self.came_by[from]);
        back.map(|(_, direction)| direction.letter()).collect::<Vec<_>>().iter().rev().collect()
    }
}

/// Every tile that the hero can come to stand on, with the fewest steps, nearest first.
pub fn reach(level: &Level) -> Vec<(Pos, u32)> {
    let mut flood = Flood::new(level, level.start());
    std::iter::from_fn(|| flood.spread(level)).collect()
}

/// Which tiles of `reach` have a way to a tile that `is_goal`.
pub fn leading_to(
    level: &Level,
    reach: &[(Pos, u32)],
    is_goal: impl Fn(Pos) -> bool,
) -> Grid<bool> {
    let tiles = || reach.iter().map(|&(pos, _)| pos);
    let backwards = |from| level.steps(from).map(move |(_, step)| (step.lands, from));
    let mut steps: Vec<(Pos, Pos)> = tiles().flat_map(backwards).collect();
    steps.sort_unstable();
    let mut leads = Grid::filled(level.size(), false);
    let mut pending: Vec<Pos> = tiles().filter(|&pos| is_goal(pos)).collect();
    while let Some(pos) = pending.pop() {
        if !std::mem::replace(&mut leads[pos], true) {
            let into = steps[steps.partition_point(|&(lands, _)| lands < pos)..].iter();
            pending.extend(into.take_while(|&&(lands, _)| lands == pos).map(|&(_, from)| from));
        }
    }
    leads
}

/// The search for the fewest steps to any stairs.
pub struct Escape {
    level: Arc<Level>,
    flood: Flood,
    states: u64,
    budget: u64,
}

impl Escape {
    pub fn new(level: Arc<Level>, from: Pos, budget: u64) -> Self {
        Self { flood: Flood::new(&level, from), level, states: 0, budget }
    }
}

impl Job for Escape {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        for _ in 0..SLICE {
            let Some(&(pos, steps)) = self.flood.queue.front() else {
                return Some(Verdict::Unwinnable);
            };
            if self.level.has_stairs(pos) {
                let moves = self.flood.moves_to(pos);
                return Some(Verdict::Win { moves, turns: steps, optimal: true });
            } else if self.states == self.budget {
                return Some(Verdict::Unknown { at_least: steps });
            }
            self.flood.spread(&self.level);
            self.states += 1;
        }
        None
    }
}

impl Search for Escape {
    fn states(&self) -> u64 {
        self.states
    }
}
