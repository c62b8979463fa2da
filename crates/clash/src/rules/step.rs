//! What a direction means: a step, a jump, an attack, or no turn at all.

use tilekeep_engine::grid::Direction;

use super::Referee;
use crate::event::{Event, Events};
use crate::loot::Loot;
use crate::moves::Refusal;
use crate::piece::Kind;

use crate::tiles::{Spot, Tiles};
use crate::troop::{LONGEST_JUMP, Troop};

/// What the player spends a turn on.
#[derive(Clone, Copy)]
pub(super) enum Deed {
    Wait,
    Step(Spot),
    Jump(Direction),
    Attack(Spot),
    Deploy { troop: Troop, at: Spot, price: Loot },
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn deed_for(&self, direction: Direction) -> Result<Deed, Refusal> {
        let troop = self.state.extras.active;
        let deed = self.deed_of(troop, direction);
        // With the shield up, even a step that goes nowhere is a turn.
        if self.is_shielded(troop) { deed.or(Ok(Deed::Wait)) } else { deed }
    }

    fn deed_of(&self, troop: Troop, direction: Direction) -> Result<Deed, Refusal> {
        let fighter = self.state[troop];
        let to = fighter.at.step(direction).ok_or(Refusal::Edge)?;
        let solid = self.state.solid(self.level);
        if !solid.has(to) {
            self.step_to(troop, to)
        } else if self.level.buildings().has(to) {
            Ok(Deed::Attack(to))
        } else if self.is_shielded(troop) {
            Ok(Deed::Jump(direction))
        } else if troop.chain(fighter.level) > 1 {
            Ok(Deed::Attack(to))
        } else {
            let hop = to.step(direction).filter(|&to| troop == Troop::Archer && !solid.has(to));
            self.step_to(troop, hop.ok_or(Refusal::Wall)?)
        }
    }

    fn step_to(&self, troop: Troop, to: Spot) -> Result<Deed, Refusal> {
        let in_the_way = |&other: &Troop| {
            other != Troop::Angry && self.state.fighter(other).is_some_and(|other| other.at == to)
        };
        if self.level.roster().iter().any(in_the_way) {
            Err(Refusal::Troop)
        } else if troop == Troop::Giant && self.state.extras.winded {
            Err(Refusal::Winded)
        } else {
            Ok(Deed::Step(to))
        }
    }

    pub(super) fn act(&mut self, deed: Deed) {
        let troop = self.state.extras.active;
        self.state.extras.winded = troop == Troop::Giant && matches!(deed, Deed::Step(_));
        match deed {
            Deed::Wait => self.report(Event::Waited { troop }),
            Deed::Step(to) => self.step(troop, to),
            Deed::Jump(direction) => self.jump(direction),
            Deed::Attack(first) => self.attack(troop, first),
            Deed::Deploy { troop, at, price } => self.deploy(troop, at, price),
        }
    }

    pub(super) fn step(&mut self, troop: Troop, to: Spot) {
        let from = std::mem::replace(&mut self.state[troop].at, to);
        self.report(Event::Stepped { troop, from, to });
        self.pick_up(troop);
    }

    fn jump(&mut self, direction: Direction) {
        let from = self.state.barbarian().at;
        let standing = self.state.standing(self.level, Kind::Wall);
        let (mut landing, mut walls) = (from.step(direction), 0);
        while let Some(wall) = landing.filter(|&at| standing.has(at)) {
            (landing, walls) = (wall.step(direction), walls + 1);
        }
        match landing {
            Some(to) if walls <= LONGEST_JUMP && self.empty().has(to) => {
                self.state[Troop::Barbarian].at = to;
                self.report(Event::Jumped { from, to });
            }
            _ => self.report(Event::JumpFailed { walls, landing }),
        }
    }

    /// The tiles with no piece and no troop.
    pub(super) fn empty(&self) -> Tiles {
        self.state.bare(self.level) - self.state.fire.tiles() - self.occupied()
    }

    /// Where troops stand.
    pub(super) fn occupied(&self) -> Tiles {
        self.level
            .roster()
            .iter()
            .filter_map(|&troop| Some(self.state.fighter(troop)?.at))
            .collect()
    }
}
