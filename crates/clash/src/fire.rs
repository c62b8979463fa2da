//! The Fire on the board.

use crate::tiles::{PerTile, Spot, Tiles};

pub const RING_LIVES: u8 = 3;
pub const TRAIL_LIVES: u8 = 4;

/// A tile's lives count in these. Below them are the fifths of its Attack, which is at most 115.
const LIFE: u8 = 32;

/// Every Fire's lives and Attack. Who owns one matters only to reports, so the ledger keeps that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fire {
    lit: Tiles,
    flames: PerTile<u8>,
}

impl Fire {
    pub fn tiles(&self) -> Tiles {
        self.lit
    }

    /// The Attack of the Fire there, or 0.
    pub fn attack(&self, at: Spot) -> u16 {
        u16::from(self.flames[at] % LIFE) * 5
    }

    pub fn lives(&self, at: Spot) -> u8 {
        self.flames[at] / LIFE
    }

    /// Takes a life from every Fire.
    pub(crate) fn age(&mut self) {
        for at in self.lit {
            self.flames[at] -= LIFE;
            if self.flames[at] < LIFE {
                self.flames[at] = 0;
                self.lit -= Tiles::of(at);
            }
        }
    }

    /// Sets the lives of `tiles` anew. Each keeps the greater Attack.
    pub(crate) fn light(&mut self, tiles: Tiles, attack: u16, lives: u8) {
        self.lit |= tiles;
        for at in tiles {
            self.flames[at] = lives * LIFE + (self.flames[at] % LIFE).max((attack / 5) as u8);
        }
    }
}
