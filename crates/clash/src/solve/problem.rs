//! The question put to a search, and the tables that all its passes share.

use std::sync::Arc;

use super::bound::TurnBound;
use super::means::Means;
use super::order::Order;
use super::siege::is_doomed;
use crate::ledger::Ledger;
use crate::level::Level;
use crate::moves::Move;
use crate::raid::Raid;
use crate::rules::is_too_healthy_for_king;
use crate::state::{Outcome, State};

pub struct Problem {
    pub level: Arc<Level>,
    pub start: State,
    pub orders: Vec<Order>,
    pub means: Means,
    bound: TurnBound,
}

impl Problem {
    pub fn new(raid: &Raid, forbidden: &str) -> Self {
        let (level, start) = (raid.level.clone(), raid.state);
        let means = Means::new(&level, &start, forbidden);
        let bound = TurnBound::new(&level, &start, &means);
        Self { orders: Order::all(&means), level, start, means, bound }
    }

    /// No win from `state` takes fewer turns than this. `None` means that there is no win.
    pub fn turns_left(&self, state: &State) -> Option<u16> {
        if is_doomed(&self.level, &self.means, state) {
            return None;
        }
        self.bound.turns_left(&self.level, &self.means, state)
    }

    /// Whether the relaxed rules are sound here, and would save anything. They need the rest: a
    /// jump that fails on the Angry Barbarian's trail passes a turn, and with no trail only a rest
    /// does.
    pub fn can_relax(&self) -> bool {
        self.level.is_classic()
            && self.means.allows(Move::Rest)
            && self.means.has_angry(&self.start)
    }

    /// Whether the King ability is unused, and the Barbarian too healthy for it once he has bought
    /// every level that he could. Less health may then be better than more.
    pub fn may_need_damage(&self, state: &State) -> bool {
        self.means.has_king(state)
            && is_too_healthy_for_king(state.barbarian().upgraded_to(self.means.top_level))
    }

    /// Plays the orders under the real rules. If they win, it gives the turns and letters up to the
    /// win.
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
