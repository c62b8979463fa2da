//! Judging one program: every case, then one shrunk input for each distinct failure.

use std::io;
use std::time::Duration;

use rayon::prelude::*;

use crate::bench::{Bench, Tested};
use crate::compare::Mismatch;
use crate::program::Subject;
use crate::report::{Failure, Outcome, Report, RuleResult, Tally};
use crate::rule::{Rule, Scope};
use crate::shrink::shrink;
use crate::{directed, random};

/// How many failed cases are shrunk: of the directed ones, and of the random ones.
const MOST_SHRUNK: [usize; 2] = [40, 6];
/// Cases are made and run this many at a time, so that memory does not grow with their number.
const BATCH: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// From 1 to 4.
    pub stage: u8,
    /// The number of random cases.
    pub cases: usize,
    pub seed: u64,
    pub house: bool,
    /// The time that one execution may take.
    pub limit: Duration,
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

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    CannotRun(io::Error),
}

pub fn judge(
    subject: &dyn Subject,
    options: Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report, Error> {
    let scope = Scope { stage: options.stage, house: options.house };
    let directed = directed::scripts(scope);
    let total = directed.len() + options.cases;
    let bench = Bench::new(subject, options.limit);
    let mut findings = Findings::new(scope);
    for batch in (0..total).step_by(BATCH) {
        // Threads take cases in order, so that a program which stalls is given the basic ones.
        let cases = (batch..total.min(batch + BATCH)).par_bridge().map(|index| {
            let (rule, script) = match directed.get(index) {
                Some((rule, script)) => (Some(*rule), script.clone()),
                None => (None, random::script(options.seed, index - directed.len(), scope)),
            };
            let result = bench.test(&script)?;
            progress(Progress::Ran { total });
            Ok((index, rule, result))
        });
        let mut results = cases.collect::<Result<Vec<_>, Error>>()?;
        results.sort_unstable_by_key(|&(index, ..)| index);
        let stalls = bench.replace_stalls(findings.stalls);
        for (_, rule, result) in results {
            findings.add(rule, result, &bench, progress)?;
        }
        findings.stalls = bench.replace_stalls(stalls);
    }
    Ok(findings.report(options))
}

/// What the cases have shown so far.
struct Findings {
    rules: Vec<(Rule, RuleResult)>,
    /// Each distinct failure, shrunk, with the rule that it is blamed on.
    failures: Vec<(Rule, Mismatch)>,
    /// This and `shrunk` each count directed cases first, then random ones.
    tallies: [Tally; 2],
    shrunk: [usize; 2],
    /// How many executions have stalled during shrinking.
    stalls: usize,
}

impl Findings {
    fn new(scope: Scope) -> Self {
        let rules = Rule::ALL.iter().filter(|&&rule| scope.includes(rule));
        let rules = rules.map(|&rule| (rule, RuleResult::passed(rule))).collect();
        Self { rules, failures: Vec::new(), tallies: Default::default(), shrunk: [0; 2], stalls: 0 }
    }

    /// Takes in one case. `aim` is the rule that it was written for, if it is not a random one.
    fn add(
        &mut self,
        aim: Option<Rule>,
        result: Tested,
        bench: &Bench,
        progress: &dyn Fn(Progress),
    ) -> Result<(), Error> {
        let kind = usize::from(aim.is_none());
        match result {
            Tested::Passed => self.tallies[kind].passed += 1,
            Tested::NotRun => {
                self.tallies[kind].not_run += 1;
                self.mark(aim, Outcome::NotRun, None);
            }
            Tested::Failed(mismatch) => {
                self.tallies[kind].failed += 1;
                let mut failure = self.explanation(&mismatch);
                if failure.is_none() && self.shrunk[kind] < MOST_SHRUNK[kind] {
                    self.shrunk[kind] += 1;
                    progress(Progress::Shrinking { rule: blame(aim, &mismatch).name() });
                    failure = Some(self.shrink(aim, *mismatch, bench)?);
                }
                self.mark(aim, Outcome::Failed, failure);
            }
        }
        Ok(())
    }

    fn explanation(&self, mismatch: &Mismatch) -> Option<usize> {
        self.failures.iter().position(|(_, known)| known.explains(mismatch))
    }

    /// Shrinks a mismatch, and gives the index of the failure that it turns out to be.
    fn shrink(
        &mut self,
        aim: Option<Rule>,
        mismatch: Mismatch,
        bench: &Bench,
    ) -> Result<usize, Error> {
        let shrunk = shrink(mismatch, |script| match bench.test(script)? {
            Tested::Failed(mismatch) => Ok(Some(*mismatch)),
            Tested::Passed | Tested::NotRun => Ok(None),
        })?;
        let (rule, needs) = (blame(aim, &shrunk), shrunk.rules());
        // It repeats a known failure if the cause is the same and it is blamed on the same rule,
        // or if it is a random game that still needs that rule after shrinking.
        let is_old = |&(broken, ref known): &(Rule, Mismatch)| {
            let is_needed = aim.is_none() && needs.contains(&broken) && !broken.is_everywhere();
            known.cause == shrunk.cause && (broken == rule || is_needed)
        };
        let old = self.explanation(&shrunk).or_else(|| self.failures.iter().position(is_old));
        Ok(old.unwrap_or_else(|| {
            let index = self.failures.len();
            self.failures.push((rule, shrunk));
            self.mark(Some(rule), Outcome::Failed, Some(index));
            index
        }))
    }

    fn mark(&mut self, rule: Option<Rule>, outcome: Outcome, failure: Option<usize>) {
        if let Some((_, result)) = self.rules.iter_mut().find(|(known, _)| Some(*known) == rule) {
            result.outcome = result.outcome.max(outcome);
            result.failures.extend(failure.map(|index| index + 1));
            result.failures.sort_unstable();
            result.failures.dedup();
        }
    }

    fn report(self, options: Options) -> Report {
        let failures =
            self.failures.iter().map(|(rule, found)| Failure::new(*rule, found)).collect();
        let rules = self.rules.into_iter().map(|(_, result)| result).collect();
        Report::new(options, rules, self.tallies, failures)
    }
}

/// The rule that the case was written for, if the case reached it before failing. Otherwise the
/// most advanced rule that it used.
fn blame(aim: Option<Rule>, mismatch: &Mismatch) -> Rule {
    let needs = mismatch.rules();
    aim.filter(|aim| needs.contains(aim)).or(needs.last().copied()).unwrap_or(Rule::Start)
}
