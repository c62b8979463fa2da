//! The defences' part of a turn.

use std::ops::ControlFlow::{Break, Continue};

use super::{Referee, TurnFlow};
use crate::event::{Event, Events, Hit};
use crate::level::Level;
use crate::piece::Kind;
use crate::state::State;
use crate::tiles::{Spot, Tiles};
use crate::troop::{Burn, Fighter, Troop};

/// The order in which a defence prefers its targets.
const TARGETS: [Troop; 6] =
    [Troop::Giant, Troop::Angry, Troop::Barbarian, Troop::Archer, Troop::Sapper, Troop::Thief];

/// Whether a defence that has both troops in range picks `troop`.
pub const fn is_shot_before(troop: Troop, other: Troop) -> bool {
    let mut place = 0;
    while TARGETS[place] as u8 != troop as u8 && TARGETS[place] as u8 != other as u8 {
        place += 1;
    }
    TARGETS[place] as u8 == troop as u8
}

/// The defences that shoot one troop in range on every turn, in the order that they fire.
pub const GUNS: [Kind; 2] = [Kind::Cannon, Kind::ArcherTower];

/// A defence of one of the kinds in [`GUNS`].
pub struct Gun {
    /// The tiles that it can hit.
    pub covers: Tiles,
    /// The damage of one shot.
    pub attack: u16,
}

impl Gun {
    pub fn new(level: &Level, kind: Kind, from: Spot) -> Self {
        Self { covers: from.within(kind.range()), attack: level.attack(from) }
    }
}

impl State {
    /// Where guns of one kind stand that cover any of `tiles`.
    pub fn guns_covering(
        &self,
        level: &Level,
        kind: Kind,
        tiles: impl IntoIterator<Item = Spot>,
    ) -> Tiles {
        let near = tiles.into_iter().fold(Tiles::NONE, |near, at| near | at.within(kind.range()));
        self.standing(level, kind) & near
    }
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn defend(&mut self) -> TurnFlow {
        let extended = !self.level.is_classic();
        if extended {
            self.blow_gusts();
        }
        // On most turns no Bomb or gun is near anyone, and one test spares asking each.
        let is_alone = self.state.troops[1..].iter().all(|troop| troop.health == 0);
        let is_exposed = !is_alone || self.level.guarded().has(self.state.barbarian().at);
        if is_exposed {
            self.set_off_bombs()?;
        }
        if !self.fallen_towers.is_empty() {
            self.blow_up_towers()?;
        }
        if is_exposed {
            GUNS.into_iter().try_for_each(|kind| self.shoot(kind))?;
        }
        if extended {
            self.fire_mortars()?;
            self.hold_beams()?;
        }
        self.burn(Troop::Barbarian)?;
        if !is_alone {
            self.level.roster()[1..].iter().try_for_each(|&troop| self.burn(troop))?;
        }
        Continue(())
    }

    fn set_off_bombs(&mut self) -> TurnFlow {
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

    fn blow_up_towers(&mut self) -> TurnFlow {
        let kind = Kind::BombTower;
        for at in std::mem::take(&mut self.fallen_towers) {
            self.report(Event::Exploded { at, kind });
            self.hurt_all(at.within(kind.range()), kind, at)?;
        }
        Continue(())
    }

    fn shoot(&mut self, kind: Kind) -> TurnFlow {
        let troops = self.level.roster().iter().filter_map(|&troop| self.state.fighter(troop));
        for from in self.state.guns_covering(self.level, kind, troops.map(|troop| troop.at)) {
            let gun = Gun::new(self.level, kind, from);
            if let Some(troop) = self.target_among(gun.covers) {
                self.hurt(troop, kind, from, gun.attack)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn burn(&mut self, troop: Troop) -> TurnFlow {
        let Some(Fighter { at, .. }) = self.state.fighter(troop) else { return Continue(()) };
        if let attack @ 1.. = self.state.fire.attack(at) {
            self.state[troop].burn = Burn::new(attack);
            self.report(Event::CaughtFire { troop, at, attack });
        }
        let burn = self.state[troop].burn;
        if burn.due() == 0 {
            return Continue(());
        }
        if !self.position().is_shielded(troop) {
            self.state[troop].burn = burn.after_paying();
        }
        self.hurt(troop, Kind::Fire, at, burn.due())
    }

    /// Hurts every troop on `tiles` for the Attack of the piece that began on `from`.
    pub(super) fn hurt_all(&mut self, tiles: Tiles, by: Kind, from: Spot) -> TurnFlow {
        for &troop in self.level.roster() {
            if self.position_among(troop, tiles).is_some() {
                self.hurt(troop, by, from, self.level.attack(from))?;
            }
        }
        Continue(())
    }

    pub(super) fn hurt(&mut self, troop: Troop, by: Kind, from: Spot, amount: u16) -> TurnFlow {
        let hit = Hit { troop, at: self.state[troop].at, by, from, amount };
        if self.position().is_shielded(troop) {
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

    pub(super) fn target_among(&self, tiles: Tiles) -> Option<Troop> {
        TARGETS.into_iter().find(|&troop| self.position_among(troop, tiles).is_some())
    }

    /// Where `troop` stands, if it is on one of `tiles`.
    pub(super) fn position_among(&self, troop: Troop, tiles: Tiles) -> Option<Spot> {
        self.state.fighter(troop).map(|fighter| fighter.at).filter(|&at| tiles.has(at))
    }
}
