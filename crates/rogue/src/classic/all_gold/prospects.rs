//! How many piles can still be had from each tile. Doors lead one way, so some ways rule out others.

use std::collections::BTreeSet;

use tilekeep_engine::grid::{Grid, Pos};

use crate::level::Level;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// With its place among the tiles whose component is not yet whole.
    Open(u32),
    Done(Option<u32>),
}

enum Task {
    Enter(Pos),
    Leave(Pos),
}

pub struct Prospects(Grid<Mark>);

impl Prospects {
    /// Finds the strongly connected components by the path-based algorithm. It completes each after
    /// all that it leads to, so a component's count is its own piles plus the best count beyond it.
    pub fn new(level: &Level, start: Pos, piles: &BTreeSet<Pos>) -> Self {
        let next_tiles = |pos| level.steps(pos).map(|(_, step)| step.lands);
        let mut found = Self(Grid::filled(level.size(), Mark::Unseen));
        let (mut open, mut roots) = (Vec::new(), Vec::new());
        let mut tasks = vec![Task::Enter(start)];
        while let Some(task) = tasks.pop() {
            let (Task::Enter(pos) | Task::Leave(pos)) = task;
            match (task, found.0[pos]) {
                (Task::Enter(_), Mark::Unseen) => {
                    found.0[pos] = Mark::Open(open.len() as u32);
                    roots.push(open.len() as u32);
                    open.push(pos);
                    tasks.push(Task::Leave(pos));
                    tasks.extend(next_tiles(pos).map(Task::Enter));
                }
                (Task::Enter(_), Mark::Open(place)) => {
                    roots.truncate(roots.partition_point(|&root| root <= place));
                }
                (Task::Leave(_), Mark::Open(place)) if roots.last() == Some(&place) => {
                    roots.pop();
                    let component = open.split_off(place as usize);
                    let own = component.iter().filter(|pos| piles.contains(pos)).count() as u32;
                    let exits = component.iter().flat_map(|&pos| next_tiles(pos));
                    let beyond = exits.filter_map(|pos| found.from(pos)).max();
                    let most = beyond.or(level.has_stairs(pos).then_some(0)).map(|n| n + own);
                    component.into_iter().for_each(|pos| found.0[pos] = Mark::Done(most));
                }
                _ => {}
            }
        }
        found
    }

    /// The most piles on any way from `pos` to the stairs. `None` if there is no such way, or if
    /// `pos` cannot be reached.
    pub fn from(&self, pos: Pos) -> Option<u32> {
        match self.0[pos] {
            Mark::Done(most) => most,
            _ => None,
        }
    }
}
