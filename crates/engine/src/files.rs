//! The user's own files, handed to code that does no I/O itself.

use std::collections::BTreeMap;
use std::io;

use crate::findings::Checked;
use crate::game::Game;
use crate::play::Play;
use crate::text::{TextError, decode, printable};

pub trait Files {
    /// The file's text, through [`crate::text::read`].
    fn read(&self, path: &str) -> Result<String, TextError>;

    /// Replaces the file in one step.
    fn write(&mut self, path: &str, text: &str) -> io::Result<()>;
}

/// Saves a snapshot, unless that would replace a file that is not one of `game`'s levels.
pub fn save_snapshot(
    game: &dyn Game,
    files: &mut dyn Files,
    path: &str,
    snapshot: &str,
) -> Result<(), String> {
    let refuse = |why: &dyn ToString| failure("save to", path, why);
    match files.read(path) {
        Err(TextError::Missing | TextError::Empty) => {}
        Err(error) => return Err(refuse(&error)),
        Ok(old) if game.open(&old, 0).is_ok_and(|opened| is_only(&old, &*opened.level)) => {}
        Ok(_) => return Err(refuse(&format!("it is not a {} level", game.about().title))),
    }
    files.write(path, snapshot).map_err(|error| refuse(&error))
}

/// Whether `text` is mostly the level, and not prose that happens to end in one.
fn is_only(text: &str, play: &dyn Play) -> bool {
    let lines = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
    lines(text) <= 2 * lines(&play.level_text())
}

/// Opens a snapshot, or any level of `game`, as a new game.
pub fn load_snapshot(
    game: &dyn Game,
    files: &dyn Files,
    path: &str,
    seed: u64,
) -> Result<Checked<Box<dyn Play>>, String> {
    let text = files.read(path).map_err(|error| failure("load", path, &error))?;
    game.open(&text, seed).map_err(|faults| failure("load", path, &faults))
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
