//! How a pass uses the lessons of its level, and adds to them.

use super::{Aim, Node, Pass, relax};
use crate::solve::lessons::{Lesson, NO_WIN};
use crate::state::State;

impl Pass {
    /// See [`crate::solve::lessons::Lessons::recall`].
    pub(super) fn recall(&self, node: &Node, state: &State) -> (u16, bool) {
        let Some((store, lessons)) = &self.problem.notes else { return (0, false) };
        let lessons = lessons.borrow();
        let (turns, is_on_plan) =
            lessons.recall(node.group_by(node.key.base), node.condition, self.relaxed);
        if self.relaxed || !state.king_used || !self.problem.level.is_classic() {
            return (turns, is_on_plan);
        }
        // Few states have the same trail, but all have the bound of their relaxed form.
        let mut relaxed = *state;
        relax(&mut relaxed);
        let (key, condition) = store.borrow_mut().pack(&relaxed, node.key);
        (turns.max(lessons.recall((key, None), condition, true).0), is_on_plan)
    }
}

/// However a pass ends, what it has proven goes into the notes.
impl Drop for Pass {
    fn drop(&mut self) {
        let (Some((_, lessons)), Some(mut record)) = (&self.problem.notes, self.record.take())
        else {
            return;
        };
        let has_no_win = self.winner.is_none() && self.queue.is_empty();
        if !has_no_win && self.aim != Aim::Shortest {
            return;
        }
        let node = |number: u32| &self.nodes[number as usize];
        let proven =
            |it| if has_no_win { NO_WIN } else { self.proven.saturating_sub(node(it).turns) };
        let mut lessons = lessons.borrow_mut();
        let mut learn = |node: &Node, turns, is_on_plan| {
            let Node { condition, key, .. } = *node;
            let lesson = Lesson { condition, turns, relaxed: self.relaxed, is_on_plan };
            lessons.learn(node.group_by(key.base), lesson);
        };
        // The start is node 0, and its own parent.
        for it in std::iter::successors(self.winner, |&it| (it > 0).then(|| node(it).parent)) {
            learn(node(it), proven(it), true);
        }
        if self.winner.is_some() {
            record.add_win();
        }
        record.bounds(proven).for_each(|(it, turns)| learn(node(it), turns, false));
    }
}
