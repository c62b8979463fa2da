//! A level's tiles, as the classic game, the editor and the expedition show them.

use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::{Look, Scene, Sprite, Tile};

use crate::level::Level;
use crate::looks;
use crate::room::{Cell, Door, Room, Thing, Wall};

impl Level {
    /// The floor, wall or door at `pos`. A door's badge is the room behind it.
    pub fn bare_tile(&self, pos: Pos) -> Tile {
        let Some(cell) = self.cell(pos) else { return Tile::default() };
        let (thing, behind) = match cell {
            Cell::Floor => (None, None),
            Cell::Door(_) => (Some(&looks::DOOR), self.next_room(self.locate(pos).room)),
            Cell::Wall(Door { wall: Wall::East | Wall::West, .. }) => {
                (Some(&looks::SIDE_WALL), None)
            }
            Cell::Wall(_) | Cell::Corner => (Some(&looks::WALL), None),
        };
        let badge = behind.map(|room| room as u32 + 1);
        Tile { ground: Some(&looks::FLOOR), thing, badge, ..Tile::default() }
    }

    /// The tile at `pos` with `thing` on it.
    pub fn tile_with(&self, pos: Pos, thing: Option<Thing>) -> Tile {
        let bare = self.bare_tile(pos);
        match thing {
            None => bare,
            Some(thing) if thing.is_loot() || thing.is_stairs() => {
                Tile { thing: Some(thing.look()), ..bare }
            }
            Some(actor) => Tile { actor: Some(actor.look()), ..bare },
        }
    }

    /// "room 2's west door", for a tile that is a door.
    pub fn door_name(&self, pos: Pos) -> Option<String> {
        let Cell::Door(door) = self.cell(pos)? else { return None };
        Some(format!("room {}'s {} door", self.locate(pos).room + 1, door.wall.name()))
    }

    /// Names the top of the tile at `pos`, and says where it leads if it is a door.
    pub fn describe_top(&self, pos: Pos, top: Option<&Look>) -> Vec<String> {
        let Some(top) = top else { return Vec::new() };
        let about = match self.leads_to(pos) {
            Some(beyond) => format!("Leads to {}.", self.door_name(beyond).unwrap_or_default()),
            None if self.door_name(pos).is_some() => "No other room has a door.".into(),
            None => top.about.into(),
        };
        vec![format!("{}, room {}", top.name, self.locate(pos).room + 1), about]
    }
}

/// A level as the editor shows it.
impl Scene for Level {
    fn size(&self) -> Size {
        Level::size(self)
    }

    fn tile(&self, pos: Pos) -> Tile {
        self.tile_with(pos, self.thing(pos))
    }

    fn focus(&self) -> Pos {
        self.start()
    }

    fn outside(&self) -> Option<Sprite> {
        Some(looks::OUTSIDE)
    }

    fn describe(&self, pos: Pos) -> Vec<String> {
        let mut lines = self.describe_top(pos, self.tile(pos).top());
        let index = self.locate(pos).room;
        let Room { floor: Size { rows, cols }, things, .. } = &self.rooms[index];
        let (number, most) = (index + 1, Room::USUAL_THINGS);
        lines.push(format!("Room {number}: {rows}X{cols}, {} of {most} things.", things.len()));
        lines
    }

    fn coordinates(&self, pos: Pos) -> Pos {
        self.locate(pos).tile
    }

    fn leads_to(&self, pos: Pos) -> Option<Pos> {
        self.beyond(pos, |pos| self.has_monster(pos))
    }
}
