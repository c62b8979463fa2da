//! What a player can see of a run, as numbers for a program.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::observation::{Field, Schema};
use tilekeep_engine::observer::Observer;
use tilekeep_engine::scene::Threat;
use tilekeep_rogue::level::ROOMS;
use tilekeep_rogue::observe::{CELL, THING, cells, code};
use tilekeep_rogue::room::Thing;

use super::item::Item;
use super::monster::Mood;
use super::run::Run;

const MONSTERS: [&str; 8] =
    ["none", "bat", "goblin", "snake", "skeleton", "troll", "wraith", "dragon"];
const MOODS: [&str; 6] = ["none", "asleep", "hunting", "aiming", "inhaling", "winded"];

pub static SCHEMA: Schema = Schema {
    planes: &[
        CELL,
        THING,
        Field::kinds("monster", &MONSTERS),
        Field::kinds("mood", &MOODS),
        Field::amount("monster_health"),
        // The most that ending the turn there could cost, and 1 where a club or fire will fall.
        Field::amount("danger"),
        Field::amount("marked"),
    ],
    numbers: &[
        Field::amount("floor"),
        Field::amount("rooms_seen"),
        Field::amount("health"),
        Field::amount("full_health"),
        Field::amount("level"),
        Field::amount("experience"),
        Field::amount("gold"),
        Field::amount("poison"),
        Field::amount("fury_blows"),
        Field::kinds("weapon", &["dagger", "sword", "axe"]),
        Field::kinds("armour", &["none", "leather", "mail"]),
        // The pack: how many of each potion, and for gear 1 more than its plus, or 0 without it.
        Field::amount("healing"),
        Field::amount("fury"),
        Field::amount("slumber"),
        Field::amount("dagger"),
        Field::amount("sword"),
        Field::amount("axe"),
        Field::amount("leather"),
        Field::amount("mail"),
    ],
};

/// The first plane of each group in [`SCHEMA`].
const MONSTER: usize = 2;
const DANGER: usize = 5;

fn observe_numbers(Run { hero, floor, .. }: &Run, seen: &mut Observer) {
    let pocket = |item: Item| match (item, hero.pack.get(item)) {
        (Item::Potion(_), Some(count)) => count,
        (_, plus) => plus.map_or(0, |plus| plus + 1),
    };
    let numbers = [
        floor.depth,
        floor.seen.iter().filter(|&&seen| seen).count() as u32,
        hero.health,
        hero.full_health(),
        hero.level,
        hero.experience,
        hero.gold,
        hero.poison,
        hero.fury,
        hero.weapon as u32,
        hero.armour.map_or(0, |armour| armour as u32 + 1),
    ];
    seen.numbers(0, numbers);
    seen.numbers(numbers.len(), Item::ALL.map(pocket));
}

/// Its place in [`MOODS`].
fn mood(mood: Mood) -> i16 {
    match mood {
        Mood::Asleep { .. } => 1,
        Mood::Hunting => 2,
        Mood::Aiming(_) => 3,
        Mood::Inhaling(_) => 4,
        Mood::Winded(_) => 5,
    }
}

pub fn observe(run: &Run, seen: &mut Observer) {
    observe_numbers(run, seen);
    seen.board(run.floor.level.size(), run.hero.pos, |planes, _| draw(run, planes));
}

fn draw(run: &Run, planes: &mut [i16]) {
    let Run { hero, floor, .. } = run;
    let board = floor.level.size();
    planes.fill(0);
    let mut set = |first: usize, pos: Pos, values: &[i16]| {
        for (plane, &value) in (first..).zip(values) {
            planes[plane * board.area() + (pos.row * board.cols + pos.col) as usize] = value;
        }
    };
    for room in (0..ROOMS).filter(|&room| floor.seen[room]) {
        cells(&floor.level, room).for_each(|(pos, cell)| set(0, pos, &[cell.into()]));
    }
    for (pos, it) in floor.level.things().filter(|&(pos, _)| run.is_seen(pos)) {
        if it.is_stairs() || floor.loot.contains_key(&pos) {
            set(1, pos, &[code(it).into()]);
        }
    }
    set(1, hero.pos, &[code(Thing::Hero).into()]);
    for (pos, it) in floor.monsters.iter().filter(|&(pos, _)| run.is_seen(pos)) {
        set(MONSTER, pos, &[it.kind as i16 + 1, mood(it.mood), it.health as i16]);
    }
    for (pos, threat) in run.threatened_tiles() {
        if let Threat::Damage(harm) | Threat::Fire(harm) = threat {
            set(DANGER, pos, &[harm as i16, run.is_marked(pos).into()]);
        }
    }
}
