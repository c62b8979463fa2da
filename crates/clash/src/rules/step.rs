//! What a direction means: a step, a jump, an attack, or no turn at all.

use tilekeep_engine::grid::Direction;

use super::{Position, Referee};
use crate::event::{Event, Events};
use crate::loot::Loot;
use crate::moves::Refusal;
use crate::piece::Kind;
use crate::tiles::{Spot, Tiles};
use crate::troop::{LONGEST_JUMP, Troop};

/// What the player spends a turn on.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Wait,
    Step(Spot),
    Jump(Direction),
    Attack(Spot),
    Deploy { troop: Troop, at: Spot, price: Loot },
}

impl Position<'_> {
    #[inline(always)]
    pub(super) fn action_for(self, direction: Direction) -> Result<Action, Refusal> {
        let troop = self.state.extras.active;
        let action = self.action_of(troop, direction);
        // With the shield up, even a step that goes nowhere is a turn.
        if self.is_shielded(troop) { action.or(Ok(Action::Wait)) } else { action }
    }

    #[inline(always)]
    fn action_of(self, troop: Troop, direction: Direction) -> Result<Action, Refusal> {
        let fighter = self.state[troop];
        let to = fighter.at.step(direction).ok_or(Refusal::Edge)?;
        let solid = self.state.solid(self.level);
        if !solid.has(to) {
            self.step_to(troop, to)
        } else if self.level.buildings().has(to) {
            Ok(Action::Attack(to))
        } else if self.is_shielded(troop) {
            Ok(Action::Jump(direction))
        } else if troop.chain(fighter.level) > 1 {
            Ok(Action::Attack(to))
        } else {
            let hop = to.step(direction).filter(|&to| troop == Troop::Archer && !solid.has(to));
            self.step_to(troop, hop.ok_or(Refusal::Wall)?)
        }
    }

    #[inline(always)]
    fn step_to(self, troop: Troop, to: Spot) -> Result<Action, Refusal> {
        let in_the_way = |&other: &Troop| {
            other != Troop::Angry && self.state.fighter(other).is_some_and(|other| other.at == to)
        };
        if !self.level.is_classic() && self.level.roster().iter().any(in_the_way) {
            Err(Refusal::Troop)
        } else if troop == Troop::Giant && self.state.extras.winded {
            Err(Refusal::Winded)
        } else {
            Ok(Action::Step(to))
        }
    }

    /// The tiles with no piece and no troop.
    pub(super) fn empty(self) -> Tiles {
        self.state.bare(self.level) - self.state.fire.tiles() - self.occupied()
    }

    /// Where troops stand.
    pub(super) fn occupied(self) -> Tiles {
        self.level
            .roster()
            .iter()
            .filter_map(|&troop| Some(self.state.fighter(troop)?.at))
            .collect()
    }
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn act(&mut self, action: Action) {
        let troop = self.state.extras.active;
        self.state.extras.winded = troop == Troop::Giant && matches!(action, Action::Step(_));
        match action {
            Action::Wait => self.report(Event::Waited { troop }),
            Action::Step(to) => self.step(troop, to),
            Action::Jump(direction) => self.jump(direction),
            Action::Attack(first) => self.attack(troop, first),
            Action::Deploy { troop, at, price } => self.deploy(troop, at, price),
        }
    }

    pub(super) fn step(&mut self, troop: Troop, to: Spot) {
        let from = std::mem::replace(&mut self.state[troop].at, to);
        self.report(Event::Stepped { troop, from, to });
        if !self.level.is_classic() {
            self.pick_up(troop);
        }
    }

    fn jump(&mut self, direction: Direction) {
        let from = self.state.barbarian().at;
        let standing = self.state.standing(self.level, Kind::Wall);
        let (mut landing, mut walls) = (from.step(direction), 0);
        while let Some(wall) = landing.filter(|&at| standing.has(at)) {
            (landing, walls) = (wall.step(direction), walls + 1);
        }
        match landing {
            Some(to) if walls <= LONGEST_JUMP && self.position().empty().has(to) => {
                self.state[Troop::Barbarian].at = to;
                self.report(Event::Jumped { from, to });
            }
            _ => self.report(Event::JumpFailed { walls, landing }),
        }
    }
}
