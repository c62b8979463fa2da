//! The daily level: the generator's normal level, with the UTC date as its seed.

use std::fmt;

use tilekeep_engine::text::counted;

use crate::source::Source;
use crate::stored::progress::GameResult;

const KEY: &str = "daily/";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u32,
    month: u32,
    day: u32,
}

impl Date {
    pub fn after_1970(mut days: u32) -> Self {
        let (mut year, mut month) = (1970u32, 1);
        loop {
            let leap =
                year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
            let length = match month {
                2 => 28 + u32::from(leap),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if days < length {
                return Self { year, month, day: days + 1 };
            }
            days -= length;
            (year, month) = (year + month / 12, month % 12 + 1);
        }
    }

    /// The date's digits: 20261225.
    pub fn seed(self) -> u64 {
        u64::from(self.year) * 10_000 + u64::from(self.month * 100 + self.day)
    }

    pub(crate) fn key(self, game: &str) -> String {
        format!("{KEY}{self}/{game}")
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// The line to paste after winning `source`, if it is a daily level.
pub(crate) fn result_line(source: &Source, result: &GameResult) -> Option<String> {
    let date = source.key.strip_prefix(KEY)?.split('/').next()?;
    let about = source.game.about();
    let (turns, stars) = (counted(result.turns, about.turn), result.stars());
    let help = if result.helped { ", with a hint" } else { "" };
    let par = result.par?;
    Some(format!("Tilekeep {} {date}: {turns}, par {par}, {stars}/3 stars{help}", about.title))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_become_dates_across_leap_years() {
        let dates = [0, 11_016, 20_812, 47_541].map(|days| Date::after_1970(days).seed());
        assert_eq!(dates, [19700101, 20000229, 20261225, 21000301]);
    }
}
