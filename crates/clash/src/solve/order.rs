//! The ways on from a state.

use super::means::Means;
use crate::event::{Event, Events, Hit};
use crate::level::Level;
use crate::moves::Move;
use crate::piece::Kind;
use crate::state::State;
use crate::troop::Troop;

/// A move, with the switch and the shield that matter only to it.
#[derive(Clone, Copy)]
pub struct Order {
    pub leader: Troop,
    /// For an order that raises the shield first, the number of the same order without it.
    pub shields: Option<u8>,
    choice: Move,
}

impl Order {
    /// Every order that `means` allow. Fewer than 32 are unshielded, and those come first.
    pub fn all(means: &Means) -> Vec<Self> {
        let mut orders = Vec::new();
        for leader in Troop::ALL.into_iter().filter(|&it| it.takes_orders() && means.has(it)) {
            let useful = |choice: &Move| match choice {
                Move::Shield => false,
                Move::Rest | Move::King => leader == Troop::Barbarian,
                Move::Shoot => leader == Troop::Archer,
                _ => true,
            };
            orders.extend(means.moves().filter(useful).map(|choice| Self {
                leader,
                shields: None,
                choice,
            }));
        }
        if means.allows(Move::Shield) {
            let turns = (0..).zip(orders.clone()).filter(|(_, order)| order.is_turn());
            orders.extend(turns.map(|(plain, order)| Self { shields: Some(plain), ..order }));
        }
        orders
    }

    /// An order calls a troop only to deploy it, which takes a turn.
    pub fn is_turn(self) -> bool {
        self.choice.is_turn() || matches!(self.choice, Move::Call(_))
    }

    /// What to play once the leader is in command.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.shields.map(|_| Move::Shield).into_iter().chain([self.choice])
    }

    /// Carries it out unless it is refused, and says whether a shield would change what it does.
    pub fn carry_out(self, level: &Level, state: &mut State) -> Option<Exposed> {
        state.fighter(self.leader)?;
        if matches!(self.choice, Move::Call(troop) if state.fighter(troop).is_some()) {
            return None;
        }
        state.extras.active = self.leader;
        let mut exposed = Exposed(false);
        self.moves().try_for_each(|choice| state.play(level, choice, &mut exposed)).ok()?;
        Some(exposed)
    }
}

pub struct Exposed(pub bool);

impl Events for Exposed {
    fn report(&mut self, event: Event) {
        self.0 |= matches!(
            event,
            Event::Hurt(Hit { troop: Troop::Barbarian, .. })
                | Event::Pushed { troop: Troop::Barbarian, .. }
                | Event::Struck { kind: Kind::Wall, link: 0, .. }
        );
    }
}
