//! The solver's notes on the levels that were searched last, for every thread of the process.
//!
//! A search takes its level's notes away, and puts them back when it ends. Nothing waits for the
//! lock, which a fork may have copied while it was held: notes only save time.

use std::collections::BTreeMap;
use std::sync::Mutex;

use tilekeep_engine::search::Notes;

/// As the notes count themselves. With the spare room in their tables they take half as much again.
const MOST_BYTES: u64 = 128 << 20;
/// What even empty notes are charged.
const ENTRY_BYTES: u64 = 1024;

/// A [`crate::level::Level::identity`].
type Level = [u64; 2];

struct Shelf {
    /// By when they were put here.
    notes: BTreeMap<u64, (Level, Notes)>,
    places: BTreeMap<Level, u64>,
    bytes: u64,
}

static SHELF: Mutex<Shelf> =
    Mutex::new(Shelf { notes: BTreeMap::new(), places: BTreeMap::new(), bytes: 0 });

impl Shelf {
    fn take(&mut self, level: Level) -> Option<Notes> {
        let (_, notes) = self.notes.remove(&self.places.remove(&level)?)?;
        self.bytes -= notes.bytes + ENTRY_BYTES;
        Some(notes)
    }
}

pub fn take(level: Level) -> Option<Notes> {
    SHELF.try_lock().ok()?.take(level)
}

pub fn put(level: Level, mut notes: Notes) {
    // Declared first, so that they are freed after the lock is.
    let mut unwanted = Vec::new();
    let Some(mut shelf) = SHELF.try_lock().ok().filter(|_| notes.bytes < MOST_BYTES) else {
        return;
    };
    // Another thread has searched the same level meanwhile.
    if let Some(mut other) = shelf.take(level) {
        if other.bytes > notes.bytes {
            std::mem::swap(&mut other, &mut notes);
        }
        unwanted.push(other);
    }
    let place = shelf.notes.last_key_value().map_or(0, |(last, _)| last + 1);
    shelf.bytes += notes.bytes + ENTRY_BYTES;
    shelf.places.insert(level, place);
    shelf.notes.insert(place, (level, notes));
    while shelf.bytes > MOST_BYTES
        && let Some((_, &(oldest, _))) = shelf.notes.first_key_value()
    {
        unwanted.extend(shelf.take(oldest));
    }
}
