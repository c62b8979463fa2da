//! The board's hundred tiles, one at a time and as sets.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use tilekeep_engine::grid::{Direction, Pos, Size};

pub const BOARD: Size = Size::new(SIDE as i32, SIDE as i32);
const SIDE: u8 = 10;
const AREA: usize = BOARD.area();

/// A tile that is on the board. Spots sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(u8);

impl Spot {
    pub const fn new(pos: Pos) -> Option<Self> {
        if BOARD.contains(pos) { Some(Self(pos.row as u8 * SIDE + pos.col as u8)) } else { None }
    }

    /// Its number in reading order, from 0 to 99.
    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn row(self) -> u8 {
        self.0 / SIDE
    }

    pub const fn col(self) -> u8 {
        self.0 % SIDE
    }

    pub const fn pos(self) -> Pos {
        Pos::new(self.row() as i32, self.col() as i32)
    }

    pub fn step(self, direction: Direction) -> Option<Self> {
        NEIGHBOURS[self][direction as usize]
    }

    /// The same as a set, which is empty at the edge.
    pub fn ahead(self, direction: Direction) -> Tiles {
        AHEAD[self][direction as usize]
    }

    /// The tiles at most `range` rows and columns away. No rule reaches further than 4.
    pub fn within(self, range: u8) -> Tiles {
        SQUARES[usize::from(range)][self]
    }

    /// The tiles exactly `range` away, which is at least 1.
    pub fn ring(self, range: u8) -> Tiles {
        self.within(range) - self.within(range - 1)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.pos().fmt(f)
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

static NEIGHBOURS: PerTile<[Option<Spot>; 4]> = {
    let (mut neighbours, mut pair) = ([[None; 4]; AREA], 0);
    while pair < AREA * 4 {
        let (from, way) = (Spot((pair / 4) as u8), Direction::ALL[pair % 4]);
        neighbours[pair / 4][pair % 4] = Spot::new(from.pos().step(way));
        pair += 1;
    }
    PerTile(neighbours)
};

static AHEAD: PerTile<[Tiles; 4]> = {
    let (mut ahead, mut pair) = ([[Tiles::NONE; 4]; AREA], 0);
    while pair < AREA * 4 {
        if let Some(to) = NEIGHBOURS.0[pair / 4][pair % 4] {
            ahead[pair / 4][pair % 4] = Tiles(1 << to.0);
        }
        pair += 1;
    }
    PerTile(ahead)
};

static SQUARES: [PerTile<Tiles>; 5] = [squares(0), squares(1), squares(2), squares(3), squares(4)];

const fn squares(range: u8) -> PerTile<Tiles> {
    let mut squares = [Tiles::NONE; AREA];
    let mut pair = 0;
    while pair < AREA * AREA {
        let (centre, other) = (Spot((pair / AREA) as u8), Spot((pair % AREA) as u8));
        if centre.row().abs_diff(other.row()) <= range
            && centre.col().abs_diff(other.col()) <= range
        {
            squares[pair / AREA].0 |= 1 << other.0;
        }
        pair += 1;
    }
    PerTile(squares)
}

/// A set of tiles, a bit for each. It iterates in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tiles(u128);

impl Tiles {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << AREA) - 1);
    const LEFT_EDGE: u128 = Self::ALL.0 / ((1 << SIDE) - 1);
    const RIGHT_EDGE: u128 = Self::LEFT_EDGE << (SIDE - 1);

    pub fn of(spot: Spot) -> Self {
        spot.within(0)
    }

    pub fn has(self, spot: Spot) -> bool {
        // A shift of one word is quicker than a shift of both.
        let word = if spot.0 & 64 == 0 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        word.wrapping_shr(spot.0.into()) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn from_bits(bits: u128) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u128 {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The tiles one step from any of these.
    pub fn beside(self) -> Self {
        let sideways = (self.0 & !Self::LEFT_EDGE) >> 1 | (self.0 & !Self::RIGHT_EDGE) << 1;
        Self((sideways | self.0 >> SIDE | self.0 << SIDE) & Self::ALL.0)
    }

    /// The leftmost tile, and of several the topmost.
    pub fn leftmost(self) -> Option<Spot> {
        self.into_iter().min_by_key(|spot| spot.col())
    }
}

impl BitOr for Tiles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Tiles {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Tiles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Tiles {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Tiles {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl FromIterator<Spot> for Tiles {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        spots.into_iter().fold(Self::NONE, |tiles, spot| tiles | Self::of(spot))
    }
}

impl IntoIterator for Tiles {
    type Item = Spot;
    type IntoIter = Spots;

    fn into_iter(self) -> Spots {
        Spots(self.0)
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

#[derive(Clone)]
pub struct Spots(u128);

impl Iterator for Spots {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        (self.0 != 0).then(|| {
            let first = Spot(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            first
        })
    }
}

/// One value for each tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PerTile<T>([T; AREA]);

impl<T: Copy> PerTile<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; AREA])
    }

    /// The values in reading order.
    pub fn values(&self) -> &[T] {
        &self.0
    }

    pub fn from_fn(mut value: impl FnMut(Spot) -> T) -> Self {
        Self(std::array::from_fn(|number| value(Spot(number as u8))))
    }
}

impl<T: Copy + Default> Default for PerTile<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T> Index<Spot> for PerTile<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[usize::from(spot.0)]
    }
}

impl<T> IndexMut<Spot> for PerTile<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[usize::from(spot.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_agree_with_positions_and_never_wrap_round_an_edge() {
        for spot in Tiles::ALL {
            let beside: Tiles = spot.pos().neighbours().into_iter().filter_map(Spot::new).collect();
            assert_eq!(Tiles::of(spot).beside(), beside);
            assert_eq!(
                Tiles::from_iter(Direction::ALL.iter().filter_map(|&d| spot.step(d))),
                beside
            );
            let ring = Tiles::ALL.into_iter().filter(|other| other.pos().range_to(spot.pos()) == 2);
            assert_eq!(spot.ring(2), ring.collect());
        }
    }
}
