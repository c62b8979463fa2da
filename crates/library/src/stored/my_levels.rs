//! The levels that are saved on the web page, which has no folders. A name is only a label here.

use std::io;

use tilekeep_engine::files::Files;
use tilekeep_engine::text::{TextError, decode};
use tilekeep_levels::INDEX_FILE;

use super::draft::{EditedLevel, Home};
use super::replay::Replay;
use super::seeds;
use crate::Games;
use crate::data::Data;
use crate::file_kind::FileKind;
use crate::levels::Found;
use crate::store::{Folders, Store};

pub const FOLDER: &str = "files";
const EXTENSION: &str = "level";

/// The plain files beside them: a maze's snapshots, and levels from before they had ids.
pub struct PlainFiles<S>(pub S);

impl<S: Store> Files for PlainFiles<S> {
    fn read(&self, path: &str) -> Result<String, TextError> {
        decode(self.0.read(&format!("{FOLDER}/{path}"))?.as_bytes())
    }

    fn write(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.0.write(&format!("{FOLDER}/{path}"), text)
    }
}

impl<S: Store> Folders for PlainFiles<S> {
    fn list(&self, _folder: &str) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// The level that is stored as `name`, if that is one.
pub fn find(games: Games, store: &dyn Store, name: &str) -> Option<Found> {
    // A replay has all the fields of an edited level, and saving that would remove the replay.
    let text = store.read(name).ok().filter(|text| !Replay::is_one(text))?;
    if let Ok(EditedLevel { game, text, name, seed, .. }) = EditedLevel::read(games, &text) {
        let mut found = Found::new(game, text, &name);
        found.entry.seed = Some(seed);
        return Some(found);
    }
    let file = name.strip_prefix(FOLDER)?.strip_prefix('/')?;
    let mut found = Found::in_file(games, None, file, text);
    let index = store.read(&format!("{FOLDER}/{INDEX_FILE}"));
    found.entry.seed = index.ok().and_then(|index| seeds::in_index(&index, file));
    (FileKind::of(&found.text).is_none() && found.open(None, 0).is_ok()).then_some(found)
}

/// Each with its name in the store, the latest first.
pub fn all(games: Games, store: &dyn Store) -> Vec<(String, Found)> {
    let level = |name: String| Some((name.clone(), find(games, store, &name)?));
    store.list(FOLDER).into_iter().filter_map(level).collect()
}

/// Stores `level` in place of its home here, or else as a new one, and gives it that home.
pub fn keep(data: &mut Data, level: &mut EditedLevel) -> io::Result<()> {
    let old = if let Some(Home::MyLevels(old)) = &level.home { Some(old.clone()) } else { None };
    let has_id = |name: &String| name.ends_with(&format!(".{EXTENSION}"));
    let name = old.clone().filter(has_id).unwrap_or_else(|| data.new_name(FOLDER, EXTENSION));
    let written =
        data.write(&name, &EditedLevel { home: None, opened: None, ..level.clone() }.write());
    if let Some(plain) = old.filter(|old| *old != name) {
        data.supersede(&plain, &name);
    }
    level.home = Some(Home::MyLevels(name));
    written
}
