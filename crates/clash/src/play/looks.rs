//! How everything on the board looks.

use tilekeep_engine::scene::{Gauge, Ink, Look, Tile};

use crate::piece::Kind;
use crate::setup::Setup;
use crate::state::State;
use crate::tiles::Spot;
use crate::troop::{Fighter, Troop};

const fn look(
    sprite: &'static str,
    name: &'static str,
    ascii: &'static str,
    ink: Ink,
    about: &'static str,
) -> Look {
    Look { sprite, name, about, ascii, unicode: ascii, ink, joins: false }
}

pub static GROUND: Look = Look {
    unicode: " · ",
    ..look("clash.ground", "Ground", " . ", Ink::Faint, "Free to walk on.")
};
pub static BARBARIAN: Look = look(
    "clash.barbarian",
    Troop::Barbarian.name(),
    ">o<",
    Ink::Player,
    "You. Walk into a building to attack it.",
);
pub static ANGRY: Look = look(
    "clash.angry-barbarian",
    Troop::Angry.name(),
    ">!<",
    Ink::Ally,
    "Fells the nearest building, drawing fire.",
);
pub static TOWN_HALL: Look =
    look("clash.town-hall", Kind::TownHall.name(), r"/#\", Ink::Goal, "Destroy it to win.");
pub static CANNON: Look =
    look("clash.cannon", Kind::Cannon.name(), "o-=", Ink::Enemy, "Fires every turn within 1 tile.");
pub static ARCHER_TOWER: Look = look(
    "clash.archer-tower",
    Kind::ArcherTower.name(),
    "-)>",
    Ink::Enemy,
    "Fires every turn within 2 tiles.",
);
pub static BOMB_TOWER: Look = look(
    "clash.bomb-tower",
    Kind::BombTower.name(),
    "[*]",
    Ink::Enemy,
    "Blows up within 1 tile when it falls.",
);
pub static WIZARD: Look =
    look("clash.wizard", Kind::Wizard.name(), "~$~", Ink::Magic, "Lights two rings every 5 turns.");
pub static WALL: Look = Look {
    unicode: "▒▒▒",
    joins: true,
    ..look("clash.wall", Kind::Wall.name(), "[#]", Ink::Wall, "Stops steps, but never shots.")
};
pub static BOMB: Look =
    look("clash.bomb", Kind::Bomb.name(), "(*)", Ink::Fire, "Goes off once, when stepped on.");
pub static RUBBLE: Look = look("clash.rubble", "Rubble", ":::", Ink::Faint, "Safe to walk on.");
pub static FIRE: Look =
    look("clash.fire", Kind::Fire.name(), "!^!", Ink::Fire, "Standing here burns for three turns.");

pub fn of_piece(kind: Kind) -> &'static Look {
    match kind {
        Kind::TownHall => &TOWN_HALL,
        Kind::Cannon => &CANNON,
        Kind::ArcherTower => &ARCHER_TOWER,
        Kind::BombTower => &BOMB_TOWER,
        Kind::Wizard => &WIZARD,
        Kind::Wall => &WALL,
        Kind::Bomb => &BOMB,
        Kind::Rubble => &RUBBLE,
        Kind::Fire => &FIRE,
    }
}

pub fn of_troop(troop: Troop) -> &'static Look {
    match troop {
        Troop::Barbarian => &BARBARIAN,
        Troop::Angry => &ANGRY,
    }
}

/// One tile of a level in some state.
pub fn tile(setup: &Setup, state: &State, at: Spot) -> Tile {
    let (troop, piece) = (state.troop_at(at), state.piece(setup, at));
    let (level, health, full) = match (troop, piece) {
        (Some(troop), _) => {
            let Fighter { level, health, .. } = state[troop];
            (level, health, troop.full_health(level))
        }
        (None, Some(piece)) if piece.kind != Kind::Rubble => {
            (piece.level, state.base.health[at].into(), piece.health())
        }
        _ => (1, 0, 0),
    };
    Tile {
        ground: Some(&GROUND),
        thing: piece.map(|piece| of_piece(piece.kind)),
        actor: troop.map(of_troop),
        health: (full > 0).then_some(Gauge { now: health.into(), full: full.into() }),
        badge: (level > 1).then_some(level.into()),
    }
}
