//! The built-in levels.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

use serde::Deserialize;

/// Each file as its game, its name and its text.
const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The file that names and orders the levels beside it.
pub const INDEX_FILE: &str = "index.toml";
/// Version 2 added `title`, `author`, `chapter`, `hint`, `second_par` and `second_hint`.
pub const INDEX_VERSION: u32 = 2;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Index {
    pub version: u32,
    pub title: Option<String>,
    pub author: Option<String>,
    #[serde(default, rename = "level")]
    pub levels: Vec<Entry>,
}

impl Index {
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub file: String,
    pub name: String,
    pub par: Option<u32>,
    /// The par of the second goal, in a game that has one.
    pub second_par: Option<u32>,
    pub seed: Option<u64>,
    /// The name of the chapter that begins with this level.
    pub chapter: Option<String>,
    /// One line shown while the level is played, to teach a rule that is new.
    pub advice: Option<String>,
    /// The level's idea, which the first hint gives.
    pub hint: Option<String>,
    /// The same for the second goal.
    pub second_hint: Option<String>,
    /// The ideas that the level is built on, each of which a test takes away.
    #[serde(default)]
    pub teaches: Vec<String>,
}

impl Entry {
    /// The file's name without its ending, which names the level on the command line.
    pub fn stem(&self) -> &str {
        self.file.rsplit_once('.').map_or(&self.file, |(stem, _)| stem)
    }
}

/// A game's built-in levels in order, each with its text.
pub fn campaign(game: &str) -> Vec<(Entry, &'static str)> {
    let file = |name: &str| FILES.iter().find(|f| (f.0, f.1) == (game, name)).map(|f| f.2);
    let index = file(INDEX_FILE).and_then(|text| Index::parse(text).ok()).unwrap_or_default();
    index.levels.into_iter().filter_map(|entry| file(&entry.file).map(|t| (entry, t))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_in_its_index_once_under_a_name_of_its_own() {
        let mut stems = std::collections::HashSet::new();
        for &(game, _, text) in FILES.iter().filter(|file| file.1 == INDEX_FILE) {
            let index = Index::parse(text).unwrap();
            assert!(index.version <= INDEX_VERSION);
            let mut listed: Vec<_> = index.levels.iter().map(|entry| &*entry.file).collect();
            listed.sort_unstable();
            let files = FILES.iter().filter(|file| file.0 == game && file.1 != INDEX_FILE);
            assert_eq!(listed, files.map(|file| file.1).collect::<Vec<_>>());
            for entry in &index.levels {
                assert!(stems.insert(entry.stem().to_owned()), "{} is taken", entry.stem());
            }
        }
    }
}
