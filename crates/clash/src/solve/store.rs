//! States packed small. The large parts change seldom, so each is kept once and named by number.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::fire::Fire;
use crate::level::Level;
use crate::state::{Base, Extras, Shield, State};
use crate::tiles::{Spot, Tiles};
use crate::troop::{Burn, Fighter};

/// The part of a state in which another can only be the same or different.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Position {
    base: u32,
    pub fire: u32,
    others: u32,
    at: Spot,
    beat: u8,
}

/// The part of a state in which another can be better or worse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Condition {
    pub health: u16,
    pub angry_health: u16,
    pub burn: Burn,
    pub shield: Shield,
    pub king_used: bool,
}

impl Condition {
    /// Whether a Barbarian like this outlives one like `other` in whatever that one does.
    pub fn outlasts(self, other: Self) -> bool {
        let mut lead = i32::from(self.health) - i32::from(other.health);
        let mut instalments = self.burn.instalments.into_iter().zip(other.burn.instalments);
        lead >= 0
            && (self.shield == other.shield
                || self.shield == Shield::Ready && other.shield == Shield::Spent)
            && self.king_used <= other.king_used
            && instalments.all(|(own, others)| {
                lead += i32::from(others) - i32::from(own);
                lead >= 0
            })
    }
}

/// The Angry Barbarian but for his health, and the number of a [`Company`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Others {
    trail: Tiles,
    angry_at: Spot,
    angry_level: u8,
    company: u32,
}

/// What a classic raid never changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Company {
    barbarian_level: u8,
    deployed: [Fighter; 4],
    extras: Extras,
}

pub struct Store {
    classic: bool,
    bases: Pool<Base>,
    fires: Pool<Fire>,
    others: Pool<Others>,
    companies: Pool<Company>,
}

impl Store {
    pub fn new(level: &Level) -> Self {
        let (bases, fires, others, companies) = Default::default();
        Self { classic: level.is_classic(), bases, fires, others, companies }
    }

    /// Packs a state, whose parts are likely to be those of `near`.
    pub fn pack(&mut self, state: &State, near: Position) -> (Position, Condition) {
        let State { base, fire, trail, troops, beat, shield, king_used, extras } = state;
        let [Fighter { at, level, health, burn }, angry, deployed @ ..] = troops;
        let company = match self.others.values.get(near.others as usize).map(|near| near.company) {
            Some(same) if self.classic => same,
            likely => {
                let company =
                    Company { barbarian_level: *level, deployed: *deployed, extras: *extras };
                self.companies.number(&company, likely.unwrap_or(0))
            }
        };
        let others =
            Others { trail: *trail, angry_at: angry.at, angry_level: angry.level, company };
        let position = Position {
            base: self.bases.number(base, near.base),
            fire: self.fires.number(fire, near.fire),
            others: self.others.number(&others, near.others),
            at: *at,
            beat: *beat,
        };
        let (health, burn, shield, king_used) = (*health, *burn, *shield, *king_used);
        (position, Condition { health, angry_health: angry.health, burn, shield, king_used })
    }

    pub fn unpack(&self, position: Position, condition: Condition) -> State {
        let Position { base, fire, others, at, beat } = position;
        let Condition { health, angry_health, burn, shield, king_used } = condition;
        let (base, fire) = (self.bases.values[base as usize], self.fires.values[fire as usize]);
        let Others { trail, angry_at, angry_level, company } = self.others.values[others as usize];
        let Company { barbarian_level, deployed, extras } = self.companies.values[company as usize];
        let [archer, giant, sapper, thief] = deployed;
        let barbarian = Fighter { at, level: barbarian_level, health, burn };
        // The Angry Barbarian never stands on Fire.
        let angry = Fighter {
            at: angry_at,
            level: angry_level,
            health: angry_health,
            burn: Burn::default(),
        };
        let troops = [barbarian, angry, archer, giant, sapper, thief];
        State { base, fire, trail, troops, beat, shield, king_used, extras }
    }

    pub fn bytes(&self) -> u64 {
        self.bases.bytes() + self.fires.bytes() + self.others.bytes() + self.companies.bytes()
    }
}

/// Distinct values, numbered in the order that they came.
struct Pool<T> {
    values: Vec<T>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: HashTable::new(), hasher: Default::default() }
    }
}

impl<T: Copy + Eq + Hash> Pool<T> {
    fn number(&mut self, value: &T, likely: u32) -> u32 {
        let Self { values, numbers, hasher } = self;
        if values.get(likely as usize) == Some(value) {
            return likely;
        }
        let holds = |&number: &u32| values[number as usize] == *value;
        let rehash = |&number: &u32| hasher.hash_one(values[number as usize]);
        let next = values.len() as u32;
        let number = *numbers.entry(hasher.hash_one(value), holds, rehash).or_insert(next).get();
        if number == next {
            values.push(*value);
        }
        number
    }

    /// Counted at a flat rate, so that a search stops at the same state on every platform.
    fn bytes(&self) -> u64 {
        self.values.len() as u64 * 144
    }
}
