//! The hero, and all that he carries from room to room.

use crate::boon::{Boon, Boons};
use crate::event::Cause;
use crate::item::ITEMS;
use crate::square::Square;

const HEALTH: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    pub at: Square,
    pub health: u8,
    pub full_health: u8,
    /// The turns until he can shove again.
    pub shove_in: u8,
    pub leap_in: u8,
    /// Where the spear lies, if it is not in his hand.
    pub spear: Option<Square>,
    /// How many he has of each item.
    pub pack: [u8; ITEMS],
    pub boons: Boons,
    pub gold: u32,
    pub tally: Tally,
}

/// What the recap tells. No rule depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub slain: u16,
    pub tricks: u16,
    pub wounds: u16,
    pub spent: u32,
    pub last_wound: Option<Cause>,
}

impl Hero {
    pub fn new(at: Square) -> Self {
        Self {
            at,
            health: HEALTH,
            full_health: HEALTH,
            shove_in: 0,
            leap_in: 0,
            spear: None,
            pack: [0; ITEMS],
            boons: Boons::default(),
            gold: 0,
            tally: Tally::default(),
        }
    }

    pub fn has(&self, boon: Boon) -> bool {
        self.boons.has(boon)
    }

    /// Returns the health gained. The dead gain none.
    pub fn heal(&mut self, most: u8) -> u8 {
        let gained = if self.health == 0 { 0 } else { most.min(self.full_health - self.health) };
        self.health += gained;
        gained
    }

    /// Readies every verb.
    pub fn refresh(&mut self) {
        (self.shove_in, self.leap_in, self.spear) = (0, 0, None);
    }
}
