//! Troops that act by themselves.

use tilekeep_engine::grid::Direction;

use super::Referee;
use crate::event::{Event, Events};
use crate::fire::TRAIL_LIVES;
use crate::piece::Kind;
use crate::tiles::{Spot, Tiles};
use crate::troop::{Fighter, Troop};

/// What a runner does this turn on the way to its goal.
enum RunnerMove {
    /// The goal is next to it.
    Reach(Spot),
    Step(Spot),
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn act_angry(&mut self) {
        let troop = Troop::Angry;
        let Some(angry) = self.state.fighter(troop) else { return };
        match self.runner_move(angry.at, self.state.buildings(self.level)) {
            None => self.report(Event::Waited { troop }),
            Some(RunnerMove::Step(to)) => {
                self.step(troop, to);
                self.state.trail |= Tiles::of(to);
            }
            Some(RunnerMove::Reach(building)) => {
                self.attack(troop, building);
                if !self.state.base.standing.has(building) {
                    self.leave(troop);
                }
            }
        }
    }

    pub(super) fn act_sapper(&mut self) {
        let troop = Troop::Sapper;
        let Some(sapper) = self.state.fighter(troop) else { return };
        let standing = self.state.standing(self.level, Kind::Wall);
        match self.runner_move(sapper.at, standing) {
            None => self.report(Event::Waited { troop }),
            Some(RunnerMove::Step(to)) => self.step(troop, to),
            Some(RunnerMove::Reach(at)) => {
                let walls = standing & at.within(1);
                self.state.base.standing -= walls;
                self.report(Event::Breached { at, walls });
                self.leave(troop);
            }
        }
    }

    pub(super) fn act_thief(&mut self) {
        let troop = Troop::Thief;
        let Some(thief) = self.state.fighter(troop) else { return };
        match self.runner_move(thief.at, self.loot()) {
            None => self.report(Event::Waited { troop }),
            Some(RunnerMove::Reach(at)) if self.level.buildings().has(at) => {
                let kind = self.level.piece(at).map_or(Kind::GoldStore, |store| store.kind);
                self.destroy(troop, at, kind);
            }
            Some(RunnerMove::Step(to) | RunnerMove::Reach(to)) => self.step(troop, to),
        }
        if self.loot().is_empty() {
            self.leave(troop);
        }
    }

    /// The piles and the stores that are left.
    fn loot(&self) -> Tiles {
        let stores = [Kind::GoldStore, Kind::ElixirStore]
            .map(|store| self.state.standing(self.level, store));
        self.state.piles(self.level) | stores[0] | stores[1]
    }

    /// The next move towards the nearest of `goals`.
    fn runner_move(&self, from: Spot, goals: Tiles) -> Option<RunnerMove> {
        let built = self.level.buildings() | self.state.standing(self.level, Kind::Wall);
        let open = Tiles::ALL - built - self.state.fire.tiles() - self.position().occupied();
        let goal = nearest_goal(from, open, goals)?;
        let beside = Tiles::of(from).beside();
        if beside.has(goal) {
            return Some(RunnerMove::Reach(goal));
        }
        let on_the_way = nearest(goal, open, beside & open);
        [Direction::Up, Direction::Down, Direction::Left, Direction::Right]
            .into_iter()
            .filter_map(|direction| from.step(direction))
            .find(|&to| on_the_way.has(to))
            .map(RunnerMove::Step)
    }

    pub(super) fn leave(&mut self, troop: Troop) {
        let Fighter { at, level, .. } = std::mem::take(&mut self.state[troop]);
        self.report(Event::Left { troop, at });
        if troop == Troop::Angry {
            let trail = std::mem::take(&mut self.state.trail);
            self.light(None, trail, troop.attack(level), TRAIL_LIVES);
        } else {
            self.forget(troop);
        }
    }

    /// Leaves nothing pointing at a troop that is gone, since another of its kind may be deployed.
    fn forget(&mut self, troop: Troop) {
        let extras = &mut self.state.extras;
        if extras.active == troop {
            extras.active = Troop::Barbarian;
        }
        for beam in &mut extras.beams {
            beam.take_if(|beam| beam.troop == troop);
        }
    }
}

/// The goal that a runner makes for: the one that the fewest steps over `open` tiles reach, and on
/// a tie the leftmost, then the topmost.
pub fn nearest_goal(from: Spot, open: Tiles, goals: Tiles) -> Option<Spot> {
    nearest(from, open, goals).leftmost()
}

/// Those of `goals` that the fewest steps from `from` over `open` tiles reach.
fn nearest(from: Spot, mut open: Tiles, goals: Tiles) -> Tiles {
    let mut edge = Tiles::of(from).beside();
    while !edge.is_empty() && !edge.meets(goals) {
        (edge, open) = ((edge & open).beside(), open - edge);
    }
    edge & goals
}
