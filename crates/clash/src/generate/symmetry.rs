//! Laying a symmetrical sketch on the board. Both generators place their pieces in mirrored pairs.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use crate::tiles::{PerTile, Spot, Tiles};

/// The line that a sketch is symmetrical about.
#[derive(Clone, Copy)]
pub enum Mirror {
    Column(i32),
    Diagonal,
}

impl Mirror {
    fn of(self, pos: Pos) -> Pos {
        match self {
            Self::Column(axis) => Pos::new(pos.row, 2 * axis - pos.col),
            Self::Diagonal => Pos::new(pos.col, pos.row),
        }
    }
}

/// One of the eight ways to lay a sketch on the board: a bit each for two flips and a
/// transposition.
#[derive(Clone, Copy)]
pub struct Orientation(u32);

impl Orientation {
    pub fn random(dice: &mut Dice) -> Self {
        Self(dice.below(8))
    }

    pub fn mirror_images(self, mirror: Mirror) -> MirrorImages {
        let image = |at: Spot| self.to_board(mirror.of(self.to_sketch(at.pos())));
        MirrorImages(PerTile::from_fn(|at| Spot::new(image(at)).unwrap_or(at)))
    }

    pub fn to_board(self, pos: Pos) -> Pos {
        self.transposed(self.flipped(pos))
    }

    pub fn to_sketch(self, pos: Pos) -> Pos {
        self.flipped(self.transposed(pos))
    }

    fn flipped(self, pos: Pos) -> Pos {
        let flip = |line, bit: u32| if self.0 & bit == 0 { line } else { 9 - line };
        Pos::new(flip(pos.row, 1), flip(pos.col, 2))
    }

    fn transposed(self, pos: Pos) -> Pos {
        if self.0 & 4 == 0 { pos } else { Mirror::Diagonal.of(pos) }
    }
}

/// Each tile's mirror image, or the tile itself where that is off the board.
#[derive(Clone)]
pub struct MirrorImages(PerTile<Spot>);

impl MirrorImages {
    /// A tile and its mirror image.
    pub fn pair(&self, at: Spot) -> Tiles {
        Tiles::of(at) | Tiles::of(self.0[at])
    }
}
