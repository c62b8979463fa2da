//! One episode of an environment: a game, its rewards and how it ends.

use tilekeep_engine::game::Scoring;
use tilekeep_engine::play::{Play, Status};
use tilekeep_engine::rules::{Moves, Outcome};

use crate::level::Level;
use crate::state::State;
use crate::teacher::Value;

/// The regret of a move that leaves no win. An episode is cut short once its regret adds up to
/// this, so every win returns more than every loss.
const REGRET_OF_LOSS: u32 = 200;

/// It leaves its level to its owner, so that beginning again need not copy or roll a [`Level`].
#[derive(Clone)]
pub struct Episode {
    pub play: Box<dyn Play>,
    pub moves: String,
    pub status: Status,
    /// What a win is measured against, or 0.
    pub par: u32,
    pub steps: u64,
    pub regret: u32,
    pub terminated: bool,
    /// Whether regret cut it short. A limit on its steps is the caller's.
    pub truncated: bool,
}

impl Episode {
    pub fn begin(State { level, play, moves }: State) -> Self {
        let par = level.par().filter(|_| !level.has_hidden_dice()).unwrap_or(0);
        let status = play.status();
        Self { play, moves, status, par, steps: 0, regret: 0, terminated: false, truncated: false }
    }

    /// Becomes a copy of one that has not begun, with `seed` for its dice, and keeps its memory.
    pub fn restart(&mut self, first: &Self, seed: u64) {
        self.play.copy_from(&*first.play);
        self.play.reseed(seed);
        self.moves.clear();
        (self.status, self.par, self.steps, self.regret) = (first.status, first.par, 0, 0);
        (self.terminated, self.truncated) = (false, false);
    }

    pub fn state(&self, level: Level) -> State {
        State { level, play: self.play.clone(), moves: self.moves.clone() }
    }

    /// Makes a move, unless it is refused, and gives the reward of its result.
    #[inline]
    pub fn act(&mut self, letter: char, scoring: Scoring) -> f64 {
        self.steps += 1;
        if !self.status.legal.has(letter) {
            return 0.0;
        }
        let before = self.status.score;
        self.play.advance_status(letter, &mut self.status);
        self.moves.push(letter);
        let Status { outcome, score, turns, .. } = self.status;
        self.terminated = outcome.is_some();
        match (scoring, outcome) {
            (Scoring::Points { .. }, _) => f64::from(score) - f64::from(before),
            (Scoring::Par, Some(Outcome::Won)) if self.par == 0 => 1.0,
            (Scoring::Par, Some(Outcome::Won)) => f64::from(self.par) / f64::from(turns),
            (Scoring::Par, _) => 0.0,
        }
    }

    /// The same for a move whose regret is known, which is then the reward.
    pub fn act_with_regret(&mut self, letter: char, regret: Value) -> f64 {
        self.act(letter, Scoring::Par);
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

    pub fn is_won(&self) -> bool {
        self.status.outcome == Some(Outcome::Won)
    }

    /// What the masks allow. Once it is over any action will do, so a mask is never empty.
    pub fn allowed(&self) -> Moves {
        if self.terminated { Moves::ALL } else { self.status.legal }
    }
}
