//! Where a collection from outside belongs among the stored ones.
//!
//! A copy gives way only to a later one of the same collection. Nothing replaces the player's own.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::collections::{COPY, FOLDER, is_copy, keep};
use crate::Games;
use crate::collection::Collection;
use crate::file_write::fingerprint;
use crate::levels::Found;
use crate::store::Store;

/// The stored collections by their names, each read once however many are compared with it.
pub struct Shelf {
    names: BTreeSet<String>,
    /// Those that can be read, the latest first.
    editions: Vec<(String, Edition)>,
}

/// A collection as it was at one time.
struct Edition {
    collection: Collection,
    text: String,
    keys: OnceCell<BTreeSet<Option<String>>>,
}

impl Edition {
    fn of(collection: Collection) -> Self {
        Self { text: collection.write(), collection, keys: OnceCell::new() }
    }

    fn keys(&self) -> &BTreeSet<Option<String>> {
        let key = |found: &Found| found.open(None, 0).ok().map(|source| source.key);
        self.keys.get_or_init(|| self.collection.levels.iter().map(key).collect())
    }

    /// Where the earlier has no id, only a collection that holds all of its levels can be the same.
    fn supersedes(&self, earlier: &Self) -> bool {
        let (new, old) = (&self.collection, &earlier.collection);
        if old.id.is_some() {
            return new.id == old.id && new.revision > old.revision;
        }
        (&new.title, &new.author) == (&old.title, &old.author)
            && self.keys().is_superset(earlier.keys())
    }
}

impl Shelf {
    pub fn of(games: Games, store: &dyn Store) -> Self {
        let names = store.list(FOLDER);
        let read = |name: &String| {
            let text = store.read(name).ok()?;
            let collection = Collection::parse(games, &text).ok()?;
            Some((name.clone(), Edition { collection, text, keys: OnceCell::new() }))
        };
        Self {
            editions: names.iter().filter_map(read).collect(),
            names: names.into_iter().collect(),
        }
    }

    /// The name to keep a collection under that came from outside, or from the whole path `folder`.
    pub fn name_for_copy(&self, new: &Collection, folder: Option<&str>) -> String {
        self.name_for(&Edition::of(new.clone()), folder)
    }

    /// How the revision of `new` compares with the latest of it that is here, if any is.
    pub fn compare_with_latest(&self, new: &Collection) -> Option<Ordering> {
        let stored = self.editions.iter().map(|(_, edition)| &edition.collection);
        let same = stored.filter(|old| old.id.is_some() && old.id == new.id);
        Some(new.revision.cmp(&same.map(|old| old.revision).max()?))
    }

    fn name_for(&self, new: &Edition, folder: Option<&str>) -> String {
        let name_where = |fits: &dyn Fn(&str, &Edition) -> bool| {
            self.editions.iter().find(|(name, old)| fits(name, old)).map(|(name, _)| name.clone())
        };
        let sum = fingerprint(&new.text);
        let mut names = (0..).map(|attempt| format!("{COPY}{sum:08x}-{attempt}.toml"));
        name_where(&|_, old| old.text == new.text)
            .or_else(|| folder.map(|path| format!("{COPY}{:08x}.toml", fingerprint(path))))
            .or_else(|| name_where(&|name, old| is_copy(name) && new.supersedes(old)))
            .or_else(|| names.find(|name| !self.names.contains(name)))
            .expect("the names never run out")
    }

    /// Stores `copy`, unless it or a later edition is here. Returns whether it was news.
    pub fn add_copy(&mut self, store: &mut dyn Store, copy: Collection) -> Result<bool, String> {
        let new = Edition::of(copy);
        if self.editions.iter().any(|(_, own)| own.text == new.text || own.supersedes(&new)) {
            return Ok(false);
        }
        let name = self.name_for(&new, None);
        keep(store, &name, &new.collection)?;
        self.editions.retain(|(other, _)| *other != name);
        self.names.insert(name.clone());
        self.editions.insert(0, (name, new));
        Ok(true)
    }
}
