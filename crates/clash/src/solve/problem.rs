//! What a search is asked, and what follows from that alone.

use std::sync::Arc;

use super::bound::Bound;
use crate::level::Level;
use crate::moves::Move;
use crate::raid::Raid;
use crate::state::{Outcome, Shield, State};
use crate::troop::{ABILITY_LEVEL, Troop};

pub struct Problem {
    pub level: Arc<Level>,
    pub start: State,
    /// The ways on from a state. A shield matters only to the next turn, so it comes with one.
    pub orders: Vec<Vec<Move>>,
    pub means: Means,
    bound: Bound,
}

/// The moves that are allowed, and that the Barbarian's level can give him.
#[derive(Clone, Copy)]
pub struct Means {
    rest: bool,
    shield: bool,
    king: bool,
}

impl Means {
    pub fn has_shield(self, state: &State) -> bool {
        state.shield == Shield::Raised || self.shield && state.shield == Shield::Ready
    }

    pub fn has_king(self, state: &State) -> bool {
        self.king && !state.king_used
    }

    /// Whether the Angry Barbarian is on the board, or may yet be.
    pub fn has_angry(self, state: &State) -> bool {
        self.has_king(state) || state.fighter(Troop::Angry).is_some()
    }
}

impl Problem {
    pub fn new(raid: &Raid, forbidden: &str) -> Self {
        let (level, start) = (raid.level.clone(), raid.state);
        let allowed = |choice: Move| !forbidden.contains(choice.letter());
        let able = start.barbarian().level >= ABILITY_LEVEL;
        let means = Means {
            rest: allowed(Move::Rest),
            shield: able && allowed(Move::Shield),
            king: able && allowed(Move::King),
        };
        let turns = Move::CLASSIC.into_iter().filter(|&choice| choice.is_turn() && allowed(choice));
        let mut orders: Vec<_> = turns.clone().map(|turn| vec![turn]).collect();
        if means.shield {
            orders.extend(turns.map(|turn| vec![Move::Shield, turn]));
        }
        if means.king {
            orders.push(vec![Move::King]);
        }
        let bound = Bound::new(&level, &start, means);
        Self { level, start, orders, means, bound }
    }

    /// No win from `state` takes fewer turns than this. `None` means that there is no win.
    pub fn turns_left(&self, state: &State) -> Option<u16> {
        self.bound.turns_left(&self.level, state)
    }

    /// Whether the lenient rules apply. They stand in for a jump that Fire foils with a rest.
    pub fn can_be_lenient(&self) -> bool {
        self.means.rest && self.means.has_angry(&self.start)
    }

    /// Whether more health could be worse, by keeping the King ability out of reach.
    pub fn is_too_healthy(&self, state: &State) -> bool {
        let barbarian = state.barbarian();
        self.means.has_king(state)
            && 2 * barbarian.health >= Troop::Barbarian.full_health(barbarian.level)
    }

    /// The turns and the moves of as much of a plan as wins under the real rules, if it does.
    pub fn replay(&self, plan: &str) -> Option<(u32, String)> {
        let (mut state, mut turns) = (self.start, 0);
        for (count, letter) in plan.char_indices() {
            let choice = Move::from_letter(letter)?;
            state.play(&self.level, choice, &mut ()).ok()?;
            turns += u32::from(choice.is_turn());
            if let Some(outcome) = state.outcome(&self.level) {
                return (outcome == Outcome::Won).then(|| (turns, plan[..=count].into()));
            }
        }
        None
    }
}
