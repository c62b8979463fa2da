//! Making new levels.

use crate::grid::Size;
use crate::search::Job;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// A level proven winnable when it is played with the seed that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub text: String,
    pub par: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Classic,
    /// Small and hard to see through, with no piece to spare.
    Puzzle,
}

impl Style {
    pub const ALL: [Self; 2] = [Self::Classic, Self::Puzzle];

    pub const fn name(self) -> &'static str {
        ["classic", "puzzle"][self as usize]
    }
}

pub type Generation = Box<dyn Job<Output = Generated>>;

/// The same seed and difficulty give the same level on every platform. Making a job does none of
/// its work, so it is also the way to ask whether a style exists.
pub trait Generate {
    fn generate(&self, seed: u64, difficulty: Difficulty) -> Generation;

    fn puzzle(&self, _seed: u64, _difficulty: Difficulty) -> Option<Generation> {
        None
    }

    /// The smallest board that holds every level of a kind, if their sizes vary.
    fn largest_board(&self, _style: Style, _difficulty: Difficulty) -> Option<Size> {
        None
    }

    fn in_style(&self, style: Style, seed: u64, difficulty: Difficulty) -> Option<Generation> {
        match style {
            Style::Classic => Some(self.generate(seed, difficulty)),
            Style::Puzzle => self.puzzle(seed, difficulty),
        }
    }
}
