//! What a player can see, as numbers for a program.

use crate::grid::{Pos, Size};
use crate::observer::{Observer, Trace};
use crate::play::Play;

/// The fields of one game's observations.
#[derive(Debug)]
pub struct Schema {
    /// Each has a value for every tile.
    pub planes: &'static [Field],
    pub numbers: &'static [Field],
}

impl Schema {
    /// Whether a plane holds an amount, which may not fit in a byte. Its planes are then of `i16`,
    /// and otherwise of `u8`.
    pub fn is_wide(&self) -> bool {
        self.planes.iter().any(|plane| plane.kinds.is_empty())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// An identifier, which programs rely on.
    pub name: &'static str,
    /// For a field that tells kinds apart, the identifier of each value from 0. Empty for an amount.
    pub kinds: &'static [&'static str],
    /// False for a number that the Python package has and the bot protocol does not.
    pub for_bots: bool,
}

impl Field {
    pub const fn amount(name: &'static str) -> Self {
        Self::kinds(name, &[])
    }

    pub const fn kinds(name: &'static str, kinds: &'static [&'static str]) -> Self {
        Self { name, kinds, for_bots: true }
    }

    pub const fn not_for_bots(self) -> Self {
        Self { for_bots: false, ..self }
    }
}

/// One position's values, freshly written. What is unseen or off the board is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    /// The board's tile at the top left.
    pub origin: Pos,
    pub size: Size,
    /// Each plane in turn, row by row.
    pub planes: Vec<i16>,
    pub numbers: Vec<i32>,
}

impl Observation {
    /// With a `window` it has that size, and follows the player over a board that is larger.
    pub fn of(play: &dyn Play, schema: &Schema, window: Option<Size>) -> Self {
        let size = window.unwrap_or_else(|| play.size());
        let length = |is_wide| {
            if schema.is_wide() == is_wide { schema.planes.len() * size.area() } else { 0 }
        };
        let (mut bytes, mut planes) = (vec![0; length(false)], vec![0; length(true)]);
        let (mut numbers, mut trace) = (vec![0; schema.numbers.len()], Trace::default());
        play.observe(&mut Observer {
            window: size,
            bytes: &mut bytes,
            wide: &mut planes,
            numbers: &mut numbers,
            trace: &mut trace,
        });
        planes.extend(bytes.into_iter().map(i16::from));
        Self { origin: trace.origin(), size, planes, numbers }
    }
}
