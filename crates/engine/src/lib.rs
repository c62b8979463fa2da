//! What every game stands on.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

pub mod budget;
pub mod edit;
pub mod files;
pub mod findings;
pub mod game;
pub mod generate;
pub mod grid;
pub mod history;
pub mod letters;
pub mod line;
pub mod observation;
pub mod observer;
pub mod play;
pub mod random;
pub mod report;
pub mod rules;
pub mod scene;
pub mod search;
pub mod sliced;
pub mod snapshot;
pub mod study;
pub mod text;
