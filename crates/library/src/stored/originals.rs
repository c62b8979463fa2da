//! Where the levels of the player's own collection were taken from, to tell when one has changed.

use serde::{Deserialize, Serialize};

use super::{collections, my_levels, read_toml, write_toml};
use crate::Games;
use crate::file_write::fingerprint;
use crate::levels::Found;
use crate::resolve::resolve;
use crate::store::{Folders, Store};

const FOLDER: &str = "collection-originals";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Original {
    /// By its whole path.
    File(String),
    /// By its name in the store.
    MyLevel(String),
}

#[derive(Serialize, Deserialize)]
struct Taken {
    /// The fingerprint of the level as it was taken.
    level: u32,
    from: Original,
}

#[derive(Serialize, Deserialize)]
pub struct Originals {
    version: u32,
    taken: Vec<Taken>,
}

/// Comments and spacing are no change.
fn content(level: &Found) -> Option<u32> {
    Some(fingerprint(&level.open(None, 0).ok()?.start.level_text()))
}

fn stored_name(collection: &str) -> String {
    collection.replacen(collections::FOLDER, FOLDER, 1)
}

impl Originals {
    pub fn of(store: &dyn Store, collection: &str) -> Self {
        let text = store.read(&stored_name(collection)).unwrap_or_default();
        read_toml(&text, VERSION).unwrap_or(Self { version: VERSION, taken: Vec::new() })
    }

    pub fn record(store: &mut dyn Store, collection: &str, level: &Found, from: Original) {
        let Some(level) = content(level) else { return };
        let mut all = Self::of(store, collection);
        all.taken.retain(|taken| taken.level != level);
        all.taken.push(Taken { level, from });
        let text = write_toml("Where a Tilekeep collection's levels came from.", &all);
        // A refused write waits, and the screen tells of it.
        let _ = store.write(&stored_name(collection), &text);
    }

    /// The original of `level` as it is now, if that has changed since it was taken.
    pub fn changed(
        &self,
        games: Games,
        store: &dyn Store,
        files: &dyn Folders,
        level: &Found,
    ) -> Option<(Found, Original)> {
        self.taken.first()?;
        let own = content(level)?;
        let from = &self.taken.iter().find(|taken| taken.level == own)?.from;
        let now = match from {
            Original::MyLevel(name) => my_levels::find(games, store, name)?,
            Original::File(path) => {
                resolve(games, None, path, Ok(files.read(path).ok()?), Some(files)).ok()?.0
            }
        };
        (content(&now)? != own).then(|| (now, from.clone()))
    }
}
