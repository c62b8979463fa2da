//! One episode of an environment: its moves, its rewards and how it ends.

use tilekeep_engine::game::{Command, Scoring};
use tilekeep_engine::grid::Direction;
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Outcome;

use crate::teacher::Value;

/// The regret of a move that leaves no win. An episode is cut short once its regret adds up to
/// this, so every win returns more than every loss.
const REGRET_OF_LOSS: u32 = 200;

/// It leaves the game and its level to its owner, who can then hold them as they suit it.
#[derive(Clone, Default)]
pub struct Episode {
    /// A byte for each letter.
    pub moves: Vec<u8>,
    /// What a win is measured against, or 0.
    pub par: u32,
    pub steps: u64,
    pub regret: u32,
    pub terminated: bool,
    pub won: bool,
    /// Whether regret cut it short. A limit on its steps is the caller's.
    pub truncated: bool,
}

impl Episode {
    /// Begins again after `moves`, in the memory that it has.
    pub fn restart(&mut self, moves: &str, par: u32) {
        self.moves.clear();
        self.moves.extend(moves.bytes());
        (self.par, self.steps, self.regret) = (par, 0, 0);
        (self.terminated, self.won, self.truncated) = (false, false, false);
    }

    /// Makes a move, unless it is refused, and gives the reward of its result.
    #[inline(always)]
    pub fn act(&mut self, play: &mut (impl Play + ?Sized), letter: char, scoring: Scoring) -> f64 {
        self.steps += 1;
        let before = play.score();
        if !play.advance(letter) {
            return 0.0;
        }
        self.moves.push(letter as u8);
        let outcome = play.outcome();
        (self.terminated, self.won) = (outcome.is_some(), outcome == Some(Outcome::Won));
        match (scoring, outcome) {
            (Scoring::Points { .. }, _) => f64::from(play.score()) - f64::from(before),
            (Scoring::Par, Some(Outcome::Won)) if self.par == 0 => 1.0,
            (Scoring::Par, Some(Outcome::Won)) => f64::from(self.par) / f64::from(play.turns()),
            (Scoring::Par, _) => 0.0,
        }
    }

    /// The reward of a move that has been made, by its regret.
    pub fn pay_regret(&mut self, regret: Value) -> f64 {
        match regret {
            Value::Turns(turns) => {
                self.regret += turns;
                self.truncated |= self.regret >= REGRET_OF_LOSS;
                // A best move then gives 0, and not -0.
                0.0 - f64::from(turns)
            }
            Value::NoWin => {
                self.terminated = true;
                -f64::from(REGRET_OF_LOSS)
            }
            Value::Undecided => {
                self.truncated = true;
                0.0
            }
        }
    }

    /// Writes which of the four steps and the `commands` are allowed. Once it is over any action
    /// will do, so a mask is never empty.
    #[inline(always)]
    pub fn write_mask(&self, play: &(impl Play + ?Sized), commands: &[Command], mask: &mut [i8]) {
        if self.terminated {
            return mask.fill(1);
        }
        let (legal, (steps, others)) = (play.legal_moves(), mask.split_at_mut(4));
        for (to, way) in steps.iter_mut().zip(Direction::ALL) {
            *to = legal.has(way.letter()).into();
        }
        for (to, command) in others.iter_mut().zip(commands) {
            *to = legal.has(command.letter).into();
        }
    }
}
