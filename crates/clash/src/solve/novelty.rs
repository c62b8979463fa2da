//! Keeps a search for any win from trying every way to shuffle its troops round one dead end.

use hashbrown::HashMap;

use crate::level::Level;
use crate::loot::Purse;
use crate::state::{Shield, State};
use crate::tiles::Spot;
use crate::troop::Troop;

/// A state as one troop sees it, with little of where the others are or what has been hit.
#[derive(PartialEq, Eq, Hash)]
struct Glimpse {
    troop: Troop,
    at: Spot,
    on_board: [bool; Troop::ALL.len()],
    standing: u8,
    hall: u8,
    purse: Purse,
    shield: Shield,
    king_used: bool,
}

/// The most health that each glimpse has come with.
#[derive(Default)]
pub struct Novelty(HashMap<Glimpse, u16>);

impl Novelty {
    /// Notes a state, and says whether any troop in it is better off than in all like it so far.
    pub fn note(&mut self, level: &Level, state: &State) -> bool {
        let mut novel = false;
        for &troop in level.roster() {
            let Some(fighter) = state.fighter(troop) else { continue };
            let glimpse = Glimpse {
                troop,
                at: fighter.at,
                on_board: state.troops.map(|fighter| fighter.health > 0),
                standing: state.base.standing.len() as u8,
                hall: state.base.health[level.hall()],
                purse: state.extras.purse,
                shield: state.shield,
                king_used: state.king_used,
            };
            let (best, health) =
                (self.0.entry(glimpse).or_default(), fighter.health + state.barbarian().health);
            novel |= health > *best;
            *best = health.max(*best);
        }
        novel
    }

    pub fn bytes(&self) -> u64 {
        self.0.len() as u64 * 24
    }
}
