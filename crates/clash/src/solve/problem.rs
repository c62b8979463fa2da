//! What a search is asked, and what follows from that alone.

use std::sync::Arc;

use super::bound::Bound;
use super::means::Means;
use super::order::Order;
use crate::ledger::Ledger;
use crate::level::Level;
use crate::moves::Move;
use crate::piece::HEALTH_PER_LEVEL;
use crate::raid::Raid;
use crate::state::{Outcome, State};
use crate::troop::Troop;

pub struct Problem {
    pub level: Arc<Level>,
    pub start: State,
    pub orders: Vec<Order>,
    pub means: Means,
    bound: Bound,
}

impl Problem {
    pub fn new(raid: &Raid, forbidden: &str) -> Self {
        let (level, start) = (raid.level.clone(), raid.state);
        let means = Means::new(&level, &start, forbidden);
        let bound = Bound::new(&level, &start, &means);
        Self { orders: Order::all(&means), level, start, means, bound }
    }

    /// No win from `state` takes fewer turns than this. `None` means that there is no win.
    pub fn turns_left(&self, state: &State) -> Option<u16> {
        self.bound.turns_left(&self.level, &self.means, state)
    }

    /// Whether the lenient rules apply. They stand in for a jump that Fire foils with a rest.
    pub fn can_be_lenient(&self) -> bool {
        self.level.is_classic()
            && self.means.allows(Move::Rest)
            && self.means.has_angry(&self.start)
    }

    /// Whether more health could be worse, by keeping the King ability out of reach.
    pub fn is_too_healthy(&self, state: &State) -> bool {
        let (barbarian, top) = (state.barbarian(), self.means.top_level);
        let bought = HEALTH_PER_LEVEL * u16::from(top - barbarian.level);
        self.means.has_king(state)
            && 2 * (barbarian.health + bought) >= Troop::Barbarian.full_health(top)
    }

    /// The turns and the letters of as many of these orders as win under the real rules, if they do.
    pub fn replay(&self, orders: &[u8]) -> Option<(u32, String)> {
        let mut raid =
            Raid { level: self.level.clone(), state: self.start, ledger: Ledger::default() };
        let mut letters = String::new();
        for &order in orders {
            let order @ Order { leader, .. } = self.orders[usize::from(order)];
            let switch = (leader != raid.state.extras.active).then_some(Move::Call(leader));
            for choice in switch.into_iter().chain(order.moves()) {
                raid.make(choice).ok()?;
                letters.push(choice.letter());
            }
            if let Some(outcome) = raid.outcome() {
                return (outcome == Outcome::Won).then_some((raid.ledger.moves, letters));
            }
        }
        None
    }
}
