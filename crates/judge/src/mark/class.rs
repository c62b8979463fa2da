//! Finding the submissions in a folder or a download.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use tilekeep_engine::text::printable;

use super::download::{Label, labels};
use super::item::{Item, MOST_ZIP_BYTES, without_end};
use super::work::is_usual;
use crate::file_name::writable;

/// How a student's one file may end. Some cannot be marked, but they still get a row.
const ENDS: [&str; 9] = [".c", ".c.txt", ".zip", ".cpp", ".7z", ".rar", ".tar", ".tar.gz", ".tgz"];
const MOST_WRAPPERS: usize = 4;

#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files that are no one's work.
    pub skipped: Vec<String>,
}

pub struct Submission {
    /// Safe to show. With the id, it is unlike any other in the class.
    pub name: String,
    /// What Moodle or Canvas knows the student by, or nothing.
    pub id: String,
    /// Both with only letters, digits and `-_.`, for a folder and a link.
    pub(super) key: String,
    /// What was handed in. A folder with no name stands for what it holds.
    pub(super) items: Vec<Item>,
}

impl Class {
    /// `own` are the teacher's files and folders, which may lie among the submissions.
    pub fn read(path: &Path, own: &[&Path]) -> io::Result<Self> {
        let mut class = Self::default();
        let items = unwrapped(contents(path, own)?, path.is_file());
        let mut students = HashMap::new();
        for (label, mut item) in labelled(&items).into_iter().zip(items) {
            let Label { student, id, file } = match label.or_else(|| plain_label(&item)) {
                Some(label) => label,
                None => {
                    class.skipped.push(printable(&item.name, 120));
                    continue;
                }
            };
            // Only a download gives one student several files or folders.
            let alone = (id.is_empty() && !item.name.contains("_assignsubmission_"))
                .then(|| item.name.clone());
            item.name = file;
            let place =
                *students.entry((student.clone(), id.clone(), alone)).or_insert_with(|| {
                    class.submissions.push(Submission::new(&student, &id));
                    class.submissions.len() - 1
                });
            class.submissions[place].items.push(item);
        }
        class.tell_apart();
        Ok(class)
    }

    /// A class of one, whose work is all that `path` holds.
    pub fn of_one(path: &Path, own: &[&Path]) -> io::Result<Self> {
        let name = Item::on_disk(&path.canonicalize()?).name;
        let items = if path.is_dir() { contents(path, own)? } else { vec![Item::on_disk(path)] };
        let submissions = vec![Submission { items, ..Submission::new(&name, "") }];
        Ok(Self { submissions, skipped: Vec::new() })
    }

    fn tell_apart(&mut self) {
        let (mut names, mut keys) = (HashSet::new(), HashSet::new());
        for Submission { name, id, key, .. } in &mut self.submissions {
            if id.is_empty() {
                *name = unique(name, &mut names, str::to_owned);
                *key = key_for(name);
            }
            // Some file systems ignore case.
            *key = unique(key, &mut keys, str::to_lowercase);
        }
    }
}

/// What a folder or a zip holds, but for the teacher's `own`.
fn contents(path: &Path, own: &[&Path]) -> io::Result<Vec<Item>> {
    let own = Vec::from_iter(own.iter().flat_map(|path| path.canonicalize()));
    let is_own = |path: &Path| path.canonicalize().is_ok_and(|path| own.contains(&path));
    let mut items = inside(&Item::on_disk(path))?;
    items.retain(|item| !item.path().is_some_and(is_own));
    Ok(items)
}

fn inside(item: &Item) -> io::Result<Vec<Item>> {
    if item.is_zip() { item.unzipped(&mut { MOST_ZIP_BYTES })?.list() } else { item.list() }
}

fn labelled(items: &[Item]) -> Vec<Option<Label>> {
    labels(&Vec::from_iter(items.iter().map(|item| &*item.name)))
}

/// Goes down through any lone folder or zip that holds the class. On disk a lone folder may as well
/// be one student's, so there it must hold a download.
fn unwrapped(mut items: Vec<Item>, is_zip: bool) -> Vec<Item> {
    let mut level = items.clone();
    for _ in 0..MOST_WRAPPERS {
        if labelled(&level).iter().any(Option::is_some) {
            return level;
        }
        level.retain(|item| plain_label(item).is_some());
        let [only] = &level[..] else { break };
        let Ok(below) = inside(only) else { break };
        level = below;
        if is_zip && !level.iter().any(|item| !item.is_folder() && is_usual(&item.name)) {
            items = level.clone();
        }
    }
    items
}

/// A folder is named in full, and a file by its stem.
fn plain_label(item: &Item) -> Option<Label> {
    let (student, file) = if item.is_folder() {
        (&*item.name, "")
    } else {
        (ENDS.iter().find_map(|end| without_end(&item.name, end))?, &*item.name)
    };
    Some(Label { student: student.into(), id: String::new(), file: file.into() })
}

fn key_for(name: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
    let key = String::from_iter(name.chars().take(60).map(plain));
    // A name of dots alone would be another folder's.
    if key.trim_matches('.').is_empty() { writable(&format!("_{key}")) } else { writable(&key) }
}

/// `name`, with a number after it if it is taken.
fn unique(name: &str, taken: &mut HashSet<String>, likeness: fn(&str) -> String) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| taken.insert(likeness(name))).expect("the numbers do not run out")
}

impl Submission {
    fn new(name: &str, id: &str) -> Self {
        let (name, id) = (printable(name, 120), printable(id, 20));
        let short = String::from_iter(name.chars().take(36));
        let key = key_for(&if id.is_empty() { name.clone() } else { format!("{short}_{id}") });
        Self { name, id, key, items: Vec::new() }
    }

    /// Its name, and its id if it has one.
    pub fn title(&self) -> String {
        if self.id.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.id) }
    }

    /// Where its own files go, within the output folder.
    pub fn home(&self) -> String {
        format!("submissions/{}", self.key)
    }
}
