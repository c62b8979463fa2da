//! Clash, a tactics raid on a 10×10 base.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.
