//! What a tile can hold.

use crate::loot::{Loot, Resource};

pub const TOP_LEVEL: u8 = 18;
pub const HEALTH_PER_LEVEL: u16 = 10;
pub const ATTACK_PER_LEVEL: u16 = 5;
/// The most Mortars in a level, and the most Beam Towers. The state has room for what each aims at.
pub const MOST_AIMING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    TownHall,
    Cannon,
    ArcherTower,
    BombTower,
    Wizard,
    Wall,
    Bomb,
    Rubble,
    Fire,
    Mortar,
    BeamTower,
    GustTower,
    Gold,
    Elixir,
    GoldStore,
    ElixirStore,
    Camp,
}

/// A row of the table of pieces, with the numbers of level 1.
struct Facts {
    name: &'static str,
    letter: Option<char>,
    health: u16,
    attack: u16,
}

impl Kind {
    pub const ALL: [Self; 17] = [
        Self::TownHall,
        Self::Cannon,
        Self::ArcherTower,
        Self::BombTower,
        Self::Wizard,
        Self::Wall,
        Self::Bomb,
        Self::Rubble,
        Self::Fire,
        Self::Mortar,
        Self::BeamTower,
        Self::GustTower,
        Self::Gold,
        Self::Elixir,
        Self::GoldStore,
        Self::ElixirStore,
        Self::Camp,
    ];

    const fn facts(self) -> Facts {
        let (name, letter, health, attack) = match self {
            Self::TownHall => ("Town Hall", Some('t'), 75, 0),
            Self::Cannon => ("Cannon", Some('c'), 50, 15),
            Self::ArcherTower => ("Archer Tower", Some('a'), 45, 15),
            Self::BombTower => ("Bomb Tower", Some('B'), 30, 15),
            Self::Wizard => ("Wizard", Some('Z'), 70, 30),
            Self::Wall => ("Wall", Some('w'), 0, 0),
            Self::Bomb => ("Bomb", Some('b'), 0, 15),
            Self::Rubble => ("Destroyed Building", None, 0, 0),
            Self::Fire => ("Fire", None, 0, 0),
            Self::Mortar => ("Mortar", Some('M'), 55, 30),
            Self::BeamTower => ("Beam Tower", Some('L'), 60, 10),
            Self::GustTower => ("Gust Tower", Some('F'), 40, 0),
            Self::Gold => ("Gold", Some('g'), 0, 0),
            Self::Elixir => ("Elixir", Some('v'), 0, 0),
            Self::GoldStore => ("Gold Store", Some('G'), 45, 0),
            Self::ElixirStore => ("Elixir Store", Some('V'), 45, 0),
            Self::Camp => ("Camp", Some('D'), 0, 0),
        };
        Facts { name, letter, health, attack }
    }

    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The setup command that places it. Rubble and Fire have none.
    pub const fn letter(self) -> Option<char> {
        self.facts().letter
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == Some(letter))
    }

    pub const fn is_building(self) -> bool {
        self.facts().health > 0
    }

    /// Whether it is there to harm or hinder the troops. A Wall does not count.
    pub const fn is_defence(self) -> bool {
        self.range() > 0 || matches!(self, Self::Bomb)
    }

    /// Whether the classic game has it.
    pub const fn is_classic(self) -> bool {
        self as usize <= Self::Fire as usize
    }

    /// How many of it a level may hold.
    pub const fn limit(self) -> Option<u32> {
        match self {
            Self::TownHall | Self::Camp => Some(1),
            Self::Mortar | Self::BeamTower => Some(MOST_AIMING as u32),
            _ => None,
        }
    }

    /// How many rows and columns away it can act.
    pub const fn range(self) -> u8 {
        match self {
            Self::Cannon | Self::BombTower => 1,
            Self::ArcherTower | Self::Wizard | Self::GustTower => 2,
            Self::BeamTower => 3,
            Self::Mortar => 4,
            _ => 0,
        }
    }
}

/// A piece as setup leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: Kind,
    /// From 1 to [`TOP_LEVEL`].
    pub level: u8,
}

impl Piece {
    pub const fn new(kind: Kind) -> Self {
        Self { kind, level: 1 }
    }

    pub const fn health(self) -> u16 {
        grown(self.kind.facts().health, HEALTH_PER_LEVEL, self.level)
    }

    pub const fn attack(self) -> u16 {
        grown(self.kind.facts().attack, ATTACK_PER_LEVEL, self.level)
    }

    /// What it yields when it is picked up or destroyed.
    pub const fn loot(self) -> Option<Loot> {
        let (resource, per_level) = match self.kind {
            Kind::Gold => (Resource::Gold, 1),
            Kind::Elixir => (Resource::Elixir, 1),
            Kind::GoldStore => (Resource::Gold, 3),
            Kind::ElixirStore => (Resource::Elixir, 3),
            _ => return None,
        };
        Some(Loot { resource, amount: per_level * self.level as u16 })
    }
}

// A state keeps each building's Health in a byte, and a level each piece's Attack.
const _: () = {
    let mut number = 0;
    while number < Kind::ALL.len() {
        let strongest = Piece { kind: Kind::ALL[number], level: TOP_LEVEL };
        assert!(strongest.health() <= u8::MAX as u16 && strongest.attack() <= u8::MAX as u16);
        number += 1;
    }
};

/// A number at `level`. What has no health or no attack at level 1 never gains any.
pub(crate) const fn grown(first: u16, gain: u16, level: u8) -> u16 {
    if first == 0 { 0 } else { first + gain * (level as u16 - 1) }
}
