//! Finding the submissions in a folder, and the sources in a submission.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use tilekeep_engine::text::{MAX_FILE_BYTES, printable};

use crate::extra::is_hidden;

/// The name that the exercise gives the program.
const USUAL_NAME: &str = "cs_clash.c";
/// How many of a submission's files and folders are looked at.
const MOST_ENTRIES: usize = 2000;

pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files that are neither C nor a folder.
    pub skipped: Vec<String>,
}

pub struct Submission {
    /// Safe to show, and unlike any other in the class.
    pub name: String,
    /// The same with only letters, digits and `-_.`, for a folder and a link.
    key: String,
    path: PathBuf,
}

/// A submission's `.c` and `.h` files, by their paths within it.
#[derive(Hash)]
pub struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Class {
    /// `own` are the teacher's folders, which may lie among the submissions.
    pub fn read(folder: &Path, own: &[&Path]) -> io::Result<Self> {
        let own = Vec::from_iter(own.iter().filter_map(|path| path.canonicalize().ok()));
        let mut paths = listing(folder)?;
        paths.retain(|path| !path.canonicalize().is_ok_and(|path| own.contains(&path)));
        let (mut names, mut keys) = (HashSet::new(), HashSet::new());
        let mut class = Self { submissions: Vec::new(), skipped: Vec::new() };
        for path in paths {
            let name = if path.is_dir() || !has_end(&path, "c") {
                path.file_name()
            } else {
                path.file_stem()
            };
            let name = printable(&name.unwrap_or_default().to_string_lossy(), 120);
            if !path.is_dir() && !has_end(&path, "c") {
                class.skipped.push(name);
                continue;
            }
            let name = unique(&name, &mut names, str::to_owned);
            let plain = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
            // Some file systems ignore case.
            let key = unique(
                &String::from_iter(name.chars().take(60).map(plain)),
                &mut keys,
                str::to_lowercase,
            );
            class.submissions.push(Submission { name, key, path });
        }
        Ok(class)
    }
}

/// `name`, with a number after it if it is taken.
fn unique(name: &str, taken: &mut HashSet<String>, likeness: fn(&str) -> String) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| taken.insert(likeness(name))).expect("the numbers do not run out")
}

/// A folder's entries in order, without hidden files and what macOS adds to an archive.
fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    paths.retain(|path| !is_hidden(path) && !path.ends_with("__MACOSX"));
    paths.sort();
    Ok(paths)
}

fn has_end(path: &Path, end: &str) -> bool {
    path.extension().is_some_and(|its| its.eq_ignore_ascii_case(end))
}

impl Submission {
    /// Where its own files go, within the output folder.
    pub fn home(&self) -> String {
        format!("submissions/{}", self.key)
    }

    /// Its sources, or why it has none.
    pub(super) fn read(&self) -> Result<Files, String> {
        let root =
            if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) };
        let (mut files, mut room) = (BTreeMap::new(), MAX_FILE_BYTES as u64);
        let mut paths = vec![self.path.clone()];
        for index in 0..MOST_ENTRIES {
            let Some(path) = paths.get(index).cloned() else { break };
            // A link inside a submission could lead to someone else's.
            let kind = if index == 0 { fs::metadata(&path) } else { fs::symlink_metadata(&path) };
            let cannot = |why: io::Error| format!("It cannot be read: {why}.");
            let kind = kind.map_err(cannot)?;
            if kind.is_dir() {
                paths.extend(listing(&path).map_err(cannot)?);
            } else if kind.is_file() && (has_end(&path, "c") || has_end(&path, "h")) {
                room = room.checked_sub(kind.len()).ok_or("Its sources are larger than 4 MiB.")?;
                let mut name = path.strip_prefix(root).unwrap_or(&path).to_owned();
                // A compiler would take `.C` for C++.
                if has_end(&path, "c") {
                    name.set_extension("c");
                }
                files.insert(name, fs::read(&path).map_err(cannot)?);
            }
        }
        let files = Files(files);
        if files.ways_to_compile().is_empty() {
            Err("It holds no .c file.".into())
        } else {
            Ok(files)
        }
    }
}

impl Files {
    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        self.0.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)
        })
    }

    /// Every `.c` file beside the main one, and failing that `cs_clash.c` alone, since the others
    /// may be drafts. The main one is the topmost `cs_clash.c`, or else the topmost of all.
    pub fn ways_to_compile(&self) -> Vec<Vec<PathBuf>> {
        let sources = || self.0.keys().filter(|path| has_end(path, "c"));
        let main =
            sources().min_by_key(|path| (!path.ends_with(USUAL_NAME), path.components().count()));
        let Some(main) = main else { return Vec::new() };
        let together =
            Vec::from_iter(sources().filter(|path| path.parent() == main.parent()).cloned());
        let alone = (together.len() > 1 && main.ends_with(USUAL_NAME)).then(|| vec![main.clone()]);
        [together].into_iter().chain(alone).collect()
    }
}
