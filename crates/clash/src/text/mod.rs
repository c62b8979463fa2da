//! Clash as text: level files and line mode, which share one language.

mod dialogue;
mod file;
pub mod frames;
mod line;
mod scanner;

pub use file::{looks_like_setup, read};
pub use line::line_mode;
