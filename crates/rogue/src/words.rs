//! Cuts one line of a level file into words, however loosely it is spaced.

use tilekeep_engine::findings::Place;
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::text::quoted;

use crate::room::{Door, Thing, Wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Size(Size),
    Door(Door),
    Thing(Thing, Pos),
    Unknown,
}

pub struct Words {
    line: usize,
    chars: Vec<char>,
    at: usize,
}

fn separates(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

impl Words {
    /// The words of `text`, up to any comment.
    pub fn new(line: usize, text: &str) -> Self {
        Self { line, chars: text.chars().take_while(|&c| c != '#').collect(), at: 0 }
    }

    pub fn chars(&self, place: Place) -> &[char] {
        &self.chars[place.column - 1..][..place.length]
    }

    pub fn quote(&self, place: Place) -> String {
        quoted(&self.chars(place).iter().take(40).collect::<String>())
    }

    fn take<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let value = read(*self.chars.get(self.at)?)?;
        self.at += 1;
        Some(value)
    }

    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        while self.take(|c| skipped(c).then_some(())).is_some() {}
    }

    /// A number too large to hold is as far off the floor as any other.
    fn number(&mut self) -> Option<i32> {
        self.skip(char::is_whitespace);
        let mut number = self.take(|c| c.to_digit(10))? as i32;
        while let Some(digit) = self.take(|c| c.to_digit(10)) {
            number = number.saturating_mul(10).saturating_add(digit as i32);
        }
        Some(number)
    }

    fn pair(&mut self, joint: char) -> Option<(i32, i32)> {
        let first = self.number()?;
        self.skip(char::is_whitespace);
        self.take(|c| c.eq_ignore_ascii_case(&joint).then_some(()))?;
        Some((first, self.number()?))
    }

    fn word(&mut self) -> Option<Word> {
        let word = if self.take(|c| (c == 'd').then_some(())).is_some() {
            let named = |c: char| move |wall: &Wall| wall.letter() == c.to_ascii_lowercase();
            let wall = self.take(|c| Wall::CLOCKWISE.into_iter().find(named(c)))?;
            Word::Door(Door { wall, position: self.number()? })
        } else if let Some(thing) = self.take(Thing::from_letter) {
            self.pair(',').map(|(row, col)| Word::Thing(thing, Pos::new(row, col)))?
        } else {
            self.pair('x').map(|(rows, cols)| Word::Size(Size::new(rows, cols)))?
        };
        self.chars.get(self.at).is_none_or(|&c| separates(c)).then_some(word)
    }

    /// Passes over a word that makes no sense. A comma before a digit is a part of it.
    fn unknown(&mut self) -> Word {
        loop {
            self.skip(|c| !separates(c));
            match self.chars[self.at..] {
                [',', '0'..='9' | '-', ..] => self.at += 1,
                _ => return Word::Unknown,
            }
        }
    }
}

impl Iterator for Words {
    type Item = (Word, Place);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip(separates);
        let start = self.at;
        self.chars.get(start)?;
        let word = self.word().unwrap_or_else(|| {
            self.at = start;
            self.unknown()
        });
        Some((word, Place::new(self.line, start + 1, self.at - start)))
    }
}
