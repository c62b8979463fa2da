//! Labyrinth, a maze with wandering monsters.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod edit;
mod generate;
mod line;
mod maze;
mod play;
mod quest;
mod read;
mod rules;
mod scene;
mod solve;
mod tile_set;

use std::io;

use tilekeep_engine::edit::Edit;
use tilekeep_engine::findings::Reading;
use tilekeep_engine::game::{About, Game, Start};
use tilekeep_engine::generate::Generate;
use tilekeep_engine::line::Console;
use tilekeep_engine::play::Play;

const DEFAULT_FIELD: &str = "\
############
#*         #
#       M  #
#   M    @ #
############
";

const SAVE_FILE: &str = "savegame.txt";

static ABOUT: About = About {
    id: "labyrinth",
    title: "Labyrinth",
    tagline: "Reach the treasure before a monster reaches you.",
    turn: "round",
    rules: &[
        "Step onto any chest to win. Step onto a monster, or let one step onto you, and you lose.",
        "You move first. Then each monster picks one of the four directions at random and steps \
         that way, unless a wall, the edge or another monster stops it.",
        "A step into a wall or the edge still takes a round. It is the only way to wait.",
        "A monster that steps onto a chest destroys it for good.",
        "Monsters do not chase you, and roll the same dice whatever you do.",
    ],
    legend: &scene::LEGEND,
    start: Start::Level(DEFAULT_FIELD),
    snapshot_file: Some(SAVE_FILE),
    observation: &quest::SCHEMA,
    ..About::USUAL
};

pub struct Labyrinth;

impl Game for Labyrinth {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, text: &str) -> bool {
        read::looks_like_a_maze(text)
    }

    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>> {
        Ok(read::read(text)?.map(|maze| Box::new(quest::Quest::new(maze, seed)) as _))
    }

    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        match self.open(level.unwrap_or(DEFAULT_FIELD), seed) {
            Ok(opened) => line::play(opened.level, console),
            Err(faults) => Err(io::Error::other(faults.to_string())),
        }
    }

    fn generator(&self) -> Option<&dyn Generate> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Edit> {
        Some(self)
    }
}
