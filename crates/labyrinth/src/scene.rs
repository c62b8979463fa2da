//! How a maze looks.

use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::{Ink, Look, Scene, Tile};

use crate::maze::{Maze, Piece};

static FLOOR: Look = Look {
    sprite: "labyrinth.floor",
    name: "Floor",
    about: "Open to you and to the monsters.",
    ascii: " ",
    unicode: " ",
    ink: Ink::Faint,
    joins: false,
};

static WALL: Look = Look {
    sprite: "labyrinth.wall",
    name: "Wall",
    about: "Step into it to wait for a round.",
    ascii: "#",
    unicode: "#",
    ink: Ink::Wall,
    joins: true,
};

static PLAYER: Look = Look {
    sprite: "labyrinth.player",
    name: "You",
    about: "One step each round, before the monsters.",
    ascii: "@",
    unicode: "@",
    ink: Ink::Player,
    joins: false,
};

static MONSTER: Look = Look {
    sprite: "labyrinth.monster",
    name: "Monster",
    about: "Steps at random. Its touch ends the game.",
    ascii: "M",
    unicode: "M",
    ink: Ink::Enemy,
    joins: false,
};

static CHEST: Look = Look {
    sprite: "labyrinth.chest",
    name: "Chest",
    about: "Reach one to win. A monster destroys it.",
    ascii: "*",
    unicode: "*",
    ink: Ink::Goal,
    joins: false,
};

pub static LEGEND: [&Look; 5] = [&PLAYER, &CHEST, &MONSTER, &WALL, &FLOOR];

pub static PALETTE: [&Look; 4] = [&WALL, &MONSTER, &CHEST, &PLAYER];

impl Piece {
    pub fn look(self) -> &'static Look {
        match self {
            Self::Floor => &FLOOR,
            Self::Wall => &WALL,
            Self::Player => &PLAYER,
            Self::Monster => &MONSTER,
            Self::Chest => &CHEST,
        }
    }
}

impl Scene for Maze {
    fn size(&self) -> Size {
        Maze::size(self)
    }

    fn tile(&self, pos: Pos) -> Tile {
        let (thing, actor) = match self.piece(pos) {
            Piece::Floor => (None, None),
            thing @ (Piece::Wall | Piece::Chest) => (Some(thing.look()), None),
            actor => (self.chests.contains(pos).then_some(&CHEST), Some(actor.look())),
        };
        Tile { ground: Some(&FLOOR), thing, actor, ..Tile::default() }
    }

    fn focus(&self) -> Pos {
        self.player
    }
}
