//! How the rooms and the prizes look. Monsters and items have their looks in their tables.

use tilekeep_engine::scene::{Ink, Look, Sprite, WallStyle};

use crate::item::{ITEMS, Item};
use crate::monster::Kind;
use crate::prize::Prize;

pub const OUTSIDE: Sprite = Sprite("rogue.outside");

pub static HERO: Look = Look::new("rogue.hero", "Hero", " @ ", Ink::Player, "You.");
pub static UNARMED: Look =
    Look { sprite: Sprite("expedition.unarmed"), about: "You, without your spear.", ..HERO };
pub static SPEAR: Look =
    Look::new("expedition.spear", "Spear", " / ", Ink::Ally, "Step on it to pick it up.");
pub static FLOOR: Look = Look {
    unicode: " · ",
    ..Look::new("rogue.floor", "Floor", " . ", Ink::Faint, "Open ground.")
};
pub static WALL: Look = Look {
    unicode: "███",
    wall: Some(WallStyle::Solid),
    ..Look::new("rogue.wall", "Wall", "###", Ink::Wall, "Something to slam monsters into.")
};
pub static PILLAR: Look = Look {
    unicode: "▐█▌",
    ..Look::new("expedition.pillar", "Pillar", "[#]", Ink::Wall, "Stops shots, fire and leaps.")
};
pub static PIT: Look =
    Look::new("expedition.pit", "Pit", "(_)", Ink::Magic, "Kills what cannot fly. Leap over it.");
pub static SPIKES: Look =
    Look::new("expedition.spikes", "Spikes", "^^^", Ink::Fire, "Do 2 to whoever lands on them.");
pub static DOOR: Look = Look::new(
    "expedition.doorway",
    "Door",
    "[ ]",
    Ink::Magic,
    "Shows the next room's prize. It opens when this room is won.",
);
pub static STAIRS: Look =
    Look::new("rogue.stairs-down", "Stairs", " > ", Ink::Good, "To a boon and the next floor.");
pub static WAY_OUT: Look =
    Look::new("rogue.stairs-up", "Way out", " < ", Ink::Good, "Open once the lair is won.");

static GOLD: Look = Look::new("rogue.small-gold", "Gold", " * ", Ink::Goal, "Adds to your score.");
static HOARD: Look =
    Look::new("rogue.big-gold", "Hoard", "***", Ink::Goal, "Much gold, and more monsters.");
static HEALING: Look = Look::new("rogue.potion", "Healing", " + ", Ink::Good, "Heals 4 at once.");
static HEART: Look = Look {
    unicode: " ♥ ",
    ..Look::new("expedition.heart", "Heart", "<3 ", Ink::Good, "Adds 2 to your full health.")
};
static SHRINE: Look =
    Look::new("expedition.shrine", "Shrine", "_A_", Ink::Ally, "A boon, and more monsters.");
static PEDLAR: Look = Look::new(
    "expedition.pedlar",
    "Pedlar",
    " $ ",
    Ink::Ally,
    "Sells healing, an item and a boon.",
);

static THINGS: [&Look; 14] = [
    &SPEAR, &PIT, &SPIKES, &PILLAR, &DOOR, &STAIRS, &WAY_OUT, &GOLD, &HOARD, &HEALING, &HEART,
    &SHRINE, &PEDLAR, &WALL,
];
const KINDS: usize = Kind::ALL.len();

/// The hero, the monsters, the items and then the rest.
pub static LEGEND: [&Look; 1 + KINDS + ITEMS + THINGS.len() + 1] = {
    let mut all = [&FLOOR; 1 + KINDS + ITEMS + THINGS.len() + 1];
    let mut index = 0;
    all[0] = &HERO;
    while index < KINDS + ITEMS + THINGS.len() {
        all[1 + index] = match index.checked_sub(KINDS) {
            None => Kind::ALL[index].look(),
            Some(item) if item < ITEMS => Item::ALL[item].look(),
            Some(rest) => THINGS[rest - ITEMS],
        };
        index += 1;
    }
    all
};

impl Prize {
    pub fn look(self) -> &'static Look {
        match self {
            Self::Gold(_) => &GOLD,
            Self::Hoard(_) => &HOARD,
            Self::Healing => &HEALING,
            Self::Heart => &HEART,
            Self::Item(item) => item.look(),
            Self::Boon(_) | Self::Shrine => &SHRINE,
            Self::Pedlar => &PEDLAR,
        }
    }
}
