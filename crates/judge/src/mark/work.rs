//! The sources in one submission, and the programs that they could make.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use tilekeep_engine::text::{MAX_FILE_BYTES, decode_exactly, printable};

use super::code::{has_main, includes, without_comments};
use super::item::{Item, MOST_ZIP_BYTES, without_end};
use crate::file_name::writable;

/// The stem of the name that the exercise gives the program.
const USUAL_NAME: &str = "cs_clash";
/// How many of a submission's files and folders are looked at.
const MOST_ITEMS: usize = 2000;
const MOST_PROGRAMS: usize = 8;
/// How many headers are copied to where they are wanted.
const MOST_SUPPLIED: usize = 16;
/// How a source may end, and how it must for a compiler, which would take `.C` for C++.
const ENDS: [(&str, &str); 4] = [(".c", ".c"), (".c.txt", ".c"), (".h", ".h"), (".h.txt", ".h")];
/// Where there is no source, a file with one of these ends is taken for one if it has a `main`.
const OTHER_ENDS: [&str; 3] = [".txt", ".cpp", ".cc"];

#[derive(Default, Hash)]
pub struct Work {
    /// By the paths at which they are compiled.
    files: BTreeMap<String, Source>,
    /// The first few of its other files.
    others: Vec<String>,
    /// What could not be read, in sentences.
    pub faults: Vec<String>,
}

#[derive(Clone, Hash)]
pub struct Source {
    /// Its path as it was handed in.
    pub name: String,
    pub text: String,
}

impl Work {
    pub fn read(items: &[Item]) -> Self {
        let mut work = Self::default();
        let (mut room, mut zip_room) = (MAX_FILE_BYTES as u64, MOST_ZIP_BYTES);
        let mut unseen = VecDeque::from_iter(items.iter().map(|it| (it.name.clone(), it.clone())));
        let mut perhaps = Vec::new();
        for _ in 0..MOST_ITEMS {
            let Some((path, item)) = unseen.pop_front() else { break };
            let is_source = ENDS.iter().any(|(end, _)| without_end(&path, end).is_some());
            let read = if item.is_folder() || item.is_zip() {
                let folder = if item.is_zip() { item.unzipped(&mut zip_room) } else { Ok(item) };
                folder.and_then(|folder| folder.list()).map(|items| {
                    // A link could lead to someone else's work.
                    let items =
                        items.into_iter().filter(|it| !it.path().is_some_and(Path::is_symlink));
                    unseen.extend(items.map(|item| (joined(&path, &item.name), item)));
                })
            } else if is_source {
                item.read(&mut room).map(|bytes| work.add(&path, &bytes))
            } else {
                work.others.extend((work.others.len() < 3).then(|| printable(&path, 60)));
                if OTHER_ENDS.iter().any(|end| without_end(&path, end).is_some()) {
                    perhaps.push((path.clone(), item));
                }
                Ok(())
            };
            if let (Err(why), 0..3) = (read, work.faults.len()) {
                let name = if path.is_empty() { "It".into() } else { printable(&path, 60) };
                work.faults.push(format!("{name} cannot be read: {why}."));
            }
        }
        if !unseen.is_empty() {
            work.faults.push(format!("Only its first {MOST_ITEMS} files were looked at."));
        }
        if work.sources().next().is_none() {
            for (path, item) in perhaps {
                let bytes = item.read(&mut room).unwrap_or_default();
                if has_main(&decoded(&bytes)) {
                    work.add(&path, &bytes);
                }
            }
        }
        work.supply_headers();
        work
    }

    fn add(&mut self, name: &str, bytes: &[u8]) {
        let split = ENDS.iter().find_map(|(end, plain)| Some((without_end(name, end)?, *plain)));
        let (stem, end) = split.unwrap_or((name, ".c"));
        let (mut path, mut number) = (writable(&format!("{stem}{end}")), self.files.len());
        // Where the disk ignores case, `Clash.c` would be written over `clash.c`. A header keeps its
        // name, as that is how it is included.
        let is_taken = |path: &str| match end {
            ".c" => self.files.keys().any(|it| it.to_lowercase() == path.to_lowercase()),
            _ => self.files.contains_key(path),
        };
        while is_taken(&path) {
            number += 1;
            path = writable(&format!("{stem}-{number}{end}"));
        }
        let text = with_writable_includes(&decoded(bytes));
        self.files.insert(path, Source { name: printable(name, 200), text });
    }

    /// Puts a header where it is included from, if it arrived as `Clash-1.h` or in another folder.
    fn supply_headers(&mut self) {
        let headers = self.files.iter().filter(|(path, _)| path.ends_with(".h"));
        let mut headers = Vec::from_iter(headers.map(|(path, it)| (version(path), it.clone())));
        headers.sort_by_key(|((_, number), _)| *number);
        let newest = BTreeMap::from_iter(headers.into_iter().map(|((stem, _), it)| (stem, it)));
        let wanted = self.files.iter().flat_map(|(path, source)| {
            let names = includes(&source.text).filter(|name| name.ends_with(".h"));
            let is_plain = |name: &&str| !name.contains(['/', '\\', ':']) && !name.starts_with('.');
            names.filter(is_plain).map(|name| joined(folder(path), name))
        });
        let missing = BTreeSet::from_iter(wanted.filter(|path| !self.files.contains_key(path)));
        for path in missing.into_iter().take(MOST_SUPPLIED) {
            if let Some(header) = newest.get(&version(&path).0) {
                self.files.insert(path, header.clone());
            }
        }
    }

    fn sources(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| path.ends_with(".c"))
    }

    pub fn file(&self, path: &str) -> Option<&Source> {
        self.files.get(path)
    }

    /// Why it has nothing to mark.
    pub fn why_empty(&self) -> String {
        match &self.others[..] {
            [] => "It holds no .c file.".into(),
            others => format!("It holds no .c file, but has {}.", others.join(", ")),
        }
    }

    /// For each program that could be the work, likeliest first, the sets of files to try to build
    /// it from. Each begins with the file that has its `main`.
    pub fn programs(&mut self) -> Vec<Vec<Vec<String>>> {
        let (mut mains, mut parts): (Vec<_>, Vec<_>) =
            self.sources().partition(|path| has_main(&self.files[*path].text));
        if mains.is_empty() {
            mains = std::mem::take(&mut parts);
        }
        mains.sort_by_key(|path| {
            (!is_usual(path), path.matches('/').count(), Reverse(version(path).1))
        });
        parts.sort_by_key(|path| Reverse(version(path).1));
        // A copy of a program that needs no other file is the same program.
        let mut seen = HashSet::new();
        mains.retain(|path| {
            let text = &self.files[*path].text;
            let stands_alone = parts.is_empty() && includes(text).next().is_none();
            seen.insert((text, (!stands_alone).then(|| folder(path))))
        });
        let programs = mains.iter().take(MOST_PROGRAMS).map(|main| ways_to_build(main, &parts));
        let (programs, count) = (programs.collect(), mains.len());
        if count > MOST_PROGRAMS {
            self.faults.push(format!("Only {MOST_PROGRAMS} of its {count} programs were marked."));
        }
        programs
    }

    /// `sources`, and the files that they include.
    pub fn with_headers(&self, sources: &[String]) -> Self {
        let mut files = BTreeMap::new();
        let mut unseen = sources.to_vec();
        while let Some(path) = unseen.pop() {
            let Some(source) = self.files.get(&path) else { continue };
            if files.insert(path.clone(), source.clone()).is_none() {
                unseen.extend(includes(&source.text).map(|name| joined(folder(&path), name)));
            }
        }
        Self { files, ..Self::default() }
    }

    pub fn files(&self) -> impl Iterator<Item = &Source> {
        self.files.values()
    }

    /// The same for work that differs only in its comments, its blanks and its files' names.
    pub fn digest(&self) -> u64 {
        let bare = |it: &Source| without_comments(&it.text).replace(char::is_whitespace, "");
        let mut hasher = DefaultHasher::new();
        BTreeSet::from_iter(self.files().map(bare)).hash(&mut hasher);
        hasher.finish()
    }

    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(name, source)| {
            let path = folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, &source.text)
        })
    }
}

/// Alone, since the other files may be drafts; with those beside it; with only the newest version
/// of each of those; and with the newest from every folder.
fn ways_to_build(main: &str, parts: &[&str]) -> Vec<Vec<String>> {
    let newest = |parts: &[&str]| {
        let mut stems = HashSet::new();
        parts.iter().filter(|path| stems.insert(version(path).0)).map(|&it| it.into()).collect()
    };
    let beside = Vec::from_iter(parts.iter().copied().filter(|it| folder(it) == folder(main)));
    let all_beside = beside.iter().map(|&path| path.into()).collect();
    let mut ways: Vec<Vec<String>> = vec![Vec::new(), all_beside, newest(&beside), newest(parts)];
    ways.dedup();
    ways.iter_mut().for_each(|way| way.insert(0, main.into()));
    ways
}

/// A header that had to be renamed is included by its new name.
fn with_writable_includes(text: &str) -> String {
    let line = |line: &str| match includes(line).next() {
        Some(name) if !name.is_empty() => line.replacen(name, &writable(name), 1),
        _ => line.into(),
    };
    text.split_inclusive('\n').map(line).collect()
}

/// A file that is no text is left for the compiler to refuse.
fn decoded(bytes: &[u8]) -> String {
    decode_exactly(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into())
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn joined(folder: &str, name: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

/// A file's stem in small letters, and the number that a browser or Canvas gave its later copy.
fn version(path: &str) -> (String, u32) {
    let name = path.rsplit('/').next().unwrap_or(path);
    let stem = name.split('.').next().unwrap_or(name).to_lowercase();
    let numbered = stem.trim_end_matches(')').rsplit_once(['-', '(']);
    let numbered = numbered.and_then(|(stem, it)| Some((stem.trim_end().into(), it.parse().ok()?)));
    numbered.unwrap_or((stem, 0))
}

pub fn is_usual(path: &str) -> bool {
    version(path).0 == USUAL_NAME
}
