//! Small puzzles, found by hill climbing. Each is tight, has a trap, and has no win at par that
//! stands still for long. [`measure`] defines those words.
//!
//! 1. A climb starts from a symmetrical `yard` and a theme: the kinds of defence, and whether the
//!    Barbarian has his abilities or chains.
//! 2. A mutation adds, moves or swaps a mirrored pair of defences, changes the level of all of one
//!    kind, adds or removes two Walls, or moves the start. It is solved only if it spoils the best
//!    plan, and kept if its own plan is no further from the [`Spec`].
//! 3. Once the plan fits, every idle piece is taken away, and the raid is measured in full.
//! 4. A climb that stops gaining gives way to a new yard.
//!
//! A design is dropped if it takes the solver more than a few hundred states, so a change to the
//! solver may change a seed's puzzle. The tests pin some seeds.

mod design;
mod yard;

use std::ops::RangeInclusive;

use tilekeep_engine::generate::{Difficulty, Generated};
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::Verdict;
use tilekeep_engine::sliced::pause;

use self::design::{Design, Theme};
use crate::level::Level;
use crate::measure::{self, LEAST_DELAY, PlanMeasures};
use crate::moves::Move;
use crate::piece::Kind::{
    self, ArcherTower, BeamTower, Bomb, BombTower, Cannon, GustTower, Mortar, Wizard,
};
use crate::raid::Raid;
use crate::state::Outcome;

/// The most turns in a row for which a win at par may stand still.
const LONGEST_STAND: u32 = 3;
/// The most pieces that may lack a mirror image.
const MOST_UNPAIRED: u32 = 2;
/// A mutation that adds more turns than this to the par is dropped, which cuts short many searches.
const MOST_GAIN: u32 = 5;
/// Judging a design in full uses up this much patience, as it takes several searches.
const JUDGING_COST: u32 = 4;
/// After this many climbs the dice start again from seed 0, which the tests show to give a level.
const MOST_CLIMBS: u32 = 2000;

/// What a puzzle of one difficulty is like.
struct Spec {
    themes: &'static [Theme],
    most_turns: u32,
    least_defences: u32,
    least_detours: u32,
    /// See [`measure::Subtlety::depth`].
    depth: RangeInclusive<u32>,
    /// A design that takes more states than this to solve is dropped. That keeps hints quick too.
    budget: u64,
    /// A climb ends after this many designs have been solved and none was better.
    patience: u32,
}

const fn theme(barbarians: &'static [u8], kinds: &'static [Kind]) -> Theme {
    Theme { barbarians, kinds }
}

/// The Barbarian's levels: with no ability, with the shield and the King, and with chains too.
const BASIC: &[u8] = &[3, 4];
const WITH_ABILITIES: &[u8] = &[5, 6, 7];
const WITH_CHAINS: &[u8] = &[10, 11];

const EASY: Spec = Spec {
    themes: &[
        theme(BASIC, &[Cannon, Bomb, ArcherTower]),
        theme(BASIC, &[BombTower, Cannon, Bomb]),
        theme(BASIC, &[GustTower, Bomb, Cannon]),
        theme(BASIC, &[Mortar, Cannon, Bomb]),
        theme(BASIC, &[Wizard, Cannon, Bomb]),
    ],
    most_turns: 14,
    least_defences: 3,
    least_detours: 1,
    depth: 3..=4,
    budget: 300,
    patience: 30,
};
const NORMAL: Spec = Spec {
    themes: &[
        theme(BASIC, &[GustTower, Cannon, Bomb, Mortar]),
        theme(BASIC, &[Mortar, GustTower, Cannon, BombTower]),
        theme(BASIC, &[BeamTower, GustTower, Bomb, Mortar]),
        theme(BASIC, &[Wizard, Mortar, Cannon, GustTower]),
        theme(BASIC, &[Mortar, Cannon, ArcherTower, Bomb]),
        theme(BASIC, &[Cannon, GustTower, BombTower, ArcherTower]),
        theme(WITH_ABILITIES, &[GustTower, Cannon, Mortar, ArcherTower]),
    ],
    most_turns: 16,
    least_defences: 3,
    least_detours: 2,
    depth: 5..=8,
    budget: 400,
    patience: 35,
};
const HARD: Spec = Spec {
    themes: &[
        theme(BASIC, &[GustTower, Mortar, Cannon, BeamTower, Bomb]),
        theme(BASIC, &[Wizard, GustTower, Mortar, Cannon]),
        theme(WITH_ABILITIES, &[GustTower, Cannon, Mortar, ArcherTower]),
        theme(WITH_ABILITIES, &[Mortar, BeamTower, Cannon, GustTower]),
        theme(WITH_CHAINS, &[Mortar, Cannon, GustTower, BeamTower]),
    ],
    most_turns: 20,
    least_defences: 4,
    least_detours: 3,
    depth: 9..=u32::MAX,
    budget: 700,
    patience: 40,
};

pub async fn generate(seed: u64, difficulty: Difficulty) -> Generated {
    let spec = [&EASY, &NORMAL, &HARD][difficulty as usize];
    let mut dice = Dice::new(seed);
    loop {
        for _ in 0..MOST_CLIMBS {
            if let Some(puzzle) = climb(&mut dice, spec).await {
                return puzzle;
            }
        }
        dice = Dice::new(0);
    }
}

/// Mutates a new design, keeping each change that is no worse, until it is a puzzle or is stuck.
async fn climb(dice: &mut Dice, spec: &Spec) -> Option<Generated> {
    let theme = dice.pick(spec.themes)?;
    let mut best = Trial::new(Design::random(dice, theme)?, spec.most_turns, spec).await?;
    let (mut stale, mut judged) = (0, Vec::new());
    while stale < spec.patience {
        stale += 1;
        let most_turns = spec.most_turns.min(best.par + MOST_GAIN);
        let trial = Trial::new(best.plan_spoiler(dice).await?, most_turns, spec).await;
        let Some(trial) = trial.filter(|trial| trial.shortfall <= best.shortfall) else { continue };
        if trial.shortfall < best.shortfall {
            stale = 0;
        }
        best = trial;
        if best.shortfall == 0 {
            best.trim(spec).await?;
            if !judged.contains(&best.design.setup) && best.is_a_puzzle(spec).await? {
                return Some(Generated { text: best.design.setup.to_string(), par: best.par });
            }
            judged.push(best.design.setup.clone());
            stale += JUDGING_COST;
        }
    }
    None
}

/// A design that is known to be winnable.
struct Trial {
    design: Design,
    par: u32,
    plan: String,
    /// How far this plan falls short of the spec. At 0 the design is worth judging in full.
    shortfall: u32,
}

impl Trial {
    async fn new(design: Design, most_turns: u32, spec: &Spec) -> Option<Self> {
        let verdict = measure::solve(&design.setup, most_turns, spec.budget).await;
        let Verdict::Win { moves: plan, turns: par, optimal: true } = verdict else { return None };
        let unopposed = measure::unopposed_par(&design.setup, spec.budget).await?;
        let measures = PlanMeasures::of(&Raid::new(Level::new(design.setup.clone())?), &plan);
        let shortfall = (unopposed + LEAST_DELAY).saturating_sub(par)
            + 2 * spec.least_detours.saturating_sub(measures.detours)
            + measures.longest_stand.saturating_sub(LONGEST_STAND);
        Some(Self { design, par, plan, shortfall })
    }

    /// A mutation that spoils the plan. The others are seldom harder, so they are not worth solving.
    async fn plan_spoiler(&self, dice: &mut Dice) -> Option<Design> {
        pause().await;
        let mut mutants = (0..100).filter_map(|_| self.design.mutated(dice));
        mutants.find(|mutant| Level::new(mutant.setup.clone()).is_some_and(|it| !self.wins(it)))
    }

    fn wins(&self, level: Level) -> bool {
        let Raid { level, mut state, .. } = Raid::new(level);
        let mut moves = self.plan.chars().filter_map(Move::from_letter);
        moves.all(|choice| {
            state.outcome(&level).is_some() || state.play(&level, choice, &mut ()).is_ok()
        }) && state.outcome(&level) == Some(Outcome::Won)
    }

    /// Takes away each piece without which the par is the same.
    async fn trim(&mut self, spec: &Spec) -> Option<()> {
        for at in self.design.defences() {
            let mut fewer = self.design.clone();
            fewer.clear(at);
            if measure::has_par(&fewer.setup, self.par, 2 * spec.budget).await? {
                self.design = fewer;
            }
        }
        Some(())
    }

    async fn is_a_puzzle(&self, spec: &Spec) -> Option<bool> {
        let Self { design, par, .. } = self;
        let (setup, budget) = (&design.setup, 2 * spec.budget);
        if design.defences().len() < spec.least_defences
            || design.unpaired().len() > MOST_UNPAIRED
            || !design.keeps_its_theme()
        {
            return Some(false);
        }
        let found = measure::subtlety(&Raid::new(Level::new(setup.clone())?), *par, budget).await?;
        Some(
            found.longest_stand <= LONGEST_STAND
                && found.detours >= spec.least_detours
                && found.traps > 0
                && spec.depth.contains(&found.depth())
                && measure::is_tight(setup, *par, budget).await?,
        )
    }
}
