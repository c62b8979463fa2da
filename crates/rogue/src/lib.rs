//! Rogue, six rooms with doors and loot.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod classic;
mod edit;
mod expedition;
mod generate;
mod level;
mod looks;
mod observe;
mod read;
mod room;
mod routes;
mod scene;
mod study;
mod survey;
mod words;

pub use classic::Rogue;
pub use expedition::Expedition;
