//! Writing to a program that may never read, without ever waiting for it.

use std::io::{self, PipeWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

/// Dropping it closes the program's input, once all that was sent is written.
pub struct Feeder {
    queue: Sender<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
}

impl Feeder {
    pub(super) fn new(mut pipe: PipeWriter) -> io::Result<Self> {
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        let backlog = Arc::new(AtomicUsize::new(0));
        let left = Arc::clone(&backlog);
        thread::Builder::new().spawn(move || {
            for bytes in queued.iter().take_while(|bytes| pipe.write_all(bytes).is_ok()) {
                left.fetch_sub(bytes.len(), Ordering::Relaxed);
            }
        })?;
        Ok(Self { queue, backlog })
    }

    pub fn send(&self, bytes: Vec<u8>) {
        self.backlog.fetch_add(bytes.len(), Ordering::Relaxed);
        // This fails only if the program is gone, which watching it will show.
        let _ = self.queue.send(bytes);
    }

    /// How many of the bytes sent are not yet in the pipe.
    pub fn backlog(&self) -> usize {
        self.backlog.load(Ordering::Relaxed)
    }
}
