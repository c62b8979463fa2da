//! Where a monster cannot step, as one set, since a round asks that several times for each.

use std::hint::select_unpredictable;

use smallvec::SmallVec;
use tilekeep_engine::grid::{Direction, Pos, Size};

use crate::maze::Maze;
use crate::piece::Kind;
use crate::tile_set::{INLINE_WORDS, bit, number};

/// The walls, the boulders and the monsters. It is built on the first round and kept up to date
/// after it. A copy starts without it, because in a large maze it is most of the state.
#[derive(Debug, Default)]
pub struct Blocked(SmallVec<[u64; INLINE_WORDS]>);

impl Clone for Blocked {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Blocked {
    #[inline(always)]
    pub fn of(&mut self, maze: &Maze) -> Obstacles<'_> {
        if self.0.is_empty() {
            self.build(maze);
        }
        Obstacles { size: maze.size(), words: &mut self.0 }
    }

    #[inline(never)]
    fn build(&mut self, maze: &Maze) {
        self.0 = SmallVec::from_slice(maze.walls().words());
        let mut obstacles = Obstacles { size: maze.size(), words: &mut self.0 };
        maze.monster_and_boulder_tiles().for_each(|pos| obstacles.toggle(pos));
    }
}

pub struct Obstacles<'a> {
    size: Size,
    words: &'a mut [u64],
}

impl Obstacles<'_> {
    /// A tile's number in reading order. Those of two positions add up as the positions do.
    #[inline(always)]
    pub fn number(&self, pos: Pos) -> i32 {
        number(self.size, pos)
    }

    /// Whether a monster may step on a tile that is inside the maze.
    #[inline(always)]
    pub fn admits(&self, kind: Kind, number: i32, chests: &[u64]) -> bool {
        let (word, place) = bit(number);
        let chests = if kind.treads_on_chests() { 0 } else { chests[word] };
        (self.words[word] | chests) >> place & 1 == 0
    }

    /// Whether a wall, a boulder or a monster is on a tile that is inside the maze.
    #[inline(always)]
    pub fn has(&self, pos: Pos) -> bool {
        !self.admits(Kind::Wanderer, self.number(pos), &[])
    }

    /// The next tile, or at the edge `from`. A monster is stopped there by its own tile.
    #[inline(always)]
    pub fn ahead(&self, from: Pos, way: Direction) -> Pos {
        select_unpredictable(self.size.contains(from.step(way)), from.step(way), from)
    }

    /// Blocks a tile that is free, or frees one that is blocked.
    #[inline(always)]
    pub fn toggle(&mut self, pos: Pos) {
        let (word, place) = bit(self.number(pos));
        self.words[word] ^= 1 << place;
    }

    #[inline(always)]
    pub fn shift(&mut self, from: Pos, to: Pos) {
        self.toggle(from);
        self.toggle(to);
    }
}
