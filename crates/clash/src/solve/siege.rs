//! A lower bound on the damage that the Barbarian takes in felling the Town Hall.
//!
//! It counts the shots that he cannot avoid. The rules say which guns fire, at whom and how hard.
//! To win he must attack from some side of the Town Hall, so if every side costs all of his health,
//! the state has no win and is dropped.
//!
//! That holds only while he must land every hit himself: in a classic raid, with no chain, once the
//! King ability is used or out of reach. An Angry Barbarian on the board must be beside another
//! building, which he will fell before the Barbarian can get there.

use super::arsenal::Arsenal;
use crate::level::Level;
use crate::piece::Kind;
use crate::rules::{GUNS, Gun, is_shot_before, nearest_goal};
use crate::state::State;
use crate::tiles::{Spot, Tiles};
use crate::troop::{LONGEST_JUMP, Troop};

/// Whether the guns round the Town Hall are sure to slay the Barbarian before he fells it.
pub fn is_doomed(level: &Level, arsenal: &Arsenal, state: &State) -> bool {
    Siege::new(level, arsenal, state).is_some_and(|siege| {
        let sides = Tiles::of(level.hall()).beside() - state.standing(level, Kind::Wall);
        sides.into_iter().all(|side| siege.least_damage(side) >= state.barbarian().health)
    })
}

/// A position in which the Barbarian must land every hit on the Town Hall himself, from beside it.
struct Siege<'a> {
    level: &'a Level,
    state: &'a State,
    attack: u16,
    has_shield: bool,
    /// The building that the Angry Barbarian is about to fell, if any.
    felled_for_him: Tiles,
    /// The Angry Barbarian's tile, and the turns for which he draws the guns' fire there.
    decoy: Option<(Spot, u16)>,
}

// A gun that covers them both shoots the Angry Barbarian, which makes him a decoy.
const _: () = assert!(is_shot_before(Troop::Angry, Troop::Barbarian));

impl<'a> Siege<'a> {
    /// `None` if a chain, another troop or the King ability could still change the count.
    fn new(level: &'a Level, arsenal: &Arsenal, state: &'a State) -> Option<Self> {
        let barbarian = state.barbarian();
        let chains = Troop::Barbarian.chain(barbarian.level) > 1;
        if !level.is_classic() || arsenal.has_king(state) || chains {
            return None;
        }
        let has_shield = arsenal.has_shield(state);
        let (mut felled_for_him, mut decoy) = (Tiles::NONE, None);
        if let Some(angry) = state.fighter(Troop::Angry) {
            // Once he needs no step to reach a building, he stays until it falls and then leaves.
            // But if the Barbarian gets there in time to land the last hit, he goes on to another.
            let target = nearest_goal(angry.at, Tiles::NONE, state.buildings(level))?;
            let hits = state.hits_to_fell(target, Troop::Angry.attack(angry.level));
            let reach = u32::from(hits) + if has_shield { LONGEST_JUMP.into() } else { 0 };
            if target == level.hall() || barbarian.at.pos().steps_to(target.pos()) <= reach {
                return None;
            }
            (felled_for_him, decoy) = (Tiles::of(target), Some((angry.at, hits - 1)));
        }
        let attack = Troop::Barbarian.attack(barbarian.level);
        Some(Self { level, state, attack, has_shield, felled_for_him, decoy })
    }

    /// The least damage from attacking the Town Hall from `side`. Each gun that covers that tile
    /// fires for as long as he stands there, or for as long as he takes to fell the gun first.
    fn least_damage(&self, side: Spot) -> u16 {
        let at = self.state.barbarian().at;
        let if_ignored = self.shots_while_felling(self.level.hall(), side == at);
        let mut damage = 0;
        for kind in GUNS {
            for from in self.state.guns_covering(self.level, kind, [side]) - self.felled_for_him {
                let gun = Gun::new(self.level, kind, from);
                // A gun that reaches past the tiles beside it gets a shot as he walks up to it.
                let walking_up = kind.range() > 1 && !self.has_shield && !gun.covers.has(at);
                let if_felled = self.shots_while_felling(from, Tiles::of(from).beside().has(at))
                    + u16::from(walking_up);
                // He cannot stand on `side` while a gun does.
                let shots = if from == side { if_felled } else { if_felled.min(if_ignored) };
                let decoy = self.decoy.filter(|&(angry, _)| gun.covers.has(angry));
                let spared = decoy.map_or(0, |(_, turns)| turns) + u16::from(self.has_shield);
                damage += gun.attack * shots.saturating_sub(spared);
            }
        }
        damage
    }

    /// A gun fires after the step that brings him beside a building, and after each hit but the
    /// last.
    fn shots_while_felling(&self, building: Spot, already_there: bool) -> u16 {
        self.state.hits_to_fell(building, self.attack) - u16::from(already_there)
    }
}
