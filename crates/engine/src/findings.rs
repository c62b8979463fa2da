//! What reading a file finds wrong with it, and where.

use std::{fmt, io};

/// A stretch of one line. Lines and columns count from 1, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

impl Place {
    pub const START: Self = Self::new(1, 1, 1);

    pub const fn new(line: usize, column: usize, length: usize) -> Self {
        Self { line, column, length }
    }

    /// The character at byte `offset` of `text`.
    pub fn at_offset(text: &str, offset: usize) -> Self {
        let before = text.char_indices().take_while(|&(at, _)| at < offset);
        before.fold(Self::START, |place, (_, c)| match c {
            '\n' => Self::new(place.line + 1, 1, 1),
            _ => Self::new(place.line, place.column + 1, 1),
        })
    }
}

/// A warning or a fault. Words from the file go into it through [`crate::text::quoted`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub place: Place,
    /// What is wrong: "`q` is not a thing that a room can hold".
    pub message: String,
    /// What would be right, or what was done about it: "expected one of h g G", "left out".
    pub help: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { place, message, help } = self;
        write!(f, "line {}, column {}: {message}", place.line, place.column)?;
        if help.is_empty() { Ok(()) } else { write!(f, " ({help})") }
    }
}

/// The first few findings in a file, in the file's order, and a count of the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub shown: Vec<Finding>,
    pub more: usize,
}

impl Findings {
    pub const MOST_SHOWN: usize = 20;

    pub fn one(place: Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        let mut findings = Self::default();
        findings.add(place, message, help);
        findings
    }

    pub fn add(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        let at = self.shown.partition_point(|finding| finding.place <= place);
        self.shown.insert(at, Finding { place, message: message.into(), help: help.into() });
        if self.shown.len() > Self::MOST_SHOWN {
            self.shown.pop();
            self.more += 1;
        }
    }

    pub fn extend(&mut self, others: Self) {
        self.more += others.more;
        for Finding { place, message, help } in others.shown {
            self.add(place, message, help);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn len(&self) -> usize {
        self.shown.len() + self.more
    }
}

/// The first finding on one line, for places with no room for all.
impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.shown.first(), self.len()) {
            (None, _) => Ok(()),
            (Some(first), 1) => write!(f, "{first}"),
            (Some(first), all) => write!(f, "{first}, and {} more", all - 1),
        }
    }
}

impl From<Findings> for io::Error {
    fn from(faults: Findings) -> Self {
        Self::other(faults.to_string())
    }
}

/// A valid level, with the warnings that reading it gave.
#[derive(Clone, Debug)]
pub struct Checked<T> {
    pub level: T,
    pub warnings: Findings,
}

impl<T> Checked<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Checked<U> {
        Checked { level: change(self.level), warnings: self.warnings }
    }
}

/// A valid level, or every fault.
pub type Reading<T> = Result<Checked<T>, Findings>;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_twenty_findings_are_kept() {
        let mut findings = Findings::default();
        for line in (1..=25).rev() {
            findings.add(Place::new(line, 2, 1), "odd", "left out");
        }
        assert_eq!(findings.shown.len(), 20);
        assert_eq!(findings.to_string(), "line 1, column 2: odd (left out), and 24 more");
    }
}
