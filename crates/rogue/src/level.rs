//! Six rooms in one board, and the rules of moving through them.

use std::fmt;

use tilekeep_engine::grid::{Direction, Pos, Size};

use crate::room::{Cell, Door, Room, Thing, Wall};

pub const ROOMS: usize = 6;
const COLUMNS: usize = 3;
/// Two walls and the blank tile between one floor and the next.
const BETWEEN: i32 = 3;

/// Exactly one of its things is the hero. A [`Pos`] is a tile of the whole board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub rooms: [Room; ROOMS],
}

/// A tile as its room counts it. Rooms count from 0 here, and from 1 for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomTile {
    pub room: usize,
    pub tile: Pos,
}

/// A step that can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub onto: Pos,
    /// Where it leaves the hero: somewhere else, if it is onto a door.
    pub lands: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Outside,
    Wall,
    Monster,
}

impl Obstacle {
    pub const fn refusal(self) -> &'static str {
        match self {
            Self::Outside => "To use this door, step off it and back on.",
            Self::Wall => "A wall is in the way.",
            Self::Monster => "A monster is in the way.",
        }
    }
}

impl Level {
    fn column_width(&self, column: usize) -> i32 {
        self.rooms[column].floor.cols.max(self.rooms[column + COLUMNS].floor.cols) + BETWEEN
    }

    fn row_height(&self, row: usize) -> i32 {
        let rooms = &self.rooms[row * COLUMNS..][..COLUMNS];
        rooms.iter().fold(0, |tallest, room| room.floor.rows.max(tallest)) + BETWEEN
    }

    pub fn size(&self) -> Size {
        let cols: i32 = (0..COLUMNS).map(|column| self.column_width(column)).sum();
        Size::new(self.row_height(0) + self.row_height(1) - 1, cols - 1)
    }

    pub fn pos(&self, room: usize, tile: Pos) -> Pos {
        let top = if room < COLUMNS { 0 } else { self.row_height(0) };
        let left: i32 = (0..room % COLUMNS).map(|column| self.column_width(column)).sum();
        Pos::new(top + 1 + tile.row, left + 1 + tile.col)
    }

    /// The room whose place holds `pos`, which may be outside that room's walls.
    #[inline]
    pub fn locate(&self, mut pos: Pos) -> RoomTile {
        let mut room = 0;
        while room + 1 < COLUMNS && pos.col >= self.column_width(room) {
            pos.col -= self.column_width(room);
            room += 1;
        }
        if pos.row >= self.row_height(0) {
            pos.row -= self.row_height(0);
            room += COLUMNS;
        }
        RoomTile { room, tile: Pos::new(pos.row - 1, pos.col - 1) }
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        let RoomTile { room, tile } = self.locate(pos);
        self.rooms[room].cell(tile)
    }

    pub fn thing(&self, pos: Pos) -> Option<Thing> {
        let RoomTile { room, tile } = self.locate(pos);
        self.rooms[room].things.get(&tile).copied()
    }

    pub fn put(&mut self, pos: Pos, thing: Thing) {
        let RoomTile { room, tile } = self.locate(pos);
        self.rooms[room].things.insert(tile, thing);
    }

    pub fn has_monster(&self, pos: Pos) -> bool {
        self.thing(pos).is_some_and(Thing::is_monster)
    }

    pub fn has_stairs(&self, pos: Pos) -> bool {
        self.thing(pos).is_some_and(Thing::is_stairs)
    }

    /// Every thing, in room and reading order.
    pub fn things(&self) -> impl Iterator<Item = (Pos, Thing)> {
        self.rooms.iter().enumerate().flat_map(move |(index, room)| {
            room.things.iter().map(move |(&tile, &thing)| (self.pos(index, tile), thing))
        })
    }

    pub fn without_monsters(&self) -> Self {
        let mut level = self.clone();
        level.rooms.iter_mut().for_each(|room| room.things.retain(|_, thing| !thing.is_monster()));
        level
    }

    pub fn doors(&self, room: usize) -> impl Iterator<Item = Pos> {
        let Room { floor, doors, .. } = &self.rooms[room];
        doors.iter().map(move |door| self.pos(room, door.tile(*floor)))
    }

    pub fn start(&self) -> Pos {
        let hero = self.things().find(|&(_, thing)| thing == Thing::Hero);
        hero.map_or(self.pos(0, Pos::default()), |(pos, _)| pos)
    }

    /// The room that the doors of `room` lead to, if any other has a door.
    pub fn next_room(&self, room: usize) -> Option<usize> {
        let others = (1..ROOMS).map(|ahead| (room + ahead) % ROOMS);
        others.into_iter().find(|&other| !self.rooms[other].doors.is_empty())
    }

    /// The door that the hero gets on leaving `room` by `wall`, if he goes anywhere.
    pub fn arrival(&self, room: usize, wall: Wall, monster: impl Fn(Pos) -> bool) -> Option<Pos> {
        let next = self.next_room(room)?;
        let Room { floor, ref doors, .. } = self.rooms[next];
        let first = Door { wall: wall.opposite(), position: 0 };
        let mut clockwise = doors.range(first..).chain(doors.range(..first));
        let unguarded =
            clockwise.clone().find(|door| !monster(self.pos(next, door.threshold(floor))));
        unguarded.or(clockwise.next()).map(|door| self.pos(next, door.tile(floor)))
    }

    /// Where the door at `pos` leads, if it is a door and leads anywhere.
    pub fn beyond(&self, pos: Pos, monster: impl Fn(Pos) -> bool) -> Option<Pos> {
        let Cell::Door(door) = self.cell(pos)? else { return None };
        self.arrival(self.locate(pos).room, door.wall, monster)
    }

    /// What keeps the hero from stepping onto `pos`, with monsters wherever `monster` says.
    pub fn obstacle(&self, pos: Pos, monster: impl Fn(Pos) -> bool) -> Option<Obstacle> {
        match self.cell(pos) {
            None => Some(Obstacle::Outside),
            Some(Cell::Corner | Cell::Wall(_)) => Some(Obstacle::Wall),
            Some(Cell::Floor) => monster(pos).then_some(Obstacle::Monster),
            Some(Cell::Door(_)) => None,
        }
    }

    /// One step, with monsters wherever `monster` says.
    pub fn step_among(
        &self,
        from: Pos,
        direction: Direction,
        monster: impl Fn(Pos) -> bool,
    ) -> Result<Step, Obstacle> {
        let onto = from.step(direction);
        match self.obstacle(onto, &monster) {
            Some(obstacle) => Err(obstacle),
            None => Ok(Step { onto, lands: self.beyond(onto, monster).unwrap_or(onto) }),
        }
    }

    /// One step of the classic game, whose monsters stand still.
    pub fn step(&self, from: Pos, direction: Direction) -> Result<Step, Obstacle> {
        self.step_among(from, direction, |pos| self.has_monster(pos))
    }
}

/// Its clean file.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rooms.iter().try_for_each(|room| writeln!(f, "{room}"))
    }
}
