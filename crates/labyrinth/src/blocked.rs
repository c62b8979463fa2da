//! What each tile holds, as a byte, since a round asks that several times for each monster.

use std::sync::Arc;

use tilekeep_engine::grid::{Direction, Pos};

use crate::maze::Maze;
use crate::piece::Kind;

pub const WALL: u8 = 1;
/// A monster or a boulder.
pub const BODY: u8 = 2;
pub const CHEST: u8 = 4;

/// Up to this many tiles are copied with a state.
const MOST_COPIED: usize = 1024;

/// The tiles in reading order, within a frame of wall. Two rows share the frame between them.
#[derive(Debug)]
pub struct Blocked {
    tiles: Vec<u8>,
    /// Only in a large maze, where `tiles` would be most of a copy. So a copy has none, until a
    /// round builds them from these.
    walls: Option<Arc<[u8]>>,
}

impl Clone for Blocked {
    fn clone(&self) -> Self {
        let mut copy = Self { tiles: Vec::new(), walls: None };
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.walls.clone_from(&other.walls);
        if other.walls.is_some() { self.tiles.clear() } else { self.tiles.clone_from(&other.tiles) }
    }
}

impl Blocked {
    pub fn new(maze: &Maze) -> Self {
        let size = maze.size();
        let mut tiles = vec![WALL; ((size.rows + 2) * (size.cols + 1)) as usize];
        let mut obstacles = Obstacles::new(maze, &mut tiles);
        let floor = size.positions().filter(|&pos| !maze.walls().contains(pos));
        obstacles.toggle_all(WALL, floor);
        if obstacles.tiles.len() > MOST_COPIED {
            return Self { tiles: Vec::new(), walls: Some(tiles.into()) };
        }
        obstacles.add_pieces(maze);
        Self { tiles, walls: None }
    }

    #[inline(always)]
    pub fn of(&mut self, maze: &Maze) -> Obstacles<'_> {
        if self.tiles.is_empty() {
            self.fill(maze);
        }
        Obstacles::new(maze, &mut self.tiles)
    }

    #[cold]
    fn fill(&mut self, maze: &Maze) {
        self.tiles.extend_from_slice(self.walls.as_deref().unwrap_or_default());
        Obstacles::new(maze, &mut self.tiles).add_pieces(maze);
    }
}

pub struct Obstacles<'a> {
    width: i32,
    tiles: &'a mut [u8],
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    fn new(maze: &Maze, tiles: &'a mut [u8]) -> Self {
        Self { width: maze.size().cols + 1, tiles }
    }

    fn add_pieces(&mut self, maze: &Maze) {
        self.toggle_all(BODY, maze.monster_and_boulder_tiles());
        self.toggle_all(CHEST, maze.chests.iter());
    }

    /// The number of a tile that is inside the maze or beside it.
    #[inline(always)]
    pub fn number(&self, pos: Pos) -> i32 {
        (pos.row + 1) * self.width + pos.col
    }

    /// What a step adds to a tile's number.
    #[inline(always)]
    pub fn stride(&self, way: Direction) -> i32 {
        way.offset().0 * self.width + way.offset().1
    }

    #[inline(always)]
    pub fn at(&self, number: i32) -> u8 {
        self.tiles[number as u32 as usize]
    }

    /// Whether a monster may step on a tile.
    #[inline(always)]
    pub fn admits(&self, kind: Kind, number: i32) -> bool {
        self.at(number) & (WALL | BODY | if kind.treads_on_chests() { 0 } else { CHEST }) == 0
    }

    /// Puts `what` on a tile that lacks it, or takes it off one that has it.
    #[inline(always)]
    pub fn toggle(&mut self, what: u8, number: i32) {
        self.tiles[number as u32 as usize] ^= what;
    }

    pub fn toggle_all(&mut self, what: u8, tiles: impl IntoIterator<Item = Pos>) {
        tiles.into_iter().for_each(|pos| self.toggle(what, self.number(pos)));
    }
}
