//! Names and sentences for prizes, rooms, causes and refusals.

use std::fmt;

use tilekeep_engine::text::counted;

use crate::class::Class;
use crate::dungeon::Plan;
use crate::event::{Cause, Refusal};
use crate::fight::Verb;
use crate::monster::Kind;
use crate::prize::Prize;
use crate::ruleset::Ruleset;

pub fn listed(words: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(words.into_iter().map(|word| word.to_string())).join(", ")
}

impl Prize {
    pub fn name(self) -> String {
        match self {
            Self::Gold(gold) | Self::Hoard(gold) => format!("{gold} gold"),
            Self::Boon(boon) => boon.name().into(),
            _ => self.look().name.into(),
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Boon(boon) => boon.about(),
            _ => self.look().about,
        }
    }
}

impl Class {
    /// "Strikes for 2 and throws for 4. Shove recharges in 4 turns, and leap in 4."
    pub fn numbers(&self, rules: &Ruleset) -> String {
        let spear = self.spear.map_or(String::new(), |spear| {
            format!("Strikes for {} and throws for {}. ", spear.strike, spear.throw)
        });
        let shove = counted(self.shove_recharge + rules.extra_recharge, "turn");
        let leap = self.leap_recharge + rules.extra_recharge;
        format!("{spear}Shove recharges in {shove}, and leap in {leap}.")
    }
}

impl Plan {
    /// "chasm: 2 Goblins, Bat"
    pub fn hint(self) -> String {
        let count = |kind| self.foes().filter(|&foe| foe == kind).count() as u32;
        let met = Kind::ALL.into_iter().filter(|&kind| count(kind) > 0);
        let foes = listed(met.map(|kind| match count(kind) {
            1 => kind.to_string(),
            many => counted(many, kind.look().name),
        }));
        format!("{}: {foes}", self.terrain().name)
    }
}

/// As the subject of a sentence.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Spear => "Your spear",
            Self::Fist => "Your fist",
            Self::Kick => "Your kick",
            Self::Slam => "The slam",
            Self::Spikes => "A spike",
            Self::Pit => "The fall",
            Self::Blast => "A blast",
            Self::Dark => "The dark",
            Self::Monster(kind) => return write!(f, "The {kind}"),
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match *self {
            Self::NoSuchMove => "That is not a move.",
            Self::Blocked => "The way is blocked.",
            Self::Pit => "That is a pit. You can leap over it.",
            Self::Barred => "The way on is barred until every monster is slain.",
            Self::Held(kind) => return write!(f, "The {kind} holds you: strike, shove or leap."),
            Self::Recharging(verb, turns) => {
                return write!(f, "You can {} in {}.", verb.command().name, counted(turns, "turn"));
            }
            Self::NoSpear => "Fetch your spear first.",
            Self::Spearless => "You have no spear.",
            Self::NoTarget(Verb::Shove) => "There is nothing there to shove.",
            Self::NoTarget(Verb::Leap) => "There is nowhere to land.",
            Self::NoTarget(Verb::Throw) => "There is nothing in line to throw at.",
            Self::NotCarried(item) => return write!(f, "You have no {}.", item.look().name),
            Self::NoNeed => "That would do nothing now.",
            Self::MonstersAbout => "Not while there are monsters about.",
            Self::NoMonsters => "The room is won. Go on to the loot or a door.",
            Self::MustChoose => "Make your choice first.",
            Self::NoSuchOption => "There is no such choice now.",
            Self::TooDear(price) => return write!(f, "That costs {price} gold."),
        })
    }
}
