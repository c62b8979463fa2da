//! One room's fight. It holds no dice and nothing hidden, so a copy tells only what a player
//! could work out.

mod attack;
mod clocks;
mod danger;
mod harm;
mod monsters_turn;
mod verbs;

use std::hint::select_unpredictable;

use tilekeep_engine::grid::Direction;

use crate::boon::Boon;
use crate::event::{Events, Refusal};
use crate::hero::Hero;
use crate::item::Item;
use crate::monster::{Kind, Monster};
use crate::ruleset::Ruleset;
use crate::square::{Square, Squares};

/// The monsters and objects that a room can hold at once.
const MOST_MONSTERS: usize = 16;

/// The slots whose bits are set, in order.
fn slots(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(index)
    })
}

/// A move that is aimed: its own letter, and then a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Shove,
    Leap,
    Throw,
}

impl Verb {
    pub const ALL: [Self; 3] = [Self::Shove, Self::Leap, Self::Throw];
}

/// Something that the hero does in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// A step, or a strike at what stands there.
    Step(Direction),
    Aimed(Verb, Direction),
    Recall,
    Wait,
    Use(Item),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ground {
    pub pillars: Squares,
    pub pits: Squares,
    pub spikes: Squares,
}

impl Ground {
    /// All but walls and pillars.
    pub fn open(&self) -> Squares {
        Squares::INSIDE - self.pillars
    }

    /// Where walking is safe.
    pub fn plain(&self) -> Squares {
        self.open() - self.pits - self.spikes
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub rules: &'static Ruleset,
    pub ground: Ground,
    pub hero: Hero,
    /// A slot whose monster has no health is free.
    monsters: [Monster; MOST_MONSTERS],
    /// A bit for each slot that is taken, and for each of those with a foe or a Keg in it.
    taken: u16,
    hostile: u16,
    kegs: u16,
    /// The slots of those that took aim. Some may have lost it since.
    aiming: u16,
    /// Where they all stand, and where those do that can hold the hero.
    occupied: Squares,
    holding: Squares,
    /// Whether the hero has been hurt in this room.
    pub bloodied: bool,
    /// Whether Feast has healed him in this room.
    pub feasted: bool,
    /// Whether Brace is shielding him. It never outlasts a turn.
    braced: bool,
    /// The turns until the dark hurts, under rules that have a torch.
    pub torch: Option<u8>,
    /// Once the last monster is alone, the turns that are left of its stand.
    pub last_stand: Option<u8>,
}

impl Fight {
    pub fn new(rules: &'static Ruleset, ground: Ground, hero: Hero) -> Self {
        let nobody = Monster { health: 0, ..Monster::new(Kind::Keg, hero.at) };
        Self {
            rules,
            ground,
            hero,
            monsters: [nobody; MOST_MONSTERS],
            taken: 0,
            hostile: 0,
            kegs: 0,
            aiming: 0,
            occupied: Squares::NONE,
            holding: Squares::NONE,
            bloodied: false,
            feasted: false,
            braced: false,
            torch: rules.torch,
            last_stand: None,
        }
    }

    /// Puts a monster on a free square, unless the room is full.
    pub fn add(&mut self, monster: Monster) {
        let index = self.taken.trailing_ones();
        if let Some(place) = self.monsters.get_mut(index as usize) {
            *place = monster;
            self.taken |= 1 << index;
            self.hostile |= u16::from(monster.kind.is_foe()) << index;
            self.kegs |= u16::from(monster.kind == Kind::Keg) << index;
            self.aiming |= u16::from(monster.is_aiming()) << index;
            self.occupy(monster);
        }
    }

    /// The monsters and the objects.
    pub fn monsters(&self) -> impl Iterator<Item = Monster> {
        slots(self.taken).map(|index| self.monsters[index])
    }

    pub fn foes(&self) -> impl Iterator<Item = Monster> {
        slots(self.hostile).map(|index| self.monsters[index])
    }

    pub fn foe_count(&self) -> u32 {
        self.hostile.count_ones()
    }

    pub fn is_won(&self) -> bool {
        self.hostile == 0
    }

    pub fn monster_at(&self, at: Square) -> Option<Monster> {
        self.index_at(at).map(|index| self.monsters[index])
    }

    fn index_at(&self, at: Square) -> Option<usize> {
        self.occupied.has(at).then(|| slots(self.taken).find(|&it| self.monsters[it].at == at))?
    }

    /// Where the hero and the monsters stand.
    fn bodies(&self) -> Squares {
        self.occupied | self.hero.at.into()
    }

    fn relocate(&mut self, index: usize, to: Square) {
        self.vacate(self.monsters[index].at);
        self.monsters[index].at = to;
        self.occupy(self.monsters[index]);
    }

    fn remove(&mut self, index: usize) {
        self.monsters[index].health = 0;
        self.taken &= !(1 << index);
        self.hostile &= self.taken;
        self.kegs &= self.taken;
        self.aiming &= self.taken;
        self.vacate(self.monsters[index].at);
    }

    fn occupy(&mut self, Monster { kind, at, .. }: Monster) {
        self.occupied |= at.into();
        self.holding |= select_unpredictable(kind.breed().holds, at.into(), Squares::NONE);
    }

    fn vacate(&mut self, at: Square) {
        (self.occupied, self.holding) = (self.occupied - at.into(), self.holding - at.into());
    }

    /// Takes away what is left of a fight that is won, so that nothing can hurt on the way out.
    pub fn tidy(&mut self) {
        self.hero.refresh();
        let ground = Ground { spikes: Squares::NONE, ..self.ground };
        *self = Self::new(self.rules, ground, self.hero);
    }

    /// Plays a turn, in the order that docs/expedition.md gives. A refusal changes nothing.
    pub fn play(&mut self, deed: Deed, events: &mut impl Events) -> Result<(), Refusal> {
        self.allows(deed)?;
        if let Deed::Use(item) = deed {
            self.use_item(item, events);
            self.shake_last_monster(events);
            return Ok(());
        }
        let (stood, was_dark) = (self.hero.at, self.is_dark());
        self.run_clocks(deed);
        self.braced = matches!(deed, Deed::Aimed(Verb::Shove, _)) && self.hero.has(Boon::Brace);
        self.act_hero(deed, events);
        self.make_attacks(stood, events);
        self.end_last_stand(events);
        self.feel_dark(was_dark, events);
        self.move_and_aim(events);
        self.shake_last_monster(events);
        self.braced = false;
        Ok(())
    }

    /// The monster that keeps the hero from stepping.
    #[inline(always)]
    pub fn holder(&self) -> Option<Monster> {
        let near = self.hero.at.beside() & self.holding;
        if near.is_empty() { None } else { self.awake_among(near) }
    }

    #[cold]
    fn awake_among(&self, squares: Squares) -> Option<Monster> {
        self.monsters().find(|it| squares.has(it.at) && !it.is_stunned())
    }
}
