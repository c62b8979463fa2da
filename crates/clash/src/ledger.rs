//! The totals that only reports show, summed from events.

use std::cmp::Reverse;

use crate::event::{Event, Hit};
use crate::piece::Kind;
use crate::tiles::{PerTile, Spot, Tiles};
use crate::troop::Troop;

/// Its large tables, which few steps touch, come last: see [`crate::raid::Raid`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Ledger {
    pub moves: u32,
    pub destroyed: u32,
    /// The hits that have taken health from a building. There is not enough for them to overflow.
    pub blows: u16,
    /// What each troop has done to buildings.
    pub dealt: [u32; Troop::ALL.len()],
    /// The hit that slew the Barbarian.
    pub fatal: Option<Hit>,
    /// Where the Barbarian's wounds of the last turn came from.
    pub attackers: Tiles,
    /// The Wizard who owns the Barbarian's burn.
    pub burn_owner: Option<Spot>,
    /// What each defence has done to the Barbarian.
    pub damage: PerTile<u32>,
    /// What lit each tile's Fire, or of the last that burnt there.
    pub fires: PerTile<Flame>,
}

/// A Fire's Attack, and what lit it: a Wizard, or else the trail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flame {
    pub attack: u16,
    pub wizard: Option<Spot>,
}

impl Flame {
    /// Greater Attack first, then a Wizard over the trail, then the leftmost, then the topmost.
    fn rank(self) -> impl Ord {
        (self.attack, self.wizard.map(|at| Reverse((at.col(), at.row()))))
    }
}

impl Ledger {
    #[inline(always)]
    pub fn record(&mut self, event: Event) {
        match event {
            Event::TurnBegan => {
                (self.moves, self.attackers) = (self.moves.saturating_add(1), Tiles::NONE)
            }
            Event::Deployed { troop, .. } => self.dealt[troop as usize] = 0,
            Event::Destroyed { .. } => self.destroyed += 1,
            Event::Struck { troop, amount, .. } => {
                self.dealt[troop as usize] += u32::from(amount);
                self.blows += u16::from(amount > 0);
            }
            Event::Lit { wizard, attack, tiles, anew } => {
                let flame = Flame { attack, wizard };
                for at in tiles {
                    if anew.has(at) || flame.rank() > self.fires[at].rank() {
                        self.fires[at] = flame;
                    }
                }
            }
            Event::CaughtFire { troop: Troop::Barbarian, at, .. } => {
                self.burn_owner = self.fires[at].wizard;
            }
            Event::Hurt(Hit { troop: Troop::Barbarian, by, from, amount, .. }) => {
                let credited = if by == Kind::Fire { self.burn_owner } else { Some(from) };
                self.attackers |= Tiles::of(credited.unwrap_or(from));
                if let Some(credited) = credited {
                    self.damage[credited] += u32::from(amount);
                }
            }
            Event::Slain(hit) if hit.troop == Troop::Barbarian => self.fatal = Some(hit),
            _ => {}
        }
    }
}
