//! The judge on programs that are wrong in known ways. Those in C need only the `cc` that Rust
//! links with, or on Windows gcc.

#[cfg(unix)]
mod broken_programs;
mod c_programs;
mod marking;
mod quirks;
mod slips;
mod style;
mod table;
mod verdicts;
#[cfg(windows)]
mod windows;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tilekeep_clash::Clash;
use tilekeep_engine::files::MemoryFiles;
use tilekeep_engine::game::Game;
use tilekeep_engine::line::transcribe;
use tilekeep_judge::process::Ending;
use tilekeep_judge::{Effort, Execution, Report, Run, Scope, Subject, Suite, judge};

/// For a program that does not hang, on however slow a machine.
const PATIENT: Effort = Effort::thorough(Duration::from_secs(30));

fn scope(step: &str) -> Scope {
    Scope { step: step.parse().unwrap(), house: false }
}

/// The directed cases as far as `step`.
fn directed(step: &str) -> Suite {
    Suite::new(scope(step), 0, 0)
}

fn rule(name: &str) -> Suite {
    directed("4").only(name.parse().unwrap())
}

fn clash(input: &str) -> String {
    let files = &mut MemoryFiles::default();
    transcribe(input.as_bytes(), files, |console| Clash.line_mode(None, 0, console)).unwrap().out
}

/// A program that turns its input into its output.
struct Altered<F>(F);

impl<F: Fn(&str) -> String + Sync> Subject for Altered<F> {
    fn run(&self, run: &Run) -> io::Result<Execution> {
        let (output, ending) = (self.0(run.input).into(), Ending::Status(0));
        Ok(Execution { output, ending, read_input: true, ..Execution::default() })
    }
}

fn verdict(suite: &Suite, program: impl Fn(&str) -> String + Sync) -> Report {
    report(&Altered(program), suite, PATIENT)
}

/// Every report that a test asks for must fit a terminal, and be safe to show in one.
fn report(subject: &dyn Subject, suite: &Suite, effort: Effort) -> Report {
    let report = judge(subject, suite, effort, &|_| {}).unwrap();
    let text = report.to_string();
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert!(text.chars().all(|c| matches!(c, '\n' | '·' | ' '..='~')), "{text}");
    report
}

fn blamed(report: &Report) -> Vec<&str> {
    report.failures.iter().map(|failure| failure.rule).collect()
}

/// The report on one line, so that a test need not know where it wraps.
fn words(report: &Report) -> String {
    Vec::from_iter(report.to_string().split_whitespace()).join(" ")
}

/// Judges in one process would adopt each other's orphans, so tests that start programs take turns.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
