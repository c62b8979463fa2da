//! Threads that share out a step.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long the caller stays awake for a helper's last task. Sleeping and waking take longer.
const SHORT_WAIT: Duration = Duration::from_micros(50);

/// Runs on the calling thread once the helpers have begun, and must call what it is given, which is
/// that thread's part of the work.
pub type Caller<'a> = &'a mut dyn FnMut(&(dyn Fn() + Sync));

/// The calling thread and its helpers. The caller works too, since a step takes about as long as
/// waking a thread or two.
pub struct Crew {
    helpers: Option<ThreadPool>,
    /// The process that has the helpers. A forked child has none, and works alone.
    process: u32,
    /// Alone, the caller goes back and forth, to begin with the games that are still in its cache.
    goes_back: AtomicBool,
}

impl Crew {
    pub fn new(threads: usize) -> PyResult<Self> {
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let failed =
            |why| PyRuntimeError::new_err(format!("cannot start {threads} threads: {why}"));
        let helpers = (threads > 1).then(start).transpose().map_err(failed)?;
        Ok(Self { helpers, process: std::process::id(), goes_back: false.into() })
    }

    /// Does `work` on every task.
    pub fn share<T: Send>(&self, tasks: Vec<T>, caller: Caller, work: impl Fn(T) + Sync) {
        let tasks = Mutex::new(tasks.into_iter());
        let work_from = |end: fn(&mut std::vec::IntoIter<T>) -> Option<T>| {
            let next = || end(&mut tasks.lock().unwrap_or_else(PoisonError::into_inner));
            std::iter::from_fn(next).for_each(&work);
        };
        let Some(helpers) = self.helpers.as_ref().filter(|_| !self.is_forked()) else {
            let goes_back = self.goes_back.fetch_not(Relaxed);
            let end = if goes_back { DoubleEndedIterator::next_back } else { Iterator::next };
            return caller(&|| work_from(end));
        };
        let working = AtomicUsize::new(helpers.current_num_threads());
        helpers.in_place_scope(|scope| {
            // Working from opposite ends keeps most games in the cache of the core that had them.
            scope.spawn_broadcast(|_, _| {
                work_from(DoubleEndedIterator::next_back);
                working.fetch_sub(1, Relaxed);
            });
            caller(&|| {
                work_from(Iterator::next);
                let began = Instant::now();
                while working.load(Relaxed) > 0 && began.elapsed() < SHORT_WAIT {
                    std::hint::spin_loop();
                }
            });
        });
    }

    fn is_forked(&self) -> bool {
        self.process != std::process::id()
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        // Stopping the helpers takes their locks, which a fork may have copied while they were held.
        if self.is_forked() {
            std::mem::forget(self.helpers.take());
        }
    }
}
