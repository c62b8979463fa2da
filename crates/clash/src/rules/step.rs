//! What a direction means: a step, a jump, an attack, or no turn at all.

use tilekeep_engine::grid::Direction;

use super::Rules;
use crate::event::{Event, Events};
use crate::moves::Refusal;
use crate::piece::Kind;
use crate::state::Shield;
use crate::tiles::{Spot, Tiles};
use crate::troop::{LONGEST_JUMP, Troop};

/// What the player spends a turn on.
#[derive(Clone, Copy)]
pub(super) enum Deed {
    Wait,
    Step(Spot),
    Jump(Direction),
    Attack(Spot),
}

impl<E: Events> Rules<'_, E> {
    pub(super) fn deed_for(&self, direction: Direction) -> Result<Deed, Refusal> {
        let troop = Troop::Barbarian;
        let fighter = self.state[troop];
        let shielded = self.state.shield == Shield::Raised;
        let Some(to) = fighter.at.step(direction) else {
            return if shielded { Ok(Deed::Wait) } else { Err(Refusal::Edge) };
        };
        if self.state.buildings(self.level).has(to) {
            Ok(Deed::Attack(to))
        } else if !self.state.standing(self.level, Kind::Wall).has(to) {
            Ok(Deed::Step(to))
        } else if shielded {
            Ok(Deed::Jump(direction))
        } else if troop.chain(fighter.level) > 1 {
            Ok(Deed::Attack(to))
        } else {
            Err(Refusal::Wall)
        }
    }

    pub(super) fn act(&mut self, deed: Deed) {
        let troop = Troop::Barbarian;
        match deed {
            Deed::Wait => self.report(Event::Waited { troop }),
            Deed::Step(to) => self.step(troop, to),
            Deed::Jump(direction) => self.jump(direction),
            Deed::Attack(first) => self.attack(troop, first),
        }
    }

    pub(super) fn step(&mut self, troop: Troop, to: Spot) {
        let from = std::mem::replace(&mut self.state[troop].at, to);
        self.report(Event::Stepped { troop, from, to });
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
        self.state.bare(self.level) - self.state.fire.tiles() - self.tiles_of(&Troop::ALL)
    }

    /// Where these troops stand.
    pub(super) fn tiles_of(&self, troops: &[Troop]) -> Tiles {
        troops.iter().filter_map(|&troop| Some(self.state.fighter(troop)?.at)).collect()
    }
}
