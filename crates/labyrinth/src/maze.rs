//! A maze as it stands, which is all that a file or a save holds.

use std::sync::Arc;

use tilekeep_engine::grid::{Direction, Pos, Size};

use crate::tile_set::TileSet;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Floor,
    Wall,
    Player,
    Monster,
    Chest,
}

impl Piece {
    pub const ALL: [Self; 5] = [Self::Floor, Self::Wall, Self::Player, Self::Monster, Self::Chest];

    /// What a character in a file stands for.
    pub fn from_char(c: char) -> Option<Self> {
        match c {
            ' ' | '.' => Some(Self::Floor),
            '#' | '+' | '-' | '|' => Some(Self::Wall),
            '@' | 'P' | 'S' => Some(Self::Player),
            'M' | 'm' => Some(Self::Monster),
            '*' | '$' | 'E' | 'F' => Some(Self::Chest),
            _ => None,
        }
    }

    const fn byte(self) -> u8 {
        b" #@M*"[self as usize]
    }
}

/// A copy shares the walls, and the chests until one is destroyed, so it costs only the monsters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    walls: Arc<TileSet>,
    pub chests: Arc<TileSet>,
    /// In reading order.
    pub monsters: Vec<Pos>,
    pub player: Pos,
}

impl Maze {
    /// A maze that is floor wherever `pieces` says nothing. They come in reading order.
    pub fn new(size: Size, player: Pos, pieces: impl IntoIterator<Item = (Pos, Piece)>) -> Self {
        let (mut walls, mut chests) = (TileSet::new(size, []), TileSet::new(size, []));
        let mut monsters = Vec::new();
        for (pos, piece) in pieces {
            match piece {
                Piece::Wall => drop(walls.insert(pos)),
                Piece::Chest => drop(chests.insert(pos)),
                Piece::Monster => monsters.push(pos),
                Piece::Floor | Piece::Player => {}
            }
        }
        Self { walls: walls.into(), chests: chests.into(), monsters, player }
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.size().contains(pos) && !self.walls.contains(pos)
    }

    pub fn has_monster(&self, pos: Pos) -> bool {
        self.monsters.binary_search(&pos).is_ok()
    }

    /// Where a step from `from` ends: a wall or the edge stops it.
    pub fn step(&self, from: Pos, direction: Direction) -> Pos {
        Some(from.step(direction)).filter(|&to| self.is_walkable(to)).unwrap_or(from)
    }

    /// What shows at `pos`: a monster over the player, and the player over a chest.
    pub fn piece(&self, pos: Pos) -> Piece {
        match pos {
            _ if self.has_monster(pos) => Piece::Monster,
            _ if pos == self.player => Piece::Player,
            _ => self.fixture(pos),
        }
    }

    /// The wall, chest or floor at `pos`, whoever stands there.
    pub fn fixture(&self, pos: Pos) -> Piece {
        match pos {
            _ if self.walls.contains(pos) => Piece::Wall,
            _ if self.chests.contains(pos) => Piece::Chest,
            _ => Piece::Floor,
        }
    }

    /// Puts `piece` in place of what was at `pos`, which must not be the player's tile.
    pub fn put(&mut self, pos: Pos, piece: Piece) {
        match self.piece(pos) {
            Piece::Wall => Arc::make_mut(&mut self.walls).remove(pos),
            Piece::Chest => Arc::make_mut(&mut self.chests).remove(pos),
            Piece::Monster => self.monsters.retain(|&monster| monster != pos),
            Piece::Floor | Piece::Player => {}
        }
        match piece {
            Piece::Wall => drop(Arc::make_mut(&mut self.walls).insert(pos)),
            Piece::Chest => drop(Arc::make_mut(&mut self.chests).insert(pos)),
            Piece::Monster => {
                self.monsters.insert(self.monsters.partition_point(|&m| m < pos), pos)
            }
            Piece::Player => self.player = pos,
            Piece::Floor => {}
        }
    }

    /// The rows at full width, each with a line end.
    pub fn text(&self) -> String {
        let Size { rows, cols } = self.size();
        let mut bytes = (" ".repeat(cols as usize) + "\n").repeat(rows as usize).into_bytes();
        let mut draw = |pos: Pos, piece: Piece| {
            bytes[(pos.row * (cols + 1) + pos.col) as usize] = piece.byte();
        };
        self.walls.iter().for_each(|pos| draw(pos, Piece::Wall));
        self.chests.iter().for_each(|pos| draw(pos, Piece::Chest));
        draw(self.player, Piece::Player);
        self.monsters.iter().for_each(|&pos| draw(pos, Piece::Monster));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
