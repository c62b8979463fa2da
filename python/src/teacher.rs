//! The fewest turns to a win, from a position and after each of its moves.
//!
//! One search settles every position along its plan, and a position with no win settles all its
//! children. These go into the [`memo`], so later children, steps and episodes need no search.
//! What else a search has proven goes on the [`shelf`], and shortens the next of its level.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Outcome;
use tilekeep_engine::search::{Clues, Search, Solve, Solver, Verdict};

use crate::level::Level;
use crate::runner::Runner;
use crate::{memo, shelf};

/// The best moves of two plans may lead round in a circle, if they take no turns.
const LONGEST_GUESS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Turns(u32),
    NoWin,
    /// The budget is spent, or the [`Runner`] was stopped.
    Undecided,
}

/// It answers for the games of one level. Use it without the GIL.
pub struct Teacher<'a> {
    pub level: &'a Level,
    /// The most states that one search may expand, if not the game's default.
    pub budget: Option<u64>,
    pub runner: &'a Runner,
}

/// Runs `lesson` without the GIL. It fails if the game has no solver, or Python gets a signal.
pub fn consult<T: Send>(
    py: Python,
    level: &Level,
    budget: Option<u64>,
    lesson: impl FnOnce(&Teacher) -> T + Send,
) -> PyResult<T> {
    require_solver(level)?;
    py.detach(|| Runner::run(|runner| lesson(&Teacher { level, budget, runner })))
}

pub fn require_solver(level: &Level) -> PyResult<()> {
    let missing = || PyValueError::new_err(format!("{} has no solver", level.game().about().title));
    level.has_solver().then_some(()).ok_or_else(missing)
}

impl Teacher<'_> {
    pub fn turns_left(&self, play: &dyn Play) -> Value {
        self.turns_left_with(play, &Clues::default)
    }

    fn turns_left_with(&self, play: &dyn Play, clues: &dyn Fn() -> Clues) -> Value {
        match play.outcome() {
            Some(Outcome::Won) => Value::Turns(0),
            Some(Outcome::Lost) => Value::NoWin,
            None => match memo::get(self.key(play)) {
                Some(known) => known.map_or(Value::NoWin, Value::Turns),
                None => self.search(play, clues),
            },
        }
    }

    /// For each letter, the fewest turns of a win that begins with it. `None` if it is refused.
    pub fn action_values(&self, play: &dyn Play, letters: &[char]) -> Vec<Option<Value>> {
        let before = self.turns_left(play);
        letters.iter().map(|&letter| self.action_value(play, before, letter)).collect()
    }

    /// The turns that a move adds to the shortest win. One that is refused adds none.
    pub fn regret(&self, play: &dyn Play, letter: char) -> Value {
        let before = self.turns_left(play);
        match (before, self.action_value(play, before, letter)) {
            (_, None) => Value::Turns(0),
            (_, Some(Value::NoWin)) => Value::NoWin,
            (Value::Turns(best), Some(Value::Turns(turns))) => Value::Turns(turns - best),
            _ => Value::Undecided,
        }
    }

    /// `before` is the value of `play` itself.
    fn action_value(&self, play: &dyn Play, before: Value, letter: char) -> Option<Value> {
        let mut child = play.copy();
        if !child.advance(letter) {
            return None;
        }
        if before == Value::NoWin {
            self.remember_no_win(&*child);
            return Some(Value::NoWin);
        }
        let taken = child.turns() - play.turns();
        let clues = || match before {
            Value::Turns(best) => Clues {
                at_least: best.saturating_sub(taken),
                guesses: self.guesses(play, letter),
                notes: None,
            },
            _ => Clues::default(),
        };
        Some(match self.turns_left_with(&*child, &clues) {
            Value::Turns(left) => Value::Turns(taken + left),
            other => other,
        })
    }

    /// The best plan from `play`, mended for after a move that it does not begin with: the move was
    /// made early, made no difference, or is taken back.
    fn guesses(&self, play: &dyn Play, letter: char) -> Vec<String> {
        let (mut along, mut plan) = (play.copy(), String::new());
        while let Some(next) = memo::best_move(self.key(&*along))
            && plan.len() < LONGEST_GUESS
            && along.advance(next)
        {
            plan.push(next);
        }
        let back = Direction::from_letter(letter).map(|way| way.opposite().letter());
        let mut guesses = vec![plan.replacen(letter, "", 1)];
        guesses.extend(back.map(|back| format!("{back}{plan}")));
        guesses.push(plan);
        guesses
    }

    fn search(&self, play: &dyn Play, clues: &dyn Fn() -> Clues) -> Value {
        let level = self.level.identity();
        let clues = || Clues { notes: shelf::take(level), ..clues() };
        let Some(mut solver) = Solver::with_clues(play, self.budget, &clues) else {
            return Value::Undecided;
        };
        let verdict = self.runner.finish(&mut solver);
        if let Some(notes) = Box::new(solver).into_notes() {
            shelf::put(level, notes);
        }
        match verdict {
            Some(Verdict::Win { moves, turns, optimal: true }) => {
                // What is left of a shortest win is itself the shortest.
                let (mut along, last_turn) = (play.copy(), play.turns() + turns);
                for letter in moves.chars() {
                    let key = self.key(&*along);
                    memo::put(key, Some(last_turn - along.turns()));
                    memo::put_best_move(key, letter);
                    along.advance(letter);
                }
                Value::Turns(turns)
            }
            Some(Verdict::Unwinnable) => {
                self.remember_no_win(play);
                Value::NoWin
            }
            _ => Value::Undecided,
        }
    }

    /// A game that is over is left out, since a digest need not tell it from one that goes on.
    fn remember_no_win(&self, play: &dyn Play) {
        if play.outcome().is_none() {
            memo::put(self.key(play), None);
        }
    }

    fn key(&self, play: &dyn Play) -> u64 {
        let mut key = play.solver().and_then(Solve::key).unwrap_or_else(|| play.digest());
        key.add(self.level.identity());
        key.0
    }
}
