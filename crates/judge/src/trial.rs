//! Judging one program: the directed cases step by step, and then the random games.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use crate::bench::Bench;
use crate::blame::Blame;
use crate::compare::Mismatch;
use crate::program::Subject;
use crate::report::{Report, Stop};
use crate::rule::Rule;
use crate::script::Script;
use crate::step::Step;
use crate::suite::{Case, Suite};

/// Random games are made and run this many at a time, so that memory does not grow with their number.
const BATCH: usize = 256;

/// How much time a program gets, and how much goes into explaining its failures.
#[derive(Clone, Copy, Debug, Hash)]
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
    let mut stop = None;
    for step in Step::all() {
        let cases: Vec<&Case> = suite.directed.iter().filter(|it| it.rule.step() == step).collect();
        let case = |index: usize| (Some(cases[index].rule), cases[index].script.clone());
        let results = trial.run(cases.len(), stop.is_some(), case)?;
        if step.is_foundation() && !suite.is_partial && all_fail_alike(&results) {
            stop = Some(Stop::SameLine(step));
        }
        cases.iter().zip(results).try_for_each(|(case, result)| blame.add(Some(case), result))?;
    }
    for first in (0..suite.games).step_by(BATCH) {
        let count = BATCH.min(suite.games - first);
        let is_stopped = stop.is_some() || trial.has_stalled_enough(None);
        let results = trial.run(count, is_stopped, |index| (None, suite.game(first + index)))?;
        results.into_iter().try_for_each(|result| blame.add(None, result))?;
    }
    Ok(blame.report(stop))
}

fn all_fail_alike(results: &[Tested]) -> bool {
    let mut faults =
        results.iter().flatten().map(|found| found.last().filter(|it| it.slip.is_none()));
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

    fn run(
        &self,
        count: usize,
        is_stopped: bool,
        case: impl Fn(usize) -> (Option<Rule>, Arc<Script>) + Sync,
    ) -> io::Result<Vec<Tested>> {
        if is_stopped {
            return Ok(vec![None; count]);
        }
        let test = |index| {
            let (rule, script) = case(index);
            let tested =
                (!self.has_stalled_enough(rule)).then(|| self.bench.test(&script)).transpose()?;
            if tested.iter().flatten().any(|found| found.cause.is_stall()) {
                self.stalled.lock().unwrap_or_else(PoisonError::into_inner).push(rule);
            }
            (self.progress)(Progress::Ran { total: self.total });
            Ok((index, tested))
        };
        // Threads take cases in order, so that a program which stalls is given the basic ones.
        let mut results: Vec<_> = if self.effort.is_parallel {
            (0..count).par_bridge().map(test).collect::<io::Result<_>>()?
        } else {
            (0..count).map(test).collect::<io::Result<_>>()?
        };
        results.sort_unstable_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, tested)| tested).collect())
    }
}
