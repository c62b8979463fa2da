//! The letters of the moves.

use tilekeep_engine::by_letter;
use tilekeep_engine::game::Command;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::letters::ByLetter;

use crate::fight::{Deed, Verb};
use crate::item::{ITEMS, Item};

pub const WAIT: char = 'r';
pub const GO: char = 'g';
pub const OPTIONS: [char; 3] = ['1', '2', '3'];

/// The commands besides the items. The first three are in the order of [`Verb::ALL`].
const FIXED: [Command; 8] = [
    Command::new('x', "shove", "Shove, then a direction: push a monster two tiles."),
    Command::new('b', "leap", "Leap, then a direction: jump two tiles, and kick what is between."),
    Command::new('f', "throw", "Throw, then a direction: the spear hits the first in line."),
    Command::new(WAIT, "wait", "Let a turn pass."),
    Command::new(GO, "go", "After a fight: go to the loot, then to the doors or the stairs."),
    Command::new(OPTIONS[0], "first", "Take the first choice, such as a door."),
    Command::new(OPTIONS[1], "second", "Take the second."),
    Command::new(OPTIONS[2], "third", "Take the third."),
];

pub static COMMANDS: [Command; FIXED.len() + ITEMS] = {
    let mut all = [FIXED[0]; FIXED.len() + ITEMS];
    let mut index = 0;
    while index < all.len() {
        let is_fixed = index < FIXED.len();
        all[index] = if is_fixed { FIXED[index] } else { Item::ALL[index - FIXED.len()].command() };
        index += 1;
    }
    all
};

impl Verb {
    pub const fn command(self) -> Command {
        FIXED[self as usize]
    }
}

impl Deed {
    /// Every deed, allowed or not.
    pub fn all() -> impl Iterator<Item = Self> {
        let aimed = |verb| Direction::ALL.map(|way| Self::Aimed(verb, way));
        (Direction::ALL.map(Self::Step).into_iter())
            .chain(Verb::ALL.into_iter().flat_map(aimed))
            .chain([Self::Recall, Self::Wait])
            .chain(Item::ALL.map(Self::Use))
    }

    /// The one or two moves that do it.
    pub fn letters(self) -> impl Iterator<Item = char> {
        let (first, second) = match self {
            Self::Step(way) => (way.letter(), None),
            Self::Aimed(verb, way) => (verb.command().letter, Some(way.letter())),
            Self::Recall => (Verb::Throw.command().letter, None),
            Self::Wait => (WAIT, None),
            Self::Use(item) => (item.command().letter, None),
        };
        [first].into_iter().chain(second)
    }
}

/// What a letter asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Way(Direction),
    Verb(Verb),
    Wait,
    Use(Item),
    Go,
    Option(usize),
}

impl Move {
    #[rustfmt::skip]
    pub const ALL: [Self; 15] = {
        let ([up, right, down, left], [shove, leap, throw]) = (Direction::ALL, Verb::ALL);
        let [flash, firepot, tonic] = Item::ALL;
        use Move::{Go, Use, Wait, Way};
        [
            Way(up), Way(right), Way(down), Way(left),
            Self::Verb(shove), Self::Verb(leap), Self::Verb(throw), Wait, Go,
            Self::Option(0), Self::Option(1), Self::Option(2),
            Use(flash), Use(firepot), Use(tonic),
        ]
    };

    pub const fn letter(self) -> char {
        match self {
            Self::Way(way) => way.letter(),
            Self::Verb(verb) => verb.command().letter,
            Self::Wait => WAIT,
            Self::Use(item) => item.command().letter,
            Self::Go => GO,
            Self::Option(index) => OPTIONS[index],
        }
    }

    pub fn of(letter: char) -> Option<Self> {
        static MOVES: ByLetter<Move> = by_letter!(it in Move::ALL => it.letter());
        MOVES.get(letter)
    }
}
