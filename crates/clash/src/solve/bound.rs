//! A lower bound on the turns that a win still takes: the heuristic of the A* search.

use tilekeep_engine::grid::Direction;

use super::distance::{NEVER, Turns, standing_on, walking, with_any_jumps, with_one_jump};
use super::means::Means;
use crate::level::Level;
use crate::piece::Kind;
use crate::state::State;
use crate::tiles::Tiles;
use crate::troop::{ARCHER_RANGE, Troop};

/// The fewest turns before the Town Hall can be hit, by tile. Of a pair of tables, the first is for
/// a Barbarian who has no shield left and the second for one who has, and so can jump.
pub struct TurnBound {
    /// For a troop that takes orders.
    commanded: [Turns; 2],
    /// For an Angry Barbarian who is on the board.
    angry: Turns,
    /// For an Angry Barbarian who is yet to be called, by the tile that the Barbarian is on.
    uncalled: [Turns; 2],
}

impl TurnBound {
    pub fn new(level: &Level, start: &State, means: &Means) -> Self {
        let (hall, walls) = (Tiles::of(level.hall()), start.standing(level, Kind::Wall));
        let open = Tiles::ALL - hall - if means.has(Troop::Sapper) { Tiles::NONE } else { walls };
        let on_foot = |rest: Turns| {
            let walked = walking(&rest, open);
            [walked, with_one_jump(&walked, open, walls, level.buildings())]
        };
        // A hit on one of these may reach the Town Hall. A chain can take any path through Walls
        // and buildings, once the buildings that would lead it astray have fallen.
        let links = 1..Troop::Barbarian.chain(means.top_level);
        let targets = links.fold(hall, |tiles, _| tiles | tiles.beside() & start.solid(level));
        let mut commanded = if means.has(Troop::Archer) {
            let in_range = targets.beside() | level.hall().within(ARCHER_RANGE);
            [with_any_jumps(&standing_on(in_range), open, walls); 2]
        } else {
            on_foot(standing_on(targets.beside()))
        };
        let angry = walking(&standing_on(hall.beside()), open - level.buildings());
        // He appears on the tile above the Barbarian.
        let called = Turns::from_fn(|at| at.step(Direction::Up).map_or(NEVER, |up| angry[up]));
        let mut uncalled = if means.has_king(start) { on_foot(called) } else { [called; 2] };
        if !level.is_classic() {
            commanded = commanded.map(|turns| with_gusts(level, with_camp(level, turns)));
            uncalled = uncalled.map(|turns| with_gusts(level, turns));
        }
        Self { commanded, angry, uncalled }
    }

    /// No win from `state` takes fewer turns. `None` if no troop can get at the Town Hall.
    pub fn turns_left(&self, level: &Level, means: &Means, state: &State) -> Option<u16> {
        let barbarian = state.barbarian();
        let shield = usize::from(means.has_shield(state));
        let distances = &self.commanded[shield];
        let mut commanded = distances[barbarian.at];
        for troop in [Troop::Archer, Troop::Giant] {
            commanded =
                state.fighter(troop).map_or(commanded, |it| commanded.min(distances[it.at]));
        }
        let angry = match state.fighter(Troop::Angry) {
            Some(angry) => self.angry[angry.at],
            None if means.has_king(state) => self.uncalled[shield][barbarian.at],
            None => NEVER,
        };
        // The player and the Angry Barbarian each land a hit a turn from when they arrive. Either
        // the first to arrive lands them all, or the two share them.
        let hits = state.hits_to_fell(level.hall(), means.top_attack);
        let (first, second) = (u16::from(commanded.min(angry)), u16::from(commanded.max(angry)));
        (first < NEVER.into()).then(|| (first + hits).min((first + second + hits).div_ceil(2)))
    }
}

/// Wherever the troops are, one turn may deploy a new one on the Camp.
fn with_camp(level: &Level, turns: Turns) -> Turns {
    let camp = level.tiles_of(Kind::Camp).leftmost();
    let deploying = camp.map_or(NEVER, |camp| turns[camp].saturating_add(1));
    Turns::from_fn(|at| turns[at].min(deploying))
}

/// A Gust Tower may add a step to every turn, which halves each distance.
fn with_gusts(level: &Level, turns: Turns) -> Turns {
    let gusty = !level.tiles_of(Kind::GustTower).is_empty();
    Turns::from_fn(|at| if gusty && turns[at] < NEVER { turns[at].div_ceil(2) } else { turns[at] })
}
