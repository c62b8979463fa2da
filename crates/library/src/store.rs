//! The storage that a front end hands to the app.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use tilekeep_engine::files::{Files, MemoryFiles};
use tilekeep_engine::text::{TextError, decode_exactly};

/// Where saves, progress and settings are kept, under names that the app makes: `saves/1f.save`.
pub trait Store {
    /// The text as it was written, through [`decode_exactly`].
    fn read(&self, name: &str) -> Result<String, TextError>;

    /// The first `most` bytes or so, for a store in which reading the rest takes time.
    fn read_start(&self, name: &str, _most: usize) -> Result<String, TextError> {
        self.read(name)
    }

    /// Tells every program that `name` is in use, until this one releases it or ends.
    fn hold(&mut self, _name: &str) {}

    fn release(&mut self, _name: &str) {}

    fn is_held(&self, _name: &str) -> bool {
        false
    }

    /// Makes or replaces `name` in one step.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;

    /// Adds to the end of `name`, and makes it if it is missing.
    fn add(&mut self, name: &str, text: &str) -> io::Result<()>;

    /// Adds to the end of `name`, and fails if it is missing.
    fn append(&mut self, name: &str, text: &str) -> io::Result<()>;

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;

    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// The whole names under `folder`, the last changed first.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// The user's own files and folders.
pub trait Folders: Files {
    /// The names of the plain files in a folder.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// Whether `path` is a file or a folder.
    fn has(&self, path: &str) -> bool {
        !matches!(self.read(path), Err(TextError::Missing | TextError::BadPath(_)))
    }

    /// Reads a file that was too large for [`Files::read`], and may be a backup.
    fn read_large(&self, _path: &str) -> Result<String, TextError> {
        Err(TextError::TooLarge)
    }

    /// The names of the links in a folder, which [`Folders::list`] leaves out.
    fn links(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// The names of the folders in a folder.
    fn folders(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// `path` in a form that names the same file for a program started in another folder.
    fn whole_path(&self, path: &str) -> String {
        path.into()
    }
}

impl Folders for MemoryFiles {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let inside = |path: &String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        Ok(self.0.keys().filter_map(inside).collect())
    }
}

/// A store that lasts as long as any of its clones, which all share it.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore(Rc<RefCell<Vec<(String, String)>>>);

impl MemoryStore {
    fn take(&self, name: &str) -> io::Result<String> {
        let mut texts = self.0.borrow_mut();
        let at = texts.iter().position(|text| text.0 == name).ok_or(io::ErrorKind::NotFound)?;
        Ok(texts.remove(at).1)
    }

    fn put(&self, name: &str, text: String) -> io::Result<()> {
        let mut texts = self.0.borrow_mut();
        texts.retain(|text| text.0 != name);
        texts.insert(0, (name.into(), text));
        Ok(())
    }
}

impl Store for MemoryStore {
    fn read(&self, name: &str) -> Result<String, TextError> {
        let texts = self.0.borrow();
        decode_exactly(
            texts.iter().find(|text| text.0 == name).ok_or(TextError::Missing)?.1.as_bytes(),
        )
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.put(name, text.into())
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.put(name, self.take(name).unwrap_or_default() + text)
    }

    fn append(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.put(name, self.take(name)? + text)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.put(to, self.take(from)?)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.take(name).map(drop)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names = self.0.borrow().iter().map(|text| text.0.clone()).collect::<Vec<_>>();
        names.into_iter().filter(|name| name.starts_with(&format!("{folder}/"))).collect()
    }
}
