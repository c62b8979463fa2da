//! What the player can do, and why he sometimes cannot.

use tilekeep_engine::grid::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Direction),
    Rest,
    Shield,
    King,
}

impl Move {
    pub const CLASSIC: [Self; 7] = [
        Self::Step(Direction::Up),
        Self::Step(Direction::Left),
        Self::Step(Direction::Down),
        Self::Step(Direction::Right),
        Self::Rest,
        Self::Shield,
        Self::King,
    ];

    pub const fn letter(self) -> char {
        match self {
            Self::Step(direction) => direction.letter(),
            Self::Rest => 'r',
            Self::Shield => 'x',
            Self::King => 'K',
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::CLASSIC.into_iter().find(|choice| choice.letter() == letter)
    }

    /// Whether it takes a turn, when it is not refused.
    pub const fn is_turn(self) -> bool {
        matches!(self, Self::Step(_) | Self::Rest)
    }
}

/// Why a move changed nothing. Those of the abilities display as line mode prints them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is the edge of the board.")]
    Edge,
    #[error("A Wall is in the way.")]
    Wall,
    #[error("Unable to use Ability: Barbarian Level is too low to use this ability.")]
    LevelTooLow,
    #[error("Unable to use Ability: Ability has already been used.")]
    AlreadyUsed,
    #[error("Unable to use Ability: Health not below 50% threshold.")]
    TooHealthy,
    #[error("Unable to use Ability: Angry Barbarian cannot be spawned.")]
    NoRoomAbove,
}
