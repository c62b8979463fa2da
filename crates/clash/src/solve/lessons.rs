//! What searches of one level have proven, which spares later ones most of their states.
//!
//! If no win from the start takes fewer than `n` turns, then none takes fewer than `n - k` from a
//! state that is `k` turns from it, nor from any state that this one dominates. That is often far
//! closer than `bound`, since it counts the defences too. The method is known as Adaptive A*.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::store::{Condition, Group};

/// The memory charged for a lesson, with its share of the table.
const LESSON_BYTES: u64 = 64;

/// A pass learns from only its first states, which keeps its record and its lessons small.
const MOST_RECORDED: usize = 500_000;

/// The turns of a state that has no win.
pub const NO_WIN: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub struct Lesson {
    pub condition: Condition,
    /// No win from the state takes fewer turns.
    pub turns: u16,
    /// Whether that holds under the relaxed rules. It then holds under the real ones too.
    pub relaxed: bool,
    /// Whether a shortest win went through the state.
    pub is_on_plan: bool,
}

impl Lesson {
    /// Whether it holds for a state of its group, under the rules that `relaxed` names.
    fn covers(&self, condition: Condition, relaxed: bool) -> bool {
        self.relaxed >= relaxed && self.condition.dominates(condition, relaxed)
    }

    fn implies(&self, other: &Self) -> bool {
        self.turns >= other.turns
            && self.is_on_plan >= other.is_on_plan
            && self.covers(other.condition, other.relaxed)
    }
}

/// The states' keys are those of the one store that all these searches share.
#[derive(Default)]
pub struct Lessons {
    groups: HashMap<Group, SmallVec<[Lesson; 1]>>,
    count: usize,
}

impl Lessons {
    /// The most turns that are proven for a state, and whether a shortest win went through one
    /// that is like it.
    pub fn recall(&self, group: Group, condition: Condition, relaxed: bool) -> (u16, bool) {
        let lessons = self.groups.get(&group).into_iter().flatten();
        lessons.fold((0, false), |(most, is_on_plan), it| {
            let turns = if it.covers(condition, relaxed) { it.turns } else { 0 };
            (most.max(turns), is_on_plan | it.is_on_plan)
        })
    }

    pub fn learn(&mut self, group: Group, lesson: Lesson) {
        let known = self.groups.entry(group).or_default();
        if !known.iter().any(|it| it.implies(&lesson)) {
            self.count -= known.len();
            known.retain(|it| !lesson.implies(it));
            known.push(lesson);
            self.count += known.len();
        }
    }

    pub fn bytes(&self) -> u64 {
        self.count as u64 * LESSON_BYTES
    }
}

/// The moves that a pass has tried, from which it draws its lessons when it ends.
#[derive(Default)]
pub struct Record {
    /// For each node, the fewest turns that a win from it could take.
    estimates: Vec<u16>,
    /// Each node that was expanded, with where its moves begin in `moves`.
    expanded: Vec<(u32, u32)>,
    /// The node that a move led to, or one that dominates that, and the turns that it took.
    moves: Vec<(u32, u16)>,
    is_closed: bool,
}

impl Record {
    pub fn add_node(&mut self, estimate: u16) {
        if !self.is_closed {
            self.estimates.push(estimate);
        }
    }

    pub fn expand(&mut self, node: u32) {
        self.is_closed = self.expanded.len() == MOST_RECORDED;
        if !self.is_closed {
            self.expanded.push((node, self.moves.len() as u32));
        }
    }

    /// A move from the node that is being expanded.
    pub fn add_move(&mut self, to: u32, turns: u16) {
        // No shortest win comes back to where it was.
        if !self.is_closed && self.expanded.last().is_some_and(|&(from, _)| from != to) {
            self.moves.push((to, turns));
        }
    }

    /// The node that is being expanded has a move that wins, so its other moves say nothing.
    pub fn add_win(&mut self) {
        if !self.is_closed
            && let Some((_, first)) = self.expanded.pop()
        {
            self.moves.truncate(first as usize);
        }
    }

    /// Each node that was expanded, with the fewest turns that a win from it could take: at least
    /// `proven` of it, and at least what its best move leaves.
    pub fn bounds(mut self, proven: impl Fn(u32) -> u16) -> impl Iterator<Item = (u32, u16)> {
        (0..).zip(&mut self.estimates).for_each(|(node, it)| *it = proven(node).max(*it));
        // Most nodes come after their parents, so one sweep from the last does nearly all it can.
        std::iter::from_fn(move || {
            let (node, first) = self.expanded.pop()?;
            let moves = self.moves.drain(first as usize..);
            let left = moves.map(|(to, turns)| self.estimates[to as usize].saturating_add(turns));
            let best = left.min().unwrap_or(NO_WIN);
            let estimate = &mut self.estimates[node as usize];
            *estimate = best.max(*estimate);
            Some((node, *estimate))
        })
    }
}
