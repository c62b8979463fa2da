//! One room: its floor, its doors and the things in it. Tiles count from the floor's north-west.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

use tilekeep_engine::grid::{Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Hero,
    SmallGold,
    BigGold,
    Weapon,
    RareWeapon,
    Equipment,
    Potion,
    WeakMonster,
    StrongMonster,
    StairsUp,
    StairsDown,
}

impl Thing {
    pub const ALL: [Self; 11] = [
        Self::Hero,
        Self::SmallGold,
        Self::BigGold,
        Self::Weapon,
        Self::RareWeapon,
        Self::Equipment,
        Self::Potion,
        Self::WeakMonster,
        Self::StrongMonster,
        Self::StairsUp,
        Self::StairsDown,
    ];

    pub const fn letter(self) -> char {
        b"hgGwWepmMaz"[self as usize] as char
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        match letter {
            // Older years of the exercise had stairs and treasure.
            's' => Some(Self::StairsDown),
            't' => Some(Self::SmallGold),
            _ => Self::ALL.into_iter().find(|thing| thing.letter() == letter),
        }
    }

    pub const fn is_monster(self) -> bool {
        matches!(self, Self::WeakMonster | Self::StrongMonster)
    }

    pub const fn is_stairs(self) -> bool {
        matches!(self, Self::StairsUp | Self::StairsDown)
    }

    /// Whether it vanishes when the hero steps on it.
    pub const fn is_loot(self) -> bool {
        !(self.is_monster() || self.is_stairs() || matches!(self, Self::Hero))
    }

    /// What it can be worth, if it is gold.
    pub const fn worth(self) -> Option<RangeInclusive<i32>> {
        match self {
            Self::SmallGold => Some(1..=50),
            Self::BigGold => Some(51..=250),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wall {
    North,
    East,
    South,
    West,
}

impl Wall {
    pub const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }

    pub const fn opposite(self) -> Self {
        Self::CLOCKWISE[(self as usize + 2) % 4]
    }

    /// The places for a door in this wall of a floor.
    pub const fn length(self, floor: Size) -> i32 {
        match self {
            Self::North | Self::South => floor.cols,
            Self::East | Self::West => floor.rows,
        }
    }
}

/// Doors sort clockwise from the north wall, then by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Door {
    pub wall: Wall,
    /// Its place along the wall, from 1 at the north or west end.
    pub position: i32,
}

impl Door {
    /// Its own tile, just off the floor.
    pub const fn tile(self, floor: Size) -> Pos {
        match self.wall {
            Wall::North => Pos::new(-1, self.position - 1),
            Wall::East => Pos::new(self.position - 1, floor.cols),
            Wall::South => Pos::new(floor.rows, self.position - 1),
            Wall::West => Pos::new(self.position - 1, -1),
        }
    }

    /// The floor tile before it.
    pub fn threshold(self, floor: Size) -> Pos {
        floor.clamp(self.tile(floor))
    }

    /// The same door, moved to the nearest position that its wall has.
    pub fn fitted(self, floor: Size) -> Self {
        Self { position: self.position.clamp(1, self.wall.length(floor)), ..self }
    }
}

/// What a tile of a room is built as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Floor,
    Corner,
    /// With the door that could be made there.
    Wall(Door),
    Door(Door),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub floor: Size,
    pub doors: BTreeSet<Door>,
    pub things: BTreeMap<Pos, Thing>,
}

impl Room {
    /// The exercise's limits. A room beyond them is played with a warning.
    const USUAL_FLOOR: Size = Size::new(18, 23);
    pub const USUAL_THINGS: usize = 10;
    /// The most rows, or columns, that a floor can have.
    pub const LONGEST_SIDE: i32 = 200;

    pub const fn bare(floor: Size) -> Self {
        Self { floor, doors: BTreeSet::new(), things: BTreeMap::new() }
    }

    pub const fn is_oversized(&self) -> bool {
        self.floor.rows > Self::USUAL_FLOOR.rows || self.floor.cols > Self::USUAL_FLOOR.cols
    }

    /// `None` outside the walls.
    pub fn cell(&self, tile: Pos) -> Option<Cell> {
        let Size { rows, cols } = self.floor;
        if !(-1..=rows).contains(&tile.row) || !(-1..=cols).contains(&tile.col) {
            return None;
        }
        let (wall, along) = match ((0..rows).contains(&tile.row), (0..cols).contains(&tile.col)) {
            (true, true) => return Some(Cell::Floor),
            (false, false) => return Some(Cell::Corner),
            (false, true) => (if tile.row < 0 { Wall::North } else { Wall::South }, tile.col),
            (true, false) => (if tile.col < 0 { Wall::West } else { Wall::East }, tile.row),
        };
        let door = Door { wall, position: along + 1 };
        Some(if self.doors.contains(&door) { Cell::Door(door) } else { Cell::Wall(door) })
    }

    /// The floor tiles that hold nothing, in reading order.
    pub fn free_tiles(&self) -> impl Iterator<Item = Pos> {
        self.floor.positions().filter(|tile| !self.things.contains_key(tile))
    }
}

/// Its line of a level file.
impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}X{}", self.floor.rows, self.floor.cols)?;
        for door in &self.doors {
            write!(f, " d{}{}", door.wall.letter(), door.position)?;
        }
        self.things.iter().try_for_each(|(tile, thing)| write!(f, " {}{tile}", thing.letter()))
    }
}
