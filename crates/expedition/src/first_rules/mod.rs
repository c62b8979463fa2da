//! The expedition under its first rules: ten floors down, through monsters that fight back, and out
//! with the gold. It is played in Rogue's rooms.
//!
//! These rules are frozen. They are kept for the saves, replays, codes and scores that name them.
//! `rules.md`, in this folder, states them in full.

mod digest;
mod event;
mod first_floor;
mod floor;
mod hero;
mod item;
mod layout;
mod looks;
mod luck;
mod monster;
mod monsters;
mod monsters_turn;
mod observe;
mod odds;
mod run;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, Write};

use tilekeep_engine::findings::{Checked, Findings, Reading};
use tilekeep_engine::game::{About, Command, Game, Scoring, Start};
use tilekeep_engine::line::{Console, play_by_letters};
use tilekeep_engine::play::{Play, Presentation};
use tilekeep_engine::scene::{Scene, board_text};
use tilekeep_engine::text::offset_in_words;

use run::{Run, WAIT};

pub struct FirstRules;

static ABOUT: About = About {
    id: "expedition",
    title: "Expedition",
    tagline: "Ten floors down, one life, and a Dragon on the gold.",
    scoring: Scoring::Points { unit: "gold" },
    rules: &[
        "Take the stairs down ten floors, slay the Dragon and climb out. Your score is your gold.",
        "Walk into a monster to strike it. One that is asleep cannot dodge, \
         and takes double damage, or triple from the Dagger.",
        "Wait, and a monster that walks up to you takes the first blow. In a doorway only one can \
         reach you, but you cannot step aside from a club or from fire.",
        "Every door leads to the next room, and monsters never follow. You may run past any fight, \
         but only kills make you stronger.",
        "Wounds do not heal by themselves. Stairs, new levels and Healing potions mend them.",
        "Drinking, wielding or wearing what is in the pack takes a turn.",
    ],
    legend: &looks::LEGEND,
    commands: &[
        Command::new(WAIT, "wait", "Let a turn pass."),
        Command::new('1', "Healing", "Drink Healing: regain half your health, end poison."),
        Command::new('2', "Fury", "Drink Fury: your next 4 blows are sure and doubled."),
        Command::new('3', "Slumber", "Drink Slumber: the room's monsters sleep for 8 turns."),
        Command::new('4', "Dagger", "Wield the Dagger: triple damage to a sleeper."),
        Command::new('5', "Sword", "Wield the Sword: sure and steady."),
        Command::new('6', "Axe", "Wield the Axe: it strikes all eight tiles around."),
        Command::new('7', "Leather", "Wear Leather: light and quiet."),
        Command::new('8', "Mail", "Wear Mail: blocks more, but wakes sleepers sooner."),
    ],
    start: Start::Seed,
    observation: &observe::SCHEMA,
    ..About::USUAL
};

fn begin(text: &str, seed: u64) -> Reading<Run> {
    if text.trim().is_empty() {
        return Ok(Checked { level: Run::new(None, seed), warnings: Findings::default() });
    }
    Ok(first_floor::read(text)?.map(|first| Run::new(Some(first), seed)))
}

impl Game for FirstRules {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>> {
        Ok(begin(text, seed)?.map(|run| Box::new(run) as _))
    }

    /// The plain line mode shows no odds, and a player needs them before a fight.
    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        play_by_letters(&mut begin(level.unwrap_or_default(), seed)?.level, console, print)
    }
}

fn print(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", board_text(run).trim_matches('\n'))?;
    for figure in run.figures() {
        writeln!(out, "{figure}")?;
    }
    for (pos, _) in run.monsters_here() {
        writeln!(out, "{}: {}", offset_in_words(run.hero.pos, pos), run.describe(pos).join(" "))?;
    }
    for forecast in run.forecasts() {
        writeln!(out, "{}: {}", forecast.letter, forecast.text)?;
    }
    writeln!(out)
}
