//! The classic game: walk the rooms, gather what lies there, and leave by the stairs.

mod all_gold;
mod chart;
mod idea;
mod view;
mod visit;

use std::io::{self, Write};

use tilekeep_engine::edit::Edit;
use tilekeep_engine::findings::Reading;
use tilekeep_engine::game::{About, Finish, Game};
use tilekeep_engine::generate::Generate;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::line::Console;
use tilekeep_engine::play::{Play, Presentation};
use tilekeep_engine::rules::Rules;
use tilekeep_engine::scene::board_text;
use tilekeep_engine::text::quoted;

use crate::{looks, read};
pub use visit::Visit;

pub struct Rogue;

static ABOUT: About = About {
    id: "rogue",
    title: "Rogue",
    tagline: "Six rooms, doors that jump between them, and gold.",
    genre: "route puzzles",
    turn: "step",
    finish: Finish::Shell,
    rules: &[
        "Reach any stairs. Par is the fewest steps that do it; gold on the way is yours to keep.",
        "The second goal, all gold, has a par of its own: gather every pile that can be had, and \
         then take the stairs.",
        "Rooms 1 2 3 stand above 4 5 6. Every door leads to the next room that has a door, and \
         room 6 leads to room 1.",
        "You arrive on the wall opposite the one you left by. If that wall has no door, or a \
         monster stands before it, you get the next door clockwise.",
        "Arriving does not use a door. Step off it and back on to go on to the next room.",
        "Monsters stand still and do no harm, but you cannot pass them.",
    ],
    second_goal: Some("all gold"),
    legend: &looks::LEGEND,
    observation: &visit::SCHEMA,
    ..About::USUAL
};

impl Game for Rogue {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, line: &str) -> bool {
        read::looks_like_a_room(line)
    }

    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>> {
        Ok(read::read(text)?.map(|file| Box::new(Visit::new(file, seed)) as _))
    }

    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        let mut visit = Visit::new(read::read(level.unwrap_or_default())?.level, seed);
        print(&visit, console.out)?;
        while visit.outcome().is_none() {
            match console.next_char()? {
                None | Some('q') => break,
                Some(blank) if blank.is_whitespace() => {}
                Some(letter) if Direction::from_letter(letter).is_some() => {
                    // A step that is stopped says nothing, and prints the board all the same.
                    visit.advance(letter);
                    print(&visit, console.out)?;
                }
                Some(other) => {
                    let other = quoted(&other.to_string());
                    console.complain(format!("{other} is not a move (expected w a s d or q)"))?;
                }
            }
        }
        writeln!(console.out, "{}", visit.summary())
    }

    fn generator(&self) -> Option<&dyn Generate> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Edit> {
        Some(self)
    }
}

fn print(visit: &Visit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}Gold: {}\n", board_text(visit), visit.score())
}
