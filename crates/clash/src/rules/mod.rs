//! The rules, as docs/clash.md and docs/clash-extended.md give them. This is their only copy.

mod abilities;
mod attack;
mod defences;
mod orders;
mod runners;
mod step;
mod towers;
mod wizards;

use std::ops::ControlFlow::{self, Break, Continue};

pub use abilities::is_too_healthy_for_king;
pub use attack::chain;
pub use defences::{GUNS, Gun, is_shot_before};
pub use runners::nearest_goal;
use step::Deed;

use crate::event::{Event, Events};
use crate::level::Level;
use crate::moves::{Move, Refusal};
use crate::state::{BEATS, Shield, State};
use crate::tiles::Spot;

impl State {
    /// Makes a move in a game that is not over, or says why not and changes nothing.
    pub fn play(
        &mut self,
        level: &Level,
        choice: Move,
        events: &mut impl Events,
    ) -> Result<(), Refusal> {
        let mut rules = Rules { level, state: self, events, fallen_towers: Vec::new() };
        let deed = match choice {
            Move::Shield => return rules.raise_shield(),
            Move::King => return rules.call_king(),
            Move::Buy => return rules.buy_upgrade(),
            Move::Call(troop) if rules.state[troop].health > 0 => return rules.switch_to(troop),
            Move::Call(troop) => rules.deployment(troop)?,
            Move::Shoot => rules.arrow()?,
            Move::Rest => Deed::Wait,
            Move::Step(direction) => rules.deed_for(direction)?,
        };
        let _ = rules.take_turn(deed);
        Ok(())
    }
}

/// `Break` means that the game is over, so the rest of the turn is skipped.
type TurnFlow = ControlFlow<()>;

/// One move in the making.
struct Rules<'a, E> {
    level: &'a Level,
    state: &'a mut State,
    events: &'a mut E,
    /// The Bomb Towers destroyed this turn, in the order that they fell.
    fallen_towers: Vec<Spot>,
}

impl<E: Events> Rules<'_, E> {
    fn take_turn(&mut self, deed: Deed) -> TurnFlow {
        self.state.beat = (self.state.beat + 1) % BEATS;
        self.report(Event::TurnBegan);
        self.state.fire.age();
        self.cast_rings();
        self.act(deed);
        self.unless_won()?;
        self.act_angry();
        self.unless_won()?;
        self.act_sapper();
        self.act_thief();
        self.defend()?;
        if self.state.shield == Shield::Raised {
            self.state.shield = Shield::Spent;
            self.report(Event::ShieldSpent);
        }
        Continue(())
    }

    fn unless_won(&self) -> TurnFlow {
        if self.state.base.standing.has(self.level.hall()) { Continue(()) } else { Break(()) }
    }

    fn report(&mut self, event: Event) {
        self.events.report(event);
    }
}
