//! Draws a View in a terminal.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.
