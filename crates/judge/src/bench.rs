//! Running scripts. Once a program has hung its time limit shrinks, and after many stalls it is
//! not started again.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::compare::{Cause, Mismatch};
use crate::program::{Ending, Subject};
use crate::script::Script;
use crate::trial::Error;

/// A stall is an execution that hangs, floods or leaves children. The cases may have this many,
/// and shrinking as many again.
const MOST_STALLS: usize = 20;
/// The least time that an execution gets once the program is known to hang.
const SHORT_LIMIT: Duration = Duration::from_millis(500);

pub enum Tested {
    Passed,
    Failed(Box<Mismatch>),
    NotRun,
}

pub struct Bench<'a> {
    subject: &'a dyn Subject,
    limit: Duration,
    pace: Mutex<Pace>,
}

#[derive(Clone, Copy, Default)]
struct Pace {
    slowest_finished: Option<Duration>,
    has_hung: bool,
    stalls: usize,
}

impl<'a> Bench<'a> {
    pub fn new(subject: &'a dyn Subject, limit: Duration) -> Self {
        Self { subject, limit, pace: Mutex::default() }
    }

    pub fn test(&self, script: &Script) -> Result<Tested, Error> {
        let limit = match self.with_pace(|pace| *pace) {
            Pace { stalls: MOST_STALLS.., .. } => return Ok(Tested::NotRun),
            Pace { has_hung: false, .. } => self.limit,
            Pace { slowest_finished: None, .. } => return Ok(Tested::NotRun),
            Pace { slowest_finished: Some(time), .. } => self.limit.min(SHORT_LIMIT.max(10 * time)),
        };
        let enough = (!script.is_whole).then_some(script.expected.len());
        let start = Instant::now();
        let execution = self.subject.run(&script.input, enough, limit).map_err(|error| {
            let is_interrupted = error.kind() == io::ErrorKind::Interrupted;
            if is_interrupted { Error::Interrupted } else { Error::CannotRun(error) }
        })?;
        let (time, ending) = (start.elapsed(), execution.ending);
        let mismatch = Mismatch::find(script, execution);
        let cause = mismatch.as_ref().map(|mismatch| mismatch.cause);
        self.with_pace(|pace| {
            pace.has_hung |= cause == Some(Cause::Hang);
            pace.stalls += usize::from(matches!(
                cause,
                Some(Cause::Hang | Cause::Flood | Cause::LeftChildren)
            ));
            if matches!(ending, Ending::Status(_) | Ending::Signal(_)) {
                pace.slowest_finished = pace.slowest_finished.max(Some(time));
            }
        });
        Ok(mismatch.map_or(Tested::Passed, |mismatch| Tested::Failed(Box::new(mismatch))))
    }

    /// Swaps the count of stalls, so that the cases and shrinking each keep their own.
    pub fn replace_stalls(&self, stalls: usize) -> usize {
        self.with_pace(|pace| std::mem::replace(&mut pace.stalls, stalls))
    }

    fn with_pace<T>(&self, act: impl FnOnce(&mut Pace) -> T) -> T {
        act(&mut self.pace.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
