//! The solver's parts, tested on levels small enough to search to the end.

mod bounds;
mod lessons;
mod passes;
mod stages;

use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use crate::level::Level;
use crate::piece::{Kind, Piece};
use crate::raid::Raid;
use crate::setup::Setup;
use crate::tiles::Spot;

fn raid(level: &str) -> Raid {
    Raid::new(crate::text::read(level).unwrap().level)
}

/// A tile in the square of `side` tiles at the top left.
fn tile_in_corner(dice: &mut Dice, side: i32) -> Spot {
    Spot::new(Pos::new(dice.between(0..=side - 1), dice.between(0..=side - 1))).unwrap()
}

/// Places up to `count` pieces, drawn from `letters`, in that square.
fn scatter(setup: &mut Setup, dice: &mut Dice, side: i32, letters: &str, count: i32) {
    for _ in 0..count {
        let kind = Kind::from_letter(dice.pick(letters.as_bytes()).unwrap().into()).unwrap();
        let at = tile_in_corner(dice, side);
        // A tile that is drawn twice keeps its first piece.
        let _ = setup.place(at, Piece { kind, level: dice.between(1..=8) as u8 });
    }
}

/// A crowded corner, where a Barbarian who has his abilities needs them.
fn crowded(dice: &mut Dice) -> Option<Raid> {
    let side = dice.between(4..=6);
    let mut setup = Setup::new(tile_in_corner(dice, side));
    setup.set_barbarian_level(dice.between(5..=10) as u8);
    let hall = tile_in_corner(dice, side);
    setup.place(hall, Piece { kind: Kind::TownHall, level: dice.between(8..=18) as u8 }).ok()?;
    scatter(&mut setup, dice, side, "caaBZZwb", 2 * side);
    Level::new(setup).map(Raid::new)
}
