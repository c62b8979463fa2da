//! Texture packs. One is checked whole as it is read, so drawing with it cannot fail.

mod manifest;
mod theme;

use std::collections::BTreeMap;

use tilekeep_engine::findings::Findings;
use tilekeep_engine::text::{self, TextError};
use tilekeep_packs::{BUILT_IN, BuiltIn};

pub(crate) use self::theme::Theme;
use crate::image::Image;

pub const MANIFEST: &str = "pack.toml";

/// Gives the bytes of a pack's file, whose path is plain names and `/`, or says why not.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("cannot read {MANIFEST}: {0}")]
    Unreadable(String),
    /// The faults' places are in `manifest`.
    #[error("{MANIFEST}, {faults}")]
    Faulty { manifest: String, faults: Findings },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Art {
    /// One is chosen for each tile.
    Variants(Vec<Image>),
    /// A wall's five shapes, side by side in one image. docs/formats.md shows them.
    Joined(Image),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub(crate) tile: i32,
    pub(crate) theme: Theme,
    pub(crate) sprites: BTreeMap<String, Art>,
    /// Sprite keys for the home screen: the strip of ground, and the characters that stand on it.
    pub(crate) home_ground: String,
    pub(crate) home_cast: Vec<String>,
}

impl Pack {
    pub fn built_in(name: &str) -> Option<Self> {
        tilekeep_packs::find(name).map(Self::unpack)
    }

    /// The pack that is used unless another is asked for.
    pub fn usual() -> Self {
        Self::unpack(&BUILT_IN[0])
    }

    /// Reads a pack, taking what it leaves out from the built-in one that it names as its base.
    pub fn read(files: ReadFile) -> Result<Self, PackError> {
        Self::read_over(files, Self::unpack)
    }

    /// The keys of its sprites that belong to no built-in game, as a misspelt one does.
    pub fn foreign_keys(&self) -> Vec<&str> {
        let usual = Self::usual();
        let is_built_in = |key: &str| {
            let game = key.split('.').next();
            usual.sprites.keys().any(|known| known.split('.').next() == game)
        };
        self.sprites.keys().map(String::as_str).filter(|key| !is_built_in(key)).collect()
    }

    fn unpack(pack: &BuiltIn) -> Self {
        let files = |path: &str| {
            let file = pack.files.iter().find(|file| file.0 == path);
            file.map(|file| file.1.to_vec()).ok_or_else(|| TextError::Missing.to_string())
        };
        Self::read_over(&files, |_| Self::default()).expect("the tests read every built-in pack")
    }

    fn read_over(files: ReadFile, base: fn(&BuiltIn) -> Self) -> Result<Self, PackError> {
        let decode = |bytes: Vec<u8>| text::decode(&bytes).map_err(|error| error.to_string());
        let text = files(MANIFEST).and_then(decode).map_err(PackError::Unreadable)?;
        let text = text::unfenced(&text);
        manifest::read(&text, files, base)
            .map_err(|faults| PackError::Faulty { manifest: text, faults })
    }
}
