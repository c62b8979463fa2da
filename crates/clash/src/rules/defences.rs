//! The defences' part of a turn.

use std::ops::ControlFlow::{Break, Continue};

use super::{Going, Rules};
use crate::event::{Event, Events, Hit};
use crate::piece::Kind;
use crate::state::Shield;
use crate::tiles::{Spot, Tiles};
use crate::troop::{Burn, Fighter, Troop};

/// The order in which a defence prefers its targets.
const TARGETS: [Troop; 6] =
    [Troop::Giant, Troop::Angry, Troop::Barbarian, Troop::Archer, Troop::Sapper, Troop::Thief];

impl<E: Events> Rules<'_, E> {
    pub(super) fn defend(&mut self) -> Going {
        let extended = !self.level.is_classic();
        if extended {
            self.blow_gusts();
        }
        self.set_off_bombs()?;
        self.blow_up_towers()?;
        self.shoot(Kind::Cannon)?;
        self.shoot(Kind::ArcherTower)?;
        if extended {
            self.fire_mortars()?;
            self.hold_beams()?;
        }
        self.level.roster().iter().try_for_each(|&troop| self.burn(troop))
    }

    fn set_off_bombs(&mut self) -> Going {
        for &troop in self.level.roster() {
            let bombs = self.state.standing(self.level, Kind::Bomb);
            if let Some(at) = self.position_among(troop, bombs) {
                self.state.base.standing -= Tiles::of(at);
                self.report(Event::Exploded { at, kind: Kind::Bomb });
                self.hurt(troop, Kind::Bomb, at, self.level.attack(at))?;
            }
        }
        Continue(())
    }

    fn blow_up_towers(&mut self) -> Going {
        let kind = Kind::BombTower;
        for at in std::mem::take(&mut self.fallen_towers) {
            self.report(Event::Exploded { at, kind });
            self.hurt_all(at.within(kind.range()), kind, at)?;
        }
        Continue(())
    }

    fn shoot(&mut self, kind: Kind) -> Going {
        let troops = self.level.roster().iter().filter_map(|&troop| self.state.fighter(troop));
        let near = troops.fold(Tiles::NONE, |near, troop| near | troop.at.within(kind.range()));
        for from in self.state.standing(self.level, kind) & near {
            if let Some(troop) = self.target_among(from.within(kind.range())) {
                self.hurt(troop, kind, from, self.level.attack(from))?;
            }
        }
        Continue(())
    }

    fn burn(&mut self, troop: Troop) -> Going {
        let Some(Fighter { at, .. }) = self.state.fighter(troop) else { return Continue(()) };
        if let attack @ 1.. = self.state.fire.attack(at) {
            self.state[troop].burn = Burn::new(attack);
            self.report(Event::CaughtFire { troop, at, attack });
        }
        let burn = self.state[troop].burn;
        if burn.due() == 0 {
            return Continue(());
        }
        if !self.is_shielded(troop) {
            self.state[troop].burn = burn.after_paying();
        }
        self.hurt(troop, Kind::Fire, at, burn.due())
    }

    /// Hurts every troop on `tiles` for the Attack of the piece that began on `from`.
    pub(super) fn hurt_all(&mut self, tiles: Tiles, by: Kind, from: Spot) -> Going {
        for &troop in self.level.roster() {
            if self.position_among(troop, tiles).is_some() {
                self.hurt(troop, by, from, self.level.attack(from))?;
            }
        }
        Continue(())
    }

    pub(super) fn hurt(&mut self, troop: Troop, by: Kind, from: Spot, amount: u16) -> Going {
        let hit = Hit { troop, at: self.state[troop].at, by, from, amount };
        if self.is_shielded(troop) {
            self.report(Event::Shielded(hit));
            return Continue(());
        }
        self.report(Event::Hurt(hit));
        self.state[troop].health = self.state[troop].health.saturating_sub(amount);
        if self.state[troop].health == 0 {
            self.report(Event::Slain(hit));
            if troop == Troop::Barbarian {
                return Break(());
            }
            self.leave(troop);
        }
        Continue(())
    }

    pub(super) fn is_shielded(&self, troop: Troop) -> bool {
        troop == Troop::Barbarian && self.state.shield == Shield::Raised
    }

    pub(super) fn target_among(&self, tiles: Tiles) -> Option<Troop> {
        TARGETS.into_iter().find(|&troop| self.position_among(troop, tiles).is_some())
    }

    /// Where `troop` stands, if it is on one of `tiles`.
    pub(super) fn position_among(&self, troop: Troop, tiles: Tiles) -> Option<Spot> {
        self.state.fighter(troop).map(|fighter| fighter.at).filter(|&at| tiles.has(at))
    }
}
