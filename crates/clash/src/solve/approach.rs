//! The fewest turns from each tile to somewhere, if no building stood in the way.

use tilekeep_engine::grid::Direction;

use crate::tiles::{PerTile, Spot, Tiles};
use crate::troop::LONGEST_JUMP;

/// The turns from a tile that has no way there.
pub const NEVER: u8 = u8::MAX;

pub type Turns = PerTile<u8>;

/// No turns from `tiles`, and no way from any other.
pub fn arrived(tiles: Tiles) -> Turns {
    PerTile::from_fn(|at| if tiles.has(at) { 0 } else { NEVER })
}

/// The turns from each `open` tile, when it may first walk to another and pay `then` from there.
pub fn walking(then: &Turns, mut open: Tiles) -> Turns {
    let mut starts: Vec<_> = open.into_iter().filter(|&at| then[at] < NEVER).collect();
    starts.sort_by_key(|&at| std::cmp::Reverse(then[at]));
    let (mut turns, mut edge) = (Turns::filled(NEVER), Tiles::NONE);
    for count in 0..NEVER {
        edge = edge.beside();
        while let Some(start) = starts.pop_if(|at| then[*at] == count) {
            edge |= Tiles::of(start);
        }
        edge = edge & open;
        if edge.is_empty() && starts.is_empty() {
            break;
        }
        open -= edge;
        edge.into_iter().for_each(|at| turns[at] = count);
    }
    turns
}

/// `walked`, with one jump over `walls` allowed on the way. It cannot land on `ruins`.
pub fn jumping(walked: &Turns, open: Tiles, walls: Tiles, ruins: Tiles) -> Turns {
    let mut then = *walked;
    for from in open & walls.beside() {
        for direction in Direction::ALL {
            // Every tile of the line counts, since a Sapper may yet open any of its Walls.
            let onward = |at: &Spot| at.step(direction).filter(|_| walls.has(*at));
            let line = std::iter::successors(from.step(direction), onward);
            for to in line.take(usize::from(LONGEST_JUMP) + 1).filter(|&to| !ruins.has(to)) {
                then[from] = then[from].min(walked[to].saturating_add(1));
            }
        }
    }
    walking(&then, open)
}

/// Like [`walking`], with any number of jumps, which covers every hop of the Archer's.
pub fn hopping(then: &Turns, open: Tiles, walls: Tiles) -> Turns {
    let mut turns = walking(then, open);
    loop {
        let fewer = jumping(&turns, open, walls, Tiles::NONE);
        if fewer == std::mem::replace(&mut turns, fewer) {
            return turns;
        }
    }
}
