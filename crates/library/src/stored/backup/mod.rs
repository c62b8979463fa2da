//! Backups: all of a player's data in one file, to merge into any other copy of Tilekeep.

mod export;
mod merge;

use serde::Deserialize;
use tilekeep_engine::findings::{Findings, Place};
use tilekeep_engine::text::{TextError, counted, unfenced};

pub use self::export::Export;
use super::my_levels::FOLDER as FILES;
use super::runs::FILE as RUNS;
use crate::file_kind::FileKind;
use crate::store::Store;
use crate::stored::settings::Settings;
use crate::toml_file::read_toml;

/// Version 2 added `finished` and `copies`.
const VERSION: u32 = 2;
/// The most saves, drafts and other files that a backup holds, together.
pub const MOST_FILES: usize = 100_000;
/// The most lines in all of its texts. Parsing takes some 300 bytes for each, however short it is.
pub const MOST_LINES: usize = 1_000_000;
/// Enough of TOML's tokens for so many lines and files.
const MOST_TOKENS: usize = 4 * MOST_LINES + 25 * MOST_FILES;

/// A stored text, split at its line ends so that a person can read it and no editor trims it.
type Lines = Vec<String>;

/// The last field is not optional, so a file that is cut short cannot pass for a whole one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Backup {
    results: Lines,
    runs: Lines,
    #[serde(default)]
    finished: Lines,
    settings: Lines,
    /// The rest have the latest first.
    saves: Vec<Lines>,
    drafts: Vec<Lines>,
    collections: Vec<Lines>,
    /// The collections that were opened, and are not the player's own.
    #[serde(default)]
    copies: Vec<Lines>,
    set_aside: Vec<Lines>,
    files: Vec<NamedFile>,
}

/// One of the levels and replays that the web page keeps by name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct NamedFile {
    name: String,
    lines: Lines,
}

/// How much there is of each kind of data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub results: usize,
    pub runs: usize,
    pub saves: usize,
    pub drafts: usize,
    pub collections: usize,
    pub files: usize,
    pub settings: usize,
    pub set_aside: usize,
}

impl Counts {
    /// "3 results and 1 saved game", unless there is nothing.
    pub fn in_words(self) -> Option<String> {
        let kinds = [
            (self.results, "result"),
            (self.runs, "past run"),
            (self.saves, "saved game"),
            (self.drafts, "unsaved level"),
            (self.collections, "collection"),
            (self.files, "file"),
            (self.settings, "setting"),
            (self.set_aside, "set-aside file"),
        ];
        let present = kinds.into_iter().filter(|(count, _)| *count > 0);
        let mut words: Vec<_> = present.map(|(count, noun)| counted(count as u64, noun)).collect();
        let last = words.pop()?;
        Some(if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) })
    }
}

impl Backup {
    /// Whether `text` is meant as a backup, even if it is damaged.
    pub fn is_one(text: &str) -> bool {
        FileKind::of(text) == Some(FileKind::Backup)
    }

    pub fn read(text: &str) -> Result<Self, Findings> {
        let fault = |message: String, help| Err(Findings::one(Place::START, message, help));
        if !Self::is_one(text) {
            return fault("it is not a backup".into(), "`tilekeep export` writes one");
        }
        let text = unfenced(text);
        if toml_parser::Source::new(&text).lex().nth(MOST_TOKENS).is_some() {
            return fault(format!("it holds more than {MOST_LINES} lines"), "");
        }
        let backup: Self = read_toml(&text, VERSION)?;
        match backup.texts().iter().map(|(_, texts)| texts.len()).sum::<usize>()
            + backup.files.len()
        {
            ..=MOST_FILES => Ok(backup),
            files => fault(format!("it holds {files} files, and the limit is {MOST_FILES}"), ""),
        }
    }

    pub fn write(&self) -> String {
        let mut text = format!(
            "# A Tilekeep backup. Merge it into another copy with `tilekeep import FILE`.\n\
             version = {VERSION}\n"
        );
        for (name, lines) in [
            ("results", &self.results),
            ("runs", &self.runs),
            ("finished", &self.finished),
            ("settings", &self.settings),
        ] {
            text += &format!("{name} = [\n{}]\n", items(lines, "  "));
        }
        for (name, texts) in self.texts() {
            let arrays: String = texts.iter().map(|lines| nested_array(lines)).collect();
            text += &format!("{name} = [\n{arrays}]\n");
        }
        text + &format!("files = [\n{}]\n", String::from_iter(self.files.iter().map(inline_table)))
    }

    /// The fields that hold texts with no names.
    fn texts(&self) -> [(&str, &[Lines]); 5] {
        let Self { saves, drafts, collections, copies, set_aside, .. } = self;
        [
            ("saves", saves),
            ("drafts", drafts),
            ("collections", collections),
            ("copies", copies),
            ("set_aside", set_aside),
        ]
    }

    pub fn counts(&self) -> Counts {
        Counts {
            results: self.results.len(),
            runs: self.runs.len(),
            saves: self.saves.len(),
            drafts: self.drafts.len(),
            collections: self.collections.len() + self.copies.len(),
            files: self.files.len(),
            settings: Settings::read(&self.settings.join("\n")).0.count_changed(),
            set_aside: self.set_aside.len(),
        }
    }
}

/// A file that is missing has none.
fn lines_of(store: &dyn Store, name: &str) -> Result<Lines, String> {
    match store.read(name) {
        Ok(text) => Ok(text.split('\n').map(Into::into).collect()),
        Err(TextError::Missing | TextError::Empty) => Ok(Vec::new()),
        Err(error) => Err(format!("cannot read {name}: {error}")),
    }
}

fn nested_array(lines: &[String]) -> String {
    format!("  [\n{}  ],\n", items(lines, "    "))
}

fn inline_table(NamedFile { name, lines }: &NamedFile) -> String {
    format!("  {{ name = {}, lines = [\n{}  ] }},\n", string(name), items(lines, "    "))
}

fn items(lines: &[String], indent: &str) -> String {
    lines.iter().flat_map(|line| [indent.into(), string(line), ",\n".into()]).collect()
}

/// A TOML string in plain ASCII. Reading a person's file changes some other characters, which
/// would break a save's checksum.
fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\t' => quoted += "\\t",
            ' '..='~' => quoted.push(c),
            _ => quoted += &format!("\\U{:08X}", u32::from(c)),
        }
    }
    quoted + "\""
}
