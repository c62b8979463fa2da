//! The search of a hunt: A* over whole positions, since the monsters answer the player's moves.
//!
//! The estimate is the walk to the nearest chest, with only the walls in the way. A round changes
//! that by one step at most, so the queue is three lists and the first win found is the shortest.
//!
//! With no wanderer the positions are finite, so running out of them proves that there is no win.
//! With one, the dice never let a position come twice, so a lost hunt may end undecided.

use tilekeep_engine::budget::Work;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Search, Verdict};

use super::positions::Positions;
use super::walks::Walks;
use super::{SLICE, win};
use crate::maze::Maze;
use crate::rules::{Fate, MOVES, State, letter_of};

/// A search gives up once it stores this many times as many positions as its budget has states.
const HELD_PER_STATE: u64 = 2;

/// The most states that keep a search of `maze` within 1 GiB, though its lists grow by doubling.
pub fn default_budget(maze: &Maze) -> u64 {
    /// For a position's node, its number in the table and its place in the queue.
    const OVERHEAD: usize = size_of::<Node>() + 12;
    (400 << 20) / HELD_PER_STATE / (4 * Positions::width_of(maze) + OVERHEAD) as u64
}

/// Expanding a position plays each move from it, and stores where that leads.
pub fn state_work(maze: &Maze) -> Work {
    (Work::MOVE + Work(Positions::width_of(maze) as u64)).times(MOVES.len() as u64)
}

/// The shortest way to a position that is known so far.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    step: Option<Direction>,
    round: u32,
}

pub struct HuntSearch {
    /// The one game on which every position is set up and played.
    state: State,
    walks: Walks,
    positions: Positions,
    /// One for each position, by its number.
    nodes: Vec<Node>,
    /// The dice after each round. Every wanderer rolls once, whatever the player does.
    dice: Vec<Dice>,
    /// No win is shorter than this.
    at_least: u32,
    /// The positions that might win in `at_least` rounds, in one more, and in two more.
    queue: [Vec<u32>; 3],
    states: u64,
    budget: u64,
}

impl HuntSearch {
    pub fn new(state: State, budget: u64) -> Self {
        Self {
            walks: Walks::to(state.maze.chests.clone()),
            positions: Positions::new(&state.maze),
            nodes: Vec::new(),
            dice: vec![state.dice],
            at_least: 0,
            queue: Default::default(),
            states: 0,
            budget,
            state,
        }
    }

    /// The next position to expand, if any is left.
    fn pop(&mut self) -> Option<u32> {
        while self.queue.iter().any(|list| !list.is_empty()) {
            let Some(number) = self.queue[0].pop() else {
                self.queue.rotate_left(1);
                self.at_least += 1;
                continue;
            };
            // A position that was reached sooner after it was queued has been expanded already.
            let walk = self.walks.from(self.positions.player(number))?;
            if self.nodes[number as usize].round + walk == self.at_least {
                return Some(number);
            }
        }
        None
    }

    /// Tries each move from a position, and gives the plan if one wins.
    fn expand(&mut self, parent: u32) -> Option<String> {
        let round = self.nodes[parent as usize].round;
        let mut is_set_up = false;
        for step in MOVES {
            if !std::mem::replace(&mut is_set_up, true) {
                self.positions.restore(parent, &mut self.state);
                self.state.dice = self.dice[round as usize];
            }
            if step.is_some_and(|direction| self.state.maze.stops_player(direction)) {
                continue;
            }
            is_set_up = false;
            self.state.play_round(step, &mut |_| {});
            let node = Node { parent, step, round: round + 1 };
            match self.state.fate {
                Some(Fate::Won) => return Some(self.moves(node)),
                None if self.state.maze.chests.len() > 0 => self.reach(node),
                _ => {}
            }
        }
        None
    }

    /// Queues the position that the game is in, unless it has been reached as soon before.
    fn reach(&mut self, node: Node) {
        let Some(walk) = self.walks.from(self.state.maze.player) else { return };
        let number = self.positions.number(&self.state.maze, node.round);
        match self.nodes.get_mut(number as usize) {
            Some(known) if known.round <= node.round => return,
            Some(known) => *known = node,
            None => self.nodes.push(node),
        }
        if self.dice.len() == node.round as usize {
            self.dice.push(self.state.dice);
        }
        self.queue[(node.round + walk - self.at_least) as usize].push(number);
    }

    fn moves(&self, last: Node) -> String {
        let parent = |node: &Node| (node.round > 1).then(|| self.nodes[node.parent as usize]);
        let back = Vec::from_iter(std::iter::successors(Some(last), parent));
        back.iter().rev().map(|node| letter_of(node.step)).collect()
    }
}

impl Job for HuntSearch {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        if self.nodes.is_empty() {
            if !self.walks.advance(&self.state.maze) {
                return None;
            }
            self.at_least = self.walks.from(self.state.maze.player).unwrap_or(0);
            self.reach(Node { parent: 0, step: None, round: 0 });
        }
        for _ in 0..SLICE.div_ceil(self.positions.width() as u64) {
            let Some(number) = self.pop() else { return Some(Verdict::Unwinnable) };
            if self.states.max(self.nodes.len() as u64 / HELD_PER_STATE) >= self.budget {
                return Some(Verdict::Unknown { at_least: self.at_least });
            }
            self.states += 1;
            if let Some(moves) = self.expand(number) {
                return Some(win(moves));
            }
        }
        None
    }
}

impl Search for HuntSearch {
    fn states(&self) -> u64 {
        self.states
    }
}
