//! Threads that share out a step.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// About as long as it takes to wake a thread.
const LONGEST_SPIN: Duration = Duration::from_micros(150);

/// The calling thread and its helpers.
///
/// A step takes about as long as waking a thread or two. So the caller works too, and each thread
/// spins for a moment before it sleeps: the caller for the helpers, and they for the next step.
pub struct Crew {
    helpers: Option<ThreadPool>,
    /// The process that has the helpers. A forked child has none, and works alone.
    process: u32,
    steps_begun: Arc<AtomicUsize>,
}

impl Crew {
    pub fn new(threads: usize) -> PyResult<Self> {
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let failed =
            |why| PyRuntimeError::new_err(format!("cannot start {threads} threads: {why}"));
        let helpers = (threads > 1).then(start).transpose().map_err(failed)?;
        Ok(Self { helpers, process: std::process::id(), steps_begun: Arc::default() })
    }

    /// Does `work` on every task.
    pub fn share<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T) + Sync) {
        let tasks = Mutex::new(tasks.into_iter());
        let work_from = |end: fn(&mut std::vec::IntoIter<T>) -> Option<T>| {
            let next = || end(&mut tasks.lock().unwrap_or_else(PoisonError::into_inner));
            std::iter::from_fn(next).for_each(&work);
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
            let begun = Arc::clone(&self.steps_begun);
            let step = begun.fetch_add(1, Ordering::Relaxed) + 1;
            helpers.spawn_broadcast(move |_| spin_while(|| begun.load(Ordering::Relaxed) == step));
            work_from(Iterator::next);
            spin_while(|| busy.load(Ordering::Relaxed) > 0);
        });
    }

    fn is_forked(&self) -> bool {
        self.process != std::process::id()
    }
}

fn spin_while(waits: impl Fn() -> bool) {
    let began = Instant::now();
    while waits() && began.elapsed() < LONGEST_SPIN {
        std::hint::spin_loop();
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
