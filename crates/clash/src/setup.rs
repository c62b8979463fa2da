//! A level while it is being built.

use std::fmt;

use tilekeep_engine::grid::{Direction, Pos};

use crate::loot::{Loot, Purse, Resource, TOP_AMOUNT, Ware};
use crate::piece::{Kind, Piece, TOP_LEVEL};
use crate::tiles::{PerTile, Spot, Tiles};

/// Why a setup command changed nothing. It displays as the message that line mode prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("The Barbarian cannot start here!")]
    CannotStart,
    #[error("Invalid location: position is not on map!")]
    OffBoard,
    #[error("Invalid location: tile is occupied!")]
    Occupied,
    #[error("Max Limit Exceeded: only {} allowed.", allowance(*.0))]
    TooMany(Kind),
    #[error("Invalid location: No entity at given position.")]
    NoPiece,
    #[error("Invalid level: Level must be positive.")]
    NotPositive,
    #[error("Invalid amount: Amount cannot be negative.")]
    Negative,
}

fn allowance(kind: Kind) -> String {
    match kind.limit() {
        Some(most @ 2..) => format!("{most} {}s", kind.name()),
        _ => format!("one {}", kind.name()),
    }
}

/// The way that a line of Walls runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Right,
    Up,
    UpRight,
    DownRight,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::UpRight, Self::DownRight];

    pub const fn letter(self) -> char {
        ['h', 'v', 'u', 'd'][self as usize]
    }

    /// The tiles from `first` to the board's edge.
    fn from(self, first: Spot) -> impl Iterator<Item = Spot> {
        std::iter::successors(Some(first), move |spot| match self {
            Self::Right => spot.step(Direction::Right),
            Self::Up => spot.step(Direction::Up),
            Self::UpRight => spot.step(Direction::Up)?.step(Direction::Right),
            Self::DownRight => spot.step(Direction::Down)?.step(Direction::Right),
        })
    }
}

/// A level that may still lack its Town Hall. It displays as a level file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    start: Spot,
    barbarian_level: u8,
    pieces: PerTile<Option<Piece>>,
    purse: Purse,
    prices: [Option<u16>; Ware::ALL.len()],
}

impl Setup {
    pub fn new(start: Spot) -> Self {
        let (pieces, purse, prices) = Default::default();
        Self { start, barbarian_level: 1, pieces, purse, prices }
    }

    pub fn start(&self) -> Spot {
        self.start
    }

    pub fn barbarian_level(&self) -> u8 {
        self.barbarian_level
    }

    pub fn piece(&self, at: Spot) -> Option<Piece> {
        self.pieces[at]
    }

    /// Every piece, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Spot, Piece)> {
        Tiles::ALL.into_iter().filter_map(|at| Some((at, self.pieces[at]?)))
    }

    pub fn tiles_of(&self, kind: Kind) -> Tiles {
        self.pieces().filter(|(_, piece)| piece.kind == kind).map(|(at, _)| at).collect()
    }

    pub fn purse(&self) -> Purse {
        self.purse
    }

    /// What it costs, if it is on offer.
    pub fn price(&self, ware: Ware) -> Option<Loot> {
        self.prices[ware as usize].map(|amount| Loot { resource: ware.paid_in(), amount })
    }

    pub fn offers(&self) -> impl Iterator<Item = (Ware, Loot)> {
        Ware::ALL.into_iter().filter_map(|ware| Some((ware, self.price(ware)?)))
    }

    /// Whether it uses nothing that the classic game lacks.
    pub fn is_classic(&self) -> bool {
        self.purse == Purse::default()
            && self.offers().next().is_none()
            && self.pieces().all(|(_, piece)| piece.kind.is_classic())
    }

    pub fn is_free(&self, at: Spot) -> bool {
        at != self.start && self.pieces[at].is_none()
    }

    /// Places a piece of a kind that has a setup letter, keeping its level within bounds.
    pub fn place(&mut self, at: Spot, Piece { kind, level }: Piece) -> Result<(), SetupError> {
        debug_assert!(kind.letter().is_some(), "only play makes {kind:?}");
        if !self.is_free(at) {
            return Err(SetupError::Occupied);
        }
        if kind.limit().is_some_and(|most| self.tiles_of(kind).len() >= most) {
            return Err(SetupError::TooMany(kind));
        }
        self.pieces[at] = Some(Piece { kind, level: level.clamp(1, TOP_LEVEL) });
        Ok(())
    }

    /// Places all of a line of Walls, or none.
    pub fn place_walls(
        &mut self,
        first: Spot,
        heading: Heading,
        length: u32,
    ) -> Result<(), SetupError> {
        let line: Tiles = heading.from(first).take(length as usize).collect();
        if line.len() < length {
            return Err(SetupError::OffBoard);
        }
        if !line.into_iter().all(|at| self.is_free(at)) {
            return Err(SetupError::Occupied);
        }
        line.into_iter().try_for_each(|at| self.place(at, Piece::new(Kind::Wall)))
    }

    pub fn raise(&mut self, at: Spot, levels: i32) -> Result<(), SetupError> {
        let piece = self.pieces[at].as_mut().ok_or(SetupError::NoPiece)?;
        piece.level = raised(piece.level, levels)?;
        Ok(())
    }

    pub fn raise_barbarian(&mut self, levels: i32) -> Result<(), SetupError> {
        self.barbarian_level = raised(self.barbarian_level, levels)?;
        Ok(())
    }

    pub fn set_barbarian_level(&mut self, level: u8) {
        self.barbarian_level = level.clamp(1, TOP_LEVEL);
    }

    pub fn move_start(&mut self, to: Spot) -> Result<(), SetupError> {
        if self.pieces[to].is_some() {
            return Err(SetupError::Occupied);
        }
        self.start = to;
        Ok(())
    }

    pub fn remove(&mut self, at: Spot) -> Option<Piece> {
        self.pieces[at].take()
    }

    pub fn set_purse(&mut self, gold: i32, elixir: i32) -> Result<(), SetupError> {
        (self.purse[Resource::Gold], self.purse[Resource::Elixir]) =
            (amount(gold)?, amount(elixir)?);
        Ok(())
    }

    pub fn offer(&mut self, ware: Ware, price: i32) -> Result<(), SetupError> {
        self.prices[ware as usize] = Some(amount(price)?);
        Ok(())
    }

    pub fn withdraw(&mut self, ware: Ware) {
        self.prices[ware as usize] = None;
    }

    /// Writes the Walls in as few lines as taking the longest heading each time gives.
    fn write_walls(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut walls = self.tiles_of(Kind::Wall);
        loop {
            let starts =
                walls.into_iter().flat_map(|first| Heading::ALL.map(|heading| (first, heading)));
            let lines = starts.map(|(first, heading)| {
                (
                    first,
                    heading,
                    Tiles::from_iter(heading.from(first).take_while(|&at| walls.has(at))),
                )
            });
            let longest = lines.min_by_key(|(.., line)| std::cmp::Reverse(line.len()));
            let Some((first, heading, line)) = longest else { return Ok(()) };
            match line.len() {
                1 => writeln!(f, "w {}", Typed(first))?,
                length => writeln!(f, "W {} {} {length}", Typed(first), heading.letter())?,
            }
            walls -= line;
        }
    }
}

/// The tile at `pos`, for a command that names one.
pub fn on_board(pos: Pos) -> Result<Spot, SetupError> {
    Spot::new(pos).ok_or(SetupError::OffBoard)
}

fn raised(level: u8, levels: i32) -> Result<u8, SetupError> {
    if levels <= 0 {
        return Err(SetupError::NotPositive);
    }
    Ok(levels.saturating_add(level.into()).min(TOP_LEVEL.into()) as u8)
}

fn amount(number: i32) -> Result<u16, SetupError> {
    u16::try_from(number.min(TOP_AMOUNT.into())).map_err(|_| SetupError::Negative)
}

/// A position as it is typed.
struct Typed(Spot);

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0.row(), self.0.col())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", Typed(self.start))?;
        if self.barbarian_level > 1 {
            writeln!(f, "U {}", self.barbarian_level - 1)?;
        }
        if self.purse != Purse::default() {
            writeln!(f, "P {} {}", self.purse[Resource::Gold], self.purse[Resource::Elixir])?;
        }
        for (ware, price) in self.offers() {
            writeln!(f, "O {} {}", ware.letter(), price.amount)?;
        }
        self.write_walls(f)?;
        for kind in Kind::ALL {
            for (at, piece) in self.pieces().filter(|(_, piece)| piece.kind == kind) {
                if let Some(letter) = kind.letter().filter(|_| kind != Kind::Wall) {
                    writeln!(f, "{letter} {}", Typed(at))?;
                }
                if piece.level > 1 {
                    writeln!(f, "u {} {}", Typed(at), piece.level - 1)?;
                }
            }
        }
        writeln!(f, "e")
    }
}
