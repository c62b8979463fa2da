//! New mazes, in two styles.

mod classic;
mod hunt;

use tilekeep_engine::generate::{Difficulty, Generate, Generation};
use tilekeep_engine::random::Dice;

use crate::Labyrinth;

impl Generate for Labyrinth {
    fn generate(&self, seed: u64, difficulty: Difficulty) -> Generation {
        // The game rolls `Dice::new(seed)`; the layout must not echo those rolls.
        let dice = Dice::new(Dice::new(seed).next_u64());
        Box::new(classic::Builder::new(seed, difficulty, dice))
    }

    fn puzzle(&self, seed: u64, difficulty: Difficulty) -> Option<Generation> {
        Some(Box::new(hunt::Climber::new(difficulty, Dice::new(seed))))
    }
}
