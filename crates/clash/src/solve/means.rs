//! The moves, troops and levels that the player could ever have, if all the loot were his.

use crate::level::Level;
use crate::loot::{Resource, Ware};
use crate::moves::Move;
use crate::piece::TOP_LEVEL;
use crate::state::{Shield, State};
use crate::troop::{ABILITY_LEVEL, Troop};

pub struct Means {
    /// The moves that are not forbidden and could ever be made.
    moves: Vec<Move>,
    /// The troops that are on the board or could be deployed.
    troops: Vec<Troop>,
    allows_shield: bool,
    allows_king: bool,
    /// The highest level that the Barbarian could reach.
    pub top_level: u8,
    /// The most that any one hit could deal.
    pub top_attack: u16,
}

impl Means {
    pub fn new(level: &Level, start: &State, forbidden: &str) -> Self {
        let allowed = |choice: Move| !forbidden.contains(choice.letter());
        // How many of a ware all the loot in the level would pay for.
        let most = |ware: Ware| match level.setup().price(ware) {
            Some(price) if !forbidden.contains(ware.letter()) => {
                wealth(level, start, price.resource).checked_div(price.amount).unwrap_or(u16::MAX)
            }
            _ => 0,
        };
        let deployable = |troop| Ware::of(troop).is_some_and(|ware| most(ware) > 0);
        let mut troops = level.roster().to_vec();
        troops.retain(|&troop| start.fighter(troop).is_some() || deployable(troop));
        let upgrades = most(Ware::Upgrade).min(TOP_LEVEL.into()) as u8;
        let top = |troop: Troop| (start[troop].level.max(1) + upgrades).min(TOP_LEVEL);
        let top_level = top(Troop::Barbarian);
        let mut moves = level.moves().to_vec();
        moves.retain(|&choice| match choice {
            _ if !allowed(choice) => false,
            Move::Shield | Move::King => top_level >= ABILITY_LEVEL,
            Move::Call(troop) => deployable(troop),
            Move::Shoot => troops.contains(&Troop::Archer),
            Move::Buy => upgrades > 0,
            Move::Step(_) | Move::Rest => true,
        });
        let top_attack = troops.iter().map(|&troop| troop.attack(top(troop))).max().unwrap_or(1);
        let [allows_shield, allows_king] =
            [Move::Shield, Move::King].map(|choice| moves.contains(&choice));
        Self { moves, troops, allows_shield, allows_king, top_level, top_attack }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied()
    }

    pub fn allows(&self, choice: Move) -> bool {
        self.moves.contains(&choice)
    }

    pub fn has(&self, troop: Troop) -> bool {
        self.troops.contains(&troop)
    }

    /// Whether the shield is up, or may yet be raised.
    pub fn has_shield(&self, state: &State) -> bool {
        state.shield == Shield::Raised || self.allows_shield && state.shield == Shield::Ready
    }

    /// Whether the King ability may yet be used.
    pub fn has_king(&self, state: &State) -> bool {
        self.allows_king && !state.king_used
    }

    /// Whether the Angry Barbarian is on the board, or may yet be.
    pub fn has_angry(&self, state: &State) -> bool {
        self.has_king(state) || state.fighter(Troop::Angry).is_some()
    }
}

/// The amount of a resource in the purse and on the board together.
fn wealth(level: &Level, state: &State, resource: Resource) -> u16 {
    let loot = state.base.standing.into_iter().filter_map(|at| level.piece(at)?.loot());
    let left: u16 = loot.filter(|loot| loot.resource == resource).map(|loot| loot.amount).sum();
    state.extras.purse[resource] + left
}
