//! New bases, found by mutation. docs/generator.md gives the method.
//!
//! Every choice here rests on the dice and on exact pars, never on which plan the solver found or
//! how many states it took. A faster solver therefore leaves each seed's level as it is.

mod base;
mod charge;
mod walls;

use std::ops::RangeInclusive;

use tilekeep_engine::generate::{Difficulty, Generate, Generated};
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Verdict};

use self::base::Base;
use crate::Clash;
use crate::level::Level;
use crate::piece::Kind::{self, ArcherTower, BombTower, Cannon, Wizard};
use crate::raid::Raid;
use crate::solve::{DEFAULT_BUDGET, Search};

/// The mutations that a base is given to meet its brief.
const PATIENCE: u32 = 60;
/// A mutation that leaves no win counts as this many, since the base is as strong as it can be.
const OVERSHOOT: u32 = 10;
/// The turns that stronger defences can be expected to add to a new base's par.
const GROWTH: u32 = 3;
/// After this many bases the dice start again from seed 0, which the tests show to give a level.
const MOST_BASES: u32 = 1000;

/// What a level of one difficulty is like.
struct Brief {
    par: RangeInclusive<u32>,
    /// The Barbarian's levels to draw from.
    barbarians: &'static [u8],
    towers: RangeInclusive<u32>,
    arsenals: &'static [&'static [Kind]],
    /// The percentage of bases that have two wards.
    double_walls: u32,
    stops_a_charge: bool,
    needs_an_ability: bool,
}

const GUNS: &[Kind] = &[Cannon, ArcherTower];
const POWDER: &[Kind] = &[Cannon, Cannon, ArcherTower, BombTower, BombTower];
const MAGIC: &[Kind] = &[Wizard, Wizard, Cannon, ArcherTower, BombTower];

const EASY: Brief = Brief {
    par: 8..=13,
    barbarians: &[2, 3, 4],
    towers: 3..=5,
    arsenals: &[GUNS, POWDER],
    double_walls: 15,
    stops_a_charge: false,
    needs_an_ability: false,
};
const NORMAL: Brief = Brief {
    par: 14..=19,
    barbarians: &[4, 4, 5, 6, 7, 8, 9, 10],
    towers: 4..=7,
    arsenals: &[GUNS, POWDER, POWDER, MAGIC],
    double_walls: 50,
    stops_a_charge: true,
    needs_an_ability: false,
};
const HARD: Brief = Brief {
    par: 20..=40,
    barbarians: &[5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11, 12],
    towers: 7..=10,
    double_walls: 85,
    needs_an_ability: true,
    ..NORMAL
};

impl Generate for Clash {
    fn generate(&self, seed: u64, difficulty: Difficulty) -> Box<dyn Job<Output = Generated>> {
        Box::new(Builder::new(seed, [&EASY, &NORMAL, &HARD][difficulty as usize]))
    }
}

struct Builder {
    dice: Dice,
    brief: &'static Brief,
    bases: u32,
    /// The base being improved.
    parent: Option<Parent>,
    trial: Option<Trial>,
}

struct Parent {
    base: Base,
    /// Its par without the King ability, which no mutation may shorten.
    turns: u32,
    /// How long that must be for its true par to be worth finding.
    goal: u32,
    patience: u32,
}

/// A base that is with the solver.
struct Trial {
    base: Base,
    raid: Raid,
    question: Question,
    search: Search,
}

/// What is asked of a base, in this order. To prove that not even the King ability wins is slow,
/// so only a base that is won without it is asked for its par.
#[derive(Clone, Copy)]
enum Question {
    WonWithoutKing,
    Par,
    LostWithoutAbilities { par: u32 },
}

impl Trial {
    fn new(base: Base, question: Question) -> Option<Self> {
        let raid = Raid::new(Level::new(base.setup.clone())?);
        let forbidden = match question {
            Question::WonWithoutKing => "K",
            Question::Par => "",
            Question::LostWithoutAbilities { .. } => "xK",
        };
        let search = Search::new(&raid, DEFAULT_BUDGET, forbidden);
        Some(Self { base, raid, question, search })
    }
}

impl Builder {
    fn new(seed: u64, brief: &'static Brief) -> Self {
        Self { dice: Dice::new(seed), brief, bases: 0, parent: None, trial: None }
    }

    /// The next base to try, if the dice give one that fits.
    fn propose(&mut self) -> Option<Base> {
        if let Some(parent) = self.parent.as_mut().filter(|parent| parent.patience > 0) {
            parent.patience -= 1;
            return parent.base.mutated(&mut self.dice, self.brief);
        }
        if self.bases == MOST_BASES {
            *self = Self::new(0, self.brief);
        }
        (self.bases, self.parent) = (self.bases + 1, None);
        Base::found(&mut self.dice, self.brief).filter(|base| base.is_sound(self.brief))
    }

    /// Acts on the solver's answer: the base is dropped, asked the next question, or finished.
    fn judge(&mut self, trial: Trial, verdict: Verdict) -> Option<Generated> {
        let Trial { base, raid, question, .. } = trial;
        let brief = self.brief;
        let finished = |par| Some(Generated { text: base.setup.to_string(), par });
        let next = match (question, verdict) {
            (Question::WonWithoutKing, Verdict::Win { turns, optimal: true, .. }) => {
                if !self.adopt(&base, turns) || brief.stops_a_charge && charge::wins(&raid) {
                    return None;
                }
                Question::Par
            }
            (Question::WonWithoutKing, _) => {
                let parent = self.parent.as_mut()?;
                parent.patience = parent.patience.saturating_sub(OVERSHOOT);
                return None;
            }
            (Question::Par, Verdict::Win { turns: par, optimal: true, .. }) => {
                if !brief.par.contains(&par) {
                    let parent = self.parent.as_mut()?;
                    parent.goal = parent.turns + 1;
                    return None;
                }
                if !brief.needs_an_ability {
                    return finished(par);
                }
                Question::LostWithoutAbilities { par }
            }
            (Question::LostWithoutAbilities { par }, Verdict::Unwinnable) => return finished(par),
            _ => return None,
        };
        self.trial = Trial::new(base, next);
        None
    }

    /// Makes a winnable base the parent, unless it is quicker to win than that, or too slow.
    /// Says whether it is now worth more questions.
    fn adopt(&mut self, base: &Base, turns: u32) -> bool {
        let (goal, most) = (*self.brief.par.start(), *self.brief.par.end());
        let least = self.parent.as_ref().map_or(goal - GROWTH, |parent| parent.turns);
        if !(least..=most).contains(&turns) {
            return false;
        }
        let first = || Parent { base: base.clone(), turns, goal, patience: PATIENCE };
        let parent = self.parent.get_or_insert_with(first);
        (parent.base, parent.turns) = (base.clone(), turns);
        turns >= parent.goal
    }
}

impl Job for Builder {
    type Output = Generated;

    fn advance(&mut self) -> Option<Generated> {
        if self.trial.is_none() {
            self.trial = Trial::new(self.propose()?, Question::WonWithoutKing);
        }
        let verdict = self.trial.as_mut()?.search.advance()?;
        let trial = self.trial.take()?;
        self.judge(trial, verdict)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_that_runs_out_of_bases_gives_the_level_of_seed_0() {
        for brief in [&EASY, &NORMAL, &HARD] {
            let mut unlucky = Builder { bases: MOST_BASES, ..Builder::new(7, brief) };
            assert_eq!(unlucky.finish(), Builder::new(0, brief).finish());
        }
    }
}
