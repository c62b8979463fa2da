//! The built-in levels: each is clean, has its par, and needs what it teaches.
//!
//! To show that a level needs an idea, the test forbids:
//!
//! - `about-turn`: leaving a room by the door that the hero arrived on.
//! - `far-door`: leaving the first room by any door but the nearest.
//! - `clockwise`: a door that leads to a wall other than the opposite one, with no monster as the cause.
//! - `guard`: a door whose destination a monster changes.
//! - `lap`: the doors of room 6.

use std::collections::{BTreeSet, VecDeque};

use tilekeep_engine::game::Game;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::play::Play;
use tilekeep_levels::campaign;
use tilekeep_rogue::Rogue;

use crate::figure;
use crate::{open, par, survey};

/// A step through a door.
struct Passage<'a> {
    before: &'a dyn Play,
    after: &'a dyn Play,
    way: Direction,
    /// The door that the hero last arrived on.
    arrived: Option<Pos>,
}

impl Passage<'_> {
    fn uses(&self, idea: &str, text: &str) -> bool {
        let (door, lands) = (self.before.focus().step(self.way), self.after.focus());
        let unguarded = || open(&text.replace(['m', 'M'], "p")).leads_to(door) == Some(lands);
        let glyph = |pos| self.after.tile(pos).top().map(|look| look.ascii);
        let is_floor =
            |pos| self.after.size().contains(pos) && !matches!(glyph(pos), None | Some("-" | "|"));
        match idea {
            "about-turn" => self.arrived == Some(door),
            "clockwise" => unguarded() && !is_floor(lands.step(self.way)),
            "guard" => !unguarded(),
            "lap" => figure(self.before, "Room") == "6",
            "far-door" => {
                let start = open(text).focus();
                let doors = self
                    .before
                    .size()
                    .positions()
                    .filter(|&pos| self.before.leads_to(pos).is_some());
                let nearest = doors.map(|pos| pos.steps_to(start)).min();
                self.arrived.is_none() && Some(door.steps_to(start)) > nearest
            }
            _ => panic!("no test takes away `{idea}`"),
        }
    }
}

/// The fewest steps to the stairs through no door that uses `idea`.
fn par_without(text: &str, idea: &str) -> Option<u32> {
    let (mut queue, mut seen) = (VecDeque::from([(open(text), None)]), BTreeSet::new());
    while let Some((before, arrived)) = queue.pop_front() {
        if before.ending().is_some() {
            return Some(before.turns());
        }
        for way in Direction::ALL {
            let mut after = before.copy();
            if after.play(way.letter()).is_err() {
                continue;
            }
            let passed = after.focus() != before.focus().step(way);
            let passage = Passage { before: &*before, after: &*after, way, arrived };
            let arrived = if passed { Some(after.focus()) } else { arrived };
            if !(passed && passage.uses(idea, text)) && seen.insert((after.focus(), arrived)) {
                queue.push_back((after, arrived));
            }
        }
    }
    None
}

#[test]
fn every_level_is_clean_and_sound_and_has_its_par() {
    let levels = campaign("rogue");
    assert!(levels.len() >= 10);
    for (entry, text) in levels {
        assert!(Rogue.open(text, 0).unwrap().warnings.is_empty(), "{}", entry.file);
        assert_eq!(survey(text), [""; 0], "{}", entry.file);
        assert_eq!(par(text), Some(entry.par.unwrap()), "{}", entry.file);
        assert!(
            entry.seed.is_some() && entry.advice.is_none_or(|it| it.len() < 76),
            "{}",
            entry.file
        );
    }
}

#[test]
fn a_level_is_lost_or_longer_without_what_it_teaches() {
    assert!(campaign("rogue").iter().any(|(entry, _)| !entry.teaches.is_empty()));
    for (entry, text) in campaign("rogue") {
        for idea in &entry.teaches {
            let without = par_without(text, idea);
            assert!(without.is_none() || without > entry.par, "{} without {idea}", entry.file);
        }
    }
}

#[test]
fn the_first_seven_levels_fit_beside_the_panel_of_a_small_terminal() {
    for (entry, text) in &campaign("rogue")[..7] {
        let size = open(text).size();
        assert!(size.cols <= 24 && size.rows <= 19, "{}", entry.file);
    }
}
