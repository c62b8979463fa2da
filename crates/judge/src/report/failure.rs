//! One distinct failure.

use std::fmt;

use serde::Serialize;

use super::difference::{Difference, escaped};
use super::{WIDTH, hanging, paragraph};
use crate::compare::{Cause, Mismatch};
use crate::process::{Ending, Resource, signal_in_words};
use crate::program::Subject;
use crate::rule::Rule;
use crate::sanitizer::Finding;
use crate::shell;
use crate::step::Step;

/// A longer input is shown only as far as this many lines before the one at fault.
const MOST_INPUT_LINES: usize = 30;

#[derive(Debug, Serialize)]
pub struct Failure {
    pub rule: &'static str,
    pub step: Step,
    sentence: &'static str,
    pub cause: Cause,
    /// Whether it is only a slip, past which the output was still compared.
    pub cosmetic: bool,
    /// The cause in words.
    pub message: String,
    /// The line of the input at fault, and its number from 1.
    pub command: String,
    pub input_line: usize,
    pub input: String,
    /// The teacher's case that showed it.
    pub case: Option<String>,
    /// Where the input and the expected output were saved, and a shell command that repeats it.
    pub file: Option<String>,
    pub expected_file: Option<String>,
    pub repeat: Option<String>,
    pub(super) difference: Option<Difference>,
    pub finding: Option<Finding>,
    /// The last lines of standard error.
    errors: Vec<String>,
    #[serde(skip)]
    pub(crate) expected: String,
}

impl Failure {
    pub(crate) fn new(
        rule: Rule,
        found: &Mismatch,
        case: Option<String>,
        advice: Option<&str>,
        subject: &dyn Subject,
    ) -> Self {
        let errors = found.execution.errors.trim_ascii().rsplit(|&byte| byte == b'\n');
        let mut errors: Vec<_> = errors.take(5).filter(|line| !line.is_empty()).collect();
        errors.reverse();
        let finding = Finding::read(&found.execution.errors, subject);
        let line = found.culprit.unwrap_or_else(|| found.answered());
        let command = found.script.input.lines().nth(line).unwrap_or_default().to_owned();
        let place = match found.execution.lines_read {
            Some(0) => "before it read any input".into(),
            _ => format!("at input line {} (`{command}`)", line + 1),
        };
        let finding = finding.filter(|_| found.cause == Cause::Sanitizer);
        let message = message(found, &place, finding.as_ref());
        Self {
            rule: rule.name(),
            step: rule.step(),
            sentence: rule.sentence(),
            cause: found.cause,
            cosmetic: found.slip.is_some(),
            message: advice.map_or(message.clone(), |advice| format!("{message} {advice}")),
            command,
            input_line: line + 1,
            input: found.script.input.clone(),
            case,
            file: None,
            expected_file: None,
            repeat: None,
            // Output that a crash has cut off is not wrong.
            difference: Difference::of(found)
                .filter(|_| !(found.is_abrupt() && found.is_cut_short())),
            finding,
            errors: errors.iter().map(|line| escaped(line, 160)).collect(),
            expected: found.script.expected_text(),
        }
    }

    fn write_input(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.case {
            Some(case) => writeln!(out, "\n{}", paragraph("  ", &format!("Input, from {case}:")))?,
            None => writeln!(out, "\n  Input:")?,
        }
        let lines = Vec::from_iter(self.input.lines());
        let first = self.input_line.saturating_sub(MOST_INPUT_LINES);
        let last = lines.len().min(self.input_line + 5);
        if first > 0 {
            writeln!(out, "    ... {first} lines ...")?;
        }
        for (index, line) in lines.iter().enumerate().take(last).skip(first) {
            match index + 1 == self.input_line {
                true => writeln!(out, "    {line:<14}<- line {}", self.input_line)?,
                false => writeln!(out, "    {line}")?,
            }
        }
        if last < lines.len() {
            writeln!(out, "    ... {} lines ...", lines.len() - last)?;
        }
        Ok(())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "step {}, {}\n{}", self.step, self.rule, paragraph("  ", &self.message))?;
        if let Some(Finding { what, file, line, source, .. }) = &self.finding {
            if let (Some(file), Some(line)) = (file, line) {
                writeln!(out, "\n{}", paragraph("  ", &format!("{file}, line {line}:")))?;
            }
            source
                .iter()
                .try_for_each(|text| writeln!(out, "{}", hanging("    ", "      ", text)))?;
            writeln!(out, "{}\n", hanging("  The sanitizer says: ", "    ", what))?;
        }
        if !self.cosmetic {
            writeln!(out, "{}", hanging("  Rule: ", "        ", self.sentence))?;
        }
        self.write_input(out)?;
        if let Some(difference) = &self.difference {
            difference.write(!self.cosmetic, out)?;
        }
        if !self.errors.is_empty() && self.finding.is_none() {
            writeln!(out, "\n  Its standard error ended with:")?;
            self.errors.iter().try_for_each(|line| writeln!(out, "{}", paragraph("    ", line)))?;
        }
        if let (Some(repeat), Some(expected)) = (&self.repeat, &self.expected_file) {
            // PowerShell has no `<`.
            let place = if cfg!(windows) { ", in the Command Prompt" } else { "" };
            writeln!(out, "\n  To repeat it{place}:\n{}", shell::folded(repeat, "    ", WIDTH))?;
            writeln!(
                out,
                "  The expected output:\n{}",
                shell::folded(&shell::word(expected), "    ", WIDTH)
            )?;
        }
        Ok(())
    }
}

fn message(found: &Mismatch, place: &str, finding: Option<&Finding>) -> String {
    if let Some(slip) = &found.slip {
        return slip.message().into();
    } else if let Some(finding) = finding {
        return format!("The program was stopped {place}. {}", finding.sentence);
    }
    let what = match (found.cause, found.execution.ending) {
        (Cause::WrongOutput, _) if found.wanted().is_none() => {
            "printed more after the game ended".into()
        }
        (Cause::WrongOutput, _) if found.is_cut_short() => format!("ended too soon, {place}"),
        (Cause::WrongOutput, _) => format!("printed something else {place}"),
        (Cause::Hang, _) => format!("hung {place}: it was still running when its time was up"),
        (Cause::Flood, _) => format!("flooded its output {place}, probably from an endless loop"),
        (Cause::Crash, Ending::Signal(signal)) => {
            format!("crashed {place}, with {}", signal_in_words(signal))
        }
        (Cause::Crash, Ending::Status(status)) => {
            format!("crashed or gave up {place}: it exited with status {status}, not 0")
        }
        (_, Ending::OverLimit(Resource::Memory)) => format!("used too much memory {place}"),
        (_, Ending::OverLimit(Resource::Processes)) => {
            format!("started too many processes {place}")
        }
        (_, Ending::OverLimit(Resource::FileSize)) => format!("wrote too large a file {place}"),
        (Cause::Crash | Cause::Sanitizer | Cause::OverLimit, _) => format!("crashed {place}"),
        (Cause::Late, _) => format!("answers one command late at a keyboard, {place}"),
        (Cause::IgnoredInput, _) => "ignored its input: it read none of it".into(),
        (Cause::NotText, _) => "printed bytes that are not text".into(),
        (Cause::LeftChildren, _) => "left children running after it exited".into(),
    };
    format!("The program {what}.")
}
