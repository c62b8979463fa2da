//! The user's own files, handed to code that does no I/O itself.

use std::collections::BTreeMap;
use std::io;

use crate::findings::Checked;
use crate::game::Game;
use crate::play::Play;
use crate::text::{TextError, decode, printable, tidy, unfenced, unquoted};

pub trait Files {
    /// The file's text, through [`crate::text::read`].
    fn read(&self, path: &str) -> Result<String, TextError>;

    /// What writing to `path` would replace.
    fn existing(&self, path: &str) -> Result<String, TextError> {
        self.read(path)
    }

    /// Replaces the file in one step.
    fn write(&mut self, path: &str, text: &str) -> io::Result<()>;
}

/// The path that a person means by `typed`: the file of exactly that name, else the name without
/// the quoting that a terminal adds.
pub fn meant_path(files: &dyn Files, typed: &str) -> String {
    let bare = unquoted(typed);
    let is_missing =
        || matches!(files.read(typed), Err(TextError::Missing | TextError::BadPath(_)));
    if bare != typed && is_missing() { bare } else { typed.into() }
}

/// The file that a person's index or manifest means by `written`, among those in its folder. As a
/// last resort case is ignored, as it was on the disk where the name may have been written.
pub fn meant_name<'a>(written: &str, names: &'a [String]) -> Option<&'a String> {
    let written = written.trim_start_matches("./").trim_start_matches(".\\");
    let only = |same: &dyn Fn(&str) -> bool| {
        let mut found = names.iter().filter(|name| same(name));
        found.next().filter(|_| found.next().is_none())
    };
    let folded = tidy(written).to_lowercase();
    only(&|name| name == written)
        .or_else(|| only(&|name| tidy(name) == written))
        .or_else(|| only(&|name| tidy(name).to_lowercase() == folded))
}

/// The level that a snapshot saved to `path` would replace, if there is one. It is an error if the
/// file holds anything that a snapshot does not, such as a title.
pub fn level_in_the_way(
    game: &dyn Game,
    files: &dyn Files,
    path: &str,
) -> Result<Option<Box<dyn Play>>, String> {
    let refuse = |why: &dyn ToString| failure("save to", path, why);
    let old = match files.existing(&meant_path(files, path)) {
        Err(TextError::Missing | TextError::Empty) => return Ok(None),
        read => read.map_err(|error| refuse(&error))?,
    };
    let (title, bare) = (game.about().title, unfenced(&old));
    let opened = game.open(&bare, 0).map_err(|_| refuse(&format!("it is not a {title} level")))?;
    if bare != old || game.editor().is_some_and(|edit| edit.has_comments(&old)) {
        return Err(refuse(&"it has a title or other text, which would be lost"));
    }
    Ok(Some(opened.level))
}

/// Saves a snapshot, unless that would replace anything but a bare level of `game`.
pub fn save_snapshot(
    game: &dyn Game,
    files: &mut dyn Files,
    path: &str,
    snapshot: &str,
) -> Result<(), String> {
    level_in_the_way(game, files, path)?;
    files
        .write(&meant_path(files, path), snapshot)
        .map_err(|error| failure("save to", path, &error))
}

/// Opens a snapshot, or any level of `game`, as a new game.
pub fn load_snapshot(
    game: &dyn Game,
    files: &dyn Files,
    path: &str,
    seed: u64,
) -> Result<Checked<Box<dyn Play>>, String> {
    let text =
        files.read(&meant_path(files, path)).map_err(|error| failure("load", path, &error))?;
    game.open(&unfenced(&text), seed).map_err(|faults| failure("load", path, &faults))
}

fn failure(verb: &str, path: &str, why: &dyn ToString) -> String {
    format!("cannot {verb} {}: {}", printable(path, 80), why.to_string())
}

/// Files that exist only in memory, by path.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(pub BTreeMap<String, String>);

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<String, TextError> {
        decode(self.0.get(path).ok_or(TextError::Missing)?.as_bytes())
    }

    fn write(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.0.insert(path.into(), text.into());
        Ok(())
    }
}
