//! One game of a maze, as the engine's rules.

use std::sync::{Arc, OnceLock};

use tilekeep_engine::budget::Work;
use tilekeep_engine::by_letter;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::letters::ByLetter;
use tilekeep_engine::observation::{Field, Schema};
use tilekeep_engine::observer::Observer;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::{Chance, Digest, Moves, Outcome, Rules};
use tilekeep_engine::search::Solve;

use crate::maze::Maze;
use crate::piece::{Kind, Piece};
use crate::rules::{Event, Fate, MOVES, State, WAIT, letter_of};

pub static SCHEMA: Schema = Schema {
    planes: &[Field::kinds(
        "piece",
        &[
            "outside",
            "floor",
            "wall",
            "player",
            "monster",
            "chest",
            "boulder",
            "hunter",
            "sentry_up",
            "sentry_right",
            "sentry_down",
            "sentry_left",
        ],
    )],
    numbers: &[Field::amount("chests"), Field::amount("monsters")],
};

/// What does not change during a game.
struct Setting {
    start: Maze,
    /// The walls, chests and floor of the start as an observation shows them, once one has.
    backdrop: OnceLock<Vec<u8>>,
}

pub struct Quest {
    setting: Arc<Setting>,
    pub state: State,
    rounds: u32,
    /// How often a boulder has moved or a chest gone. An observation then draws them again.
    changes: u32,
    pub is_hunt: bool,
    pub has_wanderers: bool,
    /// Whether the player is shown what the wanderers will roll.
    pub dice_revealed: bool,
}

/// A batch begins each episode in the memory of the last.
impl Clone for Quest {
    fn clone(&self) -> Self {
        Self { setting: self.setting.clone(), state: self.state.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        let Self { setting, state, rounds, changes, is_hunt, has_wanderers, dice_revealed } = other;
        self.setting.clone_from(setting);
        self.state.clone_from(state);
        (self.rounds, self.changes, self.is_hunt) = (*rounds, *changes, *is_hunt);
        (self.has_wanderers, self.dice_revealed) = (*has_wanderers, *dice_revealed);
    }
}

impl Quest {
    pub fn new(maze: Maze, seed: u64) -> Self {
        Self {
            is_hunt: maze.is_hunt(),
            has_wanderers: maze.has_wanderers(),
            dice_revealed: false,
            setting: Arc::new(Setting { start: maze.clone(), backdrop: OnceLock::new() }),
            state: State::new(maze, seed),
            rounds: 0,
            changes: 0,
        }
    }

    pub fn start(&self) -> &Maze {
        &self.setting.start
    }
}

impl Rules for Quest {
    type Event = Event;
    type Refusal = &'static str;

    /// A step into a wall is a way to wait.
    #[inline(always)]
    fn legal_moves(&self) -> Moves {
        Moves::steps(|_| true).with(WAIT, self.is_hunt)
    }

    #[inline(always)]
    fn step(&mut self, letter: char, events: &mut impl FnMut(Event)) -> Result<(), &'static str> {
        type Steps = ByLetter<Option<Direction>>;
        static CLASSIC: Steps = by_letter!(step in MOVES.split_at(1).1 => letter_of(step));
        static HUNT: Steps = by_letter!(step in MOVES => letter_of(step));
        let step = if self.is_hunt { &HUNT } else { &CLASSIC }.get(letter).ok_or(match letter {
            WAIT => "To wait in this maze, step into a wall.",
            _ => "That is not a move in Labyrinth.",
        })?;
        self.rounds += 1;
        self.state.play_round(step, &mut |event| {
            let is_change =
                matches!(event, Event::BoulderPushed { .. } | Event::ChestDestroyed { .. });
            self.changes += u32::from(is_change);
            events(event);
        });
        Ok(())
    }

    fn move_work(&self) -> Work {
        let maze = &self.state.maze;
        Work::MOVE + Work((maze.monsters.len() + maze.boulders.len()) as u64)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.fate.map(|fate| if fate == Fate::Won { Outcome::Won } else { Outcome::Lost })
    }

    fn turns(&self) -> u32 {
        self.rounds
    }

    fn chance(&self) -> Chance {
        if self.is_hunt && !self.has_wanderers { Chance::None } else { Chance::Outcome }
    }

    fn reseed(&mut self, seed: u64) {
        self.state.dice = Dice::new(seed);
    }

    fn digest(&self) -> Digest {
        let (maze, mut dice) = (&self.state.maze, self.state.dice);
        let mut digest = Digest::default();
        digest.add((self.chance() != Chance::None).then(|| dice.next_u64()));
        let tiles = maze.movers().map(|(pos, _)| pos).chain(maze.chests.iter());
        digest.add(tiles.flat_map(|pos| [pos.row, pos.col]));
        if self.is_hunt {
            digest.add(maze.movers().map(|(_, piece)| number_in_digest(piece)));
        }
        digest
    }

    #[inline(always)]
    fn observe(&self, seen: &mut Observer) {
        let maze = &self.state.maze;
        let code = |piece: Piece| piece.number() + 1;
        seen.numbers(0, [maze.chests.len(), maze.monsters.len() as u32]);
        let mut planes = seen.planes(maze.size(), maze.player, self.changes, |planes| {
            let Setting { start, backdrop } = &*self.setting;
            let fixtures = start.size().positions().map(|pos| code(start.fixture(pos)));
            planes.fill(start.size(), backdrop.get_or_init(|| fixtures.collect()));
            if maze.chests.len() < start.chests.len() {
                let destroyed = start.chests.iter().filter(|&pos| !maze.chests.contains(pos));
                destroyed.for_each(|pos| planes.set(0, pos, code(Piece::Floor)));
            }
            maze.boulders.iter().for_each(|&pos| planes.set(0, pos, code(Piece::Boulder)));
        });
        planes.set(0, maze.player, code(Piece::Player));
        for monster in &maze.monsters {
            planes.set(0, monster.at, code(Piece::Monster(monster.kind)));
        }
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(&self.state)
    }
}

/// Replays store digests, so these numbers never change.
fn number_in_digest(piece: Piece) -> u8 {
    match piece {
        Piece::Floor => 0,
        Piece::Wall => 1,
        Piece::Player => 2,
        Piece::Monster(Kind::Wanderer) => 3,
        Piece::Chest => 4,
        Piece::Boulder => 5,
        Piece::Monster(Kind::Hunter) => 6,
        Piece::Monster(Kind::Sentry(way)) => 7 + way as u8,
    }
}
