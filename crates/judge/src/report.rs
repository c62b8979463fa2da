//! What the judge found, for people and for scripts. Nothing in it is the program's raw output.

use std::fmt;

use serde::Serialize;
use tilekeep_engine::text::counted;

use crate::compare::{Cause, Mismatch};
use crate::program::Ending;
use crate::rule::Rule;
use crate::side_by_side::{Difference, escaped};
use crate::trial::Options;

#[derive(Debug, Serialize)]
pub struct Report {
    /// The version of the JSON format.
    version: u32,
    pub passed: bool,
    stage: u8,
    seed: u64,
    house: bool,
    pub directed: Tally,
    pub random: Tally,
    pub rules: Vec<RuleResult>,
    pub failures: Vec<Failure>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub not_run: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    NotRun,
    Failed,
}

#[derive(Debug, Serialize)]
pub struct RuleResult {
    pub rule: &'static str,
    stage: u8,
    pub outcome: Outcome,
    /// The failures that its cases ran into, counted from 1.
    pub failures: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub struct Failure {
    pub rule: &'static str,
    sentence: &'static str,
    pub cause: Cause,
    /// The cause in words.
    pub message: String,
    pub input: String,
    /// Where the input was saved, and a shell command that repeats it. The caller fills these in.
    pub file: Option<String>,
    pub repeat: Option<String>,
    difference: Option<Difference>,
    /// The last lines of standard error.
    errors: Vec<String>,
}

impl RuleResult {
    pub(crate) fn passed(rule: Rule) -> Self {
        Self { rule: rule.name(), stage: rule.stage(), outcome: Outcome::Passed, failures: vec![] }
    }
}

impl Report {
    pub(crate) fn new(
        Options { stage, seed, house, .. }: Options,
        rules: Vec<RuleResult>,
        [directed, random]: [Tally; 2],
        failures: Vec<Failure>,
    ) -> Self {
        let passed = [directed, random].iter().all(|tally| tally.failed + tally.not_run == 0);
        Self { version: 1, passed, stage, seed, house, directed, random, rules, failures }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let stages = ["setup", "moving and attacking", "defences, shield, chains", "Wizards, King"];
        for (stage, title) in (1..=self.stage).zip(stages) {
            writeln!(out, "Stage {stage}: {title}")?;
            for result in self.rules.iter().filter(|result| result.stage == stage) {
                writeln!(out, "  {result}")?;
            }
        }
        for (index, failure) in self.failures.iter().enumerate() {
            write!(out, "\nFailure {}: {failure}", index + 1)?;
        }
        writeln!(out, "\nDirected cases: {}.", self.directed)?;
        writeln!(out, "Random cases, from seed {}: {}.", self.seed, self.random)?;
        if self.directed.not_run + self.random.not_run > 0 {
            writeln!(out, "The judge stopped early, because the program kept stalling.")?;
        }
        match self.failures.len() as u64 {
            _ if self.passed => writeln!(out, "Passed."),
            count => writeln!(out, "Failed, with {}.", counted(count, "distinct failure")),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.not_run > 0 { write!(f, ", {} not run", self.not_run) } else { Ok(()) }
    }
}

impl fmt::Display for RuleResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mark = ["ok", "not run", "FAILED"][self.outcome as usize];
        let numbers: Vec<_> = self.failures.iter().map(usize::to_string).collect();
        match &numbers[..] {
            [] => write!(f, "{mark:<8}{}", self.rule),
            _ => write!(f, "{mark:<8}{:<20}see failure {}", self.rule, numbers.join(", ")),
        }
    }
}

impl Failure {
    pub(crate) fn new(rule: Rule, found: &Mismatch) -> Self {
        let errors: Vec<_> =
            found.execution.errors.trim_ascii().split(|&byte| byte == b'\n').collect();
        let last_errors = errors[errors.len().saturating_sub(5)..].iter().filter(|l| !l.is_empty());
        Self {
            rule: rule.name(),
            sentence: rule.sentence(),
            cause: found.cause,
            message: message(found),
            input: found.script.input.clone(),
            file: None,
            repeat: None,
            difference: Difference::of(found),
            errors: last_errors.map(|line| escaped(line, 160)).collect(),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n  {}\n  Rule: {}\n", self.rule, self.message, self.sentence)?;
        match &self.file {
            Some(file) => writeln!(out, "  Input, saved as {file}:")?,
            None => writeln!(out, "  Input:")?,
        }
        for line in self.input.lines() {
            writeln!(out, "    {line}")?;
        }
        if let Some(repeat) = &self.repeat {
            writeln!(out, "  To repeat it: {repeat}")?;
        }
        if let Some(difference) = &self.difference {
            write!(out, "{difference}")?;
        }
        if !self.errors.is_empty() {
            writeln!(
                out,
                "\n  Its standard error ended with:\n    {}",
                self.errors.join("\n    ")
            )?;
        }
        Ok(())
    }
}

fn message(found: &Mismatch) -> String {
    match (found.cause, found.execution.ending) {
        (Cause::WrongOutput, _) => "The program printed something else.".into(),
        (Cause::Hang, _) => "The program hung: it was still running when its time was up.".into(),
        (Cause::Flood, _) => "The program flooded its output, and was stopped.".into(),
        (Cause::Crash, Ending::Signal(signal)) => {
            let name = match signal {
                6 => " (abort)",
                8 => " (arithmetic error)",
                11 => " (segmentation fault)",
                _ => "",
            };
            format!("The program crashed with signal {signal}{name}.")
        }
        (Cause::Crash, Ending::Status(status)) => {
            format!("The program crashed or gave up: it exited with status {status}, not 0.")
        }
        (Cause::Crash, _) => "The program crashed.".into(),
        (Cause::IgnoredInput, _) => "The program ignored its input: it read none of it.".into(),
        (Cause::NotText, _) => "The program printed bytes that are not text.".into(),
        (Cause::LeftChildren, _) => "The program left children running after it exited.".into(),
    }
}
