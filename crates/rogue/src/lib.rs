//! Rogue, six rooms with doors and loot.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.
