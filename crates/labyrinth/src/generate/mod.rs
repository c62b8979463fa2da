//! New mazes, in two styles.

mod classic;
mod hunt;

use tilekeep_engine::generate::{Difficulty, Generate, Generation, Style};
use tilekeep_engine::grid::Size;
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

    fn largest_board(&self, style: Style, difficulty: Difficulty) -> Option<Size> {
        match style {
            Style::Classic => Some(classic::size(difficulty)),
            Style::Puzzle => hunt::sizes(difficulty).iter().copied().reduce(Size::union),
        }
    }
}
