//! Running scripts, and learning from each run how to make the next one quick and fair.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::compare::{Cause, Mismatch, examine, is_enough};
use crate::process::Ending;
use crate::program::{Execution, Manner, Run, Subject};
use crate::script::Script;

pub struct Bench<'a> {
    pub subject: &'a dyn Subject,
    limit: Duration,
    habits: Mutex<Habits>,
}

/// What the program has done so far.
#[derive(Clone, Copy, Default)]
struct Habits {
    slowest_finished: Option<Duration>,
    has_hung: bool,
    /// Whether a pipe has lost the right output of a setup to something that came after it.
    needs_terminal: bool,
}

impl<'a> Bench<'a> {
    pub fn new(subject: &'a dyn Subject, limit: Duration) -> Self {
        Self { subject, limit, habits: Mutex::default() }
    }

    /// Whether it has hung, and has finished no case.
    pub fn only_hangs(&self) -> bool {
        self.habits(|habits| habits.has_hung && habits.slowest_finished.is_none())
    }

    /// Each slip, and last whatever else fails the case.
    pub fn test(&self, script: &Arc<Script>) -> io::Result<Vec<Mismatch>> {
        let Habits { mut has_hung, needs_terminal, .. } = self.habits(|habits| *habits);
        let mut finished = None;
        let mut attempt = |input: &str, manner| {
            let is_enough = |output: &[u8]| is_enough(script, output);
            let limit = if has_hung { self.short_limit() } else { self.limit };
            let execution =
                self.subject.run(&Run { input, is_enough: &is_enough, limit, manner })?;
            match execution.ending {
                Ending::Hung => has_hung = true,
                _ => finished = finished.max(Some(execution.spent)),
            }
            io::Result::Ok(examine(script, execution))
        };
        // Nothing after the compared lines may fail a case, not even by taking them with it.
        let may_have_lost_output = |found: &[Mismatch]| {
            !script.is_whole && found.last().is_some_and(|it| it.is_abrupt() && it.is_cut_short())
        };
        let passes = |found: &[Mismatch]| found.iter().all(|it| it.slip.is_some());

        let on_terminal = needs_terminal && !script.is_whole;
        let manner = if on_terminal { Manner::OnTerminal } else { Manner::Piped };
        let mut found = attempt(&script.input, manner)?;
        if may_have_lost_output(&found) && !on_terminal {
            let seen = attempt(&script.input, Manner::OnTerminal)?;
            self.habits(|habits| habits.needs_terminal |= passes(&seen));
            found = seen;
        }
        // A program that keeps a buffer of its own may yet flush it if it is spared the `q`.
        let has_crashed = found.last().is_some_and(|it| !it.cause.is_stall());
        if let Some(setup) = script.input.strip_suffix("q\n")
            && may_have_lost_output(&found)
            && has_crashed
        {
            found = Some(attempt(setup, Manner::Piped)?).filter(|it| passes(it)).unwrap_or(found);
        }
        self.habits(|habits| {
            habits.has_hung |= has_hung;
            habits.slowest_finished = habits.slowest_finished.max(finished);
        });
        Ok(found)
    }

    /// Runs an input that is expected to end by `cause`, and compares nothing.
    pub fn provoke(&self, input: &str, manner: Manner, cause: Cause) -> io::Result<Execution> {
        // A sanitizer takes a while to find its source lines.
        let limit = if cause == Cause::Hang { self.short_limit() } else { 5 * self.limit };
        self.subject.run(&Run { input, is_enough: &|_| false, limit, manner })
    }

    /// The time for a case once the program is known to hang.
    fn short_limit(&self) -> Duration {
        match self.habits(|habits| habits.slowest_finished) {
            Some(slowest) => (10 * slowest).clamp(self.limit / 10, self.limit),
            None => self.limit / 4,
        }
    }

    fn habits<T>(&self, act: impl FnOnce(&mut Habits) -> T) -> T {
        act(&mut self.habits.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
