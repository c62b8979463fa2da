//! How the rooms and the things in them look.

use tilekeep_engine::scene::{Ink, Look};

use crate::room::Thing;

/// A look whose glyph players know, and so is the same in every terminal.
pub const fn look(
    glyph: &'static str,
    ink: Ink,
    sprite: &'static str,
    name: &'static str,
    about: &'static str,
) -> Look {
    Look { sprite, name, about, ascii: glyph, unicode: glyph, ink, joins: false }
}

pub static FLOOR: Look =
    Look { unicode: "·", ..look(".", Ink::Faint, "rogue.floor", "Floor", "Open ground.") };
pub static WALL: Look = Look {
    unicode: "─",
    joins: true,
    ..look("-", Ink::Wall, "rogue.wall", "Wall", "A north or south wall.")
};
pub static SIDE_WALL: Look = Look {
    unicode: "│",
    joins: true,
    ..look("|", Ink::Wall, "rogue.wall", "Side wall", "An east or west wall.")
};
pub static DOOR: Look =
    look("+", Ink::Magic, "rogue.door", "Door", "Leads to a door of the next room.");
pub static HERO: Look = look("@", Ink::Player, "rogue.hero", "Hero", "You.");
pub static SMALL_GOLD: Look =
    look("*", Ink::Goal, "rogue.small-gold", "Small gold", "Worth 1 to 50.");
pub static BIG_GOLD: Look = look("8", Ink::Goal, "rogue.big-gold", "Big gold", "Worth 51 to 250.");
pub static WEAPON: Look = look(")", Ink::Ally, "rogue.weapon", "Weapon", "Goes into the pack.");
pub static RARE_WEAPON: Look =
    look("(", Ink::Ally, "rogue.rare-weapon", "Rare weapon", "Goes into the pack.");
pub static EQUIPMENT: Look =
    look("]", Ink::Ally, "rogue.equipment", "Equipment", "Goes into the pack.");
pub static POTION: Look = look("!", Ink::Ally, "rogue.potion", "Potion", "Goes into the pack.");
pub static WEAK_MONSTER: Look =
    look("B", Ink::Enemy, "rogue.weak-monster", "Weak monster", "Stands still, in your way.");
pub static STRONG_MONSTER: Look =
    look("T", Ink::Enemy, "rogue.strong-monster", "Strong monster", "Stands still, in your way.");
pub static STAIRS_UP: Look = look("<", Ink::Good, "rogue.stairs-up", "Stairs up", "A way out.");
pub static STAIRS_DOWN: Look =
    look(">", Ink::Good, "rogue.stairs-down", "Stairs down", "A way out.");

/// The things in the order of [`Thing::ALL`], the door, then what cannot be placed.
pub static LEGEND: [&Look; 15] = [
    &HERO,
    &SMALL_GOLD,
    &BIG_GOLD,
    &WEAPON,
    &RARE_WEAPON,
    &EQUIPMENT,
    &POTION,
    &WEAK_MONSTER,
    &STRONG_MONSTER,
    &STAIRS_UP,
    &STAIRS_DOWN,
    &DOOR,
    &WALL,
    &SIDE_WALL,
    &FLOOR,
];

impl Thing {
    pub fn look(self) -> &'static Look {
        LEGEND[self as usize]
    }
}
