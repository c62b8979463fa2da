//! The shield and the King ability. Neither takes a turn.

use tilekeep_engine::grid::Direction;

use super::Referee;
use crate::event::{Event, Events};
use crate::moves::Refusal;
use crate::state::Shield;
use crate::tiles::Tiles;
use crate::troop::{ABILITY_LEVEL, Fighter, Troop};

/// The King ability works only below half of the Barbarian's full health.
pub fn is_too_healthy_for_king(barbarian: Fighter) -> bool {
    let full = Troop::Barbarian.full_health(barbarian.level);
    2 * barbarian.health >= full
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn raise_shield(&mut self) -> Result<(), Refusal> {
        self.check_ability(self.state.shield != Shield::Ready)?;
        self.state.shield = Shield::Raised;
        self.report(Event::ShieldRaised);
        Ok(())
    }

    pub(super) fn call_king(&mut self) -> Result<(), Refusal> {
        let barbarian = self.state.barbarian();
        if is_too_healthy_for_king(barbarian) {
            return Err(Refusal::TooHealthy);
        }
        self.check_ability(self.state.king_used)?;
        let above = barbarian.at.step(Direction::Up).filter(|&at| self.empty().has(at));
        let at = above.ok_or(Refusal::NoRoomAbove)?;
        let full = Troop::Barbarian.full_health(barbarian.level);
        let healed = full / 5;
        self.state.king_used = true;
        self.state[Troop::Barbarian].health += healed;
        self.state[Troop::Angry] = Fighter::new(Troop::Angry, barbarian.level, at);
        self.state.trail = Tiles::of(at);
        self.report(Event::KingCalled { at, healed });
        Ok(())
    }

    fn check_ability(&self, used: bool) -> Result<(), Refusal> {
        if self.state.barbarian().level < ABILITY_LEVEL {
            Err(Refusal::LevelTooLow)
        } else if used {
            Err(Refusal::AlreadyUsed)
        } else {
            Ok(())
        }
    }
}
