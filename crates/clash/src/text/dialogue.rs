//! The setup phase, one command at a time. Line mode prints its replies; a file's become warnings.

use super::scanner::{Scanner, Stop};
use crate::level::Level;
use crate::loot::Ware;
use crate::piece::{Kind, Piece};
use crate::setup::{Heading, Setup, SetupError, on_board};
use crate::tiles::Spot;

/// The warning for a [`Reply::Title`].
pub const TITLE: &str = "this line is above the starting position";

#[derive(Default)]
pub struct Dialogue {
    /// The level so far, once the Barbarian has his position.
    pub setup: Option<Setup>,
    /// Whether `e` came with no Town Hall, whose position is now awaited.
    pub wants_hall: bool,
}

pub enum Reply {
    /// A line of a file above the starting position was skipped.
    Title,
    Started,
    Done,
    Refused(SetupError),
    WantsHall,
    Finished(Box<Level>),
}

impl From<Result<(), SetupError>> for Reply {
    fn from(result: Result<(), SetupError>) -> Self {
        result.map_or_else(Self::Refused, |()| Self::Done)
    }
}

impl Dialogue {
    /// Reads and carries out one command, or one position at a prompt.
    pub fn advance(
        &mut self,
        input: &mut Scanner<impl Iterator<Item = char>>,
    ) -> Result<Reply, Stop> {
        let ended = input.begin().is_none();
        match &mut self.setup {
            // A file may leave out its `e`.
            Some(_) if ended && input.is_file() && !self.wants_hall => Ok(self.finish()),
            _ if ended => Err(Stop::End),
            None if input.is_file() && !input.at_position() => {
                input.skip_line();
                Ok(Reply::Title)
            }
            None => {
                self.setup = Spot::new(input.position()?).map(Setup::new);
                let refusal = Reply::Refused(SetupError::CannotStart);
                Ok(if self.setup.is_some() { Reply::Started } else { refusal })
            }
            Some(setup) if self.wants_hall => Ok(match place(setup, Kind::TownHall, input)? {
                Reply::Done => self.finish(),
                refusal => refusal,
            }),
            Some(setup) => match input.letter(COMMANDS, Command::from_letter)? {
                Command::Place(kind) => place(setup, kind, input),
                Command::Walls => place_walls(setup, input),
                Command::RaiseBarbarian => Ok(setup.raise_barbarian(input.count()?).into()),
                Command::Raise => {
                    let (pos, levels) = (input.position()?, input.count()?);
                    Ok(on_board(pos).and_then(|at| setup.raise(at, levels)).into())
                }
                Command::Purse => Ok(setup
                    .set_purse(input.number("the gold")?, input.number("the elixir")?)
                    .into()),
                Command::Offer => offer(setup, input),
                Command::End => Ok(self.finish()),
            },
        }
    }

    fn finish(&mut self) -> Reply {
        let level = self.setup.clone().and_then(Level::new);
        self.wants_hall = level.is_none();
        level.map_or(Reply::WantsHall, |level| Reply::Finished(Box::new(level)))
    }
}

const COMMANDS: &str = "a setup command, one of t c a b B Z w W U u e, or M L F g v G V D P O";

enum Command {
    Place(Kind),
    Walls,
    RaiseBarbarian,
    Raise,
    Purse,
    Offer,
    End,
}

impl Command {
    fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'W' => Some(Self::Walls),
            'U' => Some(Self::RaiseBarbarian),
            'u' => Some(Self::Raise),
            'P' => Some(Self::Purse),
            'O' => Some(Self::Offer),
            'e' => Some(Self::End),
            _ => Kind::from_letter(letter).map(Self::Place),
        }
    }
}

fn place(
    setup: &mut Setup,
    kind: Kind,
    input: &mut Scanner<impl Iterator<Item = char>>,
) -> Result<Reply, Stop> {
    Ok(on_board(input.position()?).and_then(|at| setup.place(at, Piece::new(kind))).into())
}

fn place_walls(
    setup: &mut Setup,
    input: &mut Scanner<impl Iterator<Item = char>>,
) -> Result<Reply, Stop> {
    let first = input.position()?;
    let heading = input.letter("a direction, one of h v u d", |letter| {
        Heading::ALL.into_iter().find(|heading| heading.letter() == letter)
    })?;
    match input.number("a length")? {
        ..1 => Err(input.reject("this line of Walls has no length", "expected 1 or more")),
        length => {
            Ok(on_board(first).and_then(|at| setup.place_walls(at, heading, length as u32)).into())
        }
    }
}

fn offer(
    setup: &mut Setup,
    input: &mut Scanner<impl Iterator<Item = char>>,
) -> Result<Reply, Stop> {
    let ware = input.letter("what to offer, one of 2 3 4 5 b", |letter| {
        Ware::ALL.into_iter().find(|ware| ware.letter() == letter)
    })?;
    Ok(setup.offer(ware, input.number("a price")?).into())
}
