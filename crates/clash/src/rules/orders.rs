//! Switching between troops, and spending loot.

use tilekeep_engine::grid::Direction;

use super::step::Action;
use super::{Order, Position, Referee};
use crate::event::{Event, Events};
use crate::loot::{Loot, Ware};
use crate::moves::Refusal;
use crate::piece::{Kind, TOP_LEVEL};
use crate::tiles::{Spot, Tiles};
use crate::troop::{ARCHER_RANGE, Fighter, Troop};

impl Position<'_> {
    /// Command passes to a troop that is on the board.
    pub(super) fn switch(self, troop: Troop) -> Result<Order, Refusal> {
        if !troop.takes_orders() {
            return Err(Refusal::ActsAlone(troop));
        }
        if troop == self.state.extras.active {
            return Err(Refusal::InCommand(troop));
        }
        Ok(Order::Switch(troop))
    }

    /// A troop arrives at the Camp, or with no Camp beside the troop in command.
    pub(super) fn deployment(self, troop: Troop) -> Result<Action, Refusal> {
        let price = self.affordable(Ware::of(troop).ok_or(Refusal::NotOnOffer)?)?;
        let at = match self.level.tiles_of(Kind::Camp).leftmost() {
            Some(camp) => Some(camp).filter(|&camp| !self.occupied().has(camp)),
            None => {
                let (from, empty) = (self.state.active().at, self.empty());
                Direction::ALL.iter().filter_map(|&way| from.step(way)).find(|&at| empty.has(at))
            }
        };
        Ok(Action::Deploy { troop, at: at.ok_or(Refusal::NoRoomToDeploy)?, price })
    }

    pub(super) fn upgrade(self) -> Result<Order, Refusal> {
        let price = self.affordable(Ware::Upgrade)?;
        if self.state.active().level == TOP_LEVEL {
            return Err(Refusal::TopLevel);
        }
        Ok(Order::Buy(price))
    }

    fn affordable(self, ware: Ware) -> Result<Loot, Refusal> {
        let price = self.level.setup().price(ware).ok_or(Refusal::NotOnOffer)?;
        if self.state.extras.purse[price.resource] < price.amount {
            return Err(Refusal::TooDear(price));
        }
        Ok(price)
    }

    /// The Archer aims at the nearest building: on a tie the leftmost, then the topmost.
    pub(super) fn arrow(self) -> Result<Action, Refusal> {
        if self.state.extras.active != Troop::Archer {
            return Err(Refusal::NoBow);
        }
        let (from, buildings) = (self.state.active().at, self.state.buildings(self.level));
        let nearest =
            (1..=ARCHER_RANGE).find_map(|range| (from.ring(range) & buildings).leftmost());
        nearest.map(Action::Attack).ok_or(Refusal::NothingInRange)
    }
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn switch_to(&mut self, troop: Troop) {
        self.state.extras.active = troop;
        self.report(Event::Switched { troop });
    }

    pub(super) fn deploy(&mut self, troop: Troop, at: Spot, price: Loot) {
        self.state.extras.purse[price.resource] -= price.amount;
        self.state[troop] = Fighter::new(troop, 1, at);
        if troop.takes_orders() {
            self.state.extras.active = troop;
        }
        self.report(Event::Deployed { troop, at, price });
    }

    pub(super) fn buy_upgrade(&mut self, price: Loot) {
        let troop = self.state.extras.active;
        let fighter = &mut self.state[troop];
        *fighter = fighter.upgraded_to(fighter.level + 1);
        let Fighter { at, level, .. } = *fighter;
        self.state.extras.purse[price.resource] -= price.amount;
        self.report(Event::Upgraded { troop, at, level, price });
    }

    /// Picks up the gold or elixir that `troop` stands on.
    pub(super) fn pick_up(&mut self, troop: Troop) {
        let at = self.state[troop].at;
        if self.state.piles(self.level).has(at) {
            self.state.base.standing -= Tiles::of(at);
            self.take_loot(troop, at);
        }
    }

    /// Adds what the piece there held to the purse.
    pub(super) fn take_loot(&mut self, troop: Troop, at: Spot) {
        if let Some(loot) = self.level.piece(at).and_then(|piece| piece.loot()) {
            self.state.extras.purse[loot.resource] += loot.amount;
            self.report(Event::Looted { troop, at, loot });
        }
    }
}
