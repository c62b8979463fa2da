//! Real files: the user's own, and the folders where Tilekeep keeps things.

mod replace;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::{AppStrategy, AppStrategyArgs};
use tilekeep_engine::files::Files;
use tilekeep_engine::text::{self, MAX_DATA_BYTES, TextError};
use tilekeep_judge::file_name::refuse_device;
use tilekeep_library::store::{Folders, Store};
use tilekeep_library::stored::settings;

pub use self::replace::replace;
use self::replace::{is_locked, sweep};

/// Reads anything that can be opened, a pipe included.
pub fn read(path: impl AsRef<Path>) -> Result<String, TextError> {
    let is_folder = look_up(path.as_ref())?.is_dir();
    if is_folder { Err(TextError::Folder) } else { text::read(File::open(path)?) }
}

pub fn read_backup(path: impl AsRef<Path>) -> Result<String, TextError> {
    refuse_device(path.as_ref())?;
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_DATA_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    text::decode_backup(&bytes)
}

/// An argument's path, without any quoting that the shell has left on it.
pub fn meant(path: &Path) -> PathBuf {
    path.to_str().filter(|_| !path.exists()).map_or(path.into(), |path| text::unquoted(path).into())
}

/// Refuses a pipe or a device, which could keep a reader waiting for ever.
fn read_plain(path: &Path) -> Result<String, TextError> {
    let kind = look_up(path)?;
    if kind.is_file() || kind.is_dir() { read(path) } else { Err(TextError::Binary) }
}

fn look_up(path: &Path) -> Result<fs::Metadata, TextError> {
    refuse_device(path).and_then(|()| fs::metadata(path)).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => TextError::Missing,
        _ => TextError::BadPath(error),
    })
}

fn plain_files(folder: &Path) -> io::Result<Vec<(String, fs::Metadata)>> {
    let plain = |entry: io::Result<fs::DirEntry>| {
        let entry = entry.ok()?;
        // A link is not followed: it could lead out of a folder that someone else made.
        let kind = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?, kind))
    };
    Ok(fs::read_dir(folder)?.filter_map(plain).collect())
}

pub struct Disk;

/// No shell reads a path that is typed into a game, so `~` is expanded here.
fn typed(path: &str) -> PathBuf {
    let rest = path.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    let home = rest.and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    home.unwrap_or_else(|| path.into())
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<String, TextError> {
        read_plain(&typed(path))
    }

    fn write(&mut self, path: &str, text: &str) -> io::Result<()> {
        replace(typed(path), text.as_bytes())
    }
}

impl Folders for Disk {
    fn whole_path(&self, path: &str) -> String {
        let whole = std::path::absolute(typed(path)).ok();
        whole
            .and_then(|whole| whole.into_os_string().into_string().ok())
            .unwrap_or_else(|| path.into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(plain_files(&typed(folder))?.into_iter().map(|(name, _)| name).collect())
    }

    fn has(&self, path: &str) -> bool {
        look_up(&typed(path)).is_ok()
    }

    fn read_large(&self, path: &str) -> Result<String, TextError> {
        read_backup(typed(path))
    }

    fn links(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(typed(folder)).into_iter().flatten().flatten();
        let links = entries.filter(|entry| entry.path().is_symlink() && !entry.path().is_dir());
        links.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn folders(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(typed(folder)).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.path().is_dir());
        let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| !name.starts_with('.')).collect()
    }
}

/// The platform's folders for settings and for data, or `TILEKEEP_HOME` for both.
pub struct Home {
    /// For settings, and for data.
    folders: Option<(PathBuf, PathBuf)>,
    /// The lock on each name that this program holds. The system lifts it when the program ends.
    locks: BTreeMap<String, File>,
}

impl Home {
    pub fn find() -> Self {
        let own = std::env::var_os("TILEKEEP_HOME").filter(|home| !home.is_empty());
        let folders = own.map(|home| (home.clone().into(), home.into())).or_else(|| {
            let app = AppStrategyArgs { app_name: "tilekeep".into(), ..AppStrategyArgs::default() };
            etcetera::choose_app_strategy(app)
                .ok()
                .map(|usual| (usual.config_dir(), usual.data_dir()))
        });
        Self { folders, locks: BTreeMap::new() }
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let (config, data) =
            self.folders.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(if name == settings::FILE { config } else { data }.join(name))
    }

    fn path_to_write(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path(name)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
    }
}

/// The file whose lock holds `path`. A lock on `path` itself would be lost when it is replaced.
fn lock_file(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()))
}

impl Store for Home {
    fn read(&self, name: &str) -> Result<String, TextError> {
        self.read_start(name, MAX_DATA_BYTES + 1)
    }

    fn read_start(&self, name: &str, most: usize) -> Result<String, TextError> {
        let path = self.path(name).ok().filter(|path| path.exists());
        let path = path.ok_or(TextError::Missing)?;
        if !path.is_file() {
            return Err(if path.is_dir() { TextError::Folder } else { TextError::Binary });
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        match text::decode_exactly(&bytes) {
            // A power cut during an append can leave zero bytes. The lines around them are good.
            Err(TextError::Binary) => {
                let mend = |byte| if byte == 0 { b'\n' } else { byte };
                text::decode_exactly(&bytes.into_iter().map(mend).collect::<Vec<_>>())
            }
            read => read,
        }
    }

    fn hold(&mut self, name: &str) {
        let lock = |path: PathBuf| {
            let file = File::create(lock_file(&path))?;
            file.lock().map(|()| file)
        };
        // On a disk without locks, work is still kept, and others can see it.
        if !self.locks.contains_key(name)
            && let Ok(file) = self.path_to_write(name).and_then(lock)
        {
            self.locks.insert(name.into(), file);
        }
    }

    fn release(&mut self, name: &str) {
        if let (Some(_), Ok(path)) = (self.locks.remove(name), self.path(name)) {
            let _ = fs::remove_file(lock_file(&path));
        }
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        replace(self.path_to_write(name)?, text.as_bytes())
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        let path = self.path_to_write(name)?;
        OpenOptions::new().append(true).create(true).open(path)?.write_all(text.as_bytes())
    }

    fn append(&mut self, name: &str, text: &str) -> io::Result<()> {
        let mut file = OpenOptions::new().append(true).open(self.path(name)?)?;
        file.write_all(text.as_bytes())?;
        // A game's save is removed once its result is in, so that must outlast a power cut. A move
        // cannot wait for the disk.
        if name.ends_with(".tsv") { file.sync_data() } else { Ok(()) }
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path(from)?, self.path_to_write(to)?)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let path = self.path(name)?;
        if !self.locks.contains_key(name) {
            // What a killed program left.
            let _ = fs::remove_file(lock_file(&path));
        }
        fs::remove_file(path)
    }

    fn is_held(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| is_locked(&lock_file(&path)) == Some(true))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(path) = self.path(folder) else { return Vec::new() };
        sweep(&path);
        let mut files = plain_files(&path).unwrap_or_default();
        files.sort_by_key(|(_, file)| Reverse(file.modified().ok()));
        files.into_iter().map(|(name, _)| format!("{folder}/{name}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_copies(folder: &Path) -> [Home; 2] {
        [(); 2].map(|()| Home {
            folders: Some((folder.into(), folder.into())),
            locks: BTreeMap::new(),
        })
    }

    #[test]
    fn what_one_copy_holds_another_can_see_and_read_until_the_first_ends() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second] = two_copies(folder.path());
        first.hold("drafts/a");
        first.write("drafts/a", "one").unwrap();
        first.write("drafts/a", "two").unwrap();
        assert!(second.is_held("drafts/a"));
        assert_eq!(second.read("drafts/a").unwrap(), "two");
        drop(first);
        assert!(!second.is_held("drafts/a"));
        second.remove("drafts/a").unwrap();
        assert_eq!(fs::read_dir(folder.path().join("drafts")).unwrap().count(), 0);
    }

    #[test]
    fn two_copies_that_add_to_one_log_lose_no_line() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for mut home in two_copies(folder.path()) {
                scope.spawn(move || (0..100).for_each(|_| home.add("log", "won\n").unwrap()));
            }
        });
        assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "won\n".repeat(200));
    }
}
