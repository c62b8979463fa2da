//! The lines that the judge sends. Every `Command` prints as a well-formed line.

use std::fmt;

use tilekeep_clash::moves::Move;
use tilekeep_clash::piece::Kind;
use tilekeep_clash::setup::Heading;
use tilekeep_engine::grid::Pos;
use tilekeep_engine::text::quoted;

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
    /// Reads a case. Blanks, commas, `;` and line ends all separate, and `#` begins a comment.
    /// Each command comes with its line, from 1.
    pub fn parse_all(case: &str) -> Result<Vec<(usize, Self)>, String> {
        let (lines, tokens): (Vec<_>, Vec<_>) = tokens(case).unzip();
        let (mut commands, mut next) = (Vec::new(), 0);
        while let Some(&line) = lines.get(next) {
            let (command, length) = Self::parse(&tokens[next..]).ok_or_else(|| {
                let text = case.lines().nth(line - 1).unwrap_or_default();
                format!("line {line}: {} is not a whole command of classic Clash", quoted(text))
            })?;
            commands.push((line, command));
            next += length;
        }
        Ok(commands)
    }

    /// The first command, and how many tokens it has. `w` and `a` place a piece if numbers follow.
    fn parse(tokens: &[Token]) -> Option<(Self, usize)> {
        use Token::{Letter, Number};
        let piece = |letter| Kind::from_letter(letter).filter(|kind| kind.is_classic());
        Some(match *tokens {
            [Number(row), Number(col), ..] => (Self::Position(Pos::new(row, col)), 2),
            [Letter('e'), ..] => (Self::End, 1),
            [Letter('p'), ..] => (Self::Status, 1),
            [Letter('q'), ..] => (Self::Quit, 1),
            [Letter('U'), Number(levels), ..] => (Self::RaiseBarbarian(levels), 2),
            [Letter('u'), Number(row), Number(col), Number(levels), ..] => {
                (Self::Raise(Pos::new(row, col), levels), 4)
            }
            [Letter('W'), Number(row), Number(col), Letter(way), Number(length @ 1..), ..] => {
                let heading = Heading::ALL.into_iter().find(|heading| heading.letter() == way)?;
                (Self::Walls(Pos::new(row, col), heading, length as u32), 5)
            }
            [Letter('i'), Number(row), Number(col), ..] => (Self::Report(Pos::new(row, col)), 3),
            [Letter(letter), Number(row), Number(col), ..] => {
                (Self::Place(piece(letter)?, Pos::new(row, col)), 3)
            }
            [Letter(letter), ..] => {
                (Self::Move(Move::CLASSIC.into_iter().find(|it| it.letter() == letter)?), 1)
            }
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
enum Token {
    Letter(char),
    Number(i32),
}

fn tokens(case: &str) -> impl Iterator<Item = (usize, Token)> {
    (1..).zip(case.lines()).flat_map(|(number, line)| {
        let mut rest = line.split('#').next().unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
            let first = rest.chars().next()?;
            let after = &rest[first.len_utf8()..];
            let after_digits = after.trim_start_matches(|c: char| c.is_ascii_digit());
            let token;
            (token, rest) = match rest[..rest.len() - after_digits.len()].parse() {
                Ok(value) => (Token::Number(value), after_digits),
                Err(_) => (Token::Letter(first), after),
            };
            Some((number, token))
        })
    })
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
