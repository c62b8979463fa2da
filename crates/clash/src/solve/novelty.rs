//! Novelty, which makes the greedy search try first the states in which a troop reaches a tile for
//! the first time. Without it, several troops at a dead end are tried in every arrangement.

use hashbrown::HashMap;

use crate::level::Level;
use crate::loot::Purse;
use crate::state::{Shield, State};
use crate::tiles::Spot;
use crate::troop::Troop;

/// The memory charged for an entry, with its share of the table. It is the same on every platform.
const VISIT_BYTES: u64 = 24;
const _: () = assert!(size_of::<(Visit, u16)>() as u64 <= VISIT_BYTES);

/// One troop's tile, and a rough measure of the raid's progress. A tile counts as new again after
/// any progress. The other troops' tiles are left out, so that rearranging them is nothing new.
#[derive(PartialEq, Eq, Hash)]
struct Visit {
    troop: Troop,
    at: Spot,
    on_board: [bool; Troop::ALL.len()],
    pieces_standing: u8,
    hall_health: u8,
    purse: Purse,
    shield: Shield,
    king_used: bool,
}

/// For each visit so far, the most health that its troop and the Barbarian had between them.
#[derive(Default)]
pub struct Novelty(HashMap<Visit, u16>);

impl Novelty {
    /// Records a state. It is novel if any troop's visit is the first, or the healthiest so far.
    pub fn record(&mut self, level: &Level, state: &State) -> bool {
        let mut novel = false;
        for &troop in level.roster() {
            let Some(fighter) = state.fighter(troop) else { continue };
            let visit = Visit {
                troop,
                at: fighter.at,
                on_board: state.troops.map(|fighter| fighter.health > 0),
                pieces_standing: state.base.standing.len() as u8,
                hall_health: state.base.health[level.hall()],
                purse: state.extras.purse,
                shield: state.shield,
                king_used: state.king_used,
            };
            let health = fighter.health + state.barbarian().health;
            let best = self.0.entry(visit).or_default();
            novel |= health > *best;
            *best = health.max(*best);
        }
        novel
    }

    pub fn bytes(&self) -> u64 {
        self.0.len() as u64 * VISIT_BYTES
    }
}
