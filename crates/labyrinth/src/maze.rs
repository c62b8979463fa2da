//! A maze as it stands, which is all that a file or a save holds.

use smallvec::SmallVec;
use tilekeep_engine::grid::{Direction, Grid, Pos, Size, distances};

use crate::piece::{Kind, Piece};
use crate::tile_set::TileSet;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    pub at: Pos,
    pub kind: Kind,
}

/// A copy shares the walls, and the chests until one is destroyed, so it costs only what moves.
#[derive(Debug, PartialEq, Eq)]
pub struct Maze {
    walls: TileSet,
    pub chests: TileSet,
    /// In reading order.
    pub monsters: SmallVec<[Monster; 4]>,
    /// In reading order.
    pub boulders: SmallVec<[Pos; 2]>,
    pub player: Pos,
}

/// A `SmallVec` clones its items one by one, and copies a slice at once.
impl Clone for Maze {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            walls: self.walls.clone(),
            chests: self.chests.clone(),
            monsters: SmallVec::from_slice(&self.monsters),
            boulders: SmallVec::from_slice(&self.boulders),
            player: self.player,
        }
    }
}

impl Maze {
    /// A maze that is floor wherever `pieces` says nothing. They come in reading order.
    pub fn new(size: Size, player: Pos, pieces: impl IntoIterator<Item = (Pos, Piece)>) -> Self {
        let (mut walls, mut chests) = (TileSet::new(size, []), TileSet::new(size, []));
        let (mut monsters, mut boulders) = (SmallVec::new(), SmallVec::new());
        for (pos, piece) in pieces {
            match piece {
                Piece::Wall => drop(walls.insert(pos)),
                Piece::Chest => drop(chests.insert(pos)),
                Piece::Monster(kind) => monsters.push(Monster { at: pos, kind }),
                Piece::Boulder => boulders.push(pos),
                Piece::Floor | Piece::Player => {}
            }
        }
        Self { walls, chests, monsters, boulders, player }
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    pub fn walls(&self) -> &TileSet {
        &self.walls
    }

    #[inline]
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.size().contains(pos) && !self.walls.contains(pos)
    }

    /// The steps from `start` to each tile, with only the walls in the way.
    pub fn walks_from(&self, start: Pos) -> Grid<Option<u32>> {
        distances(self.size(), [start], |pos| self.is_walkable(pos))
    }

    /// Whether it has a hunter, a sentry or a boulder, which a classic maze does not.
    pub fn is_hunt(&self) -> bool {
        !self.boulders.is_empty() || self.monsters.iter().any(|it| it.kind != Kind::Wanderer)
    }

    pub fn has_wanderers(&self) -> bool {
        self.monsters.iter().any(|it| it.kind == Kind::Wanderer)
    }

    pub fn monster_tiles(&self) -> impl Iterator<Item = Pos> {
        self.monsters.iter().map(|monster| monster.at)
    }

    pub fn monster_and_boulder_tiles(&self) -> impl Iterator<Item = Pos> {
        self.monster_tiles().chain(self.boulders.iter().copied())
    }

    pub fn without_monsters(&self) -> Self {
        Self { monsters: SmallVec::new(), ..self.clone() }
    }

    pub fn monster(&self, pos: Pos) -> Option<Monster> {
        Some(self.monsters[self.monsters.binary_search_by_key(&pos, |it| it.at).ok()?])
    }

    #[inline]
    pub fn has_monster(&self, pos: Pos) -> bool {
        self.monster(pos).is_some()
    }

    pub fn has_boulder(&self, pos: Pos) -> bool {
        self.boulders.binary_search(&pos).is_ok()
    }

    /// Whether a wall, the edge or a boulder with no free tile beyond it stops the player's step.
    #[inline(always)]
    pub fn stops_player(&self, direction: Direction) -> bool {
        let to = self.player.step(direction);
        let is_free = |pos| self.is_walkable(pos) && self.piece(pos) == Piece::Floor;
        !self.is_walkable(to) || self.has_boulder(to) && !is_free(to.step(direction))
    }

    /// Where a step from `from` ends in a classic maze: a wall or the edge stops it.
    pub fn step(&self, from: Pos, direction: Direction) -> Pos {
        Some(from.step(direction)).filter(|&to| self.is_walkable(to)).unwrap_or(from)
    }

    /// What shows at `pos`: a monster over the player, and the player over a chest.
    pub fn piece(&self, pos: Pos) -> Piece {
        match self.monster(pos) {
            Some(monster) => Piece::Monster(monster.kind),
            None if pos == self.player => Piece::Player,
            None if self.has_boulder(pos) => Piece::Boulder,
            None => self.fixture(pos),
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
            Piece::Wall => self.walls.remove(pos),
            Piece::Chest => self.chests.remove(pos),
            Piece::Monster(_) => self.monsters.retain(|monster| monster.at != pos),
            Piece::Boulder => self.boulders.retain(|boulder| *boulder != pos),
            Piece::Floor | Piece::Player => {}
        }
        match piece {
            Piece::Wall => drop(self.walls.insert(pos)),
            Piece::Chest => drop(self.chests.insert(pos)),
            Piece::Monster(kind) => {
                let index = self.monsters.partition_point(|monster| monster.at < pos);
                self.monsters.insert(index, Monster { at: pos, kind })
            }
            Piece::Boulder => {
                self.boulders.insert(self.boulders.partition_point(|&at| at < pos), pos)
            }
            Piece::Player => self.player = pos,
            Piece::Floor => {}
        }
    }

    /// The boulders, the player and the monsters. Of two on one tile, the later shows.
    pub fn movers(&self) -> impl Iterator<Item = (Pos, Piece)> {
        let boulders = self.boulders.iter().map(|&pos| (pos, Piece::Boulder));
        let monsters = self.monsters.iter().map(|it| (it.at, Piece::Monster(it.kind)));
        boulders.chain([(self.player, Piece::Player)]).chain(monsters)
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
        self.movers().for_each(|(pos, piece)| draw(pos, piece));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
