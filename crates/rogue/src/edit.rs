//! Changing a level in the editor.

use std::sync::Arc;

use tilekeep_engine::edit::{Change, Draft, Edit, Placed};
use tilekeep_engine::findings::Reading;
use tilekeep_engine::grid::{Area, Pos, Size};
use tilekeep_engine::scene::{KindId, Look, Scene};

use crate::level::{Level, RoomTile};
use crate::room::{Cell, Room, Thing};
use crate::{Rogue, looks, read};

const BLANK: &str = "\
5X5 de3 h2,1
5X5 de3 dw3
5X5 ds3 dw3
5X5 dn3 de3
5X5 de3 dw3
5X5 dw3 z2,3
";

impl Edit for Rogue {
    fn blank(&self) -> String {
        BLANK.into()
    }

    fn draft(&self, text: &str) -> Reading<Box<dyn Draft>> {
        Ok(read::read(text)?.map(|file| Box::new(Arc::unwrap_or_clone(file.level)) as _))
    }

    fn has_comments(&self, text: &str) -> bool {
        text.contains('#')
    }

    fn palette(&self) -> &'static [&'static Look] {
        &looks::LEGEND[..=Thing::ALL.len()]
    }
}

impl Level {
    fn place(&mut self, at: Pos, kind: KindId) -> Result<(), String> {
        fits(kind, self.cell(at))?;
        let RoomTile { room, tile } = self.locate(at);
        if let Some(Cell::Wall(door) | Cell::Door(door)) = self.cell(at) {
            self.rooms[room].doors.insert(door);
            return Ok(());
        }
        let thing = Thing::ALL.into_iter().find(|thing| thing.look().kind == kind);
        let thing = thing.ok_or("A room cannot hold that.")?;
        if thing == Thing::Hero {
            for room in &mut self.rooms {
                room.things.retain(|_, thing| *thing != Thing::Hero);
            }
        } else if self.rooms[room].things.get(&tile) == Some(&Thing::Hero) {
            return Err("The hero is there. Move him first.".into());
        }
        self.put(at, thing);
        Ok(())
    }

    /// Takes away the door or thing at `at`, even the hero.
    fn lift(&mut self, at: Pos) {
        let RoomTile { room, tile } = self.locate(at);
        let room = &mut self.rooms[room];
        if let Some(Cell::Door(door)) = room.cell(tile) {
            room.doors.remove(&door);
        }
        room.things.remove(&tile);
    }

    fn swap(&mut self, one: Pos, other: Pos) -> Result<(), String> {
        let moved = [(one, other), (other, one)]
            .map(|(from, to)| self.placed(from).map(|placed| (to, placed.look.kind)));
        for (to, kind) in moved.into_iter().flatten() {
            fits(kind, self.cell(to))?;
        }
        self.lift(one);
        self.lift(other);
        moved.into_iter().flatten().try_for_each(|(to, kind)| self.place(to, kind))
    }
}

fn fits(kind: KindId, cell: Option<Cell>) -> Result<(), String> {
    match (kind == looks::DOOR.kind, cell) {
        (true, Some(Cell::Wall(_) | Cell::Door(_))) | (false, Some(Cell::Floor)) => Ok(()),
        (true, _) => Err("A door goes in a wall, between its corners.".into()),
        (false, _) => Err("That goes on a room's floor.".into()),
    }
}

impl Draft for Level {
    fn copy(&self) -> Box<dyn Draft> {
        Box::new(self.clone())
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn placed(&self, at: Pos) -> Option<Placed> {
        let look = self.tile(at).top().filter(|&look| Rogue.palette().contains(&look))?;
        Some(Placed { look, level: None, unique: look.kind == looks::HERO.kind })
    }

    fn room_at(&self, at: Pos) -> Option<u32> {
        Some(self.locate(at).room as u32 + 1)
    }

    fn area(&self, room: Option<u32>) -> Area {
        let Some(room) = room.map(|number| number as usize - 1) else {
            return Area { corner: Pos::default(), size: self.size() };
        };
        let Size { rows, cols } = self.rooms[room].floor;
        Area::between(self.pos(room, Pos::new(-1, -1)), self.pos(room, Pos::new(rows, cols)))
    }

    fn apply(&mut self, change: Change) -> Result<(), String> {
        match change {
            Change::Place { at, kind }
                if self.placed(at).is_some_and(|it| it.look.kind == kind) =>
            {
                Err("That is there already.".into())
            }
            Change::Place { at, kind } => self.place(at, kind),
            Change::Erase { at } => {
                if self.placed(at).ok_or("There is nothing to erase there.")?.unique {
                    return Err("A level needs its hero.".into());
                }
                self.lift(at);
                Ok(())
            }
            Change::Move { from, to } => {
                let moved = self.placed(from).ok_or("There is nothing to move there.")?;
                if from != to {
                    self.place(to, moved.look.kind)?;
                    self.lift(from);
                }
                Ok(())
            }
            Change::Swap(one, other) => self.swap(one, other),
            Change::Turn { at } => {
                let room = self.locate(at).room;
                self.rooms[room] = turned(&self.rooms[room]);
                Ok(())
            }
            Change::Raise { at, by } => {
                let other = self.thing(at).and_then(|thing| other_kind(thing, by));
                let which = if by > 0 { "greater" } else { "lesser" };
                self.put(at, other.ok_or_else(|| format!("There is no {which} kind of that."))?);
                Ok(())
            }
            Change::Resize { at, rows, cols } => {
                let room = self.locate(at).room;
                resize(&mut self.rooms[room], rows, cols)
            }
            Change::Adjust { .. } => Err("A Rogue level has no options.".into()),
        }
    }
}

/// The greater kind of `thing` if `by` is positive, or else its lesser kind.
fn other_kind(thing: Thing, by: i32) -> Option<Thing> {
    let pairs = [
        [Thing::SmallGold, Thing::BigGold],
        [Thing::Weapon, Thing::RareWeapon],
        [Thing::WeakMonster, Thing::StrongMonster],
        [Thing::StairsDown, Thing::StairsUp],
    ];
    let (from, to) = if by > 0 { (0, 1) } else { (1, 0) };
    pairs.into_iter().find(|pair| pair[from] == thing).map(|pair| pair[to])
}

/// The room after a quarter turn clockwise.
fn turned(room: &Room) -> Room {
    let mut turned = Room::bare(room.floor.turned());
    turned.things.extend(room.things.iter().map(|(&tile, &thing)| (room.floor.turn(tile), thing)));
    for door in &room.doors {
        if let Some(Cell::Wall(door)) = turned.cell(room.floor.turn(door.tile(room.floor))) {
            turned.doors.insert(door);
        }
    }
    turned
}

/// The doors and the hero move in with the walls. Other things that lose their tile are dropped.
fn resize(room: &mut Room, rows: i32, cols: i32) -> Result<(), String> {
    let side = |now: i32, more: i32| now.saturating_add(more).clamp(1, Room::LONGEST_SIDE);
    let floor = Size::new(side(room.floor.rows, rows), side(room.floor.cols, cols));
    if floor == room.floor {
        return Err("A room's floor runs from 1X1 to 200X200.".into());
    }
    let hero = room.things.iter().find(|&(_, &it)| it == Thing::Hero).map(|(&tile, _)| tile);
    room.floor = floor;
    room.doors = room.doors.iter().map(|door| door.fitted(floor)).collect();
    room.things.retain(|&tile, _| floor.contains(tile));
    room.things.extend(hero.map(|tile| (floor.clamp(tile), Thing::Hero)));
    Ok(())
}
