//! What the solver has proven, for every level and thread of the process.
//!
//! It is a transposition table of a fixed size: a key's low bits pick a word, which holds the
//! key's other bits and a value. A new entry replaces an old one, and nothing needs a lock.

use std::sync::atomic::{AtomicU64, Ordering};

/// 32 MiB, of which the system provides only the pages that are used.
const INDEX_BITS: u32 = 22;
const LOW_BITS: u64 = (1 << INDEX_BITS) - 1;
/// The low bits of a word are 0 if it is empty, this if there is no win, or else the turns plus 1.
const NO_WIN: u64 = LOW_BITS;

static WORDS: [AtomicU64; 1 << INDEX_BITS] = [const { AtomicU64::new(0) }; 1 << INDEX_BITS];

fn word(key: u64) -> &'static AtomicU64 {
    &WORDS[(key & LOW_BITS) as usize]
}

/// What [`put`] was given for this key, if that is still here.
pub fn get(key: u64) -> Option<Option<u32>> {
    let word = word(key).load(Ordering::Relaxed);
    let value = word & LOW_BITS;
    let is_here = value != 0 && word >> INDEX_BITS == key >> INDEX_BITS;
    is_here.then(|| (value != NO_WIN).then(|| value as u32 - 1))
}

/// Keeps the fewest turns to a win, or `None` for no win.
pub fn put(key: u64, turns: Option<u32>) {
    let value = match turns.map(|turns| u64::from(turns) + 1) {
        None => NO_WIN,
        Some(value) if value < NO_WIN => value,
        Some(_) => return,
    };
    word(key).store(key & !LOW_BITS | value, Ordering::Relaxed);
}

/// What [`put_best_move`] was given. It lies in the word beside the position's own.
pub fn best_move(key: u64) -> Option<char> {
    char::from_u32(get(key ^ 1)??)
}

pub fn put_best_move(key: u64, letter: char) {
    put(key ^ 1, Some(letter.into()));
}
