//! Tables of the fewest turns from each tile to a goal, if no building stood in the way.

use tilekeep_engine::grid::Direction;

use crate::tiles::{PerTile, Tiles};
use crate::troop::LONGEST_JUMP;

/// The distance from a tile that has no way to the goal.
pub const NEVER: u8 = u8::MAX;

pub type Turns = PerTile<u8>;

/// The table for a troop that cannot move: 0 on the `goals`, and [`NEVER`] elsewhere.
pub fn standing_on(goals: Tiles) -> Turns {
    PerTile::from_fn(|at| if goals.has(at) { 0 } else { NEVER })
}

/// The table for a troop that may walk over `open` tiles, and needs `rest` more turns from
/// wherever it stops. It is a breadth-first search in which each tile joins at its own distance.
pub fn walking(rest: &Turns, mut open: Tiles) -> Turns {
    let mut starts: Vec<_> = open.into_iter().filter(|&at| rest[at] < NEVER).collect();
    starts.sort_by_key(|&at| std::cmp::Reverse(rest[at]));
    let (mut turns, mut frontier) = (Turns::filled(NEVER), Tiles::NONE);
    for count in 0..NEVER {
        frontier = frontier.beside();
        while let Some(start) = starts.pop_if(|at| rest[*at] == count) {
            frontier |= Tiles::of(start);
        }
        frontier = frontier & open;
        if frontier.is_empty() && starts.is_empty() {
            break;
        }
        open -= frontier;
        frontier.into_iter().for_each(|at| turns[at] = count);
    }
    turns
}

/// The table `walked`, with one jump over `walls` allowed on the way. No jump lands on `blocked`.
pub fn with_one_jump(walked: &Turns, open: Tiles, walls: Tiles, blocked: Tiles) -> Turns {
    let mut rest = *walked;
    for from in open & walls.beside() {
        for direction in Direction::ALL {
            // He may land on any Wall of the line too, since a Sapper may yet remove it.
            let line = std::iter::successors(from.step(direction), |at| {
                at.step(direction).filter(|_| walls.has(*at))
            });
            for to in line.take(usize::from(LONGEST_JUMP) + 1).filter(|&to| !blocked.has(to)) {
                rest[from] = rest[from].min(walked[to].saturating_add(1));
            }
        }
    }
    walking(&rest, open)
}

/// Like [`walking`], with any number of jumps. The Archer's hop over one Wall is a short jump.
pub fn with_any_jumps(rest: &Turns, open: Tiles, walls: Tiles) -> Turns {
    let mut turns = walking(rest, open);
    loop {
        let fewer = with_one_jump(&turns, open, walls, Tiles::NONE);
        if fewer == turns {
            return turns;
        }
        turns = fewer;
    }
}
