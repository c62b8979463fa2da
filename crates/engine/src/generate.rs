//! Making new levels.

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

pub trait Generate {
    /// The same seed and difficulty give the same level on every platform.
    fn generate(&self, seed: u64, difficulty: Difficulty) -> Box<dyn Job<Output = Generated>>;
}
