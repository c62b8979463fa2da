//! The formats of our own. Each carries a version; docs/formats.md describes them.

pub mod autosave;
pub mod backup;
mod board_checksum;
pub mod collections;
pub mod draft;
pub mod log;
pub mod my_levels;
pub mod originals;
pub mod progress;
pub mod recent;
pub mod replay;
pub mod runs;
pub mod save;
pub mod seeds;
pub mod settings;
pub mod shelf;

use crate::toml_file::{from_lines, read_toml, to_lines, to_toml, write_toml};

/// The folder for what is damaged or too new to open.
pub const SET_ASIDE: &str = "set-aside";
