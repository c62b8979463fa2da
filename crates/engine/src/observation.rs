//! What a player can see, as numbers for a program.

use crate::grid::{Pos, Size};

/// The fields of one game's observations.
#[derive(Debug)]
pub struct Schema {
    /// Each has a value for every tile.
    pub planes: &'static [Field],
    pub numbers: &'static [Field],
}

#[derive(Debug)]
pub struct Field {
    /// An identifier, which programs rely on.
    pub name: &'static str,
    /// For a field that tells kinds apart, the identifier of each value from 0. Empty for an amount.
    pub kinds: &'static [&'static str],
}

impl Field {
    pub const fn amount(name: &'static str) -> Self {
        Self { name, kinds: &[] }
    }

    pub const fn kinds(name: &'static str, kinds: &'static [&'static str]) -> Self {
        Self { name, kinds }
    }
}

/// A buffer that is filled again for each position. What is unseen or off the board is 0.
#[derive(Clone, Debug)]
pub struct Observation {
    schema: &'static Schema,
    /// The size asked for, if not the whole board's.
    window: Option<Size>,
    /// The board's tile at the top left.
    origin: Pos,
    size: Size,
    planes: Vec<u16>,
    numbers: Vec<u32>,
}

impl Observation {
    /// With a `window` it keeps that size, and follows the player over a board that is larger.
    pub fn new(schema: &'static Schema, window: Option<Size>) -> Self {
        let size = window.unwrap_or_default();
        let planes = vec![0; schema.planes.len() * size.area()];
        let numbers = vec![0; schema.numbers.len()];
        Self { schema, window, origin: Pos::default(), size, planes, numbers }
    }

    /// Clears every plane and sets the numbers. A game calls this first.
    pub fn begin(&mut self, board: Size, player: Pos, numbers: impl IntoIterator<Item = u32>) {
        self.size = self.window.unwrap_or(board);
        let start = |at: i32, shown: i32, all: i32| (at - shown / 2).min(all - shown).max(0);
        self.origin = Pos::new(
            start(player.row, self.size.rows, board.rows),
            start(player.col, self.size.cols, board.cols),
        );
        self.planes.clear();
        self.planes.resize(self.schema.planes.len() * self.size.area(), 0);
        self.numbers.clear();
        self.numbers.extend(numbers);
        debug_assert_eq!(self.numbers.len(), self.schema.numbers.len());
    }

    /// The tiles that it covers, in the board's coordinates. Some may be off a small board.
    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        let origin = self.origin;
        self.size.positions().map(move |at| Pos::new(origin.row + at.row, origin.col + at.col))
    }

    /// Sets a tile in the planes from `first` on. A tile outside the window is left out.
    pub fn set<const N: usize>(&mut self, first: usize, pos: Pos, values: [u16; N]) {
        let Some(offset) = self.offset(pos) else { return };
        for (plane, value) in (first..).zip(values) {
            self.planes[plane * self.size.area() + offset] = value;
        }
    }

    pub fn origin(&self) -> Pos {
        self.origin
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Each plane in turn, row by row.
    pub fn planes(&self) -> &[u16] {
        &self.planes
    }

    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The number with this name, which must be in the schema.
    pub fn number(&self, name: &str) -> u32 {
        self.numbers[find(self.schema.numbers, name)]
    }

    /// A tile's value in the plane with this name, which must be in the schema.
    pub fn value(&self, plane: &str, pos: Pos) -> u16 {
        let first = find(self.schema.planes, plane) * self.size.area();
        self.offset(pos).map_or(0, |offset| self.planes[first + offset])
    }

    /// The same for a plane of kinds, as the kind's identifier.
    pub fn kind(&self, plane: &str, pos: Pos) -> &'static str {
        self.schema.planes[find(self.schema.planes, plane)].kinds[self.value(plane, pos) as usize]
    }

    fn offset(&self, pos: Pos) -> Option<usize> {
        let at = Pos::new(pos.row - self.origin.row, pos.col - self.origin.col);
        self.size.contains(at).then(|| (at.row * self.size.cols + at.col) as usize)
    }
}

fn find(fields: &[Field], name: &str) -> usize {
    let index = fields.iter().position(|field| field.name == name);
    index.unwrap_or_else(|| panic!("`{name}` is not in the schema"))
}

#[cfg(test)]
mod tests {
    use super::*;

    static COLUMN: Schema = Schema { planes: &[Field::amount("column")], numbers: &[] };

    #[test]
    fn a_window_follows_the_player_and_stops_at_the_edges() {
        let (board, window) = (Size::new(1, 9), Some(Size::new(1, 3)));
        let seen = |col| {
            let mut observation = Observation::new(&COLUMN, window);
            observation.begin(board, Pos::new(0, col), []);
            board.positions().for_each(|pos| observation.set(0, pos, [pos.col as u16]));
            observation.planes().to_vec()
        };
        assert_eq!([0, 4, 8].map(seen), [[0, 1, 2], [3, 4, 5], [6, 7, 8]]);
    }
}
