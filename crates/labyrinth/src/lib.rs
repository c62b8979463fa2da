//! Labyrinth, a maze with wandering monsters.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.
