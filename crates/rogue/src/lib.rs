//! Rogue, six rooms with doors and loot. The public modules are what the expedition's first rules
//! are played on.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod classic;
mod edit;
mod generate;
pub mod level;
pub mod looks;
pub mod observe;
pub mod read;
pub mod room;
pub mod routes;
mod scene;
mod study;
mod survey;
mod words;

pub use classic::{Rogue, Visit};
