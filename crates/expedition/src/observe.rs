//! What a player can see, as numbers: seven planes of 9 by 9, and the panel.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::observation::{Field, Schema};
use tilekeep_engine::observer::{Drawn, Observer};

use crate::boon::Boon;
use crate::class::CLASS_IDS;
use crate::dungeon::{DOORS, GROUPS};
use crate::item::{ITEMS, Item};
use crate::monster::{Intent, Kind};
use crate::prize::Prize;
use crate::run::{Mode, Run};
use crate::square::{BOARD, Square, Squares};

const PLAIN_PRIZES: [&str; 7] = ["none", "gold", "hoard", "healing", "heart", "shrine", "pedlar"];

/// Those, then the items, then the boons.
static PRIZES: [&str; PLAIN_PRIZES.len() + ITEMS + Boon::IDS.len()] = {
    let mut all = [""; PLAIN_PRIZES.len() + ITEMS + Boon::IDS.len()];
    let (plain, rest) = all.split_at_mut(PLAIN_PRIZES.len());
    let (items, boons) = rest.split_at_mut(ITEMS);
    plain.copy_from_slice(&PLAIN_PRIZES);
    items.copy_from_slice(&Item::IDS);
    boons.copy_from_slice(&Boon::IDS);
    all
};

fn prize_index(prize: Prize) -> u8 {
    (match prize {
        Prize::Gold(_) => 1,
        Prize::Hoard(_) => 2,
        Prize::Healing => 3,
        Prize::Heart => 4,
        Prize::Shrine => 5,
        Prize::Pedlar => 6,
        Prize::Item(item) => PLAIN_PRIZES.len() + item as usize,
        Prize::Boon(boon) => PLAIN_PRIZES.len() + ITEMS + boon as usize,
    }) as u8
}

/// Where `mode` is among these.
const MODE: usize = 10;
const FIXED: [Field; 14] = [
    Field::amount("health"),
    Field::amount("full_health"),
    Field::amount("floor"),
    Field::amount("room"),
    Field::amount("gold"),
    Field::amount("shove_in"),
    Field::amount("leap_in"),
    Field::amount("has_spear"),
    Field::amount("foes"),
    Field::amount("hurt_here"),
    Field::kinds("mode", &Mode::IDS),
    Field::kinds("offer_1", &PRIZES),
    Field::kinds("offer_2", &PRIZES),
    Field::kinds("offer_3", &PRIZES),
];

/// What rules 3 adds at the end.
const ADDED: [Field; 4] = [
    Field::kinds("class", &CLASS_IDS),
    Field::amount("rank"),
    Field::amount("torch"),
    Field::amount("flees_in"),
];
const SHARED: usize = FIXED.len() + ITEMS + Boon::IDS.len();

/// `none`, then [`GROUPS`].
static GROUP_IDS: [&str; GROUPS.len() + 1] = {
    let (mut ids, mut index) = (["none"; GROUPS.len() + 1], 0);
    while index < GROUPS.len() {
        ids[index + 1] = GROUPS[index].id;
        index += 1;
    }
    ids
};
const ROOM_IDS: [&str; 5] = ["none", "hall_of_pillars", "chasm", "spiked_cellar", "powder_store"];

/// What each door tells of the room behind it. How much gold is there, and how many monsters,
/// follow from these, the prize and the depth.
const BEHIND: [Field; 6] = [
    Field::kinds("door_1_room", &ROOM_IDS).not_for_bots(),
    Field::kinds("door_1_monsters", &GROUP_IDS).not_for_bots(),
    Field::kinds("door_2_room", &ROOM_IDS).not_for_bots(),
    Field::kinds("door_2_monsters", &GROUP_IDS).not_for_bots(),
    Field::kinds("door_3_room", &ROOM_IDS).not_for_bots(),
    Field::kinds("door_3_monsters", &GROUP_IDS).not_for_bots(),
];

/// The fixed numbers, a count for each item, 0 or 1 for each boon, as many of the added as `N` has
/// room for, and what is behind the doors.
const fn numbers<const N: usize>(modes: &'static [&'static str]) -> [Field; N] {
    let mut all = [Field::amount(""); N];
    let mut index = 0;
    while index < N {
        all[index] = if index < FIXED.len() {
            FIXED[index]
        } else if index < SHARED {
            Field::amount(PRIZES[PLAIN_PRIZES.len() + index - FIXED.len()])
        } else if index < N - BEHIND.len() {
            ADDED[index - SHARED]
        } else {
            BEHIND[index - (N - BEHIND.len())]
        };
        index += 1;
    }
    all[MODE].kinds = modes;
    all
}

static PLANES: [Field; 7] = [
    Field::kinds("cell", &["wall", "floor", "pillar", "pit", "spikes", "door", "stairs"]),
    // On a door, the prize of the room behind it.
    Field::kinds("prize", &PRIZES),
    Field::kinds("hero", &["none", "hero", "spear"]),
    Field::kinds("monster", &Kind::IDS),
    Field::amount("monster_health"),
    Field::kinds("intent", &Intent::IDS),
    Field::amount("danger"),
];

/// Rules 2 has no modes for choosing a hero or a rank.
pub static SCHEMA_2: Schema = Schema {
    planes: &PLANES,
    numbers: &numbers::<{ SHARED + BEHIND.len() }>(Mode::IDS.split_at(8).0),
};
pub static SCHEMA_3: Schema = Schema {
    planes: &PLANES,
    numbers: &numbers::<{ SHARED + ADDED.len() + BEHIND.len() }>(&Mode::IDS),
};

/// The `cell` plane of a room with only walls and floor.
static EMPTY_ROOM: [i16; BOARD.area()] = {
    let (mut cells, mut index) = ([0; BOARD.area()], 0);
    while index < cells.len() {
        let pos = Pos::new(index as i32 / BOARD.cols, index as i32 % BOARD.cols);
        cells[index] = Squares::INSIDE.has(Square::at(pos)) as i16;
        index += 1;
    }
    cells
};

/// The four bits of each number, from the lowest. The boons are written four at a time. Were there
/// fewer in the last four, the numbers after them would cover the rest.
static BITS: [[u32; 4]; 16] = {
    let (mut all, mut pair) = ([[0; 4]; 16], 0);
    while pair < 64 {
        all[pair / 4][pair % 4] = ((pair / 4) >> (pair % 4)) as u32 & 1;
        pair += 1;
    }
    all
};

#[inline(always)]
fn observe_numbers(run: &Run, seen: &mut Observer) {
    let (fight, hero) = (&run.fight, &run.fight.hero);
    let numbers = [
        hero.health.into(),
        hero.full_health.into(),
        run.depth.floor.into(),
        run.depth.room.into(),
        hero.gold,
        hero.shove_in.into(),
        hero.leap_in.into(),
        hero.weapon().is_some().into(),
        fight.foe_count(),
        fight.bloodied.into(),
        run.mode.index() as u32,
    ];
    seen.numbers(0, numbers);
    seen.numbers(numbers.len(), run.offers.map(|offer| offer.map_or(0, prize_index).into()));
    seen.numbers(FIXED.len(), hero.pack.map(u32::from));
    for first in (0..Boon::ALL.len()).step_by(4) {
        seen.numbers(FIXED.len() + ITEMS + first, BITS[hero.boons.0 as usize >> first & 15]);
    }
    let mut next = SHARED;
    if fight.rules.version >= 3 {
        let flees_in = fight.foes().find_map(|it| fight.flees_in(it)).unwrap_or(0);
        let added = [hero.class.index, fight.rules.rank, fight.torch.unwrap_or(0), flees_in];
        seen.numbers(next, added.map(u32::from));
        next += ADDED.len();
    }
    for (door, plan) in run.doors.iter().enumerate() {
        let behind = plan.map_or([0; 2], |it| [it.terrain + 1, it.group + 1]);
        seen.numbers(next + 2 * door, behind.map(u32::from));
    }
}

type Plane = [i16; BOARD.area()];

fn set(plane: &mut Plane, at: Square, value: u8) {
    plane[usize::from(at.index())] = value.into();
}

fn draw_room(run: &Run, cells: &mut Plane, prizes: &mut Plane) {
    let ground = run.fight.ground;
    (*cells, *prizes) = (EMPTY_ROOM, [0; BOARD.area()]);
    for (cell, squares) in (2..).zip([ground.pillars, ground.pits, ground.spikes]) {
        squares.iter().for_each(|at| set(cells, at, cell));
    }
    for (at, plan) in DOORS.into_iter().zip(run.doors) {
        if run.exit_at(at).is_some() {
            set(cells, at, if plan.is_some() { 5 } else { 6 });
            set(prizes, at, plan.map_or(0, |plan| prize_index(plan.prize)));
        }
    }
}

#[inline(always)]
fn draw(run: &Run, planes: &mut [i16], drawn: &mut Drawn) {
    let (fight, hero) = (&run.fight, &run.fight.hero);
    // Nearly everything moves in each turn, so all but the doors' prizes is cleared and not mended.
    planes[BOARD.area() + BOARD.cols as usize..].fill(0);
    let [cells, prizes, heroes, kinds, healths, intents, danger] = planes.as_chunks_mut().0 else {
        unreachable!("these are the planes of PLANES")
    };
    // Within a room only the spikes change.
    let (room, spikes) = (Some(run.depth.index().into()), fight.ground.spikes.bits().into());
    if (drawn.scenery, drawn.tiles[0]) != (room, spikes) {
        (drawn.scenery, drawn.tiles[0]) = (room, spikes);
        draw_room(run, cells, prizes);
    }
    if let Some(at) = run.prize_at() {
        set(prizes, at, prize_index(run.plan.prize));
    }
    set(heroes, hero.spear.unwrap_or(hero.at), 2);
    set(heroes, hero.at, 1);
    for it in fight.monsters() {
        set(kinds, it.at, it.kind as u8 + 1);
        set(healths, it.at, it.health);
        set(intents, it.at, it.intent.index() as u8);
    }
    fight.aims().for_each(|(squares, damage)| {
        squares.iter().for_each(|at| danger[usize::from(at.index())] += i16::from(damage));
    });
}

#[inline(always)]
pub fn observe(run: &Run, seen: &mut Observer) {
    observe_numbers(run, seen);
    seen.board(
        BOARD,
        run.fight.hero.at.pos(),
        #[inline(always)]
        |planes, drawn| draw(run, planes, drawn),
    );
}
