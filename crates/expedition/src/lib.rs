//! The expedition: small rooms, attacks that show a turn ahead, and position as the weapon. Rules 2
//! and 3 are rows of the table in `ruleset`. The first rules, in `first_rules`, share nothing with them.
//!
//! Any change to what a seed and its moves give needs a new row there. To add:
//!
//! - a monster, give it a row in `monster` and a group in `dungeon`. A new shape of attack goes in
//!   `fight/attack.rs`.
//! - a hero, give it a row in `class`, and draw it in both texture packs.
//! - an item, give it a row in `item`, and say in `fight/verbs.rs` when it helps and what it does.
//! - a boon, see `boon`.
//!
//! The legend, the commands, the offers and the observations follow from those tables.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod about;
mod boon;
mod class;
mod digest;
mod dungeon;
mod event;
mod fight;
mod first_rules;
mod hero;
mod item;
mod monster;
mod moves;
mod observe;
mod play;
mod prize;
mod ruleset;
mod run;
mod square;
#[cfg(test)]
mod tests;

use std::io;

use tilekeep_engine::findings::{Checked, Findings, Place, Reading};
use tilekeep_engine::game::{About, Category, Game};
use tilekeep_engine::line::{Console, play_by_letters};
use tilekeep_engine::play::Play;

pub use boon::Boon;
pub use class::{Class, Spear};
pub use dungeon::FLOORS;
pub use fight::{Deed, Fight, Verb};
pub use first_rules::FirstRules;
pub use hero::Hero;
pub use item::Item;
pub use prize::Prize;
pub use ruleset::{RULES_2, RULES_3, Ruleset};
pub use run::{Mode, Run};
pub use square::Squares;

/// The expedition under one version of its rules.
pub struct Expedition {
    about: &'static About,
    rules: &'static Ruleset,
    earlier: &'static dyn Game,
}

pub static EXPEDITION: Expedition =
    Expedition { about: &about::THIRD, rules: &RULES_3[0], earlier: &SECOND_RULES };
pub static SECOND_RULES: Expedition =
    Expedition { about: &about::SECOND, rules: &RULES_2, earlier: &FirstRules };

impl Expedition {
    fn begin(&self, text: &str, seed: u64) -> Reading<Run> {
        if !text.trim().is_empty() {
            let help = "expected none; a run begins with a level only under `--rules 1`";
            return Err(Findings::one(Place::START, "these rules take no level", help));
        }
        Ok(Checked { level: Run::new(self.rules, seed), warnings: Findings::default() })
    }
}

impl Game for Expedition {
    fn about(&self) -> &'static About {
        self.about
    }

    fn earlier(&self) -> Option<&'static dyn Game> {
        Some(self.earlier)
    }

    fn categories(&self) -> Vec<Category> {
        let ranks = self.rules.ranks();
        let of_class = |class| ranks.iter().map(move |rank| play::category(class, rank));
        self.rules.classes.iter().flat_map(of_class).collect()
    }

    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>> {
        Ok(self.begin(text, seed)?.map(|run| Box::new(run) as _))
    }

    /// The plain line mode shows no marked tiles and no choices.
    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        let mut run = self.begin(level.unwrap_or_default(), seed)?.level;
        play_by_letters(&mut run, console, play::print)
    }
}
