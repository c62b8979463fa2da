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
pub use defences::{GUNS, Gun, is_shot_before};
pub use runners::nearest_goal;
use smallvec::SmallVec;
use step::Action;
use tilekeep_engine::rules::Moves;
pub use towers::gusts;

use crate::event::{Event, Events};
use crate::level::Level;
use crate::loot::Loot;
use crate::moves::{Move, Refusal};
use crate::state::{BEATS, Shield, State};
use crate::tiles::Spot;
use crate::troop::Troop;

impl State {
    /// Makes a move in a game that is not over, or says why not and changes nothing.
    pub fn play(
        &mut self,
        level: &Level,
        choice: Move,
        events: &mut impl Events,
    ) -> Result<(), Refusal> {
        let order = Position { level, state: self }.order(choice)?;
        let mut referee = Referee { level, state: self, events, fallen_towers: SmallVec::new() };
        match order {
            Order::Shield => referee.raise_shield(),
            Order::King(at) => referee.call_king(at),
            Order::Buy(price) => referee.buy_upgrade(price),
            Order::Switch(troop) => referee.switch_to(troop),
            Order::Turn(action) => _ = referee.take_turn(action),
        }
        Ok(())
    }

    /// The moves that [`State::play`] would make.
    #[inline(always)]
    pub fn legal_moves(&self, level: &Level) -> Moves {
        let position = Position { level, state: self };
        let mut moves = Moves::steps(position.ways())
            .with(Move::Rest.letter(), true)
            .with(Move::Shield.letter(), position.shield().is_ok())
            .with(Move::King.letter(), position.king().is_ok());
        let allowed = if level.is_classic() { Default::default() } else { position.extended() };
        for (choice, is_legal) in Move::EXTENDED.into_iter().zip(allowed) {
            moves = moves.with(choice.letter(), is_legal);
        }
        moves
    }
}

/// A move that is allowed, as what it will do.
enum Order {
    Shield,
    /// With the tile where the Angry Barbarian appears.
    King(Spot),
    Buy(Loot),
    Switch(Troop),
    Turn(Action),
}

/// Says what a move would do, and changes nothing.
#[derive(Clone, Copy)]
struct Position<'a> {
    level: &'a Level,
    state: &'a State,
}

impl Position<'_> {
    #[inline(never)]
    fn extended(self) -> [bool; Move::EXTENDED.len()] {
        Move::EXTENDED.map(|choice| self.order(choice).is_ok())
    }

    #[inline(always)]
    fn order(self, choice: Move) -> Result<Order, Refusal> {
        match choice {
            Move::Shield => self.shield(),
            Move::King => self.king(),
            Move::Buy => self.upgrade(),
            Move::Call(troop) if self.state[troop].health > 0 => self.switch(troop),
            Move::Call(troop) => self.deployment(troop).map(Order::Turn),
            Move::Shoot => self.arrow().map(Order::Turn),
            Move::Rest => Ok(Order::Turn(Action::Wait)),
            Move::Step(direction) => self.action_for(direction).map(Order::Turn),
        }
    }
}

/// `Break` means that the game is over, so the rest of the turn is skipped.
type TurnFlow = ControlFlow<()>;

/// Applies the rules to one move.
struct Referee<'a, E> {
    level: &'a Level,
    state: &'a mut State,
    events: &'a mut E,
    /// The Bomb Towers destroyed this turn, in the order that they fell.
    fallen_towers: SmallVec<[Spot; 16]>,
}

impl<E: Events> Referee<'_, E> {
    fn position(&self) -> Position<'_> {
        Position { level: self.level, state: self.state }
    }

    fn take_turn(&mut self, action: Action) -> TurnFlow {
        self.state.beat = (self.state.beat + 1) % BEATS;
        self.report(Event::TurnBegan);
        self.state.fire.age();
        self.cast_rings();
        self.act(action);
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

    #[inline(always)]
    fn report(&mut self, event: Event) {
        self.events.report(event);
    }
}
