//! Packs states small. Their large parts seldom change, so each distinct one is stored once, and a
//! packed state holds its number. A stored state then takes about 50 bytes.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::fire::Fire;
use crate::level::Level;
use crate::state::{Base, Extras, Shield, State};
use crate::tiles::{Spot, Tiles};
use crate::troop::{Burn, Fighter};

/// The memory charged for each stored part: enough for the largest, with its share of the table. It
/// is fixed, so that a search stops at the same state on every platform.
const PART_BYTES: u64 = 144;

/// The dominance key: two states are compared only if these fields are equal.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub base: u32,
    pub fire: u32,
    others: u32,
    at: Spot,
    beat: u8,
}

/// The rest of a state: the fields that decide which of two with one [`Key`] is the better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Condition {
    pub health: u16,
    pub angry_health: u16,
    pub burn: Burn,
    pub shield: Shield,
    pub king_used: bool,
}

/// Only states of one group can dominate each other. Where less health may be better than more,
/// their health and burn must be equal too.
pub type Group = (Key, Option<(u16, Burn)>);

impl Condition {
    /// A healthier Angry Barbarian may stay longer than is useful, so he counts as better only
    /// under the relaxed rules, which let him leave.
    pub fn dominates(self, other: Self, relaxed: bool) -> bool {
        let angry = self.angry_health.cmp(&other.angry_health);
        (angry.is_eq() || relaxed && angry.is_gt() && other.angry_health > 0)
            && self.is_as_good_as(other)
    }

    /// Whether this Barbarian has every ability that the other has, and at least as much health
    /// both now and after each instalment of their burns.
    pub fn is_as_good_as(self, other: Self) -> bool {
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

/// The Angry Barbarian, except for his health, and the number of an [`Extended`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Others {
    trail: Tiles,
    angry_at: Spot,
    angry_level: u8,
    extended: u32,
}

/// What only an extended raid changes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Extended {
    barbarian_level: u8,
    deployed: [Fighter; 4],
    extras: Extras,
}

/// Most troops are absent, and hashing them too would take a good part of a search's time.
impl Hash for Extended {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.barbarian_level, self.extras).hash(hasher);
        self.deployed.iter().filter(|troop| troop.health > 0).for_each(|troop| troop.hash(hasher));
    }
}

pub struct Store {
    classic: bool,
    bases: Interner<Base>,
    fires: Interner<Fire>,
    others: Interner<Others>,
    extended: Interner<Extended>,
}

impl Store {
    pub fn new(level: &Level) -> Self {
        let (bases, fires, others, extended) = Default::default();
        Self { classic: level.is_classic(), bases, fires, others, extended }
    }

    /// Packs a state. Each part is first compared with that of `similar`, which saves hashing it.
    pub fn pack(&mut self, state: &State, similar: Key) -> (Key, Condition) {
        let State { base, fire, trail, troops, beat, shield, king_used, extras } = state;
        let [Fighter { at, level, health, burn }, angry, deployed @ ..] = troops;
        let extended =
            match self.others.values.get(similar.others as usize).map(|others| others.extended) {
                Some(same) if self.classic => same,
                likely => {
                    let extended =
                        Extended { barbarian_level: *level, deployed: *deployed, extras: *extras };
                    self.extended.number(&extended, likely.unwrap_or(0))
                }
            };
        let others =
            Others { trail: *trail, angry_at: angry.at, angry_level: angry.level, extended };
        let key = Key {
            base: self.bases.number(base, similar.base),
            fire: self.fires.number(fire, similar.fire),
            others: self.others.number(&others, similar.others),
            at: *at,
            beat: *beat,
        };
        let (health, burn, shield, king_used) = (*health, *burn, *shield, *king_used);
        (key, Condition { health, angry_health: angry.health, burn, shield, king_used })
    }

    pub fn unpack(&self, key: Key, condition: Condition) -> State {
        let Key { base, fire, others, at, beat } = key;
        let Condition { health, angry_health, burn, shield, king_used } = condition;
        let (base, fire) = (self.bases.values[base as usize], self.fires.values[fire as usize]);
        let Others { trail, angry_at, angry_level, extended } = self.others.values[others as usize];
        let Extended { barbarian_level, deployed, extras } =
            self.extended.values[extended as usize];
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

    /// A number that is the same for all bases in which the same pieces stand.
    pub fn outline(&mut self, base: &Base) -> u32 {
        self.bases.number(&Base { standing: base.standing, ..Base::default() }, 0)
    }

    /// Whether no building has more health in the one base than in the other.
    pub fn is_as_damaged(&self, one: Key, other: Key, buildings: Tiles) -> bool {
        let [one, other] = [one, other].map(|key| &self.bases.values[key.base as usize].health);
        buildings.into_iter().all(|at| one[at] <= other[at])
    }

    pub fn bytes(&self) -> u64 {
        self.bases.bytes() + self.fires.bytes() + self.others.bytes() + self.extended.bytes()
    }
}

/// Distinct values, numbered in the order that they were first seen.
struct Interner<T> {
    values: Vec<T>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: HashTable::new(), hasher: Default::default() }
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    /// The number of `value`, which is stored if it is new. `likely` is a guess at the answer.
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

    fn bytes(&self) -> u64 {
        const { assert!(size_of::<T>() as u64 <= PART_BYTES) };
        self.values.len() as u64 * PART_BYTES
    }
}
