//! The fewest turns that a win could still take.

use tilekeep_engine::grid::Direction;

use super::approach::{NEVER, Turns, arrived, hopping, jumping, walking};
use super::means::Means;
use super::siege::is_doomed;
use crate::level::Level;
use crate::piece::Kind;
use crate::state::State;
use crate::tiles::Tiles;
use crate::troop::{ARCHER_RANGE, Troop};

pub struct Bound {
    /// The turns before a troop that takes orders can hit the Town Hall, without a shield and with.
    attacker: [Turns; 2],
    /// From the Barbarian's tile likewise, the turns before an Angry Barbarian yet to be called can.
    uncalled: [Turns; 2],
    angry: Turns,
}

impl Bound {
    pub fn new(level: &Level, start: &State, means: &Means) -> Self {
        let (hall, walls) = (Tiles::of(level.hall()), start.standing(level, Kind::Wall));
        let open = Tiles::ALL - hall - if means.has(Troop::Sapper) { Tiles::NONE } else { walls };
        let approaches = |then: Turns| {
            let walked = walking(&then, open);
            [walked, jumping(&walked, open, walls, level.buildings())]
        };
        // Any path through Walls and buildings may become a chain's, once the right ones fall.
        let links = 1..Troop::Barbarian.chain(means.top_level);
        let conductors = links.fold(hall, |tiles, _| tiles | tiles.beside() & start.solid(level));
        let mut attacker = if means.has(Troop::Archer) {
            let posts = conductors.beside() | level.hall().within(ARCHER_RANGE);
            [hopping(&arrived(posts), open, walls); 2]
        } else {
            approaches(arrived(conductors.beside()))
        };
        let angry = walking(&arrived(hall.beside()), open - level.buildings());
        let below = Turns::from_fn(|at| at.step(Direction::Up).map_or(NEVER, |above| angry[above]));
        let mut uncalled = if means.has_king(start) { approaches(below) } else { [below; 2] };
        if !level.is_classic() {
            attacker = attacker.map(|turns| hastened(level, with_camp(level, turns)));
            uncalled = uncalled.map(|turns| hastened(level, turns));
        }
        Self { attacker, uncalled, angry }
    }

    pub fn turns_left(&self, level: &Level, means: &Means, state: &State) -> Option<u16> {
        let barbarian = state.barbarian();
        let shield = means.has_shield(state);
        if is_doomed(level, means, state) {
            return None;
        }
        let attacker = &self.attacker[usize::from(shield)];
        let mut own = attacker[barbarian.at];
        for troop in [Troop::Archer, Troop::Giant] {
            own = state.fighter(troop).map_or(own, |other| own.min(attacker[other.at]));
        }
        let angry = match state.fighter(Troop::Angry) {
            Some(angry) => self.angry[angry.at],
            None if means.has_king(state) => self.uncalled[usize::from(shield)][barbarian.at],
            None => NEVER,
        };
        // The player and the Angry Barbarian each land a hit a turn, once they are there.
        let hits = u16::from(state.base.health[level.hall()]).div_ceil(means.top_attack);
        let (first, second) = (u16::from(own.min(angry)), u16::from(own.max(angry)));
        (first < NEVER.into()).then(|| (first + hits).min((first + second + hits).div_ceil(2)))
    }
}

/// From anywhere, a turn may put a new troop on the Camp.
fn with_camp(level: &Level, turns: Turns) -> Turns {
    let camp = level.tiles_of(Kind::Camp).leftmost();
    let deploying = camp.map_or(NEVER, |camp| turns[camp].saturating_add(1));
    Turns::from_fn(|at| turns[at].min(deploying))
}

/// A gust may add a step to every turn.
fn hastened(level: &Level, turns: Turns) -> Turns {
    let gusty = !level.tiles_of(Kind::GustTower).is_empty();
    Turns::from_fn(|at| if gusty && turns[at] < NEVER { turns[at].div_ceil(2) } else { turns[at] })
}
