//! Gold and elixir, and what they buy.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::troop::Troop;

/// The most that setup puts in a purse or asks as a price.
pub const TOP_AMOUNT: u16 = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    Gold,
    Elixir,
}

impl Resource {
    pub const ALL: [Self; 2] = [Self::Gold, Self::Elixir];

    pub const fn name(self) -> &'static str {
        ["gold", "elixir"][self as usize]
    }
}

/// So much of a resource. It displays as `3 gold`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loot {
    pub resource: Resource,
    pub amount: u16,
}

impl fmt::Display for Loot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.resource.name())
    }
}

/// `purse[resource]` is how much of it the player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Purse([u16; 2]);

impl Index<Resource> for Purse {
    type Output = u16;

    fn index(&self, resource: Resource) -> &u16 {
        &self.0[resource as usize]
    }
}

impl IndexMut<Resource> for Purse {
    fn index_mut(&mut self, resource: Resource) -> &mut u16 {
        &mut self.0[resource as usize]
    }
}

/// Something that a level can offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ware {
    Archer,
    Giant,
    Sapper,
    Thief,
    /// A level for the troop in command.
    Upgrade,
}

impl Ware {
    pub const ALL: [Self; 5] =
        [Self::Archer, Self::Giant, Self::Sapper, Self::Thief, Self::Upgrade];

    /// The move that buys it, which also names it in setup.
    pub const fn letter(self) -> char {
        ['2', '3', '4', '5', 'b'][self as usize]
    }

    pub const fn troop(self) -> Option<Troop> {
        match self {
            Self::Archer => Some(Troop::Archer),
            Self::Giant => Some(Troop::Giant),
            Self::Sapper => Some(Troop::Sapper),
            Self::Thief => Some(Troop::Thief),
            Self::Upgrade => None,
        }
    }

    pub const fn of(troop: Troop) -> Option<Self> {
        match troop {
            Troop::Archer => Some(Self::Archer),
            Troop::Giant => Some(Self::Giant),
            Troop::Sapper => Some(Self::Sapper),
            Troop::Thief => Some(Self::Thief),
            Troop::Barbarian | Troop::Angry => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.troop().map_or("Upgrade", Troop::name)
    }

    pub const fn paid_in(self) -> Resource {
        if matches!(self, Self::Upgrade) { Resource::Gold } else { Resource::Elixir }
    }
}
