//! New walled bases in the classic format, found by mutation. `puzzle` makes the other style.
//!
//! 1. A new base is a `layout` with the fewest towers, all weak. It is dropped unless it can be won
//!    without the King ability, in about the number of turns that the [`Spec`] asks for.
//! 2. A mutation raises, adds or replaces a pair of towers, lays or raises Bombs, raises the Town
//!    Hall, or moves the start. It is kept if the base can still be won, and no sooner.
//! 3. A base that takes long enough is tested against the whole spec. The first to pass is the level.
//! 4. A base that runs out of mutations gives way to a new one.
//!
//! Every choice here rests on the dice and on exact pars, never on which plan the solver found or
//! how many states it took. A faster solver therefore leaves each seed's level as it is, unless a
//! search runs out of the default budget. The tests pin some seeds.

mod candidate;
mod charge;
mod layout;
mod puzzle;
mod symmetry;

use std::ops::RangeInclusive;

use tilekeep_engine::generate::{Difficulty, Generate, Generated, Generation};
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::Verdict;
use tilekeep_engine::sliced::{Sliced, pause, run};

use self::candidate::Candidate;
use crate::Clash;
use crate::level::Level;
use crate::piece::Kind::{self, ArcherTower, BombTower, Cannon, Wizard};
use crate::raid::Raid;
use crate::solve::{DEFAULT_BUDGET, Search};
use crate::tiles::{Spot, Tiles};

/// The mutations that are tried on a base before it is given up.
const MUTATIONS: u32 = 60;
/// A mutation that leaves no win uses up this many more of the tries, since it shows that the base
/// is nearly as strong as it can be.
const UNWINNABLE_PENALTY: u32 = 10;
/// The turns that stronger defences can be expected to add to a new base's par.
const EXPECTED_PAR_GAIN: u32 = 3;
/// After this many bases the dice start again from seed 0, which the tests show to give a level.
const MOST_BASES: u32 = 1000;

/// What a level of one difficulty is like.
struct Spec {
    par: RangeInclusive<u32>,
    /// The Barbarian's levels to draw from.
    barbarians: &'static [u8],
    towers: RangeInclusive<u32>,
    /// Each base draws one of these lists, and all its further towers from that list.
    tower_mixes: &'static [&'static [Kind]],
    /// The percentage of bases that have two wards.
    two_wards_percent: u32,
    /// Whether every walk straight at the Town Hall must lose.
    stops_a_charge: bool,
    /// Whether it must be unwinnable without the shield and the King ability.
    needs_an_ability: bool,
}

const ONLY_GUNS: &[Kind] = &[Cannon, ArcherTower];
const WITH_BOMB_TOWERS: &[Kind] = &[Cannon, Cannon, ArcherTower, BombTower, BombTower];
const WITH_WIZARDS: &[Kind] = &[Wizard, Wizard, Cannon, ArcherTower, BombTower];

const EASY: Spec = Spec {
    par: 8..=13,
    barbarians: &[2, 3, 4],
    towers: 3..=5,
    tower_mixes: &[ONLY_GUNS, WITH_BOMB_TOWERS],
    two_wards_percent: 15,
    stops_a_charge: false,
    needs_an_ability: false,
};
const NORMAL: Spec = Spec {
    par: 14..=19,
    barbarians: &[4, 4, 5, 6, 7, 8, 9, 10],
    towers: 4..=7,
    tower_mixes: &[ONLY_GUNS, WITH_BOMB_TOWERS, WITH_BOMB_TOWERS, WITH_WIZARDS],
    two_wards_percent: 50,
    stops_a_charge: true,
    needs_an_ability: false,
};
const HARD: Spec = Spec {
    par: 20..=40,
    barbarians: &[5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11, 12],
    towers: 7..=10,
    two_wards_percent: 85,
    needs_an_ability: true,
    ..NORMAL
};

impl Generate for Clash {
    fn generate(&self, seed: u64, difficulty: Difficulty) -> Generation {
        let spec = [&EASY, &NORMAL, &HARD][difficulty as usize];
        Box::new(Sliced::new(generate(Dice::new(seed), spec, MOST_BASES)))
    }

    fn puzzle(&self, seed: u64, difficulty: Difficulty) -> Option<Generation> {
        Some(Box::new(Sliced::new(puzzle::generate(seed, difficulty))))
    }
}

/// One of `tiles` at random. It rolls the dice even if there are none.
fn pick(dice: &mut Dice, tiles: Tiles) -> Option<Spot> {
    tiles.into_iter().nth(dice.below(tiles.len().max(1)) as usize)
}

/// Draws up to `bases` new bases from `dice`, and then goes on from seed 0.
async fn generate(mut dice: Dice, spec: &Spec, mut bases: u32) -> Generated {
    loop {
        for _ in 0..bases {
            if let Some(level) = climb(&mut dice, spec).await {
                return level;
            }
        }
        (dice, bases) = (Dice::new(0), MOST_BASES);
    }
}

/// Draws a base and mutates it, until it meets the spec or the tries run out.
async fn climb(dice: &mut Dice, spec: &Spec) -> Option<Generated> {
    pause().await;
    let base = Candidate::random(dice, spec).filter(|base| base.is_acceptable(spec))?;
    let (least, most) = (*spec.par.start(), *spec.par.end());
    let is_near = |first: &Winnable| (least - EXPECTED_PAR_GAIN..=most).contains(&first.turns);
    let mut best = Winnable::new(base).await.filter(is_near)?;
    // The King only shortens the par, so the true par is not looked for below this.
    let mut turns_wanted = least;
    let mut tries_left = MUTATIONS;
    loop {
        if best.turns >= turns_wanted
            && !(spec.stops_a_charge && charge::wins(&best.raid))
            && let Some(par) = solve(&best.raid, "").await.par()
        {
            if !spec.par.contains(&par) {
                turns_wanted = best.turns + 1;
            } else if !spec.needs_an_ability || solve(&best.raid, "xK").await == Verdict::Unwinnable
            {
                return Some(Generated { text: best.base.setup.to_string(), par });
            }
        }
        best = best.mutated(dice, spec, &mut tries_left).await?;
    }
}

/// A base that is won without the King ability. Proving a base unwinnable is slow when the King is
/// allowed, so that is the first question, and only a base that passes is asked any other.
struct Winnable {
    base: Candidate,
    raid: Raid,
    /// Its par without the King ability.
    turns: u32,
}

impl Winnable {
    async fn new(base: Candidate) -> Option<Self> {
        let raid = Raid::new(Level::new(base.setup.clone())?);
        let turns = solve(&raid, "K").await.par()?;
        Some(Self { base, raid, turns })
    }

    /// The next mutation that is won no sooner than this base, and no later than the greatest par.
    async fn mutated(&self, dice: &mut Dice, spec: &Spec, tries_left: &mut u32) -> Option<Self> {
        loop {
            *tries_left = tries_left.checked_sub(1)?;
            pause().await;
            let Some(mutant) = self.base.mutated(dice, spec) else { continue };
            match Self::new(mutant).await {
                Some(it) if (self.turns..=*spec.par.end()).contains(&it.turns) => return Some(it),
                Some(_) => {}
                None => *tries_left = tries_left.saturating_sub(UNWINNABLE_PENALTY),
            }
        }
    }
}

/// Looks for the shortest win that makes none of the `forbidden` moves.
async fn solve(raid: &Raid, forbidden: &str) -> Verdict {
    run(&mut Search::new(raid, DEFAULT_BUDGET, forbidden)).await
}

#[cfg(test)]
mod tests {
    use tilekeep_engine::search::Job;

    use super::*;

    #[test]
    fn a_seed_that_runs_out_of_bases_gives_the_level_of_seed_0() {
        for spec in [&EASY, &NORMAL, &HARD] {
            let level = |seed, bases| Sliced::new(generate(Dice::new(seed), spec, bases)).finish();
            assert_eq!(level(7, 0), level(0, MOST_BASES));
        }
    }
}
