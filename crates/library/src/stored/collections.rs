//! The stored collections: the player's own, and copies of those that were opened.

use serde::{Deserialize, Serialize};
use tilekeep_engine::text::MAX_FILE_BYTES;

use super::draft::EditedLevel;
use super::{read_toml, write_toml};
use crate::Games;
use crate::collection::Collection;
use crate::data::Data;
use crate::file_write::fingerprint;
use crate::levels::Found;
use crate::store::Store;

pub const FOLDER: &str = "collections";
pub(super) const COPY: &str = "collections/copy-";
const LINKS: &str = "collection-files";
const LINK_VERSION: u32 = 1;

pub fn is_copy(name: &str) -> bool {
    name.starts_with(COPY)
}

pub fn find(games: Games, store: &dyn Store, name: &str) -> Result<Collection, String> {
    let refuse = |why: &dyn ToString| format!("cannot open the collection: {}", why.to_string());
    Collection::read(games, &store.read(name).map_err(|why| refuse(&why))?)
        .map_err(|it| refuse(&it))
}

pub fn keep(store: &mut dyn Store, name: &str, collection: &Collection) -> Result<(), String> {
    let refuse = |why: &dyn ToString| format!("cannot keep this collection: {}", why.to_string());
    let text = collection.write();
    if text.len() > MAX_FILE_BYTES {
        return Err(refuse(&"it is larger than 4 MiB"));
    }
    store.write(name, &text).map_err(|error| refuse(&error))
}

/// The stored collection that has just this text.
fn holding(store: &dyn Store, collection: &Collection) -> Option<String> {
    let text = collection.write();
    store.list(FOLDER).into_iter().find(|name| store.read(name).is_ok_and(|stored| stored == text))
}

/// Stores a collection that was not read from a file as the player's own, unless it is already.
/// Someone else's becomes a new collection.
pub fn own(data: &mut Data, collection: &Collection) -> Result<String, String> {
    if let Some(name) = holding(data, collection).filter(|name| !is_copy(name)) {
        return Ok(name);
    }
    let name = data.new_name(FOLDER, "toml");
    let forked = Collection { id: Some(data.new_id()), revision: Some(0), ..collection.clone() };
    keep_or_wait(data, &name, &forked).map(|()| name)
}

/// A refused write is no reason to stop here: it waits, and the screen tells of it.
fn keep_or_wait(data: &mut Data, name: &str, collection: &Collection) -> Result<(), String> {
    keep(data, name, collection).or_else(|why| data.refusal(name).map(drop).ok_or(why))
}

/// The player's own collection for the file at the whole path `file`, which holds `text`. It has
/// any changes that were not written to that file.
pub fn own_file(
    games: Games,
    data: &mut Data,
    collection: &Collection,
    file: &str,
    text: &str,
) -> Result<String, String> {
    let mut reusable = None;
    for name in data.list(FOLDER) {
        let Some(link) = Link::of(data, &name).filter(|link| link.file == file) else { continue };
        let Ok(stored) = find(games, data, &name) else { continue };
        if link.opened == fingerprint(text) {
            return Ok(name);
        } else if link.revision == stored.revision && stored.id == collection.id {
            reusable = Some(name);
        }
    }
    let name = reusable.unwrap_or_else(|| data.new_name(FOLDER, "toml"));
    keep_or_wait(data, &name, collection)?;
    Link::new(file, text, collection).keep(data, &name);
    Ok(name)
}

/// Makes one change to a stored collection.
pub fn change<T>(
    games: Games,
    data: &mut Data,
    name: &str,
    change: impl FnOnce(&mut Collection) -> Result<T, String>,
) -> Result<T, String> {
    let mut collection = find(games, data, name)?;
    let outcome = change(&mut collection)?;
    collection.id.get_or_insert_with(|| data.new_id());
    collection.revision = Some(collection.revision.unwrap_or(0).saturating_add(1));
    keep_or_wait(data, name, &collection).map(|()| outcome)
}

/// Tells a level from the others of its collection, wherever it is moved to.
pub fn fingerprint_of(level: &Found) -> u32 {
    fingerprint(&format!("{}\n{}", level.entry.name, level.text))
}

/// Puts an edited level in place of the one that it was opened from, or else at the end.
pub fn put_back(
    games: Games,
    data: &mut Data,
    name: &str,
    level: &mut EditedLevel,
) -> Result<(), String> {
    // The name may have come in a draft.
    if !data.list(FOLDER).iter().any(|stored| stored == name) {
        return Err("its collection has been deleted; save it under a name".into());
    }
    level.opened = Some(change(games, data, name, |all| {
        let at = all.levels.iter().position(|it| Some(fingerprint_of(it)) == level.opened);
        let at = at.unwrap_or_else(|| {
            all.levels.push(Found::new(level.game, String::new(), &level.name));
            all.levels.len() - 1
        });
        let found = &mut all.levels[at];
        found.text = level.text.clone();
        let has_dice = found.open(None, 0).is_ok_and(|source| source.depends_on_luck());
        found.entry.seed = Some(level.seed).filter(|_| has_dice || found.entry.seed.is_some());
        (found.entry.par, found.entry.second_par) = (None, None);
        Ok(fingerprint_of(found))
    })?);
    Ok(())
}

/// The file that one of the player's own collections was last read from or written to.
#[derive(Serialize, Deserialize)]
pub struct Link {
    version: u32,
    pub file: String,
    /// The fingerprint of the file then.
    pub opened: u32,
    /// The collection's revision then.
    pub revision: Option<u32>,
}

impl Link {
    pub fn new(file: &str, text: &str, collection: &Collection) -> Self {
        let (opened, revision) = (fingerprint(text), collection.revision);
        Self { version: LINK_VERSION, file: file.into(), opened, revision }
    }

    pub fn of(store: &dyn Store, name: &str) -> Option<Self> {
        read_toml(&store.read(&name.replacen(FOLDER, LINKS, 1)).ok()?, LINK_VERSION).ok()
    }

    /// Without it the editor only asks once more before it replaces the file, so no failure is told.
    pub fn keep(&self, store: &mut dyn Store, name: &str) {
        let text = write_toml("The file of a Tilekeep collection.", self);
        let _ = store.write(&name.replacen(FOLDER, LINKS, 1), &text);
    }
}
