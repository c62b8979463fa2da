//! The shortest ways through a level, by breadth-first search.
//!
//! Monsters stand still and loot stops nobody, so the hero's tile is the whole state. No tile
//! is expanded twice, so the search finds the par or proves that there is none.

use std::sync::Arc;

use tilekeep_engine::grid::{Direction, Flood, Grid, Pos};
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

/// The shortest ways from one tile, found nearest first.
pub struct Routes {
    flood: Flood,
    /// The last step of a shortest way to each tile found, and where it is taken from.
    came_by: Grid<Option<(Pos, Direction)>>,
}

impl Routes {
    pub fn new(level: &Level, start: Pos) -> Self {
        Self { flood: Flood::new(level.size(), [start]), came_by: Grid::filled(level.size(), None) }
    }

    /// Expands the nearest tile left, and returns it with the steps to it.
    pub fn spread(&mut self, level: &Level) -> Option<(Pos, u32)> {
        let (pos, steps) = self.flood.pop()?;
        for (direction, Step { lands, .. }) in level.steps(pos) {
            if self.flood.reach(lands, steps + 1) {
                self.came_by[lands] = Some((pos, direction));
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
    let mut routes = Routes::new(level, level.start());
    std::iter::from_fn(|| routes.spread(level)).collect()
}

/// A test of whether a tile of `reach` has a way to a tile that `is_goal`.
pub fn leading_to<G: Fn(Pos) -> bool>(
    level: &Level,
    reach: &[(Pos, u32)],
    is_goal: G,
) -> impl Fn(Pos) -> bool + use<G> {
    let tiles = || reach.iter().map(|&(pos, _)| pos);
    let backwards = |from| level.steps(from).map(move |(_, step)| (step.lands, from));
    let mut steps: Vec<(Pos, Pos)> = tiles().flat_map(backwards).collect();
    steps.sort_unstable();
    let mut flood = Flood::new(level.size(), tiles().filter(|&pos| is_goal(pos)));
    while let Some((pos, taken)) = flood.pop() {
        let into = steps[steps.partition_point(|&(lands, _)| lands < pos)..].iter();
        for &(_, from) in into.take_while(|&&(lands, _)| lands == pos) {
            flood.reach(from, taken + 1);
        }
    }
    move |pos| flood.steps(pos).is_some()
}

/// The search for the fewest steps to any stairs.
pub struct Escape {
    level: Arc<Level>,
    routes: Routes,
    states: u64,
    budget: u64,
}

impl Escape {
    pub fn new(level: Arc<Level>, from: Pos, budget: u64) -> Self {
        Self { routes: Routes::new(&level, from), level, states: 0, budget }
    }
}

impl Job for Escape {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        for _ in 0..SLICE {
            let Some((pos, steps)) = self.routes.flood.peek() else {
                return Some(Verdict::Unwinnable);
            };
            if self.level.has_stairs(pos) {
                let moves = self.routes.moves_to(pos);
                return Some(Verdict::Win { moves, turns: steps, optimal: true });
            } else if self.states == self.budget {
                return Some(Verdict::Unknown { at_least: steps });
            }
            self.routes.spread(&self.level);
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
