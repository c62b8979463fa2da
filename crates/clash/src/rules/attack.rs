//! Attacks and chains.

use tilekeep_engine::grid::Direction;

use super::Referee;
use crate::event::{Event, Events};
use crate::piece::Kind;
use crate::tiles::{Spot, Tiles};
use crate::troop::Troop;

/// The tiles that an endless chain from `first` hits among the `solid` ones, in order.
fn chain(first: Spot, mut solid: Tiles) -> impl Iterator<Item = Spot> {
    let mut last: Option<Spot> = None;
    std::iter::from_fn(move || {
        let next = match last {
            None => first,
            Some(hit) => {
                Direction::ALL.iter().filter_map(|&way| hit.step(way)).find(|&at| solid.has(at))?
            }
        };
        solid -= Tiles::of(next);
        last = Some(next);
        last
    })
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn attack(&mut self, troop: Troop, first: Spot) {
        let fighter = self.state[troop];
        let mut from = fighter.at;
        let links = 0..troop.chain(fighter.level);
        for (link, at) in links.zip(chain(first, self.state.solid(self.level))) {
            let kind = self.level.piece(at).map_or(Kind::Wall, |piece| piece.kind);
            let amount = if kind == Kind::Wall { 0 } else { troop.attack(fighter.level) };
            self.report(Event::Struck { troop, from, at, kind, amount, link });
            let health = &mut self.state.base.health[at];
            *health = health.saturating_sub(amount as u8);
            if *health == 0 && kind != Kind::Wall {
                self.destroy(troop, at, kind);
            }
            from = at;
        }
    }

    pub(super) fn destroy(&mut self, troop: Troop, at: Spot, kind: Kind) {
        self.state.base.health[at] = 0;
        self.state.base.standing -= Tiles::of(at);
        self.report(Event::Destroyed { troop, at, kind });
        self.take_loot(troop, at);
        if kind == Kind::BombTower {
            self.fallen_towers.push(at);
        }
    }
}
