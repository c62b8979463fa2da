//! The expedition: ten floors down, through monsters that fight back, and out with the gold.

mod event;
mod floor;
mod hero;
mod item;
mod looks;
mod luck;
mod monster;
mod monsters_turn;
mod observe;
mod odds;
mod run;
#[cfg(test)]
mod tests;
mod tile_map;
mod view;

use std::io::{self, Write};

use tilekeep_engine::findings::{Checked, Findings, Reading};
use tilekeep_engine::game::{About, Command, Game, Scoring, Start};
use tilekeep_engine::line::{Console, play_by_letters};
use tilekeep_engine::play::{Play, Presentation};
use tilekeep_engine::scene::Scene;

use crate::scene::board_text;
use run::{Run, WAIT};

pub struct Expedition;

const fn command(letter: char, name: &'static str, about: &'static str) -> Command {
    Command { letter, name, about }
}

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
        command(WAIT, "wait", "Let a turn pass."),
        command('1', "Healing", "Drink Healing: regain half your health, end poison."),
        command('2', "Fury", "Drink Fury: your next 4 blows are sure and doubled."),
        command('3', "Slumber", "Drink Slumber: the room's monsters sleep for 8 turns."),
        command('4', "Dagger", "Wield the Dagger: triple damage to a sleeper."),
        command('5', "Sword", "Wield the Sword: sure and steady."),
        command('6', "Axe", "Wield the Axe: it strikes all eight tiles around."),
        command('7', "Leather", "Wear Leather: light and quiet."),
        command('8', "Mail", "Wear Mail: blocks more, but wakes sleepers sooner."),
    ],
    start: Start::Seed,
    variant_of: Some("rogue"),
    observation: &observe::SCHEMA,
    ..About::USUAL
};

fn begin(text: &str, seed: u64) -> Reading<Run> {
    if text.trim().is_empty() {
        return Ok(Checked { level: Run::new(None, seed), warnings: Findings::default() });
    }
    Ok(floor::read_first(text)?.map(|first| Run::new(Some(first), seed)))
}

impl Game for Expedition {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, _text: &str) -> bool {
        false
    }

    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>> {
        Ok(begin(text, seed)?.map(|run| Box::new(run) as _))
    }

    /// The plain line mode shows no odds, and a player needs them before a fight.
    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        let begun = begin(level.unwrap_or_default(), seed);
        let mut run = begun.map_err(|faults| io::Error::other(faults.to_string()))?.level;
        play_by_letters(&mut run, console, print)
    }
}

fn print(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", board_text(run).trim_matches('\n'))?;
    for figure in run.figures() {
        writeln!(out, "{}: {}", figure.label, figure.value)?;
    }
    for (pos, _) in run.monsters_here() {
        let (rows, cols) = (pos.row - run.hero.pos.row, pos.col - run.hero.pos.col);
        let offsets = [(rows, ["up", "down"]), (cols, ["left", "right"])];
        let offsets = offsets.iter().filter(|(by, _)| *by != 0);
        let way =
            offsets.map(|&(by, names)| format!("{} {}", by.abs(), names[usize::from(by > 0)]));
        writeln!(out, "{}: {}", Vec::from_iter(way).join(", "), run.describe(pos).join(" "))?;
    }
    for forecast in run.forecasts() {
        writeln!(out, "{}: {}", forecast.letter, forecast.text)?;
    }
    writeln!(out)
}
