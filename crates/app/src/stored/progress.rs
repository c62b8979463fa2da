//! Results, one to a line. Lines are only ever added, so two programs cannot lose each other's.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use tilekeep_engine::game::{About, Scoring};
use tilekeep_engine::text::{TextError, counted};

use crate::store::Store;

const FILE: &str = "progress.tsv";
const VERSION: &str = "1";

/// A win, or the end of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub won: bool,
    pub turns: u32,
    pub par: Option<u32>,
    pub score: Option<u32>,
    pub helped: bool,
}

impl GameResult {
    /// One for a win, two within a quarter of par (or two turns), three at par.
    pub fn stars(&self) -> u8 {
        match self.par {
            _ if !self.won => 0,
            Some(par) if self.turns <= par => 3,
            Some(par) if self.turns - par <= (par / 4).max(2) => 2,
            _ => 1,
        }
    }

    fn rank(&self) -> impl Ord {
        // Any unassisted run beats an assisted one; for a level, help only breaks a tie.
        let fair_run = self.score.is_some() && !self.helped;
        (fair_run, self.won, self.score, self.stars(), Reverse(self.turns), !self.helped)
    }

    pub fn summary(&self, about: &About) -> String {
        let (result, help) = match (about.scoring, self.score) {
            (Scoring::Points { unit }, Some(score)) => {
                let end = if self.won { "out" } else { "died" };
                (format!("{end} with {score} {unit}"), ", assisted")
            }
            _ => (counted(self.turns, about.turn), ", hint"),
        };
        if self.helped { result + help } else { result }
    }

    fn line(&self, key: &str) -> String {
        let Self { won, turns, helped, .. } = *self;
        let [par, score] = [self.par, self.score].map(|n| n.map_or("-".into(), |n| n.to_string()));
        let (won, helped) = (u8::from(won), u8::from(helped));
        let fields = format!("{VERSION}\t{key}\t{won}\t{turns}\t{par}\t{score}\t{helped}");
        format!("{fields}\t{:08x}", crc32fast::hash(fields.as_bytes()))
    }

    fn read(line: &str) -> Option<(&str, Self)> {
        let fields: Vec<_> = line.split('\t').collect();
        let [VERSION, key, won, turns, par, score, helped, _] = fields[..] else { return None };
        let (won, helped) = (won == "1", helped == "1");
        let (turns, par, score) = (turns.parse().ok()?, par.parse().ok(), score.parse().ok());
        let result = Self { won, turns, par, score, helped };
        (result.line(key) == line).then_some((key, result))
    }
}

/// The best result under each key.
#[derive(Debug, Default)]
pub struct Progress {
    best: BTreeMap<String, GameResult>,
    /// Lines that the disk refused, which go with the next result.
    unwritten: String,
}

impl Progress {
    /// Takes in the stored results, and says what could not be read. That stays in the file.
    pub fn load(&mut self, store: &dyn Store) -> Result<(), String> {
        let text = match store.read(FILE) {
            Ok(text) => text,
            Err(TextError::Missing | TextError::Empty) => return Ok(()),
            Err(error) => return Err(format!("Cannot read {FILE}: {error}.")),
        };
        let mut skipped = None;
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            match GameResult::read(line.trim()) {
                Some((key, result)) => drop(self.keep(key, result)),
                None => skipped = skipped.or(Some(index + 1)),
            }
        }
        skipped.map_or(Ok(()), |line| {
            Err(format!("{FILE}, line {line}: skipped, as it is damaged or from a newer Tilekeep."))
        })
    }

    pub fn best(&self, key: &str) -> Option<GameResult> {
        self.best.get(key).copied()
    }

    fn keep(&mut self, key: &str, result: GameResult) -> bool {
        let better = self.best(key).is_none_or(|best| result.rank() > best.rank());
        if better {
            self.best.insert(key.into(), result);
        }
        better
    }

    /// Stores `result` if it is the best so far.
    pub fn record(
        &mut self,
        store: &mut dyn Store,
        key: &str,
        result: GameResult,
    ) -> io::Result<()> {
        if self.keep(key, result) {
            // The line end comes first, so a line that was cut short spoils no other.
            self.unwritten += &format!("\n{}", result.line(key));
        }
        if !self.unwritten.is_empty() {
            store.create(FILE)?;
            store.append(FILE, &self.unwritten)?;
            self.unwritten.clear();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_are_for_a_win_near_par_and_at_par() {
        let win =
            |turns, par| GameResult { won: true, turns, par, score: None, helped: false }.stars();
        assert_eq!([20, 21, 25, 26].map(|turns| win(turns, Some(20))), [3, 2, 2, 1]);
        assert_eq!([win(5, Some(3)), win(6, Some(3)), win(3, None)], [2, 1, 1]);
    }
}
