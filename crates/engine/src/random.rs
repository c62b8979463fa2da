//! The dice: PCG32 (XSH RR 64/32), with a range reduction of our own.
//!
//! It is written out here, and pinned by tests, because a seed must give the same game on every
//! platform and in every release, and because a game's state must be `Copy` and `Hash`.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    state: u64,
}

impl Dice {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    /// Stream 54, as in the reference implementation's demonstration.
    const INCREMENT: u64 = 54 << 1 | 1;

    pub fn new(seed: u64) -> Self {
        let mut dice = Self { state: seed.wrapping_add(Self::INCREMENT) };
        dice.next_u32();
        dice
    }

    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// One of `0..bound` with equal chance. `bound` must not be 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        // Rolls under this would favour the small results.
        let unfair = bound.wrapping_neg() % bound;
        loop {
            let roll = self.next_u32();
            if roll >= unfair {
                return roll % bound;
            }
        }
    }

    /// One of a range that is not empty, with equal chance.
    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.end().abs_diff(*range.start()) + 1) as i32
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.below(choices.len() as u32) as usize])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dice_match_the_published_pcg32_sequence() {
        let mut dice = Dice::new(42);
        let rolls = [(); 4].map(|()| dice.next_u32());
        assert_eq!(rolls, [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293]);
    }

    #[test]
    fn a_range_gives_both_its_ends_and_nothing_else() {
        let mut dice = Dice::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| dice.between(-1..=2)).collect();
        assert_eq!(Vec::from_iter(seen), [-1, 0, 1, 2]);
    }
}
