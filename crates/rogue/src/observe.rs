//! The first two planes of an observation, which the classic game and the expedition share.

use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::observation::{Field, Observation};

use crate::level::Level;
use crate::room::{Cell, Thing};

pub const CELL: Field = Field::kinds("cell", &["none", "floor", "wall", "door"]);
pub const FLOOR: u16 = 1;
const WALL: u16 = 2;
pub const DOOR: u16 = 3;
pub const THING: Field = Field::kinds("thing", &THINGS);

/// `none`, then [`Thing::ALL`].
#[rustfmt::skip]
const THINGS: [&str; Thing::ALL.len() + 1] = [
    "none", "hero", "small_gold", "big_gold", "weapon", "rare_weapon", "equipment", "potion",
    "weak_monster", "strong_monster", "stairs_up", "stairs_down",
];

/// Writes one room's floor, walls and doors.
pub fn cells(level: &Level, room: usize, seen: &mut Observation) {
    let Size { rows, cols } = level.rooms[room].floor;
    let corner = level.pos(room, Pos::new(-1, -1));
    for at in Size::new(rows + 2, cols + 2).positions() {
        let kind = match level.rooms[room].cell(Pos::new(at.row - 1, at.col - 1)) {
            Some(Cell::Floor) => FLOOR,
            Some(Cell::Door(_)) => DOOR,
            _ => WALL,
        };
        seen.set(0, Pos::new(corner.row + at.row, corner.col + at.col), [kind]);
    }
}

pub fn thing(pos: Pos, thing: Thing, seen: &mut Observation) {
    seen.set(1, pos, [thing as u16 + 1]);
}
