//! The report as a learner reads it: how far the program gets, and what to fix next.

use std::fmt::{self, Write};

use tilekeep_engine::text::counted;

use super::{Failure, Outcome, Report, Stop, Tally, hanging, paragraph};
use crate::sanitizer::Finding;
use crate::step::Step;

/// How many failures are shown in full. Later ones often follow from these.
const MOST_SHOWN: usize = 3;

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.headline())?;
        if let Some(first) = self.failures.first() {
            // The advice is given once, below.
            let advice = first.message.find(". ");
            let gist = advice.map_or(&*first.message, |end| &first.message[..=end]);
            writeln!(out, "{}", fix_next(first, gist))?;
        }
        writeln!(out)?;
        self.write_steps(out)?;
        for (number, failure) in (1..).zip(self.failures.iter().take(MOST_SHOWN)) {
            write!(out, "\nFailure {number}: {failure}")?;
        }
        for note in self.notes() {
            writeln!(out, "\n{}", paragraph("", &note))?;
        }
        writeln!(out, "\nDirected cases: {}.", self.directed)?;
        if !self.is_partial {
            let games = format!("Random cases, from seed {}: {}.", self.seed, self.random);
            writeln!(out, "{}", paragraph("", &games))?;
        }
        match self.failures.len() as u64 {
            _ if self.passed => writeln!(out, "Passed."),
            count => writeln!(out, "Failed, with {}.", counted(count, "distinct failure")),
        }
    }
}

impl Report {
    /// What to do next, in a few lines. On a terminal it follows the report, whose start has
    /// scrolled away by then.
    pub fn recap(&self) -> Result<String, fmt::Error> {
        let mut out = String::new();
        if let Some(first) = self.failures.first() {
            writeln!(out, "\n{}\n{}", self.headline(), fix_next(first, &first.message))?;
            if let Some(Finding { file: Some(file), line: Some(line), .. }) = &first.finding {
                writeln!(out, "{}", paragraph("", &format!("Look at {file}, line {line}.")))?;
            }
            first.difference.iter().try_for_each(|it| it.write(false, &mut out))?;
            writeln!(out, "Failure 1, above, has the rest.")?;
        } else if let Some(next) = Step::all().find(|&step| step > self.step)
            && self.reached == Some(self.step)
        {
            writeln!(out, "\nNext is step {next}: {}.", next.title())?;
            writeln!(out, "To see what it needs, run this again with --stage {next}.")?;
        }
        Ok(out)
    }

    /// How far the program gets.
    fn headline(&self) -> String {
        if self.is_partial {
            let Tally { passed, failed, not_run } = self.directed;
            return format!(
                "The program passes {passed} of {}.",
                counted((passed + failed + not_run) as u64, "case")
            );
        }
        let Some(reached) = self.reached else {
            return format!("The program does not pass step {} yet.", Step::FIRST);
        };
        let steps = match reached {
            Step::FIRST => format!("step {reached}"),
            Step::LAST => format!("every step, {} to {reached}", Step::FIRST),
            _ => format!("steps {} to {reached}", Step::FIRST),
        };
        let slips = self.failures.iter().filter(|it| it.cosmetic && it.step <= reached).count();
        match slips as u64 {
            0 => format!("The program passes {steps}."),
            count => {
                format!("The program passes {steps}, but for {}.", counted(count, "cosmetic slip"))
            }
        }
    }

    /// A line for each step, but one for all that follow each other and were not run.
    fn write_steps(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let outcome = |step| Some((step, self.rules_of(step).map(|it| it.outcome).max()?));
        let steps = Vec::from_iter(Step::all().filter_map(outcome));
        for run in steps.chunk_by(|a, b| a.1 == Outcome::NotRun && b.1 == Outcome::NotRun) {
            match *run {
                [(first, _), .., (last, _)] => writeln!(out, "  not run  {first} to {last}")?,
                _ => self.write_step(run[0].0, run[0].1, out)?,
            }
        }
        Ok(())
    }

    fn write_step(&self, step: Step, outcome: Outcome, out: &mut fmt::Formatter) -> fmt::Result {
        let mark = match outcome {
            Outcome::Passed => "ok",
            Outcome::NotRun => "not run",
            Outcome::Failed if self.rules_of(step).any(|result| !result.works) => "FAILED",
            Outcome::Failed if self.failures.iter().any(|it| it.step == step) => "slip",
            Outcome::Failed => "ok",
        };
        let failed = self.rules_of(step).filter(|result| result.outcome == Outcome::Failed);
        let failed = failed.map(|result| {
            let numbers = Vec::from_iter(result.failures.iter().map(usize::to_string));
            format!("{}[{}]", result.rule, numbers.join(","))
        });
        let start = format!("  {mark:<9}{step} {:<24}", step.title());
        match Vec::from_iter(failed).join(" ") {
            rules if rules.is_empty() => writeln!(out, "{}", start.trim_end()),
            rules => writeln!(out, "{}", hanging(&start, &" ".repeat(start.len()), &rules)),
        }
    }

    /// What the report leaves out, and why.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(rest @ [next, ..]) = self.failures.get(MOST_SHOWN..) {
            notes.push(format!(
                "This leaves out {}, which may go away when you fix those above. To see one, run \
                 its rule alone, as with `--rule {}`.",
                counted(rest.len() as u64, "more failure"),
                next.rule
            ));
        }
        notes.extend(self.stop.map(|stop| match stop {
            Stop::SameLine(step) => format!(
                "The judge stopped early: every case of step {step} fails on the same line, and \
                 the later steps need that line too."
            ),
            Stop::Stalls => {
                "The judge skipped some cases, because the program kept stalling.".into()
            }
        }));
        notes
    }
}

fn fix_next(Failure { step, rule, .. }: &Failure, why: &str) -> String {
    paragraph("", &format!("Fix next: step {step}, {rule}. {why}"))
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.not_run > 0 { write!(f, ", {} not run", self.not_run) } else { Ok(()) }
    }
}
