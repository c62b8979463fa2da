//! The lines that the judge sends. Every `Command` prints as a well-formed line.

use std::fmt;

use tilekeep_clash::moves::Move;
use tilekeep_clash::piece::Kind;
use tilekeep_clash::setup::Heading;
use tilekeep_engine::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// The answer to a prompt.
    Position(Pos),
    Place(Kind, Pos),
    Walls(Pos, Heading, u32),
    RaiseBarbarian(i32),
    Raise(Pos, i32),
    End,
    Move(Move),
    Status,
    Report(Pos),
    Quit,
}

impl Command {
    /// Reads a case written on one line, with `;` between its commands.
    pub fn parse_all(case: &str) -> Option<Vec<Self>> {
        case.split(';').map(Self::parse).collect()
    }

    fn parse(line: &str) -> Option<Self> {
        let pos = |row: &str, col: &str| Some(Pos::new(row.parse().ok()?, col.parse().ok()?));
        Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["e"] => Self::End,
            ["p"] => Self::Status,
            ["q"] => Self::Quit,
            [letter] => Self::Move(Move::from_letter(letter.parse().ok()?)?),
            ["U", levels] => Self::RaiseBarbarian(levels.parse().ok()?),
            [row, col] => Self::Position(pos(row, col)?),
            ["i", row, col] => Self::Report(pos(row, col)?),
            [letter, row, col] => {
                Self::Place(Kind::from_letter(letter.parse().ok()?)?, pos(row, col)?)
            }
            ["u", row, col, levels] => Self::Raise(pos(row, col)?, levels.parse().ok()?),
            ["W", row, col, way, length] => {
                let heading =
                    Heading::ALL.into_iter().find(|heading| way.parse() == Ok(heading.letter()))?;
                Self::Walls(pos(row, col)?, heading, length.parse().ok()?)
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Position(Pos { row, col }) => write!(f, "{row} {col}"),
            Self::Place(kind, Pos { row, col }) => {
                write!(f, "{} {row} {col}", kind.letter().expect("setup places it"))
            }
            Self::Walls(Pos { row, col }, heading, length) => {
                write!(f, "W {row} {col} {} {length}", heading.letter())
            }
            Self::RaiseBarbarian(levels) => write!(f, "U {levels}"),
            Self::Raise(Pos { row, col }, levels) => write!(f, "u {row} {col} {levels}"),
            Self::End => write!(f, "e"),
            Self::Move(choice) => write!(f, "{}", choice.letter()),
            Self::Status => write!(f, "p"),
            Self::Report(Pos { row, col }) => write!(f, "i {row} {col}"),
            Self::Quit => write!(f, "q"),
        }
    }
}
