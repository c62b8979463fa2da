//! Comparing what a program did with what its script expects.

use std::collections::BTreeSet;

use serde::Serialize;
use tilekeep_clash::text::frames;

use crate::command::Command;
use crate::program::{Ending, Execution};
use crate::rule::Rule;
use crate::script::{Line, Script};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    WrongOutput,
    Hang,
    Flood,
    Crash,
    IgnoredInput,
    NotText,
    LeftChildren,
}

/// A script that a program failed.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub script: Script,
    pub execution: Execution,
    pub cause: Cause,
    /// The first line of output that is wrong, missing or extra, from 0.
    pub line: Option<usize>,
}

/// How a failure shows, leaving out the numbers and positions that vary from case to case.
#[derive(PartialEq, Eq)]
enum Symptom<'a> {
    Broken(Cause),
    /// A row of a board, and whether that board ends the setup.
    Board {
        in_setup: bool,
    },
    /// The label of a row of a panel, or else a whole line.
    Words(&'a str),
    Extra,
}

impl Line {
    pub fn accepts(&self, printed: &[u8]) -> bool {
        match self.must_hold {
            Some(words) => String::from_utf8_lossy(printed).contains(words),
            None => printed == self.text.as_bytes(),
        }
    }
}

impl Mismatch {
    pub fn find(script: &Script, execution: Execution) -> Option<Self> {
        let mut printed = execution.lines();
        let accepted = |line: &Line| printed.next().is_some_and(|text| line.accepts(text));
        let wrong = script.expected.iter().map(accepted).position(|accepted| !accepted);
        let extra = (script.is_whole && printed.next().is_some()).then_some(script.expected.len());
        let line = wrong.or(extra);
        drop(printed);

        let cause = match execution.ending {
            _ if execution.left_children => Cause::LeftChildren,
            // The compared lines were right, and what follows them is not judged.
            _ if line.is_none() && !script.is_whole => return None,
            Ending::Hung => Cause::Hang,
            Ending::Flooded => Cause::Flood,
            Ending::Signal(_) => Cause::Crash,
            Ending::Status(status) if status != 0 => Cause::Crash,
            _ if line.is_none() => return None,
            _ if execution.output.contains(&0) || str::from_utf8(&execution.output).is_err() => {
                Cause::NotText
            }
            _ if !execution.read_input => Cause::IgnoredInput,
            _ => Cause::WrongOutput,
        };
        Some(Self { script: script.clone(), execution, cause, line })
    }

    /// The line of input that was answered wrongly, from 0.
    pub fn step(&self) -> usize {
        let line = self.line.and_then(|line| self.script.expected.get(line));
        line.map_or(self.script.input.lines().count() - 1, |line| line.step)
    }

    /// The rules that the case had used when it went wrong. A crash or hang loses buffered output,
    /// which hides the step at fault, so then all of the case's rules count.
    pub fn rules(&self) -> BTreeSet<Rule> {
        let line = self.line.filter(|_| self.cause == Cause::WrongOutput);
        let mut rules = self.script.rules_until(line.map_or(usize::MAX, |_| self.step()));
        let mut reached =
            self.script.expected.iter().take(line.map_or(usize::MAX, |line| line + 1));
        if reached.any(|line| line.text == frames::GAMEPLAY) {
            rules.insert(Rule::Quit);
        }
        rules
    }

    /// Whether `other` is likely the same bug: it has this symptom and uses all of these rules.
    pub fn explains(&self, other: &Self) -> bool {
        self.symptom() == other.symptom() && self.rules().is_subset(&other.rules())
    }

    fn symptom(&self) -> Symptom<'_> {
        let command = self.script.steps.get(self.step()).map(|step| step.command);
        match self.line.and_then(|line| self.script.expected.get(line)) {
            _ if self.cause != Cause::WrongOutput => Symptom::Broken(self.cause),
            None => Symptom::Extra,
            Some(line) if line.text.matches('|').count() > 10 => {
                Symptom::Board { in_setup: !matches!(command, Some(Command::Move(_))) }
            }
            Some(line) => Symptom::Words(line.text.split(" : ").next().unwrap_or_default()),
        }
    }
}
