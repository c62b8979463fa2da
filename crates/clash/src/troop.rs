//! The player's side.

use crate::piece::{ATTACK_PER_LEVEL, HEALTH_PER_LEVEL, TOP_LEVEL, grown};
use crate::tiles::Spot;

/// The level from which the shield and the King ability work.
pub const ABILITY_LEVEL: u8 = 5;
/// The level from which the Barbarian's attack is a chain.
pub const CHAIN_LEVEL: u8 = 10;
/// The most Walls that a jump clears.
pub const LONGEST_JUMP: u8 = 3;
/// How many rows and columns away the Archer shoots.
pub const ARCHER_RANGE: u8 = 2;

/// A kind of troop. At most one of each is on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Troop {
    #[default]
    Barbarian,
    Angry,
    Archer,
    Giant,
    Sapper,
    Thief,
}

impl Troop {
    /// In the order that blasts hurt them.
    pub const ALL: [Self; 6] =
        [Self::Barbarian, Self::Angry, Self::Archer, Self::Giant, Self::Sapper, Self::Thief];

    /// Its name, and its health and attack at level 1.
    const fn facts(self) -> (&'static str, u16, u16) {
        match self {
            Self::Barbarian => ("Barbarian", 100, 15),
            Self::Angry => ("Angry Barbarian", 100, 15),
            Self::Archer => ("Archer", 40, 10),
            Self::Giant => ("Giant", 200, 30),
            Self::Sapper => ("Sapper", 30, 0),
            Self::Thief => ("Thief", 50, 0),
        }
    }

    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    pub const fn full_health(self, level: u8) -> u16 {
        grown(self.facts().1, HEALTH_PER_LEVEL, level)
    }

    pub const fn attack(self, level: u8) -> u16 {
        grown(self.facts().2, ATTACK_PER_LEVEL, level)
    }

    /// Whether the player moves it. The others are runners, which act by themselves.
    pub const fn takes_orders(self) -> bool {
        matches!(self, Self::Barbarian | Self::Archer | Self::Giant)
    }

    /// The most tiles that one attack hits.
    pub const fn chain(self, level: u8) -> u8 {
        match self {
            Self::Barbarian if level >= CHAIN_LEVEL => level - 8,
            _ => 1,
        }
    }
}

// A hit is taken from a building's Health, which is kept in a byte.
const _: () = {
    let mut number = 0;
    while number < Troop::ALL.len() {
        assert!(Troop::ALL[number].attack(TOP_LEVEL) <= u8::MAX as u16);
        number += 1;
    }
};

/// A troop as it stands. With no health it is not on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub at: Spot,
    pub level: u8,
    pub health: u16,
    pub burn: Burn,
}

impl Fighter {
    pub fn new(troop: Troop, level: u8, at: Spot) -> Self {
        Self { at, level, health: troop.full_health(level), burn: Burn::default() }
    }

    /// The troop once it has bought its way up to `level`. Each level adds health, but heals nothing.
    pub fn upgraded_to(self, level: u8) -> Self {
        let health = self.health + HEALTH_PER_LEVEL * u16::from(level - self.level);
        Self { level, health, ..self }
    }
}

/// What a troop still owes to the last Fire that it stood on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Burn {
    /// The next instalment and the two after it.
    pub instalments: [u8; 3],
}

impl Burn {
    pub fn new(attack: u16) -> Self {
        let fifth = (attack / 5) as u8;
        Self { instalments: [2 * fifth, 2 * fifth, fifth] }
    }

    /// The next instalment, or 0.
    pub fn due(self) -> u16 {
        self.instalments[0].into()
    }

    pub fn owed(self) -> u16 {
        self.instalments.into_iter().map(u16::from).sum()
    }

    pub fn after_paying(self) -> Self {
        let [_, second, third] = self.instalments;
        Self { instalments: [second, third, 0] }
    }
}
