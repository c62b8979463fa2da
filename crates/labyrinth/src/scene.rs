//! How a maze looks.

use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::{Ink, Look, Scene, Sprite, Tile, WallStyle};

use crate::maze::{Maze, Piece};

pub const OUTSIDE: Sprite = Sprite("labyrinth.outside");

static FLOOR: Look =
    Look::new("labyrinth.floor", "Floor", " ", Ink::Faint, "Open to you and to the monsters.");
static WALL: Look = Look {
    wall: Some(WallStyle::Solid),
    ..Look::new("labyrinth.wall", "Wall", "#", Ink::Wall, "Step into it to wait for a round.")
};
static PLAYER: Look = Look::new(
    "labyrinth.player",
    "You",
    "@",
    Ink::Player,
    "One step each round, before the monsters.",
);
static MONSTER: Look = Look::new(
    "labyrinth.monster",
    "Monster",
    "M",
    Ink::Enemy,
    "Steps at random. Its touch ends the game.",
);
static CHEST: Look = Look::new(
    "labyrinth.chest",
    "Chest",
    "*",
    Ink::Goal,
    "Reach one to win. A monster destroys it.",
);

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

    fn outside(&self) -> Option<Sprite> {
        Some(OUTSIDE)
    }
}
