//! A level laid out tile by tile, so that a step or an observation need not search its rooms.

use tilekeep_engine::grid::{Direction, Grid, Pos, Size};

use crate::level::{Level, Obstacle, Step};
use crate::observe;
use crate::room::Thing;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Tile {
    /// What it began with, the hero aside.
    pub thing: Option<Thing>,
    pub room: u8,
    is_door: bool,
    /// A bit for each direction in which a step can be taken from here.
    ways: u8,
}

impl Tile {
    pub fn leads(self, way: Direction) -> bool {
        self.ways >> way as u8 & 1 == 1
    }
}

pub struct Chart {
    tiles: Grid<Tile>,
    /// Apart from the tiles, since only a step that is refused needs it.
    obstacles: Grid<Option<Obstacle>>,
    /// Each door, in reading order, with where a step onto it lands.
    doors: Vec<(Pos, Pos)>,
    /// The planes of the first observation, without the hero.
    pub backdrop: Vec<u8>,
}

impl Chart {
    pub fn of(level: &Level) -> Self {
        let size = level.size();
        let place = |pos: Pos| (pos.row * size.cols + pos.col) as usize;
        let (mut tiles, mut backdrop) =
            (Grid::filled(size, Tile::default()), vec![0; 2 * size.area()]);
        for (pos, thing) in level.things().filter(|&(_, thing)| thing != Thing::Hero) {
            tiles[pos].thing = Some(thing);
            backdrop[size.area() + place(pos)] = observe::code(thing);
        }
        let (mut doors, mut obstacles) = (Vec::new(), Grid::filled(size, None));
        for room in 0..level.rooms.len() {
            for (pos, cell) in observe::cells(level, room) {
                (tiles[pos].room, backdrop[place(pos)]) = (room as u8, cell);
                let has_monster = tiles[pos].thing.is_some_and(Thing::is_monster);
                obstacles[pos] = level.obstacle(pos, |_| has_monster);
                if obstacles[pos].is_none() {
                    let from = Direction::ALL.map(|way| (pos.step(way.opposite()), way));
                    for (from, way) in from.into_iter().filter(|&(from, _)| size.contains(from)) {
                        tiles[from].ways |= 1 << way as u8;
                    }
                }
            }
            for door in level.doors(room) {
                tiles[door].is_door = true;
                doors
                    .push((door, level.beyond(door, |pos| level.has_monster(pos)).unwrap_or(door)));
            }
        }
        doors.sort_unstable();
        Self { tiles, obstacles, doors, backdrop }
    }

    pub fn size(&self) -> Size {
        self.tiles.size()
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles.get(pos).copied().unwrap_or_default()
    }

    /// What stops a step onto a tile that is not open.
    pub fn obstacle(&self, pos: Pos) -> Obstacle {
        self.obstacles.get(pos).copied().flatten().unwrap_or(Obstacle::Outside)
    }

    /// Where a step onto an open tile lands, and that tile.
    #[inline(always)]
    pub fn step_onto(&self, onto: Pos) -> (Step, Tile) {
        let tile = self.tiles[onto];
        if !tile.is_door {
            return (Step { onto, lands: onto }, tile);
        }
        let (_, lands) = self.doors[self.doors.partition_point(|&(door, _)| door < onto)];
        (Step { onto, lands }, self.tile(lands))
    }
}
