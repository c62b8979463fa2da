//! Positions, directions and rectangular grids.

use std::collections::VecDeque;
use std::fmt;
use std::ops::{Index, IndexMut};

use crate::by_letter;
use crate::letters::ByLetter;

/// A tile, counted from `0 0` at the top left. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: i32,
    pub col: i32,
}

impl Pos {
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    pub const fn step(self, direction: Direction) -> Self {
        let (rows, cols) = direction.offset();
        Self::new(self.row + rows, self.col + cols)
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The steps to `other` over open ground.
    pub fn steps_to(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The rows or the columns to `other`, whichever are more.
    pub fn range_to(self, other: Self) -> u32 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise from up. Seeded games depend on this order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The rows and columns that one step moves.
    pub const fn offset(self) -> (i32, i32) {
        static OFFSETS: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
        OFFSETS[self as usize]
    }

    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub const fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }

    /// The letter that takes this step in every game.
    pub const fn letter(self) -> char {
        ['w', 'd', 's', 'a'][self as usize]
    }

    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        static WAYS: ByLetter<Direction> = by_letter!(way in Direction::ALL => way.letter());
        WAYS.get(letter)
    }

    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: i32,
    pub cols: i32,
}

impl Size {
    pub const fn new(rows: i32, cols: i32) -> Self {
        Self { rows, cols }
    }

    pub const fn contains(self, pos: Pos) -> bool {
        // A negative number becomes a large one.
        (pos.row as u32) < self.rows as u32 && (pos.col as u32) < self.cols as u32
    }

    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// The smallest size that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::new(self.rows.max(other.rows), self.cols.max(other.cols))
    }

    /// The tile inside that is nearest to `pos`.
    pub fn clamp(self, pos: Pos) -> Pos {
        Pos::new(pos.row.min(self.rows - 1).max(0), pos.col.min(self.cols - 1).max(0))
    }

    /// Its size after a quarter turn.
    pub const fn turned(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// Where a quarter turn clockwise takes `pos`.
    pub const fn turn(self, pos: Pos) -> Pos {
        Pos::new(pos.col, self.rows - 1 - pos.row)
    }

    /// Every tile, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left tile.
    pub corner: Pos,
    pub size: Size,
}

impl Area {
    /// The rectangle that has these two tiles at opposite corners.
    pub fn between(one: Pos, other: Pos) -> Self {
        let corner = Pos::new(one.row.min(other.row), one.col.min(other.col));
        let size = Size::new((one.row - other.row).abs() + 1, (one.col - other.col).abs() + 1);
        Self { corner, size }
    }

    /// `pos`, counted from the corner.
    pub const fn inner(self, pos: Pos) -> Pos {
        Pos::new(pos.row - self.corner.row, pos.col - self.corner.col)
    }

    /// The tile that is `inner` from the corner.
    pub const fn outer(self, inner: Pos) -> Pos {
        Pos::new(inner.row + self.corner.row, inner.col + self.corner.col)
    }

    /// Its bottom right tile.
    pub const fn last(self) -> Pos {
        self.outer(Pos::new(self.size.rows - 1, self.size.cols - 1))
    }

    pub const fn contains(self, pos: Pos) -> bool {
        self.size.contains(self.inner(pos))
    }

    /// Every tile, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.size.positions().map(move |inner| self.outer(inner))
    }
}

/// One value for each tile. Indexing with a tile outside is a bug; `get` allows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    tiles: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, tiles: vec![value; size.area()] }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Self {
        Self { size, tiles: size.positions().map(value).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// Every tile with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.positions().zip(&self.tiles)
    }

    fn offset(&self, pos: Pos) -> usize {
        debug_assert!(self.size.contains(pos), "{pos} is off the grid");
        (pos.row * self.size.cols + pos.col) as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.tiles[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.tiles[offset]
    }
}

/// A breadth-first search over tiles, which its owner advances a tile at a time.
pub struct Flood {
    /// One more than the steps, so that a fresh grid of zeros costs nothing to make.
    marks: Grid<u32>,
    /// The tiles that are reached but not yet spread from, nearest first.
    queue: VecDeque<Pos>,
}

impl Flood {
    pub fn new(size: Size, starts: impl IntoIterator<Item = Pos>) -> Self {
        let mut marks = Grid::filled(size, 0);
        let queue = starts.into_iter().inspect(|&start| marks[start] = 1).collect();
        Self { marks, queue }
    }

    /// The fewest steps to `pos` from the nearest start, once the flood has reached it.
    #[inline]
    pub fn steps(&self, pos: Pos) -> Option<u32> {
        self.marks[pos].checked_sub(1)
    }

    /// The nearest tile that is still to be spread from, with the steps to it.
    #[inline]
    pub fn peek(&self) -> Option<(Pos, u32)> {
        self.queue.front().map(|&pos| (pos, self.marks[pos] - 1))
    }

    /// Takes the tile that [`Flood::peek`] gives. The caller then tells [`Flood::reach`] where its
    /// steps lead.
    #[inline]
    pub fn pop(&mut self) -> Option<(Pos, u32)> {
        self.queue.pop_front().map(|pos| (pos, self.marks[pos] - 1))
    }

    /// Notes a way of `steps` to `pos`, and says whether it is the first.
    #[inline]
    pub fn reach(&mut self, pos: Pos, steps: u32) -> bool {
        let is_new = self.marks[pos] == 0;
        if is_new {
            self.marks[pos] = steps + 1;
            self.queue.push_back(pos);
        }
        is_new
    }

    /// Spreads from the nearest tile to its `open` neighbours. False if no tile was left.
    #[inline]
    pub fn spread(&mut self, open: impl Fn(Pos) -> bool) -> bool {
        let Some((pos, steps)) = self.pop() else { return false };
        for next in pos.neighbours() {
            if self.marks.get(next) == Some(&0) && open(next) {
                self.reach(next, steps + 1);
            }
        }
        true
    }
}

/// The fewest steps to each tile from the nearest of `starts`, over tiles that are `open`.
pub fn distances(
    size: Size,
    starts: impl IntoIterator<Item = Pos>,
    open: impl Fn(Pos) -> bool,
) -> Grid<Option<u32>> {
    let mut flood = Flood::new(size, starts);
    while flood.spread(&open) {}
    Grid { size, tiles: flood.marks.tiles.iter().map(|mark| mark.checked_sub(1)).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_go_round_a_wall_and_not_into_it() {
        let wall = Pos::new(0, 1);
        let steps = distances(Size::new(2, 3), [Pos::new(0, 0)], |pos| pos != wall);
        assert_eq!((steps[Pos::new(0, 2)], steps[wall]), (Some(4), None));
    }
}
