//! Where a monster cannot step, as one set, since a round asks that several times for each.

use std::hint::select_unpredictable;

use tilekeep_engine::grid::{Direction, Pos, Size};

use crate::maze::Maze;
use crate::piece::Kind;
use crate::tile_set::{INLINE_WORDS, bit, number};

/// The walls, the boulders and the monsters.
#[derive(Debug)]
pub enum Blocked {
    Small([u64; INLINE_WORDS]),
    /// It would be most of a copy of the state, so it is empty until a round needs it.
    Large(Vec<u64>),
}

impl Clone for Blocked {
    #[inline]
    fn clone(&self) -> Self {
        if let Self::Small(words) = *self { Self::Small(words) } else { Self::Large(Vec::new()) }
    }
}

impl Blocked {
    pub fn new(maze: &Maze) -> Self {
        let Ok(mut words) = <[u64; INLINE_WORDS]>::try_from(maze.walls().words()) else {
            return Self::Large(Vec::new());
        };
        add_pieces(maze, &mut words);
        Self::Small(words)
    }

    #[inline(always)]
    pub fn of(&mut self, maze: &Maze) -> Obstacles<'_> {
        let words = match self {
            Self::Small(words) => words,
            Self::Large(words) => filled(words, maze),
        };
        Obstacles { size: maze.size(), words }
    }
}

#[cold]
fn filled<'a>(words: &'a mut Vec<u64>, maze: &Maze) -> &'a mut [u64] {
    if words.is_empty() {
        words.extend(maze.walls().words());
        add_pieces(maze, words);
    }
    words
}

fn add_pieces(maze: &Maze, words: &mut [u64]) {
    Obstacles { size: maze.size(), words }.toggle_all(maze.monster_and_boulder_tiles());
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
    pub fn toggle(&mut self, number: i32) {
        let (word, place) = bit(number);
        self.words[word] ^= 1 << place;
    }

    #[inline(always)]
    pub fn toggle_all(&mut self, tiles: impl IntoIterator<Item = Pos>) {
        tiles.into_iter().for_each(|pos| self.toggle(self.number(pos)));
    }
}
