//! From failed cases to distinct failures, each shrunk and blamed on one rule.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use crate::bench::Bench;
use crate::compare::{Cause, Mismatch};
use crate::culprit;
use crate::report::{Failure, Outcome, Report, RuleResult, Stop, Tally};
use crate::rule::Rule;
use crate::shrink::shrink;
use crate::suite::{Case, Suite};
use crate::trial::{Effort, Progress, Tested};

/// What the cases have shown so far.
pub struct Blame<'a> {
    suite: &'a Suite,
    bench: &'a Bench<'a>,
    /// What is left of it.
    effort: Effort,
    progress: &'a dyn Fn(Progress),
    rules: BTreeMap<Rule, RuleResult>,
    faults: Vec<Fault>,
    /// Directed cases, then random ones.
    tallies: [Tally; 2],
    /// Failed random games that fit no fault and were not looked into.
    unexamined: usize,
}

struct Fault {
    rule: Rule,
    found: Mismatch,
    /// The teacher's case that showed it.
    case: Option<String>,
    /// Small cases in which it shows in other ways.
    guises: Vec<Mismatch>,
}

impl Fault {
    fn explains(&self, found: &Mismatch) -> bool {
        self.found.explains(found) || self.guises.iter().any(|guise| guise.explains(found))
    }

    /// Whether `found` shows this fault, in a case that uses its rule.
    fn is_met_in(&self, found: &Mismatch) -> bool {
        !self.rule.is_everywhere() && found.rules().contains(&self.rule) && self.explains(found)
    }
}

impl<'a> Blame<'a> {
    pub fn new(
        suite: &'a Suite,
        bench: &'a Bench<'a>,
        effort: Effort,
        progress: &'a dyn Fn(Progress),
    ) -> Self {
        let rules = suite.directed.iter().map(|it| (it.rule, RuleResult::new(it.rule))).collect();
        let (faults, tallies, unexamined) = Default::default();
        Self { suite, bench, effort, progress, rules, faults, tallies, unexamined }
    }

    /// Takes in a directed case, or with `None` a random game.
    pub fn add(&mut self, case: Option<&Case>, tested: Tested) -> io::Result<()> {
        let mut outcome = if tested.is_some() { Outcome::Passed } else { Outcome::NotRun };
        let mut faults = Vec::new();
        for found in tested.into_iter().flatten() {
            let known = self.explanation(&found);
            // A slip fails only the first case that shows it.
            if found.slip.is_none() || known.is_none() {
                outcome = Outcome::Failed;
                faults.extend(if known.is_some() { known } else { self.examine(case, found)? });
            }
        }
        self.tallies[usize::from(case.is_none())].count(outcome);
        if let Some(case) = case {
            self.result(case.rule).count(outcome, &faults);
        }
        for index in faults {
            let result = self.result(self.faults[index].rule);
            if !result.failures.contains(&index) {
                result.count(Outcome::Failed, &[index]);
            }
        }
        Ok(())
    }

    fn result(&mut self, rule: Rule) -> &mut RuleResult {
        self.rules.entry(rule).or_insert_with(|| RuleResult::new(rule))
    }

    fn explanation(&self, found: &Mismatch) -> Option<usize> {
        self.faults.iter().position(|fault| fault.explains(found))
    }

    /// Looks into a mismatch that no fault explains, and gives the fault that it turns out to be.
    fn examine(&mut self, case: Option<&Case>, mut found: Mismatch) -> io::Result<Option<usize>> {
        let (aim, name) = (case.map(|it| it.rule), case.and_then(|it| it.name.clone()));
        let shrinks_left = &mut self.effort.shrunk[usize::from(aim.is_none())];
        // A teacher's case is shown as it is, since its output may not be ours.
        let is_shrunk = *shrinks_left > 0 && name.is_none();
        if is_shrunk {
            *shrinks_left -= usize::from(found.slip.is_none());
            (self.progress)(Progress::Shrinking { rule: blame(aim, &found).name() });
            found = self.shrink(found, self.effort.attempts)?;
        } else if aim.is_none() && found.slip.is_none() {
            self.unexamined += 1;
            return Ok(None);
        } else if name.is_none() && found.cause == Cause::WrongOutput {
            // The first attempt drops all that follows the wrong line, which would be blamed too.
            found = self.shrink(found, self.effort.attempts.min(1))?;
        }
        if let Some(known) = self.repeated(aim, &found) {
            if is_shrunk && found.cause == Cause::WrongOutput {
                self.faults[known].guises.push(found);
            }
            return Ok(Some(known));
        }
        if found.is_abrupt() {
            found = culprit::locate(found, self.bench)?;
        }
        Ok(Some(self.repeated(aim, &found).unwrap_or_else(|| {
            let rule = blame(aim, &found);
            self.faults.push(Fault { rule, found, case: name, guises: Vec::new() });
            self.faults.len() - 1
        })))
    }

    fn shrink(&mut self, found: Mismatch, attempts: usize) -> io::Result<Mismatch> {
        let (bench, stalls_left) = (self.bench, &mut self.effort.stalls);
        let is_stall = found.cause.is_stall();
        // Without its `U 4`, a case of a jump may run into a known fault in refusing the shield.
        let needs = found.rules();
        let unrelated = Vec::from_iter(self.faults.iter().filter(|it| !needs.contains(&it.rule)));
        shrink(found, attempts, |script| {
            if bench.only_hangs() || is_stall && *stalls_left == 0 {
                return Ok(Vec::new());
            }
            let mut found = bench.test(script)?;
            let stalls = found.iter().filter(|it| it.cause.is_stall()).count();
            *stalls_left = stalls_left.saturating_sub(stalls);
            found.retain(|it| !unrelated.iter().any(|known| known.is_met_in(it)));
            Ok(found)
        })
    }

    /// The known fault that `found` repeats. Beyond one that explains it, that is one with the same
    /// cause and the same blame, one that recurs in the last move, or one whose rule a random game
    /// still needs after shrinking.
    fn repeated(&self, aim: Option<Rule>, found: &Mismatch) -> Option<usize> {
        let (rule, needs) = (blame(aim, found), found.rules());
        let is_repeated = |known: &Fault| {
            let is_needed = needs.contains(&known.rule)
                && !known.rule.is_everywhere()
                && (aim.is_none() || known.found.recurs_in(found, known.rule));
            let is_alike = known.found.cause == found.cause && known.found.slip == found.slip;
            is_alike && (known.rule == rule || is_needed)
        };
        self.explanation(found).or_else(|| self.faults.iter().position(is_repeated))
    }

    pub fn report(self, stop: Option<Stop>) -> Report {
        let mut order = Vec::from_iter(0..self.faults.len());
        order.sort_by_key(|&index| (self.faults[index].rule.step(), self.faults[index].rule));
        let failure = |&index: &usize| {
            let Fault { rule, found, case, .. } = &self.faults[index];
            Failure::new(*rule, found, case.clone(), self.bench.subject)
        };
        let mut rules = Vec::from_iter(self.rules.into_values());
        rules.sort_by_key(|result| result.step);
        for result in &mut rules {
            let numbers = (1..).zip(&order).filter(|(_, index)| result.failures.contains(index));
            result.failures = numbers.map(|(number, _)| number).collect();
        }
        let was_cut = self.tallies.iter().any(|tally| tally.not_run > 0);
        let stop = stop.or(Some(Stop::Stalls)).filter(|_| was_cut);
        let failures = order.iter().map(failure).collect();
        Report::new(self.suite, rules, self.tallies, failures, self.unexamined, stop)
    }
}

/// The rule that the case was written for, if the case reached it before failing. Otherwise the
/// most advanced rule that it used.
fn blame(aim: Option<Rule>, found: &Mismatch) -> Rule {
    let among = |rules: &BTreeSet<Rule>| {
        aim.filter(|aim| rules.contains(aim)).or(rules.last().copied()).unwrap_or(Rule::Start)
    };
    let (reached, whole) = (among(&found.rules()), among(&found.script.rules_until(usize::MAX)));
    // Commands of a later step that shrinking has left in may be the cause, even of what goes wrong
    // before them. No step loses its marks to those.
    if found.slip.is_none() && whole.step() > reached.step() { whole } else { reached }
}
