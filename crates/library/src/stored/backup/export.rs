//! Gathering what is stored into a backup.

use tilekeep_engine::text::MAX_DATA_BYTES;

use super::{
    Backup, Counts, FILES, Lines, MOST_FILES, MOST_LINES, NamedFile, RUNS, inline_table, lines_of,
};
use crate::store::Store;
use crate::stored::autosave::FINISHED;
use crate::stored::{SET_ASIDE, collections, draft, progress, save, settings};

/// A backup that is ready to write.
pub struct Export {
    pub text: String,
    counts: Counts,
    /// The stored files that could not be read or did not fit.
    pub left_out: Vec<String>,
}

impl Export {
    pub fn of(store: &dyn Store) -> Result<Self, String> {
        let records = |name| -> Result<Lines, String> {
            Ok(lines_of(store, name)?.into_iter().filter(|line| !line.trim().is_empty()).collect())
        };
        let mut backup = Backup {
            results: records(progress::FILE)?,
            runs: records(RUNS)?,
            finished: records(FINISHED)?,
            settings: lines_of(store, settings::FILE)?,
            ..Backup::default()
        };
        let mut room = (MAX_DATA_BYTES.checked_sub(backup.write().len()))
            .ok_or("the results and settings alone are larger than 64 MiB")?;
        let records = [&backup.results, &backup.runs, &backup.finished, &backup.settings];
        let mut spare_lines = (MOST_LINES.checked_sub(records.map(Vec::len).iter().sum()))
            .ok_or("the results and settings alone have more than a million lines")?;
        let (mut files, mut left_out) = (0, Vec::new());
        // Levels come first, as they are the hardest to make again.
        for folder in [draft::FOLDER, collections::FOLDER, FILES, save::FOLDER, SET_ASIDE] {
            for path in store.list(folder) {
                let Ok(lines) = lines_of(store, &path) else {
                    left_out.push(path);
                    continue;
                };
                let file = NamedFile { name: path[folder.len() + 1..].into(), lines };
                // A text takes less without its name, so this is enough for any.
                let size = inline_table(&file).len();
                if size > room || file.lines.len() > spare_lines || files == MOST_FILES {
                    left_out.push(path);
                } else if !file.lines.is_empty() {
                    (room, files) = (room - size, files + 1);
                    spare_lines -= file.lines.len();
                    match folder {
                        draft::FOLDER => backup.drafts.push(file.lines),
                        save::FOLDER => backup.saves.push(file.lines),
                        collections::FOLDER if collections::is_copy(&path) => {
                            backup.copies.push(file.lines)
                        }
                        collections::FOLDER => backup.collections.push(file.lines),
                        SET_ASIDE => backup.set_aside.push(file.lines),
                        _ => backup.files.push(file),
                    }
                }
            }
        }
        Ok(Self { text: backup.write(), counts: backup.counts(), left_out })
    }

    /// What to tell the player once it is written to `path`.
    pub fn report(&self, path: &str) -> String {
        let held =
            self.counts.in_words().unwrap_or_else(|| "no data, as there is none yet,".into());
        let wrote = format!("Wrote {held} to {path}.");
        match &self.left_out[..] {
            [] => wrote,
            [first, rest @ ..] => {
                let more =
                    if rest.is_empty() { "".into() } else { format!(" and {} more", rest.len()) };
                format!("{wrote} Left out, as unreadable or over the limit: {first}{more}.")
            }
        }
    }
}
