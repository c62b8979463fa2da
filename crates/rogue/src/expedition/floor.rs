//! One floor: built from the seed or read from a file, then stocked with loot and monsters.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilekeep_engine::findings::{Checked, Findings, Place, Reading};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::random::Dice;

use super::item::{Armour, Item, Loot, Potion, Weapon};
use super::monster::{Kind, Monster};
use super::tile_map::TileMap;
use crate::level::{Level, ROOMS, RoomTile};
use crate::read::read;
use crate::room::{Cell, Door, Room, Thing, Wall};
use crate::routes::reach;

pub const FLOORS: u32 = 10;
/// Monsters move, so every copy of a run holds them all.
const MOST_MONSTERS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Floor {
    pub depth: u32,
    /// The walls, doors and stairs. Its other things only say how the floor began.
    pub level: Arc<Level>,
    pub loot: Arc<BTreeMap<Pos, Loot>>,
    pub monsters: TileMap<Monster>,
    pub seen: [bool; ROOMS],
}

/// Each floor has dice of its own, so that no fight changes the floors below.
fn dice_for(seed: u64, depth: u32) -> Dice {
    let mut seeds = Dice::new(seed);
    Dice::new((0..depth).fold(0, |_, _| seeds.next_u64()))
}

impl Floor {
    pub fn generate(seed: u64, depth: u32) -> Self {
        let mut dice = dice_for(seed, depth);
        let level = build(depth, &mut dice);
        let mut kinds = Kind::COMMON.to_vec();
        kinds.retain(|kind| kind.breed().floors.contains(&depth));
        Self::stock(Arc::new(level), depth, &mut dice, |thing, dice| match thing {
            Thing::StrongMonster => Kind::Dragon,
            _ => dice.pick(&kinds).unwrap_or(Kind::Bat),
        })
    }

    /// A first floor from a file has the monsters that its glyphs show.
    pub fn given(level: Arc<Level>, seed: u64) -> Self {
        Self::stock(level, 1, &mut dice_for(seed, 1), |thing, _| match thing {
            Thing::StrongMonster => Kind::Troll,
            _ => Kind::Bat,
        })
    }

    fn stock(
        level: Arc<Level>,
        depth: u32,
        dice: &mut Dice,
        kind: impl Fn(Thing, &mut Dice) -> Kind,
    ) -> Self {
        let (mut loot, mut monsters) = (BTreeMap::new(), TileMap::default());
        for (pos, thing) in level.things() {
            if thing.is_monster() {
                monsters.insert(pos, Monster::new(kind(thing, dice), depth));
            } else {
                loot.extend(roll_loot(thing, depth, dice).map(|found| (pos, found)));
            }
        }
        let first = level.locate(level.start()).room;
        let seen = std::array::from_fn(|room| room == first);
        Self { depth, level, loot: Arc::new(loot), monsters, seen }
    }

    pub fn room_of(&self, pos: Pos) -> usize {
        self.level.locate(pos).room
    }

    pub fn has_monster(&self, pos: Pos) -> bool {
        self.monsters.get(&pos).is_some()
    }

    /// Floor with no monster on it.
    pub fn is_clear(&self, pos: Pos) -> bool {
        self.level.cell(pos) == Some(Cell::Floor) && !self.has_monster(pos)
    }

    pub fn is_barred(&self) -> bool {
        self.monsters.iter().any(|(_, monster)| monster.kind == Kind::Dragon)
    }
}

fn roll_loot(thing: Thing, depth: u32, dice: &mut Dice) -> Option<Loot> {
    use Potion::{Fury, Healing, Slumber};
    const WEAPONS: [Weapon; 3] = [Weapon::Dagger, Weapon::Sword, Weapon::Axe];
    let (item, plus) = match thing {
        Thing::Weapon => (Item::Weapon(dice.pick(&WEAPONS)?), depth / 3),
        Thing::RareWeapon => (Item::Weapon(dice.pick(&WEAPONS)?), depth / 3 + 2),
        Thing::Equipment => (Item::Armour(dice.pick(&[Armour::Leather, Armour::Mail])?), depth / 4),
        Thing::Potion => (Item::Potion(dice.pick(&[Healing, Healing, Fury, Slumber])?), 0),
        _ => return Some(Loot::Gold(dice.between(thing.worth()?) as u32)),
    };
    Some(Loot::Item { item, plus })
}

/// Its doors are in different walls. A seed must keep its floors, so this shares nothing with the
/// classic generator, which is free to change.
fn empty_room(dice: &mut Dice) -> Room {
    let floor = Size::new(dice.between(4..=7), dice.between(5..=9));
    let mut walls = Wall::CLOCKWISE;
    dice.shuffle(&mut walls);
    let walls = &walls[..dice.between(2..=3) as usize];
    let door = |&wall: &Wall| Door { wall, position: dice.between(1..=wall.length(floor)) };
    Room { doors: walls.iter().map(door).collect(), ..Room::bare(floor) }
}

/// Every room has doors and every monster can be slain, so the stairs can always be reached.
fn build(depth: u32, dice: &mut Dice) -> Level {
    let mut rooms: [Room; ROOMS] = std::array::from_fn(|_| empty_room(dice));
    let mut scatter = |room: usize, thing: Thing, dice: &mut Dice| {
        let room = &mut rooms[room];
        let is_threshold = |tile| room.doors.iter().any(|door| door.threshold(room.floor) == tile);
        let free: Vec<_> = room.free_tiles().filter(|&tile| !is_threshold(tile)).collect();
        room.things.extend(dice.pick(&free).map(|tile| (tile, thing)));
    };
    scatter(0, Thing::Hero, dice);

    // The other five rooms share the monsters unevenly, and the Dragon has the last to itself.
    let shared = if depth == FLOORS {
        let lair = "aMGGGGGG".chars().filter_map(Thing::from_letter);
        lair.for_each(|thing| scatter(ROOMS - 1, thing, dice));
        1..=4
    } else {
        scatter(dice.between(3..=5) as usize, Thing::StairsDown, dice);
        1..=5
    };
    let mut company: Vec<_> = shared.clone().flat_map(|room| [room as usize; 4]).collect();
    dice.shuffle(&mut company);
    for &room in company.iter().take(5 + depth as usize * 2 / 3) {
        scatter(room, Thing::WeakMonster, dice);
    }

    // The best loot lies where monsters do.
    let weapon = if dice.percent(25) { Thing::RareWeapon } else { Thing::Weapon };
    let prizes = [weapon, Thing::Potion, Thing::BigGold, Thing::Potion, Thing::Equipment];
    for (&room, prize) in company.iter().zip(prizes) {
        scatter(room, prize, dice);
    }
    for room in 0..=*shared.end() as usize {
        scatter(room, Thing::SmallGold, dice);
    }
    Level { rooms }
}

/// Reads a first floor, and adds stairs if none can be reached even with every monster slain.
pub fn read_first(text: &str) -> Reading<Arc<Level>> {
    let Checked { level: file, mut warnings } = read(text)?;
    let mut level = Arc::unwrap_or_clone(file.level);
    let mut monsters = level.things().filter(|(_, thing)| thing.is_monster());
    if let Some((pos, _)) = monsters.nth(MOST_MONSTERS) {
        let place = file.parts.get(&level.locate(pos)).copied().unwrap_or(Place::START);
        let help = format!("expected at most {MOST_MONSTERS} on an expedition's floor");
        return Err(Findings::one(place, "there are too many monsters", help));
    }
    drop(monsters);

    let cleared = level.without_monsters();
    let mut tiles: Vec<_> = reach(&cleared).into_iter().skip(1).map(|(pos, _)| pos).collect();
    if !tiles.iter().any(|&pos| level.has_stairs(pos)) {
        let problem = "no stairs can be reached";
        tiles.retain(|&pos| level.cell(pos) == Some(Cell::Floor));
        let free = tiles.iter().rfind(|&&pos| level.thing(pos).is_none());
        let Some(&farthest) = free.or(tiles.last()) else {
            let place = file.rooms[level.locate(level.start()).room];
            return Err(Findings::one(place, problem, "expected a floor tile to put them on"));
        };
        let RoomTile { room, tile } = level.locate(farthest);
        warnings.add(file.rooms[room], problem, format!("added at {tile} in room {}", room + 1));
        level.put(farthest, Thing::StairsDown);
    }
    Ok(Checked { level: Arc::new(level), warnings })
}
