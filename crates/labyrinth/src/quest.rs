//! One game of a maze, as the engine's rules.

use std::sync::Arc;

use tilekeep_engine::grid::Direction;
use tilekeep_engine::observation::{Field, Observation, Schema};
use tilekeep_engine::rules::{Chance, Digest, Moves, Outcome, Rules};
use tilekeep_engine::search::Solve;

use crate::maze::{Maze, Piece};
use crate::rules::{Event, Fate, State};

pub static SCHEMA: Schema = Schema {
    planes: &[Field::kinds("piece", &["outside", "floor", "wall", "player", "monster", "chest"])],
    numbers: &[Field::amount("chests"), Field::amount("monsters")],
};

#[derive(Clone)]
pub struct Quest {
    pub start: Arc<Maze>,
    pub state: State,
    rounds: u32,
}

impl Quest {
    pub fn new(maze: Maze, seed: u64) -> Self {
        Self { start: Arc::new(maze.clone()), state: State::new(maze, seed), rounds: 0 }
    }
}

impl Rules for Quest {
    type Event = Event;
    type Refusal = &'static str;

    /// A step into a wall is how the player waits.
    fn legal_moves(&self) -> Moves {
        Moves::steps(|_| true)
    }

    fn step(&mut self, letter: char, events: &mut impl FnMut(Event)) -> Result<(), &'static str> {
        let direction = Direction::from_letter(letter).ok_or("That is not a move in Labyrinth.")?;
        self.rounds += 1;
        self.state.play_round(direction, events);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.fate.map(|fate| if fate == Fate::Won { Outcome::Won } else { Outcome::Lost })
    }

    fn turns(&self) -> u32 {
        self.rounds
    }

    fn chance(&self) -> Chance {
        Chance::Outcome
    }

    fn digest(&self) -> Digest {
        let (maze, mut dice) = (&self.state.maze, self.state.dice);
        let mut digest = Digest::default();
        digest.add([dice.next_u64()]);
        let movers = [&maze.player].into_iter().chain(&maze.monsters).copied();
        let tiles = movers.chain(maze.chests.iter());
        digest.add(tiles.flat_map(|pos| [pos.row, pos.col]));
        digest
    }

    fn observe(&self, seen: &mut Observation) {
        let maze = &self.state.maze;
        seen.begin(maze.size(), maze.player, [maze.chests.len(), maze.monsters.len() as u32]);
        let code = |piece: Piece| [piece as u16 + 1];
        for pos in seen.tiles().filter(|&pos| maze.size().contains(pos)) {
            seen.set(0, pos, code(maze.fixture(pos)));
        }
        seen.set(0, maze.player, code(Piece::Player));
        maze.monsters.iter().for_each(|&pos| seen.set(0, pos, code(Piece::Monster)));
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(&self.state)
    }
}
