//! Judging one program: the directed cases step by step, and then the random games.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use crate::bench::{Bench, passes};
use crate::blame::Blame;
use crate::compare::Mismatch;
use crate::keyboard::late_answer;
use crate::program::Subject;
use crate::quirk::{self, Quirk};
use crate::report::{Report, Stop};
use crate::rule::Rule;
use crate::script::Script;
use crate::step::Step;
use crate::suite::{Case, Suite};

/// Random games are made and run this many at a time, so that memory does not grow with their number.
const BATCH: usize = 256;
/// With more quirks than this, a program is simply wrong.
const MOST_QUIRKS: usize = 32;
/// How many cases run at once for a program that mostly sleeps.
const SLEEPERS: usize = 16;

/// How much time a program gets, and how much goes into explaining its failures.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The time that one case may take.
    pub limit: Duration,
    /// How many failed cases are shrunk: of the directed ones, and of the random ones.
    pub shrunk: [usize; 2],
    /// The most smaller cases that are tried for one failure.
    pub attempts: usize,
    /// The most stalls in the random games, and as many again in shrinking.
    pub stalls: usize,
    /// Whether its cases run on every core.
    pub is_parallel: bool,
}

impl Effort {
    /// For one program whose author is waiting.
    pub const fn thorough(limit: Duration) -> Self {
        Self { limit, shrunk: [12, 6], attempts: 600, stalls: 10, is_parallel: true }
    }

    /// For one program among hundreds.
    pub const fn brief(limit: Duration) -> Self {
        Self { limit, shrunk: [2, 2], attempts: 150, stalls: 1, is_parallel: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// One more of `total` cases is done.
    Ran {
        total: usize,
    },
    Shrinking {
        rule: &'static str,
    },
}

/// How a case went: its slips and then whatever else failed it, or `None` if it was not run.
pub type Tested = Option<Vec<Mismatch>>;

/// An error means that the program could not be started, or that the run was interrupted.
pub fn judge(
    subject: &dyn Subject,
    suite: &Suite,
    effort: Effort,
    progress: &(dyn Fn(Progress) + Sync),
) -> io::Result<Report> {
    let bench = Bench::new(subject, effort.limit);
    let total = suite.directed.len() + suite.games;
    let trial = Trial { bench: &bench, effort, progress, total, stalled: Mutex::default() };
    let mut blame = Blame::new(suite, &bench, effort, progress);
    let (mut stop, mut passed) = (None, Vec::new());
    for step in Step::all() {
        let cases: Vec<&Case> = suite.directed.iter().filter(|it| it.rule.step() == step).collect();
        let case = |index: usize| {
            stop.is_none().then(|| (Some(cases[index].rule), cases[index].script.clone()))
        };
        let mut results = trial.run(cases.len(), case)?;
        let passing =
            cases.iter().zip(&results).filter(|(_, it)| it.as_deref().is_some_and(passes));
        passed.extend(passing.map(|(&case, _)| case));
        let known = bench.quirks().len();
        for (case, result) in cases.iter().zip(&mut results) {
            if bench.quirks().len() > known && !result.as_deref().is_some_and(passes) {
                *result = trial.test(Some(case.rule), &case.script)?;
            }
            while let Some(found) = failure(result)
                && let Some(quirk) = trial.quirk_behind(found, case, &passed)?
                && blame.charge(&quirk, found.clone())?
            {
                trial.forgive(quirk);
                *result = Some(bench.test(&case.script)?);
            }
            blame.add(Some(case), result.clone())?;
        }
        if step.is_foundation() && !suite.is_partial && all_fail_alike(&results) {
            stop = Some(Stop::SameLine(step));
        }
    }
    if let Some((rule, found)) = late_answer(&bench, &passed)? {
        blame.add_fault(rule, found);
    }
    for first in (0..suite.games).step_by(BATCH) {
        let count = BATCH.min(suite.games - first);
        let game = |index| match stop {
            _ if trial.has_stalled_enough(None) => None,
            None => Some((None, suite.game(first + index))),
            // A program that ends with setup still meets the games that do.
            Some(Stop::SameLine(Step::MOVING)) => {
                Some((None, suite.game(first + index))).filter(|(_, game)| !game.is_whole)
            }
            Some(_) => None,
        };
        let results = trial.run(count, game)?;
        results.into_iter().try_for_each(|result| blame.add(None, result))?;
    }
    Ok(blame.report(stop))
}

/// What fails the case, beyond any slip.
fn failure(tested: &Tested) -> Option<&Mismatch> {
    tested.as_ref()?.last().filter(|found| found.slip.is_none())
}

fn all_fail_alike(results: &[Tested]) -> bool {
    let mut faults = results.iter().filter(|tested| tested.is_some()).map(failure);
    let first = faults.next().flatten();
    first.is_some_and(|first| faults.all(|fault| fault.is_some_and(|it| it.fails_like(first))))
}

struct Trial<'a> {
    bench: &'a Bench<'a>,
    effort: Effort,
    progress: &'a (dyn Fn(Progress) + Sync),
    total: usize,
    /// The rule of each case that has stalled, with `None` for a random game.
    stalled: Mutex<Vec<Option<Rule>>>,
}

impl Trial<'_> {
    /// One stall fails a rule, so its other cases are not waited for.
    fn has_stalled_enough(&self, rule: Option<Rule>) -> bool {
        let stalled = self.stalled.lock().unwrap_or_else(PoisonError::into_inner);
        let most = if rule.is_some() { 1 } else { self.effort.stalls };
        self.bench.only_hangs() || stalled.iter().filter(|&&it| it == rule).count() >= most
    }

    fn test(&self, rule: Option<Rule>, script: &Arc<Script>) -> io::Result<Tested> {
        let tested =
            (!self.has_stalled_enough(rule)).then(|| self.bench.test(script)).transpose()?;
        if tested.iter().flatten().any(|found| found.cause.is_stall()) {
            self.stalled.lock().unwrap_or_else(PoisonError::into_inner).push(rule);
        }
        Ok(tested)
    }

    /// A new quirk that accounts for `found`. `passed` holds the cases that have passed so far.
    fn quirk_behind(
        &self,
        found: &Mismatch,
        case: &Case,
        passed: &[&Case],
    ) -> io::Result<Option<Quirk>> {
        let known = self.bench.quirks();
        // A teacher's case may expect other output than ours.
        if case.name.is_some() || known.len() >= MOST_QUIRKS {
            return Ok(None);
        }
        for quirk in quirk::suspected_of_running(found, case.rule, passed) {
            if !known.contains(&quirk) && self.bench.passes_with(&quirk, &case.script)? {
                return Ok(Some(quirk));
            }
        }
        Ok(quirk::taught_by_output(found, case.rule, passed).filter(|it| !known.contains(it)))
    }

    /// The stalls so far may have come from `quirk`, so their rules get another chance.
    fn forgive(&self, quirk: Quirk) {
        self.bench.forgive(quirk);
        self.stalled.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Runs each case that `case` gives.
    fn run(
        &self,
        count: usize,
        case: impl Fn(usize) -> Option<(Option<Rule>, Arc<Script>)> + Sync,
    ) -> io::Result<Vec<Tested>> {
        let test = |index| {
            let Some((rule, script)) = case(index) else { return Ok((index, None)) };
            let tested = self.test(rule, &script)?;
            (self.progress)(Progress::Ran { total: self.total });
            Ok((index, tested))
        };
        // Threads take cases in order, so that a program which stalls is given the basic ones.
        let together = || (0..count).par_bridge().map(test).collect::<io::Result<Vec<_>>>();
        let mut results = if self.bench.is_sleepy() {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(SLEEPERS).build();
            pool.map_err(io::Error::other)?.install(together)?
        } else if self.effort.is_parallel {
            together()?
        } else {
            (0..count).map(test).collect::<io::Result<_>>()?
        };
        results.sort_unstable_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, tested)| tested).collect())
    }
}
