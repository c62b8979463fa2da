//! Saves: a heading that never changes, then the journal with a check letter after each character.

use serde::{Deserialize, Serialize};
use tilekeep_engine::budget::Work;
use tilekeep_engine::play::Play;
use tilekeep_engine::text::printable;

use super::progress::Progress;
use super::replay::Record;
use super::{read_toml, to_toml, write_toml};
use crate::Games;
use crate::journal::{Entry, Journal};
use crate::levels::List;
use crate::session::Session;
use crate::source::Source;

pub const FOLDER: &str = "saves";
const VERSION: u32 = 2;
const JOURNAL: &str = "\n--- journal ";

/// What the name of a level's save begins with, so that a list of levels need not open any.
pub fn tag(key: &str) -> String {
    format!("{:08x}", crc32fast::hash(key.as_bytes()))
}

/// The [`tag`] in a save's name. The oldest saves have none.
pub fn tag_in(name: &str) -> Option<&str> {
    Some(name.rsplit('/').next()?.split_once('-')?.0)
}

/// What version 2 added to the heading.
#[derive(Serialize, Deserialize)]
struct Particulars {
    id: Option<String>,
    author: Option<String>,
    hint: Option<String>,
    second_par: Option<u32>,
    second_hint: Option<String>,
    list: Option<List>,
}

/// Follows each character with a letter that depends on all before it, so damage shows.
#[derive(Clone)]
pub(super) struct Checker(crc32fast::Hasher);

impl Checker {
    fn after(heading: &str) -> Self {
        let mut sum = crc32fast::Hasher::new();
        sum.update(heading.as_bytes());
        Self(sum)
    }

    fn sum(&self) -> u32 {
        self.0.clone().finalize()
    }

    fn letter_after(&mut self, c: char) -> char {
        self.0.update(&u32::from(c).to_be_bytes());
        char::from(b'A' + (self.sum() % 26) as u8)
    }

    pub fn spell(&mut self, entries: &str) -> String {
        entries.chars().flat_map(|c| [c, self.letter_after(c)]).collect()
    }
}

/// The whole text of a save, and the checker for what is appended to it.
pub(super) fn write(id: &str, session: &Session) -> (String, Checker) {
    let Source { author, hint, second_par, second_hint, list, .. } = session.source.clone();
    let id = Some(id.into());
    let heading = write_toml("A Tilekeep save.", &Record::for_save(&session.source, VERSION))
        + &to_toml(&Particulars { id, author, hint, second_par, second_hint, list });
    let mut checker = Checker::after(&heading);
    let start = format!("{heading}{JOURNAL}{:08x}\n", checker.sum());
    (start + &checker.spell(session.journal().text()), checker)
}

/// What a save says of itself before its level, which is all that a menu needs of a large one.
#[derive(Deserialize)]
pub struct Title {
    pub game: String,
    pub name: String,
}

impl Title {
    pub fn read(start: &str) -> Option<Self> {
        read_toml(start.split_once("\nlevel = ")?.0, VERSION).ok()
    }
}

/// A save whose checks all hold.
pub struct Save {
    /// The same in every copy of one game, however far each has gone.
    pub id: String,
    pub source: Source,
    pub journal: Journal,
    is_version_1: bool,
}

impl Save {
    pub fn read(games: Games, text: &str) -> Result<Self, String> {
        let (heading, journal) = text.split_once(JOURNAL).unwrap_or((text, ""));
        let read = Record::read(heading, VERSION).and_then(|record| {
            Ok((record.source(games, heading)?, read_toml::<Particulars>(heading, VERSION)?))
        });
        let (mut source, particulars) = read.map_err(|faults| faults.to_string())?;
        let Particulars { id, author, hint, second_par, second_hint, list } = particulars;
        source.annotate(author.as_deref(), hint.as_deref(), second_hint.as_deref());
        (source.second_par, source.list) = (second_par, list);

        let mut checker = Checker::after(heading);
        let sum = format!("{:08x}", checker.sum());
        let spelled =
            journal.strip_prefix(&format!("{sum}\n")).ok_or("it is cut short or damaged")?;
        let mut spelled = spelled.chars().filter(|c| !c.is_control());
        let mut entries = String::new();
        // A character without its letter was being written when the program stopped.
        while let (Some(c), Some(letter)) = (spelled.next(), spelled.next()) {
            if letter != checker.letter_after(c) {
                return Err(format!("it is damaged after move {}", Journal::read(&entries).made));
            }
            entries.push(c);
        }
        let is_version_1 = id.is_none();
        let id = id.map_or(sum, |id| printable(&id, 40));
        Ok(Self { id, source, journal: Journal::read(&entries), is_version_1 })
    }

    /// What it takes to continue it.
    pub fn work_to_open(&self) -> Work {
        Session::work_of_move(&self.source).times(self.journal.moves.len() as u64)
    }

    /// Version 1 does not say who made each move. So if it had help, and its level's solution has
    /// been watched, its moves count as the solution's.
    pub fn migrate(&mut self, progress: &Progress) {
        if self.is_version_1 && self.journal.helped && progress.is_seen(&self.source.key) {
            let Journal { moves, made, .. } = self.journal.clone();
            self.journal.go_to(0);
            moves.into_iter().for_each(|letter| self.journal.add(Entry::SolutionMove(letter)));
            self.journal.go_to(made);
        }
    }

    /// The game as it was left, by the rules alone.
    pub fn position(&self) -> Box<dyn Play> {
        let (mut play, Journal { moves, made, .. }) = (self.source.start.clone(), &self.journal);
        moves[..*made].iter().for_each(|&letter| _ = play.advance(letter));
        play
    }

    pub fn session(self) -> Result<Session, String> {
        Session::resume(self.source, self.journal)
    }
}
