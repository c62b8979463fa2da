//! The rules of a game in progress. They are all that a program needs to play, and hold no words.

use std::fmt;

use crate::budget::Work;
use crate::grid::Direction;
use crate::observer::Observer;
use crate::search::Solve;

/// A game in progress: a level that its copies share, and a small state that includes the dice. It
/// reads no clock and no file, and a step allocates nothing unless it builds something new, such as
/// a floor.
///
/// The items marked `Self: Sized` use the game's own types. [`crate::play::Play`] offers the same
/// through `dyn`.
pub trait Rules: Send + Sync {
    /// Something that happens during a move.
    type Event
    where
        Self: Sized;

    /// Why a move cannot be made.
    type Refusal: fmt::Display
    where
        Self: Sized;

    /// The moves that [`Rules::step`] would take, in a game that is not over.
    fn legal_moves(&self) -> Moves;

    /// Makes a move in a game that is not over, or says why not and changes nothing.
    fn step(
        &mut self,
        letter: char,
        events: &mut impl FnMut(Self::Event),
    ) -> Result<(), Self::Refusal>
    where
        Self: Sized;

    /// The most that one move takes, from here on.
    fn move_work(&self) -> Work {
        Work::MOVE
    }

    fn outcome(&self) -> Option<Outcome>;

    /// The turns taken so far, as par counts them.
    fn turns(&self) -> u32;

    /// The points gathered so far, in a game that has any.
    fn score(&self) -> u32 {
        0
    }

    /// What the seed changes in this level.
    fn chance(&self) -> Chance {
        Chance::None
    }

    /// Gives a game that has not begun the dice of another seed. Only a game that is played for par,
    /// and whose seed decides its [`Chance::Outcome`], need do this.
    fn reseed(&mut self, _seed: u64) {}

    /// A hash of all that later moves depend on, besides the level. Replays store it, so what goes
    /// into it is fixed for as long as the rules keep their version.
    fn digest(&self) -> Digest;

    /// Writes down what a player can see, in the fields of [`crate::game::About::observation`].
    /// A game with no fields leaves it as it is.
    fn observe(&self, _seen: &mut Observer) {}

    fn solver(&self) -> Option<&dyn Solve> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

/// What a level's seed changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chance {
    None,
    /// The score, but never the way to win.
    Score,
    /// Whether given moves win.
    Outcome,
}

/// A set of moves, by their ASCII letters. A flag for each becomes a mask of actions with no work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves([bool; 128]);

impl Default for Moves {
    #[inline(always)]
    fn default() -> Self {
        Self([false; 128])
    }
}

impl Moves {
    /// The steps that are `legal`.
    #[inline(always)]
    pub fn steps(legal: impl Fn(Direction) -> bool) -> Self {
        let [up, right, down, left] = Direction::ALL;
        (Self::default().with(up.letter(), legal(up)).with(right.letter(), legal(right)))
            .with(down.letter(), legal(down))
            .with(left.letter(), legal(left))
    }

    /// These, and `letter` too if it `is_legal`.
    #[inline(always)]
    pub const fn with(mut self, letter: char, is_legal: bool) -> Self {
        self.0[letter as usize] |= is_legal;
        self
    }

    #[inline(always)]
    pub fn has(&self, letter: char) -> bool {
        self.0.get(letter as usize) == Some(&true)
    }

    /// The letters, in ASCII order.
    pub fn iter(self) -> impl Iterator<Item = char> {
        (0..128).map(char::from).filter(move |&letter| self.has(letter))
    }
}

impl FromIterator<char> for Moves {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        letters.into_iter().fold(Self::default(), |set, letter| set.with(letter, true))
    }
}

/// A 64-bit hash of a list of numbers. Unlike Rust's own, it is the same in every build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(pub u64);

impl Digest {
    pub fn add<T: Into<i128>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        for number in numbers {
            // SplitMix64's step, with the number mixed into its state.
            let mut x = (self.0 ^ number.into() as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
            x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            self.0 = x ^ x >> 31;
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_of_moves_holds_its_letters_and_no_others() {
        let moves = Moves::from_iter("xK1w".chars());
        assert_eq!(String::from_iter(moves.iter()), "1Kwx");
        assert_eq!(['K', 'k', 'é'].map(|letter| moves.has(letter)), [true, false, false]);
    }

    #[test]
    fn the_digest_of_zero_is_the_first_number_of_splitmix64() {
        let mut digest = Digest::default();
        digest.add([0]);
        assert_eq!(digest.to_string(), "e220a8397b1dcdaf");
    }
}
