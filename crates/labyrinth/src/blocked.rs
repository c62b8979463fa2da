//! Where a monster cannot step, as one set, since a round asks that several times for each.

use smallvec::SmallVec;
use tilekeep_engine::grid::{Pos, Size};

use crate::maze::Maze;
use crate::piece::Kind;
use crate::tile_set::{INLINE_WORDS, TileSet, bit};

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
        let is_new = self.0.is_empty();
        if is_new {
            self.0.extend_from_slice(maze.walls().words());
        }
        let mut obstacles = Obstacles { size: maze.size(), words: &mut self.0 };
        if is_new {
            maze.monster_and_boulder_tiles().for_each(|pos| obstacles.toggle(pos));
        }
        obstacles
    }
}

pub struct Obstacles<'a> {
    size: Size,
    words: &'a mut [u64],
}

impl Obstacles<'_> {
    /// Whether a monster may step on `pos`.
    #[inline(always)]
    pub fn admits(&self, kind: Kind, pos: Pos, chests: &TileSet) -> bool {
        if !self.size.contains(pos) {
            return false;
        }
        let (word, mask) = bit(self.size, pos);
        let chests = if kind.treads_on_chests() { 0 } else { chests.words()[word] };
        (self.words[word] | chests) & mask == 0
    }

    /// Blocks a tile that is free, or frees one that is blocked.
    #[inline(always)]
    pub fn toggle(&mut self, pos: Pos) {
        let (word, mask) = bit(self.size, pos);
        self.words[word] ^= mask;
    }

    #[inline(always)]
    pub fn shift(&mut self, from: Pos, to: Pos) {
        self.toggle(from);
        self.toggle(to);
    }
}
