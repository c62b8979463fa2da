//! Where the next turn's blows will fall.

use tilekeep_engine::grid::Direction;

use super::{Deed, Fight, Verb, slots};
use crate::event::Event;
use crate::monster::{Attack, Intent, Kind, Monster};
use crate::square::{Square, Squares};

/// A corner of the wall, where no attack reaches.
const OUT_OF_THE_WAY: Square = Square::new(8, 8);

impl Fight {
    /// The squares and the damage of each attack that is now aimed, as if the hero blocked none.
    /// It is quick, for programs, and leaves out what the attacks would set off.
    #[inline(always)]
    pub fn aims(&self) -> impl Iterator<Item = (Squares, u8)> {
        slots(self.aiming).filter_map(|index| self.aim_of(self.monsters[index]))
    }

    #[inline(always)]
    fn aim_of(&self, monster: Monster) -> Option<(Squares, u8)> {
        let Intent::Aim(way) = monster.intent else { return None };
        Some(match monster.kind.breed().attack {
            Attack::Lob if self.rules.lobs_are_aimed => {
                (self.hero.at.into(), Kind::Bomb.breed().damage)
            }
            _ => (self.reach(monster, way, self.occupied), monster.damage),
        })
    }

    pub fn aimed_at(&self, at: Square) -> u8 {
        self.aims().filter(|(hit, _)| hit.has(at)).map(|(_, damage)| damage).sum()
    }

    /// The number on a tile, found by playing the turn on a copy.
    ///
    /// Where the hero can end his move, it is what that move costs him. Elsewhere it is what the
    /// attacks would do to the monster that stands there, or to him if he stood there.
    pub fn danger(&self, at: Square) -> u8 {
        let (mut copy, mut total) = (*self, 0u8);
        let occupant = self.index_at(at);
        let mut count = |event| match (event, occupant) {
            (Event::Wounded { amount, .. }, None) => total = total.saturating_add(amount),
            (Event::Hurt { at: hit, amount, .. }, Some(_)) if hit == at => {
                total = total.saturating_add(amount);
            }
            _ => {}
        };
        if let Some(index) = occupant {
            // It must outlive every blow, for all of them to be counted.
            copy.monsters[index].health = u8::MAX;
            copy.hero.at = OUT_OF_THE_WAY;
            copy.make_attacks(self.hero.at, &mut count);
        } else if let Some(deed) = self.deed_to(at) {
            copy.play(deed, &mut count).expect("the deed is allowed");
        } else if self.ground.open().has(at) {
            copy.hero.at = at;
            copy.make_attacks(self.hero.at, &mut count);
        }
        total
    }

    /// The wait, step or leap that would end on `at`, where no monster stands.
    fn deed_to(&self, at: Square) -> Option<Deed> {
        let from = self.hero.at;
        let leads_there = |way: Direction| {
            let step = (from.step(way) == at).then_some(Deed::Step(way));
            let leap = Deed::Aimed(Verb::Leap, way);
            step.or((self.target(Verb::Leap, way) == Some(at)).then_some(leap))
        };
        let deed = (at == from).then_some(Deed::Wait).or_else(|| leads_there(from.way_to(at)));
        deed.filter(|&deed| self.allows(deed).is_ok())
    }

    /// Where Bombs will land this turn. Under rules 2 that depends on the hero's move, and these
    /// are the squares if he waits.
    pub fn landings(&self) -> Squares {
        let (mut copy, mut landings) = (*self, Squares::NONE);
        copy.make_attacks(self.hero.at, &mut |event| {
            if let Event::Lobbed { to, .. } = event {
                landings |= to.into();
            }
        });
        landings
    }
}
