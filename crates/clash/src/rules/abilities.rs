//! The shield and the King ability. Neither takes a turn.

use tilekeep_engine::grid::Direction;

use super::{Order, Position, Referee};
use crate::event::{Event, Events};
use crate::moves::Refusal;
use crate::state::Shield;
use crate::tiles::{Spot, Tiles};
use crate::troop::{ABILITY_LEVEL, Fighter, Troop};

/// The King ability works only below half of the Barbarian's full health.
pub fn is_too_healthy_for_king(barbarian: Fighter) -> bool {
    let full = Troop::Barbarian.full_health(barbarian.level);
    2 * barbarian.health >= full
}

impl Position<'_> {
    pub(super) fn shield(self) -> Result<Order, Refusal> {
        self.check_ability(self.state.shield != Shield::Ready).map(|()| Order::Shield)
    }

    #[inline(always)]
    pub(super) fn king(self) -> Result<Order, Refusal> {
        let is_too_healthy = is_too_healthy_for_king(self.state.barbarian());
        if is_too_healthy { Err(Refusal::TooHealthy) } else { self.king_when_hurt() }
    }

    /// Apart, so that a mask of actions usually makes only the one test above.
    #[inline(never)]
    fn king_when_hurt(self) -> Result<Order, Refusal> {
        self.check_ability(self.state.king_used)?;
        let above =
            self.state.barbarian().at.step(Direction::Up).filter(|&at| self.empty().has(at));
        above.map(Order::King).ok_or(Refusal::NoRoomAbove)
    }

    fn check_ability(self, used: bool) -> Result<(), Refusal> {
        if self.state.barbarian().level < ABILITY_LEVEL {
            Err(Refusal::LevelTooLow)
        } else if used {
            Err(Refusal::AlreadyUsed)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_shielded(self, troop: Troop) -> bool {
        troop == Troop::Barbarian && self.state.shield == Shield::Raised
    }
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn raise_shield(&mut self) {
        self.state.shield = Shield::Raised;
        self.report(Event::ShieldRaised);
    }

    pub(super) fn call_king(&mut self, at: Spot) {
        let level = self.state.barbarian().level;
        let healed = Troop::Barbarian.full_health(level) / 5;
        self.state.king_used = true;
        self.state[Troop::Barbarian].health += healed;
        self.state[Troop::Angry] = Fighter::new(Troop::Angry, level, at);
        self.state.trail = Tiles::of(at);
        self.report(Event::KingCalled { at, healed });
    }
}
