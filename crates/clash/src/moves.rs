//! What the player can do, and why he sometimes cannot.

use tilekeep_engine::by_letter;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::letters::ByLetter;

use crate::loot::{Loot, Ware};
use crate::troop::Troop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Direction),
    Rest,
    Shield,
    King,
    /// Hands command to a troop, or deploys one that is not on the board.
    Call(Troop),
    /// The Archer's shot.
    Shoot,
    /// Buys a level for the troop in command.
    Buy,
}

impl Move {
    pub const CLASSIC: [Self; 7] = *Self::ALL.first_chunk().unwrap();
    pub const EXTENDED: [Self; 7] = *Self::ALL.last_chunk().unwrap();

    pub const ALL: [Self; 14] = [
        Self::Step(Direction::Up),
        Self::Step(Direction::Left),
        Self::Step(Direction::Down),
        Self::Step(Direction::Right),
        Self::Rest,
        Self::Shield,
        Self::King,
        Self::Shoot,
        Self::Buy,
        Self::Call(Troop::Barbarian),
        Self::Call(Troop::Archer),
        Self::Call(Troop::Giant),
        Self::Call(Troop::Sapper),
        Self::Call(Troop::Thief),
    ];

    pub const fn letter(self) -> char {
        match self {
            Self::Step(direction) => direction.letter(),
            Self::Rest => 'r',
            Self::Shield => 'x',
            Self::King => 'K',
            Self::Shoot => 'f',
            Self::Buy => Ware::Upgrade.letter(),
            Self::Call(troop) => match Ware::of(troop) {
                Some(ware) => ware.letter(),
                None => '1',
            },
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        static MOVES: ByLetter<Move> = by_letter!(choice in Move::ALL => choice.letter());
        MOVES.get(letter)
    }

    /// Whether it is one of [`Move::CLASSIC`].
    pub const fn is_classic(self) -> bool {
        matches!(self, Self::Step(_) | Self::Rest | Self::Shield | Self::King)
    }

    /// Whether it always takes a turn, when it is not refused. A call takes one only to deploy.
    pub const fn is_turn(self) -> bool {
        matches!(self, Self::Step(_) | Self::Rest | Self::Shoot)
    }
}

/// Why a move changed nothing. Line mode prints these, except for a blocked step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is not a move in this raid.")]
    NotAMove,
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
    #[error("Another troop is in the way.")]
    Troop,
    #[error("The Giant cannot step two turns running.")]
    Winded,
    #[error("The {} is already in command.", .0.name())]
    InCommand(Troop),
    #[error("The {} takes no orders.", .0.name())]
    ActsAlone(Troop),
    #[error("That is not on offer.")]
    NotOnOffer,
    #[error("That costs {0}.")]
    TooDear(Loot),
    #[error("There is no room to deploy.")]
    NoRoomToDeploy,
    #[error("Levels stop at 18.")]
    TopLevel,
    #[error("Only the Archer shoots.")]
    NoBow,
    #[error("No building is in range.")]
    NothingInRange,
}
