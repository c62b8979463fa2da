//! What the rules report. Logs, animations and totals are all made from these.

use crate::loot::Loot;
use crate::piece::Kind;
use crate::tiles::{Spot, Tiles};
use crate::troop::Troop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Moves went up by one, and Fire aged.
    TurnBegan,
    /// A Wizard's ring was lit, or with no Wizard the trail. `anew` are the tiles not yet burning.
    Lit {
        wizard: Option<Spot>,
        attack: u16,
        tiles: Tiles,
        anew: Tiles,
    },
    /// A rest, a shielded step off the board, or a turn with nothing in reach.
    Waited {
        troop: Troop,
    },
    Stepped {
        troop: Troop,
        from: Spot,
        to: Spot,
    },
    Jumped {
        from: Spot,
        to: Spot,
    },
    /// `landing` is the tile beyond the Walls, if that is on the board.
    JumpFailed {
        walls: u8,
        landing: Option<Spot>,
    },
    /// One hit of an attack. `link` counts a chain's hits from 0, and a Wall takes an `amount` of 0.
    Struck {
        troop: Troop,
        from: Spot,
        at: Spot,
        kind: Kind,
        amount: u16,
        link: u8,
    },
    Destroyed {
        troop: Troop,
        at: Spot,
        kind: Kind,
    },
    /// A Bomb went off, or a fallen Bomb Tower blew up.
    Exploded {
        at: Spot,
        kind: Kind,
    },
    /// A burn started afresh.
    CaughtFire {
        troop: Troop,
        at: Spot,
        attack: u16,
    },
    Hurt(Hit),
    /// The shield stopped a hit, or put off an instalment.
    Shielded(Hit),
    /// A troop's health reached 0.
    Slain(Hit),
    /// A troop other than the Barbarian left the board, slain or with its work done.
    Left {
        troop: Troop,
        at: Spot,
    },
    ShieldRaised,
    ShieldSpent,
    KingCalled {
        at: Spot,
        healed: u16,
    },
    Switched {
        troop: Troop,
    },
    Deployed {
        troop: Troop,
        at: Spot,
        price: Loot,
    },
    Upgraded {
        troop: Troop,
        at: Spot,
        level: u8,
        price: Loot,
    },
    Looted {
        troop: Troop,
        at: Spot,
        loot: Loot,
    },
    /// The Sapper blew up the Wall `at`, and with it all of `walls`.
    Breached {
        at: Spot,
        walls: Tiles,
    },
    Pushed {
        troop: Troop,
        tower: Spot,
        from: Spot,
        to: Spot,
    },
    Marked {
        mortar: Spot,
        at: Spot,
    },
    ShellLanded {
        mortar: Spot,
        at: Spot,
    },
}

/// A blow to a troop. That of a burn comes from the troop's own tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub troop: Troop,
    pub at: Spot,
    pub by: Kind,
    pub from: Spot,
    /// The whole hit, even where it is more than the health left.
    pub amount: u16,
}

/// Where the rules send their events.
pub trait Events {
    fn report(&mut self, event: Event);
}

/// Listening to nothing costs nothing, which is how the solver plays.
impl Events for () {
    fn report(&mut self, _: Event) {}
}

impl<F: FnMut(Event)> Events for F {
    fn report(&mut self, event: Event) {
        self(event);
    }
}
