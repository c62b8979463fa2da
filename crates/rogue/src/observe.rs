//! The first two planes of an observation, which the classic game and the expedition share.

use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::observation::Field;

use crate::level::Level;
use crate::room::{Cell, Thing};

pub const CELL: Field = Field::kinds("cell", &["none", "floor", "wall", "door"]);
const FLOOR: u8 = 1;
const WALL: u8 = 2;
const DOOR: u8 = 3;
pub const THING: Field = Field::kinds("thing", &THINGS);

/// `none`, then [`Thing::ALL`].
#[rustfmt::skip]
const THINGS: [&str; Thing::ALL.len() + 1] = [
    "none", "hero", "small_gold", "big_gold", "weapon", "rare_weapon", "equipment", "potion",
    "weak_monster", "strong_monster", "stairs_up", "stairs_down",
];

/// One room's floor, walls and doors, each with its value in [`CELL`].
pub fn cells(level: &Level, room: usize) -> impl Iterator<Item = (Pos, u8)> {
    let Size { rows, cols } = level.rooms[room].floor;
    let corner = level.pos(room, Pos::new(-1, -1));
    Size::new(rows + 2, cols + 2).positions().map(move |at| {
        let kind = match level.rooms[room].cell(Pos::new(at.row - 1, at.col - 1)) {
            Some(Cell::Floor) => FLOOR,
            Some(Cell::Door(_)) => DOOR,
            _ => WALL,
        };
        (Pos::new(corner.row + at.row, corner.col + at.col), kind)
    })
}

/// Its value in [`THING`].
pub const fn code(thing: Thing) -> u8 {
    thing as u8 + 1
}
