//! What version 0.1.0 did, which every later version must still do.
//!
//! Each file in `expected/` is a list of cases: a line `$ CASE`, then what the release gave. They go
//! through the command line and the app's keys, so that they outlast any change to the code within.

mod cases;
mod games;
mod levels;
mod player;
mod stored;
