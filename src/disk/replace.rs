//! Replacing a file in one step, and clearing up after a program that was killed while it did.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tilekeep_judge::file_name::refuse_device;

const PREFIX: &str = ".tilekeep-";
const SUFFIX: &str = ".tmp";
/// No program takes this long between making a temporary file and locking it.
const SURELY_LEFT: Duration = Duration::from_secs(60);
/// On Windows a lock also stops readers, who would meet it just after the file is renamed.
const WRITERS_LOCK: bool = !cfg!(windows);
/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// The folders that this program has cleared before a write.
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Replaces a file in one step, through any link and with its permissions kept.
pub fn replace(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    refuse_device(path.as_ref())?;
    let path = link_target(path.as_ref())?;
    let old = fs::metadata(&path).ok();
    let in_place = match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        // A rename asks only the folder's permission, so this asks the file's.
        Some(_) => Some(OpenOptions::new().write(true).open(&path)?),
        None => None,
    };
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Looking through a folder for each of many files would take quadratic time.
    if SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.into())) {
        sweep(folder);
    }
    // We open the temporary file ourselves: tempfile would make it private to its owner, and put
    // its random name in error messages.
    let mut new = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    if WRITERS_LOCK {
        // Where locks fail, `sweep` cannot test one either, and removes nothing.
        let _ = new.as_file().lock();
    }
    new.as_file_mut().write_all(bytes)?;
    if let (Some(old), Some(mut file)) = (old, in_place) {
        if !can_stand_in(new.as_file(), &old) {
            // The temporary file has shown that there is room.
            drop(new);
            file.write_all(bytes)?;
            file.set_len(bytes.len() as u64)?;
            return file.sync_all();
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    // Unlike tempfile's `persist`, this also replaces a file that another copy is reading on Windows.
    fs::rename(new.path(), path)?;
    new.disable_cleanup(true);
    Ok(())
}

/// Where `path` leads, even if nothing is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Gives `new` the old file's owner. False if it cannot, or if the old file has other names.
#[cfg(unix)]
fn can_stand_in(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let same_owner =
        new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1 && (same_owner || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &Metadata) -> bool {
    true
}

/// Whether a running program has locked `path`, or `None` if that cannot be told.
pub fn is_locked(path: &Path) -> Option<bool> {
    // Opening a pipe would wait for ever.
    fs::symlink_metadata(path).ok().filter(Metadata::is_file)?;
    match File::open(path).ok()?.try_lock_shared() {
        Ok(()) => Some(false),
        Err(TryLockError::WouldBlock) => Some(true),
        Err(TryLockError::Error(_)) => None,
    }
}

/// Removes the temporary files that killed programs left in `folder`.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if !(name.starts_with(PREFIX) && name.ends_with(SUFFIX)) {
            continue;
        }
        let Ok(file) = entry.metadata() else { continue };
        let is_old = file.modified().ok().and_then(|at| at.elapsed().ok()) > Some(SURELY_LEFT);
        // A writer locks before it writes, so an unlocked file with anything in it has no writer.
        if (is_old || WRITERS_LOCK && file.len() > 0) && is_locked(&entry.path()) == Some(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_save_clears_what_a_killed_one_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        let names = [".tilekeep-dead.tmp", ".tilekeep-live.tmp", ".tmpAbc123", "notes.tmp"];
        let files = names.map(|name| {
            fs::write(at(name), "half").unwrap();
            File::options().write(true).open(at(name)).unwrap()
        });
        if WRITERS_LOCK {
            files[1].lock().unwrap();
        } else {
            files[0].set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        files[2].set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let [dead, _live, ..] = files;
        drop(dead);
        replace(at("maze.txt"), b"@*").unwrap();
        assert_eq!(names.map(|name| at(name).exists()), [false, true, true, true]);
    }

    #[test]
    #[cfg(unix)]
    fn every_kind_of_link_is_written_through() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        symlink("target", at("near")).unwrap();
        symlink("near", at("far")).unwrap();
        replace(at("far"), b"made by a dangling link").unwrap();
        assert_eq!(fs::read(at("target")).unwrap(), b"made by a dangling link");
        fs::hard_link(at("target"), at("twin")).unwrap();
        replace(at("twin"), b"short").unwrap();
        assert_eq!(fs::read(at("far")).unwrap(), b"short");
        assert!(at("far").is_symlink() && at("near").is_symlink());
        symlink("loop", at("loop")).unwrap();
        assert!(replace(at("loop"), b"").unwrap_err().to_string().contains("circle"));
    }
}
