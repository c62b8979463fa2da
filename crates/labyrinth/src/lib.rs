//! Labyrinth, a maze with monsters: the classic one, and hunts, which need no dice.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod blocked;
mod edit;
mod forecast;
mod generate;
mod idea;
mod line;
mod maze;
mod piece;
mod play;
mod playthrough;
mod quest;
mod read;
mod rules;
mod scene;
mod solve;
mod study;
mod tile_set;

use std::io;

use tilekeep_engine::edit::Edit;
use tilekeep_engine::findings::Reading;
use tilekeep_engine::game::{About, Command, Game, Start};
use tilekeep_engine::generate::Generate;
use tilekeep_engine::line::Console;
use tilekeep_engine::play::Play;

pub use quest::Quest;

const DEFAULT_MAZE: &str = "\
############
#*         #
#       M  #
#   M    @ #
############
";

const SAVE_FILE: &str = "savegame.txt";

const GOAL: &str = "Step onto any chest to win. A step into a wall or the edge still takes a \
    round, so you can wait that way.";
const ROUND: &str = "You move first, then each monster, in reading order. Walls and other monsters \
    stop them. Step onto a monster, or let one step onto you, and you lose.";
const WANDERERS: &str = "A plain monster steps in one of the four directions at random, and \
    destroys a chest that it steps onto. It rolls the same dice whatever you do. Where the seed is \
    fixed, an arrow shows its next step.";
const HUNTERS: &str = "A hunter takes two steps. Each is across, towards your column, if it can \
    be; otherwise up or down, towards your row; otherwise it stays. It never steps away to get \
    round a wall or a chest.";
const SENTRIES: &str = "A sentry steps the way it points. If that is shut, even by a chest, it \
    spends the round turning back.";
const BOULDERS: &str = "You push a boulder if the tile beyond it is empty. It stops monsters as a \
    wall does.";

static ABOUT: About = About {
    id: "labyrinth",
    title: "Labyrinth",
    tagline: "Reach the treasure before a monster reaches you.",
    genre: "chase puzzles",
    turn: "round",
    rules: &[GOAL, ROUND, WANDERERS, HUNTERS, SENTRIES, BOULDERS],
    commands: &[Command { letter: rules::WAIT, name: "rest", about: "Wait a round, in a hunt." }],
    legend: &scene::LEGEND,
    start: Start::Level(DEFAULT_MAZE),
    snapshot_file: Some(SAVE_FILE),
    observation: &quest::SCHEMA,
    ..About::USUAL
};

pub struct Labyrinth;

impl Game for Labyrinth {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, line: &str) -> bool {
        read::looks_like_a_maze(line)
    }

    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>> {
        Ok(read::read(text)?.map(|maze| Box::new(quest::Quest::new(maze, seed)) as _))
    }

    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        line::play(self.open(level.unwrap_or(DEFAULT_MAZE), seed)?.level, console)
    }

    fn generator(&self) -> Option<&dyn Generate> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Edit> {
        Some(self)
    }
}
