//! Threads that share out a step.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The calling thread and its helpers.
///
/// A step takes about as long as waking a thread or two. So the caller works too, and spins at the
/// end, where `ThreadPool::install` would put it to sleep.
pub struct Crew {
    helpers: Option<ThreadPool>,
    /// The process that has the helpers. A forked child has none, and works alone.
    process: u32,
}

impl Crew {
    pub fn new(threads: usize) -> PyResult<Self> {
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let failed =
            |why| PyRuntimeError::new_err(format!("cannot start {threads} threads: {why}"));
        let helpers = (threads > 1).then(start).transpose().map_err(failed)?;
        Ok(Self { helpers, process: std::process::id() })
    }

    /// Does `work` on every task. Each thread has a copy of `scratch`.
    pub fn share<T: Send, S: Clone + Sync>(
        &self,
        tasks: Vec<T>,
        scratch: &S,
        work: impl Fn(T, &mut S) + Sync,
    ) {
        let tasks = Mutex::new(tasks.into_iter());
        let work_from = |end: fn(&mut std::vec::IntoIter<T>) -> Option<T>| {
            let next = || end(&mut tasks.lock().unwrap_or_else(PoisonError::into_inner));
            let mut scratch = scratch.clone();
            std::iter::from_fn(next).for_each(|task| work(task, &mut scratch));
        };
        let Some(helpers) = self.helpers.as_ref().filter(|_| !self.is_forked()) else {
            return work_from(Iterator::next);
        };
        let busy = AtomicUsize::new(helpers.current_num_threads());
        helpers.in_place_scope(|scope| {
            // Working from opposite ends keeps most games in the cache of the core that had them.
            scope.spawn_broadcast(|_, _| {
                work_from(DoubleEndedIterator::next_back);
                busy.fetch_sub(1, Ordering::Relaxed);
            });
            work_from(Iterator::next);
            let spins = (0..MOST_SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0);
            spins.for_each(|_| std::hint::spin_loop());
        });
    }

    fn is_forked(&self) -> bool {
        self.process != std::process::id()
    }
}

/// Some tens of microseconds. A helper that takes longer has lost its core.
const MOST_SPINS: u32 = 2000;

impl Drop for Crew {
    fn drop(&mut self) {
        // Stopping the helpers takes their locks, which a fork may have copied while they were held.
        if self.is_forked() {
            std::mem::forget(self.helpers.take());
        }
    }
}
