//! Real files: the user's own, and the folders where Tilekeep keeps things.

use std::cmp::Reverse;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::{AppStrategy, AppStrategyArgs};
use tilekeep_app::store::{Folders, Store};
use tilekeep_app::stored::settings;
use tilekeep_engine::files::Files;
use tilekeep_engine::text::{self, TextError};

/// Reads anything that can be opened, a pipe included.
pub fn read(path: impl AsRef<Path>) -> Result<String, TextError> {
    let is_folder = look_up(path.as_ref())?.is_dir();
    if is_folder { Err(TextError::Folder) } else { text::read(File::open(path)?) }
}

/// Refuses a pipe or a device, which could keep a reader waiting for ever.
fn read_plain(path: &Path) -> Result<String, TextError> {
    let kind = look_up(path)?;
    if kind.is_file() || kind.is_dir() { read(path) } else { Err(TextError::Binary) }
}

fn look_up(path: &Path) -> Result<fs::Metadata, TextError> {
    fs::metadata(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => TextError::Missing,
        _ => TextError::BadPath(error),
    })
}

/// Replaces a file in one step, through any link and with its permissions kept.
pub fn replace(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // We open the temporary file ourselves: tempfile would make it private to its owner, and put
    // its random name in error messages.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failed| failed.error)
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
    let home = path.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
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
}

/// The platform's folders for settings and for data, or `TILEKEEP_HOME` for both.
pub struct Home(Option<(PathBuf, PathBuf)>);

impl Home {
    pub fn find() -> Self {
        let own = std::env::var_os("TILEKEEP_HOME").filter(|home| !home.is_empty());
        Self(own.map(|home| (home.clone().into(), home.into())).or_else(|| {
            let app = AppStrategyArgs { app_name: "tilekeep".into(), ..AppStrategyArgs::default() };
            etcetera::choose_app_strategy(app)
                .ok()
                .map(|usual| (usual.config_dir(), usual.data_dir()))
        }))
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let (config, data) =
            self.0.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(if name == settings::FILE { config } else { data }.join(name))
    }

    fn path_to_write(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path(name)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
    }
}

impl Store for Home {
    fn read(&self, name: &str) -> Result<String, TextError> {
        let path = self.path(name).ok().filter(|path| path.exists());
        let path = path.ok_or(TextError::Missing)?;
        match read_plain(&path) {
            // A power cut during an append can leave zero bytes. The lines around them are good.
            Err(TextError::Binary) if path.is_file() => {
                let mend = |byte| if byte == 0 { b'\n' } else { byte };
                text::decode(&fs::read(path)?.into_iter().map(mend).collect::<Vec<_>>())
            }
            read => read,
        }
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        replace(self.path_to_write(name)?, text.as_bytes())
    }

    fn create(&mut self, name: &str) -> io::Result<()> {
        OpenOptions::new().append(true).create(true).open(self.path_to_write(name)?).map(drop)
    }

    fn append(&mut self, name: &str, text: &str) -> io::Result<()> {
        OpenOptions::new().append(true).open(self.path(name)?)?.write_all(text.as_bytes())
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path(from)?, self.path_to_write(to)?)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path(name)?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut files = self.path(folder).and_then(|path| plain_files(&path)).unwrap_or_default();
        files.sort_by_key(|(_, file)| Reverse(file.modified().ok()));
        files.into_iter().map(|(name, _)| format!("{folder}/{name}")).collect()
    }
}
