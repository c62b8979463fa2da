//! The screens: Input in, View out.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

pub mod camera;
pub mod input;
pub mod view;
