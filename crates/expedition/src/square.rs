//! The tiles of a room, and sets of them. A room is 7 by 7 inside a ring of wall.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::random::Dice;

const SIDE: u8 = 9;
pub const BOARD: Size = Size::new(SIDE as i32, SIDE as i32);

/// A tile of the board. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub const fn new(row: u8, col: u8) -> Self {
        Self(row * SIDE + col)
    }

    /// The square at `pos`, which is on the board.
    pub const fn at(pos: Pos) -> Self {
        Self::new(pos.row as u8, pos.col as u8)
    }

    pub const fn pos(self) -> Pos {
        Pos::new((self.0 / SIDE) as i32, (self.0 % SIDE) as i32)
    }

    pub const fn index(self) -> u8 {
        self.0
    }

    /// The next square from one that is inside the walls.
    pub const fn step(self, way: Direction) -> Self {
        static STEPS: [i8; 4] = [-(SIDE as i8), 1, SIDE as i8, -1];
        Self(self.0.wrapping_add_signed(STEPS[way as usize]))
    }

    /// The squares in a line from this one, as far as the wall.
    pub fn line(self, way: Direction) -> impl Iterator<Item = Self> {
        let next = move |at: &Self| Some(at.step(way)).filter(|&next| Squares::INSIDE.has(next));
        std::iter::successors(next(&self), next)
    }

    /// The way that leads most directly to `other`.
    pub fn way_to(self, other: Self) -> Direction {
        let (rows, cols) = (other.pos().row - self.pos().row, other.pos().col - self.pos().col);
        let upright = if rows < 0 { Direction::Up } else { Direction::Down };
        let across = if cols < 0 { Direction::Left } else { Direction::Right };
        select_unpredictable(rows.abs() >= cols.abs(), upright, across)
    }

    /// The squares one step away.
    pub fn beside(self) -> Squares {
        self.near().beside
    }

    /// The squares in a line from this one, up to and including the first of `stops`.
    #[inline(always)]
    pub fn ray(self, way: Direction, stops: Squares) -> Squares {
        let line = self.near().lines[way as usize].0;
        let met = line & stops.0;
        let onward = met ^ met.wrapping_sub(1);
        let back = u64::MAX << (met | 1).ilog2();
        Squares(
            line & if matches!(way, Direction::Right | Direction::Down) { onward } else { back },
        )
    }

    /// The eight squares around it.
    pub fn around(self) -> Squares {
        self.near().around
    }

    fn near(self) -> &'static Near {
        &NEAR[usize::from(self.0)]
    }

    /// The squares at most so many steps away, over any ground.
    pub fn within(self, steps: u8) -> Squares {
        (0..steps).fold(self.into(), |near: Squares, _| near.spread())
    }
}

/// What lies round a square, inside the walls.
#[derive(Clone, Copy)]
struct Near {
    beside: Squares,
    around: Squares,
    lines: [Squares; 4],
}

static NEAR: [Near; BOARD.area()] = {
    let nothing = Near { beside: Squares::NONE, around: Squares::NONE, lines: [Squares::NONE; 4] };
    let (mut all, mut pair) = ([nothing; BOARD.area()], 0);
    while pair < 4 * all.len() {
        let (from, way) = (Square((pair / 4) as u8).pos(), Direction::ALL[pair % 4]);
        let (near, mut next) = (&mut all[pair / 4], from.step(way));
        near.beside.0 |= bit(next);
        near.around.0 |= bit(next) | bit(next.step(way.clockwise()));
        while bit(next) != 0 {
            near.lines[pair % 4].0 |= bit(next);
            next = next.step(way);
        }
        pair += 1;
    }
    all
};

/// A set has a byte for each row. Its spare bit keeps a shift from leading into the next.
const ROW_BITS: u8 = 8;

/// A tile's bit in a set, or 0 if it is not inside the walls.
const fn bit(Pos { row, col }: Pos) -> u64 {
    let (floor, at) = (Size::new(BOARD.rows - 2, BOARD.cols - 2), Pos::new(row - 1, col - 1));
    if floor.contains(at) { 1 << (at.row * ROW_BITS as i32 + at.col) } else { 0 }
}

/// That of each square. It has room for any byte, so a look-up needs no check.
static BITS: [u64; 256] = {
    let (mut bits, mut index) = ([0; 256], 0);
    while index < BOARD.area() {
        bits[index] = bit(Square(index as u8).pos());
        index += 1;
    }
    bits
};

/// A set of squares inside the walls. Any other that is put in is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares(u64);

impl Squares {
    pub const NONE: Self = Self(0);
    pub const INSIDE: Self = Self(0x7f_7f7f_7f7f_7f7f);

    pub const fn has(self, square: Square) -> bool {
        self.0 & BITS[square.0 as usize] != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These and the squares beside them, inside the walls.
    pub const fn spread(self) -> Self {
        let bits = self.0;
        Self((bits | bits << 1 | bits >> 1 | bits << ROW_BITS | bits >> ROW_BITS) & Self::INSIDE.0)
    }

    /// These, then all within one step over `open` squares, then two, until no more are reached.
    pub fn flood(self, open: Self) -> impl Iterator<Item = Self> {
        let wider = move |&near: &Self| Some(near | near.spread() & open).filter(|&it| it != near);
        std::iter::successors(Some(self), wider)
    }

    /// The squares, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Square> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let place = left.trailing_zeros() as u8;
            left &= left.checked_sub(1)?;
            Some(Square(place + place / ROW_BITS + SIDE + 1))
        })
    }

    pub fn pick(self, dice: &mut Dice) -> Option<Square> {
        self.iter().nth(dice.below(self.0.count_ones().max(1)) as usize)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    /// A bit for each square's [`Square::index`], as digests hold a set.
    pub fn words(self) -> [u64; 2] {
        let bits = self.iter().fold(0u128, |bits, at| bits | 1 << at.0);
        [bits as u64, (bits >> 64) as u64]
    }
}

impl From<Square> for Squares {
    fn from(square: Square) -> Self {
        Self(BITS[usize::from(square.0)])
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |set, square| set | square.into())
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
