//! How the monsters look. The rooms and the loot look as they do in the classic game.

use std::fmt;

use tilekeep_engine::scene::{Ink, Look};

use super::monster::{Kind, Monster};
use crate::looks::{self as classic, look};

/// A monster awake, then asleep under its small letter.
const fn monster(
    [awake, asleep]: [&'static str; 2],
    [sprite, snoring]: [&'static str; 2],
    [name, sleeping]: [&'static str; 2],
    about: &'static str,
) -> [Look; 2] {
    [
        look(awake, Ink::Enemy, sprite, name, about),
        look(asleep, Ink::Plain, snoring, sleeping, "Open to an ambush."),
    ]
}

static BAT: [Look; 2] = monster(
    ["B", "b"],
    ["rogue.weak-monster", "rogue.weak-monster+rogue.asleep"],
    ["Bat", "Bat asleep"],
    "Flutters about half the time.",
);
static GOBLIN: [Look; 2] = monster(
    ["G", "g"],
    ["rogue.goblin", "rogue.goblin+rogue.asleep"],
    ["Goblin", "Goblin asleep"],
    "Steals, then runs for a door.",
);
static SNAKE: [Look; 2] = monster(
    ["S", "s"],
    ["rogue.snake", "rogue.snake+rogue.asleep"],
    ["Snake", "Snake asleep"],
    "Moves two tiles, and poisons.",
);
static SKELETON: [Look; 2] = monster(
    ["K", "k"],
    ["rogue.skeleton", "rogue.skeleton+rogue.asleep"],
    ["Skeleton", "Skeleton asleep"],
    "Shoots along rows and columns.",
);
static TROLL: [Look; 2] = monster(
    ["T", "t"],
    ["rogue.strong-monster", "rogue.strong-monster+rogue.asleep"],
    ["Troll", "Troll asleep"],
    "Aims first: dodge its club.",
);
static DRAGON: [Look; 2] = monster(
    ["D", "d"],
    ["rogue.dragon", "rogue.dragon+rogue.asleep"],
    ["Dragon", "Dragon asleep"],
    "Inhales, then burns a line.",
);
static WRAITH: Look =
    look("W", Ink::Enemy, "rogue.wraith", "Wraith", "Drains life through armour.");

pub static MARK: Look =
    look("^", Ink::Fire, "clash.mortar-mark", "Danger", "A club or fire falls here next.");
pub static STAIRS_DOWN: Look =
    look(">", Ink::Good, "rogue.stairs-down", "Stairs down", "To the next floor, and some rest.");
pub static STAIRS_UP: Look =
    look("<", Ink::Good, "rogue.stairs-up", "Way out", "Open once the Dragon is slain.");

pub static LEGEND: [&Look; 27] = [
    &classic::HERO,
    &BAT[0],
    &GOBLIN[0],
    &SNAKE[0],
    &SKELETON[0],
    &TROLL[0],
    &WRAITH,
    &DRAGON[0],
    &MARK,
    &classic::SMALL_GOLD,
    &classic::BIG_GOLD,
    &classic::WEAPON,
    &classic::RARE_WEAPON,
    &classic::EQUIPMENT,
    &classic::POTION,
    &STAIRS_DOWN,
    &STAIRS_UP,
    &classic::DOOR,
    &BAT[1],
    &GOBLIN[1],
    &SNAKE[1],
    &SKELETON[1],
    &TROLL[1],
    &DRAGON[1],
    &classic::WALL,
    &classic::SIDE_WALL,
    &classic::FLOOR,
];

impl Kind {
    fn looks(self) -> &'static [Look] {
        match self {
            Self::Bat => &BAT,
            Self::Goblin => &GOBLIN,
            Self::Snake => &SNAKE,
            Self::Skeleton => &SKELETON,
            Self::Troll => &TROLL,
            Self::Wraith => std::slice::from_ref(&WRAITH),
            Self::Dragon => &DRAGON,
        }
    }

    pub fn look(self) -> &'static Look {
        &self.looks()[0]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.look().name)
    }
}

impl Monster {
    pub fn look(&self) -> &'static Look {
        &self.kind.looks()[usize::from(self.is_asleep())]
    }
}
