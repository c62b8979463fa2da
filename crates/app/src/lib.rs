//! The screens: Input in, View out. It does no I/O and knows no terminal or window.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

pub mod action;
pub mod analysis;
mod app;
pub mod camera;
pub mod collection;
mod context;
pub mod daily;
pub mod input;
mod key;
pub mod keymap;
pub mod library;
mod outside;
mod question;
pub mod resolve;
pub mod schedule;
mod screens;
pub mod scroll;
pub mod session;
pub mod share;
pub mod source;
pub mod store;
pub mod stored;
mod toml_file;
pub mod view;

pub use app::{App, Opening};
pub use context::Host;
pub use outside::{Browser, Clock};
use tilekeep_engine::game::Game;

pub type Games = &'static [&'static dyn Game];

/// The games, in the menu's order.
pub static GAMES: Games = &[
    &tilekeep_clash::Clash,
    &tilekeep_labyrinth::Labyrinth,
    &tilekeep_rogue::Rogue,
    &tilekeep_expedition::Expedition,
];
