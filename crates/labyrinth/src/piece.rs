//! What a tile of a maze can hold.

use tilekeep_engine::grid::Direction::{self, Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Floor,
    Wall,
    Player,
    Monster(Kind),
    Chest,
    Boulder,
}

/// How a monster moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The classic monster, which rolls dice.
    Wanderer,
    Hunter,
    Sentry(Direction),
}

impl Kind {
    pub const fn treads_on_chests(self) -> bool {
        matches!(self, Self::Wanderer)
    }
}

impl Piece {
    pub const ALL: [Self; 11] = [
        Self::Floor,
        Self::Wall,
        Self::Player,
        Self::Monster(Kind::Wanderer),
        Self::Chest,
        Self::Boulder,
        Self::Monster(Kind::Hunter),
        Self::Monster(Kind::Sentry(Up)),
        Self::Monster(Kind::Sentry(Right)),
        Self::Monster(Kind::Sentry(Down)),
        Self::Monster(Kind::Sentry(Left)),
    ];

    /// What a character in a file stands for.
    pub fn from_char(c: char) -> Option<Self> {
        match c {
            ' ' | '.' => Some(Self::Floor),
            '#' | '+' | '-' | '|' => Some(Self::Wall),
            '@' | 'P' | 'S' => Some(Self::Player),
            'M' | 'm' => Some(Self::Monster(Kind::Wanderer)),
            '*' | '$' | 'E' | 'F' => Some(Self::Chest),
            _ => Self::ALL.into_iter().find(|piece| char::from(piece.byte()) == c),
        }
    }

    /// Its place in [`Piece::ALL`]. Observations depend on it.
    #[inline]
    pub const fn number(self) -> u8 {
        match self {
            Self::Floor => 0,
            Self::Wall => 1,
            Self::Player => 2,
            Self::Chest => 4,
            Self::Boulder => 5,
            // A sum, since a processor cannot predict a branch on the kind.
            Self::Monster(kind) => {
                let turned = if let Kind::Sentry(way) = kind { 1 + way as u8 } else { 0 };
                6 + turned - 3 * kind.treads_on_chests() as u8
            }
        }
    }

    /// The character that it is written as.
    pub const fn byte(self) -> u8 {
        b" #@M*OH^>v<"[self.number() as usize]
    }

    /// Whether a maze that holds it is a hunt.
    pub const fn makes_a_hunt(self) -> bool {
        matches!(self, Self::Boulder | Self::Monster(Kind::Hunter | Kind::Sentry(_)))
    }
}
