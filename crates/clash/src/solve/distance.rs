//! Tables of the fewest turns from each tile to a goal.

use tilekeep_engine::grid::Direction;

use crate::tiles::{PerTile, Spot, Tiles};
use crate::troop::LONGEST_JUMP;

/// The distance from a tile that has no way to the goal.
pub const NEVER: u8 = u8::MAX;

pub type Turns = PerTile<u8>;

/// The table for a troop that cannot move: 0 on the `goals`, and [`NEVER`] elsewhere.
pub fn standing_on(goals: Tiles) -> Turns {
    PerTile::from_fn(|at| if goals.has(at) { 0 } else { NEVER })
}

/// What a troop has to cross.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub open: Tiles,
    /// The open tiles that cost a turn more to enter, since a building must be felled there.
    pub tolls: Tiles,
    pub walls: Tiles,
    /// The pushes that gusts may give, from one tile to another. They cost no turn.
    pub gusts: &'a [(Spot, Spot)],
}

impl Ground<'_> {
    /// The table for a troop that may walk, and needs `rest` more turns from wherever it stops. It
    /// is a breadth-first search in which each tile joins at its own distance.
    pub fn walking(&self, rest: &Turns) -> Turns {
        let mut open = self.open;
        let mut starts: Vec<_> = open.into_iter().filter(|&at| rest[at] < NEVER).collect();
        starts.sort_by_key(|&at| std::cmp::Reverse(rest[at]));
        let mut turns = Turns::filled(NEVER);
        // The tiles of the last distance, and those of the one before that have a toll.
        let (mut frontier, mut paid) = (Tiles::NONE, Tiles::NONE);
        for count in 0..NEVER {
            let mut next = ((frontier - self.tolls) | paid).beside();
            paid = frontier & self.tolls;
            next |= self.upwind(paid);
            while let Some(start) = starts.pop_if(|at| rest[*at] == count) {
                next |= Tiles::of(start);
            }
            frontier = Tiles::NONE;
            while next.meets(open) {
                frontier |= next & open;
                open -= frontier;
                next = self.upwind(frontier - self.tolls);
            }
            if frontier.is_empty() && paid.is_empty() && starts.is_empty() {
                break;
            }
            frontier.into_iter().for_each(|at| turns[at] = count);
        }
        turns
    }

    /// The tiles from which a gust may push a troop onto one of `tiles`.
    fn upwind(&self, tiles: Tiles) -> Tiles {
        self.gusts.iter().filter(|(_, to)| tiles.has(*to)).map(|&(from, _)| from).collect()
    }

    /// The table `walked`, with one jump allowed on the way. No jump lands on `blocked`.
    pub fn with_one_jump(&self, walked: &Turns, blocked: Tiles) -> Turns {
        self.with_one_leap(walked, LONGEST_JUMP, blocked)
    }

    /// Like [`Ground::walking`], with any number of the Archer's hops.
    pub fn with_hops(&self, rest: &Turns) -> Turns {
        let mut turns = self.walking(rest);
        loop {
            let fewer = self.with_one_leap(&turns, 1, Tiles::NONE);
            if fewer == turns {
                return turns;
            }
            turns = fewer;
        }
    }

    fn with_one_leap(&self, walked: &Turns, most_walls: u8, blocked: Tiles) -> Turns {
        let mut rest = *walked;
        for from in self.open & self.walls.beside() {
            for direction in Direction::ALL {
                // He may land on any Wall of the line too, since a Sapper may yet remove it.
                let line = std::iter::successors(from.step(direction), |at| {
                    at.step(direction).filter(|_| self.walls.has(*at))
                });
                for to in line.take(usize::from(most_walls) + 1).filter(|&to| !blocked.has(to)) {
                    let cost = 1 + u8::from(self.tolls.has(to));
                    rest[from] = rest[from].min(walked[to].saturating_add(cost));
                }
            }
        }
        self.walking(&rest)
    }
}
