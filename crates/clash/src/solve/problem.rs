//! The question put to a search, and the tables that all its passes share.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::arsenal::Arsenal;
use super::bound::TurnBound;
use super::lessons::Lessons;
use super::order::{Order, OrderSet};
use super::siege::is_doomed;
use super::store::Store;
use crate::ledger::Ledger;
use crate::level::Level;
use crate::moves::Move;
use crate::piece::Kind;
use crate::raid::Raid;
use crate::rules::is_too_healthy_for_king;
use crate::state::{Outcome, Shield, State};
use crate::troop::Troop;

pub struct Problem {
    pub level: Arc<Level>,
    pub start: State,
    pub orders: Vec<Order>,
    pub arsenal: Arsenal,
    pub bound: TurnBound,
    /// Only for a search that builds on others of its level, with the store that they share.
    pub notes: Option<(Rc<RefCell<Store>>, RefCell<Lessons>)>,
}

impl Problem {
    pub fn new(raid: &Raid, forbidden: &str) -> Self {
        let (level, start) = (raid.level.clone(), raid.state);
        let arsenal = Arsenal::new(&level, &start, forbidden);
        let bound = TurnBound::new(&level, &start, &arsenal);
        Self { orders: Order::all(&arsenal), level, start, arsenal, bound, notes: None }
    }

    /// Calls `visit` with the number of each order that the Barbarian survives and the state after
    /// it, until `visit` returns `Some`. The shield is tried only where it changes something.
    pub fn find_child<T>(
        &self,
        before: &State,
        mut visit: impl FnMut(u8, &mut State) -> Option<T>,
    ) -> Option<T> {
        let mut needs_no_shield = OrderSet::default();
        for (number, order) in (0..).zip(&self.orders) {
            let skip = |plain| before.shield != Shield::Ready || needs_no_shield.has(plain);
            if order.shielded_form_of.is_some_and(skip) {
                continue;
            }
            let mut state = *before;
            let Some(matters) = order.carry_out(&self.level, &mut state) else { continue };
            if order.shielded_form_of.is_none() && !matters.0 {
                needs_no_shield.insert(number);
            }
            if state.outcome(&self.level) != Some(Outcome::Lost)
                && let Some(answer) = visit(number, &mut state)
            {
                return Some(answer);
            }
        }
        None
    }

    /// Resets the fields that make no difference to a search, so that more states are equal.
    pub fn normalise(&self, state: &mut State) {
        state.extras.active = Troop::Barbarian;
        if state.standing(&self.level, Kind::Wizard).is_empty() {
            state.beat = 0;
        }
    }

    /// No win from `state` takes fewer turns than this. `None` means that there is no win.
    pub fn turns_left(&self, state: &State) -> Option<u16> {
        if is_doomed(&self.level, &self.arsenal, state) {
            return None;
        }
        self.bound.turns_left(&self.level, &self.arsenal, state)
    }

    /// Whether the relaxed rules are sound here, and would save anything. Resting must be allowed:
    /// a jump that fails on the Angry Barbarian's trail passes a turn, and with no trail only a
    /// rest can do that.
    pub fn can_relax(&self) -> bool {
        self.level.is_classic()
            && self.arsenal.allows(Move::Rest)
            && self.arsenal.has_angry(&self.start)
    }

    /// Whether a building with less health is never worse for the player. Where a blow would fell
    /// it too soon he can rest instead, but he cannot hold back a chain or the Angry Barbarian.
    pub fn damage_never_harms(&self) -> bool {
        self.arsenal.allows(Move::Rest)
            && !self.arsenal.has_angry(&self.start)
            && Troop::Barbarian.chain(self.arsenal.top_level) == 1
    }

    /// Whether the King ability is unused, and the Barbarian too healthy for it once he has bought
    /// every level that he could. Less health may then be better than more.
    pub fn may_need_damage(&self, state: &State) -> bool {
        self.arsenal.has_king(state)
            && is_too_healthy_for_king(state.barbarian().upgraded_to(self.arsenal.top_level))
    }

    /// Plays the orders under the real rules. If they win, it gives the turns and letters up to the
    /// win.
    pub fn replay(&self, orders: &[u8]) -> Option<(u32, String)> {
        let mut raid =
            Raid { level: self.level.clone(), state: self.start, ledger: Ledger::default() };
        let mut letters = String::new();
        for &order in orders {
            for choice in self.orders[usize::from(order)].moves_after(raid.state.extras.active) {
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
