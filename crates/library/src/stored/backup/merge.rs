//! Adding a backup to what is stored. Nothing in it chooses a folder to read or write.

use std::collections::{BTreeMap, BTreeSet};

use tilekeep_engine::budget::Budget;
use tilekeep_engine::text::{TextError, counted};

use super::{Backup, Counts, FILES, Lines, NamedFile, RUNS, lines_of};
use crate::Games;
use crate::collection::Collection;
use crate::store::Store;
use crate::stored::autosave::{FINISHED, Finished};
use crate::stored::draft::{self, EditedLevel};
use crate::stored::save::{self, Save};
use crate::stored::settings::{self, Portable};
use crate::stored::shelf::Shelf;
use crate::stored::{SET_ASIDE, collections, log, progress};

impl Backup {
    /// Adds what `store` lacks and loses nothing, so it is safe to do again after a failure.
    /// Returns what to tell the player.
    pub fn merge(
        &self,
        store: &mut dyn Store,
        games: Games,
        portable: Portable,
    ) -> Result<String, String> {
        let (added, too_long) = self
            .add_to(store, games, portable)
            .map_err(|why| format!("the merge stopped: {why}"))?;
        let nothing = || "There is nothing in it that this copy lacks.".into();
        let mut said = added.in_words().map_or_else(nothing, |added| format!("Added {added}."));
        if too_long > 0 {
            let saves = counted(too_long as u64, "saved game");
            said += &format!(" Set aside, with too many moves for so crowded a level: {saves}.");
        }
        Ok(said)
    }

    /// Returns what was added, and how many saves were too long to open.
    fn add_to(
        &self,
        store: &mut dyn Store,
        games: Games,
        portable: Portable,
    ) -> Result<(Counts, usize), String> {
        let texts =
            |files: &[Lines]| files.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>();
        let mut aside = texts(&self.set_aside);
        let [results, runs, finished] = [&self.results, &self.runs, &self.finished].map(|lines| {
            let (whole, damaged): (Vec<_>, Vec<_>) =
                lines.iter().map(|line| line.trim()).partition(|line| log::fields(line).is_some());
            aside.push(damaged.join("\n"));
            whole
        });
        let results = append(store, progress::FILE, results)?;
        let runs = append(store, RUNS, runs)?;
        append(store, FINISHED, finished)?;

        let saves = Saves::sort(store, games, texts(&self.saves));
        aside.extend(saves.damaged);
        let mut drafts = Vec::new();
        for text in texts(&self.drafts) {
            match EditedLevel::read(games, &text) {
                Ok(edited) => drafts.push(without_path(edited)),
                Err(_) => aside.push(text),
            }
        }
        let (mut collections, damaged): (Vec<_>, Vec<_>) = (texts(&self.collections).into_iter())
            .partition(|text| Collection::read(games, text).is_ok());
        aside.extend(damaged);
        let mut copies = Vec::new();
        for text in texts(&self.copies) {
            match Collection::read(games, &text) {
                Ok(copy) => copies.push(copy),
                Err(_) => aside.push(text),
            }
        }
        aside.retain(|text| !text.trim().is_empty());

        let own_drafts: BTreeSet<_> = (stored_texts(store, draft::FOLDER).iter())
            .filter_map(|text| EditedLevel::read(games, text).ok().map(without_path))
            .collect();
        let own_collections = stored_texts(store, collections::FOLDER);
        collections.retain(|text| !own_collections.contains(text));
        let own_aside = stored_texts(store, SET_ASIDE);
        drafts.retain(|text| !own_drafts.contains(text));
        aside.retain(|text| !own_aside.contains(text));
        let untagged = |texts: Vec<String>| texts.into_iter().map(|text| (String::new(), text));
        let too_long =
            Vec::from_iter(saves.too_long.into_iter().filter(|it| !own_aside.contains(it)));
        aside.extend_from_slice(&too_long);
        let added_saves = add(store, save::FOLDER, "save", saves.news.into_iter())?;
        for name in saves.overtaken {
            // A save that stays behind does no harm.
            let _ = store.remove(&name);
        }
        let added = Counts {
            results,
            runs,
            saves: added_saves,
            drafts: add(store, draft::FOLDER, "toml", untagged(drafts))?,
            collections: add(store, collections::FOLDER, "toml", untagged(collections))?
                + add_copies(store, games, copies)?,
            files: add_files(store, &self.files)?,
            set_aside: add(store, SET_ASIDE, "txt", untagged(aside))?,
            settings: settings::merge(store, &self.settings.join("\n"), games, portable)?,
        };
        Ok((added, too_long.len()))
    }
}

/// A draft's path is another machine's, and must not steer where the editor saves on this one.
fn without_path(edited: EditedLevel) -> String {
    EditedLevel { home: None, opened: None, name: edited.label(), ..edited }.write()
}

fn stored_texts(store: &dyn Store, folder: &str) -> BTreeSet<String> {
    store.list(folder).iter().filter_map(|name| store.read(name).ok()).collect()
}

/// A backup's saves, by what becomes of them. Those that are no news here are in none of these.
#[derive(Default)]
struct Saves {
    /// Each after the start of its name.
    news: Vec<(String, String)>,
    damaged: Vec<String>,
    /// A save here took as long to play as it takes to open. One in a backup may never have been
    /// played at all, so it must fit in a command's budget.
    too_long: Vec<String>,
    /// The names of the saves here whose games have gone further in `news`.
    overtaken: Vec<String>,
}

impl Saves {
    fn sort(store: &dyn Store, games: Games, texts: Vec<String>) -> Self {
        let mut own = BTreeMap::<_, Vec<_>>::new();
        for name in store.list(save::FOLDER) {
            if let Some(save) = store.read(&name).ok().and_then(|it| Save::read(games, &it).ok()) {
                own.entry(save.id).or_default().push((save.journal.text().to_owned(), name));
            }
        }
        let (mut saves, finished) = (Self::default(), Finished::load(store));
        for text in texts {
            let Ok(save) = Save::read(games, &text) else {
                saves.damaged.push(text);
                continue;
            };
            let (journal, same_game) =
                (save.journal.text(), own.get(&save.id).into_iter().flatten());
            if finished.has(&save) || same_game.clone().any(|(own, _)| own.starts_with(journal)) {
                continue;
            }
            if Budget::COMMAND.allows(save.work_to_open()) {
                let behind = same_game.filter(|(own, _)| journal.starts_with(own));
                saves.overtaken.extend(behind.map(|(_, name)| name.clone()));
                saves.news.push((save::tag(&save.source.key) + "-", text));
            } else {
                saves.too_long.push(text);
            }
        }
        saves
    }
}

/// Adds the copies of others' collections that are news here, and counts them.
fn add_copies(
    store: &mut dyn Store,
    games: Games,
    copies: Vec<Collection>,
) -> Result<usize, String> {
    let mut shelf = Shelf::of(games, store);
    copies.into_iter().rev().map(|copy| shelf.add_copy(store, copy).map(usize::from)).sum()
}

/// Appends the lines that the file `name` lacks, and counts them.
fn append(store: &mut dyn Store, name: &str, mut lines: Vec<&str>) -> Result<usize, String> {
    let own = lines_of(store, name)?;
    let mut known: BTreeSet<_> = own.iter().map(|line| line.trim()).collect();
    lines.retain(|line| known.insert(line));
    if !lines.is_empty() {
        (store.add(name, &format!("\n{}", lines.join("\n"))))
            .map_err(|error| format!("cannot write {name}: {error}"))?;
    }
    Ok(lines.len())
}

/// Adds the named files that differ from those here, and counts them.
fn add_files(store: &mut dyn Store, files: &[NamedFile]) -> Result<usize, String> {
    let mut added = 0;
    for NamedFile { name, lines } in files.iter().rev() {
        let text = lines.join("\n");
        let sum = format!("{:08x}", crc32fast::hash(text.as_bytes()));
        let name = if is_plain_name(name) { name.clone() } else { format!("{sum}.txt") };
        for path in [format!("{FILES}/{name}"), format!("{FILES}/{sum}-{name}")] {
            match store.read(&path) {
                Ok(own) if own == text => {}
                Err(TextError::Missing) if !text.trim().is_empty() => {
                    write(store, &path, &text)?;
                    added += 1;
                }
                _ => continue,
            }
            break;
        }
    }
    Ok(added)
}

/// Whether `name` means just a file in one folder, on every system.
fn is_plain_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    // Windows opens a device for these, in any folder.
    let is_device = matches!(
        stem.trim_end_matches(char::is_numeric),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    let is_plain = |c: char| c.is_alphanumeric() || " .-_()".contains(c);
    let (first, last) = (name.starts_with(char::is_alphanumeric), name.ends_with(['.', ' ']));
    name.len() <= 100 && name.chars().all(is_plain) && first && !last && !is_device
}

fn write(store: &mut dyn Store, name: &str, text: &str) -> Result<(), String> {
    store.write(name, text).map_err(|error| format!("cannot write {name}: {error}"))
}

/// Stores each text under a free name that begins with its prefix, and counts them. The last goes
/// first, so that they list in order.
fn add(
    store: &mut dyn Store,
    folder: &str,
    extension: &str,
    texts: impl DoubleEndedIterator<Item = (String, String)>,
) -> Result<usize, String> {
    let mut taken = BTreeSet::from_iter(store.list(folder));
    let before = taken.len();
    for (prefix, text) in texts.rev() {
        let sum = crc32fast::hash(text.as_bytes());
        let names =
            (0u32..).map(|attempt| format!("{folder}/{prefix}{sum:08x}{attempt:08x}.{extension}"));
        let name = names.take(taken.len() + 1).find(|name| !taken.contains(name));
        let name = name.expect("there is one name more than are taken");
        write(store, &name, &text)?;
        taken.insert(name);
    }
    Ok(taken.len() - before)
}
