//! Every way to play at once, round by round, up to a limit.

use tilekeep_engine::budget::Work;
use tilekeep_engine::grid::{Direction, Pos};

use super::walks::Walks;
use crate::rules::{Fate, State};
use crate::tile_set::TileSet;

/// Moving this many monsters takes about as long as expanding a state.
const MONSTERS_PER_STATE: usize = 4;
pub const STATE_WORK: Work = Work(MONSTERS_PER_STATE as u64);

pub enum SweepEnd {
    Won(String),
    /// Every way was followed to its end.
    Hopeless,
    /// There is no win within `limit`, nor any at a chest that is not among `chests`.
    OutOfRounds {
        limit: u32,
        chests: TileSet,
    },
}

/// How a position was reached: the step, and how far back in the trail its parent is.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(back: usize, step: Direction) -> Self {
        Self((back as u32) << 2 | step as u32)
    }

    fn back(self) -> usize {
        (self.0 >> 2) as usize
    }

    fn step(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }
}

pub struct Sweep {
    /// The monsters, chests and dice after `round` rounds. Its own player takes no part.
    state: State,
    round: u32,
    limit: u32,
    /// Where the player can be now, each with its place in `trail`.
    alive: Vec<(Pos, usize)>,
    /// A link for each position so far. The first is the start, and leads nowhere.
    trail: Vec<Link>,
    /// The tiles reached in the round being played; empty between rounds.
    reached: TileSet,
    left_some_out: bool,
}

impl Sweep {
    pub fn new(state: State, limit: u32) -> Self {
        Self {
            round: 0,
            limit,
            alive: vec![(state.maze.player, 0)],
            trail: vec![Link(0)],
            reached: TileSet::new(state.maze.size(), []),
            left_some_out: false,
            state,
        }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    /// The states that the next round counts as. A crowd counts too, so a budget bounds the time.
    pub fn cost_of_round(&self) -> u64 {
        self.alive.len().max(self.state.maze.monsters.len() / MONSTERS_PER_STATE) as u64
    }

    pub fn play_round(&mut self, walks: &Walks) -> Option<SweepEnd> {
        self.round += 1;
        let mut steps = Vec::with_capacity(self.alive.len() + 4);
        for &(from, parent) in &self.alive {
            // Of equally short plans, the first found sets off at once and waits where it must.
            let mut ways = Direction::ALL.map(|step| {
                let to = self.state.maze.step(from, step);
                (walks.from(to).unwrap_or(u32::MAX), to, step)
            });
            ways.sort_by_key(|&(walk, ..)| walk);
            for (walk, to, step) in ways {
                if walk > self.limit - self.round {
                    self.left_some_out = true;
                } else if self.reached.insert(to) {
                    match self.state.fate_on(to) {
                        Some(Fate::Won) => return Some(SweepEnd::Won(self.moves(parent, step))),
                        fate => steps.push((to, parent, step, fate)),
                    }
                }
            }
        }

        self.state.move_monsters(None, &mut |_| {});
        self.alive.clear();
        for (to, parent, step, fate) in steps {
            self.reached.remove(to);
            if fate.is_none() && !self.state.maze.has_monster(to) {
                self.alive.push((to, self.trail.len()));
                self.trail.push(Link::new(self.trail.len() - parent, step));
            }
        }
        self.outcome()
    }

    fn outcome(&self) -> Option<SweepEnd> {
        let chests = &self.state.maze.chests;
        if chests.len() == 0 || self.alive.is_empty() && !self.left_some_out {
            Some(SweepEnd::Hopeless)
        } else if self.alive.is_empty() || self.round == self.limit {
            Some(SweepEnd::OutOfRounds { limit: self.limit, chests: chests.clone() })
        } else {
            None
        }
    }

    fn moves(&self, mut at: usize, last: Direction) -> String {
        let mut steps = vec![last];
        while at > 0 {
            steps.push(self.trail[at].step());
            at -= self.trail[at].back();
        }
        steps.iter().rev().map(|step| step.letter()).collect()
    }
}
