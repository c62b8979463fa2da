//! Finding the shortest win, a slice at a time.

use std::any::Any;

use crate::budget::Work;
use crate::findings::Findings;
use crate::play::Play;
use crate::rules::{Digest, Outcome};

/// Long work cut into slices, so that a screen with one thread never freezes.
pub trait Job {
    type Output;

    /// Works for a millisecond or so, measured in work and never by a clock, so that results
    /// repeat. It is not called again once it has answered.
    fn advance(&mut self) -> Option<Self::Output>;

    fn finish(&mut self) -> Self::Output {
        loop {
            if let Some(output) = self.advance() {
                return output;
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `turns` counts from where the search began. `optimal` means that no shorter win exists.
    Win { moves: String, turns: u32, optimal: bool },
    /// Proven, never merely out of budget.
    Unwinnable,
    /// The budget is spent, and no win is shorter than `at_least`.
    Unknown { at_least: u32 },
}

impl Verdict {
    /// The turns of the shortest win, if this proves them.
    pub fn par(&self) -> Option<u32> {
        match *self {
            Self::Win { turns, optimal: true, .. } => Some(turns),
            _ => None,
        }
    }

    /// Whether the shortest win takes exactly `par` turns, if this settles it.
    pub fn has_par(&self, par: u32) -> Option<bool> {
        match *self {
            Self::Win { turns, optimal, .. } if optimal || turns < par => Some(turns == par),
            Self::Unknown { at_least } if at_least > par => Some(false),
            Self::Unwinnable => Some(false),
            _ => None,
        }
    }
}

pub trait Search: Job<Output = Verdict> {
    /// The states expanded so far.
    fn states(&self) -> u64;

    /// What a search with [`Clues`] has learnt, whether or not it has finished.
    fn into_notes(self: Box<Self>) -> Option<Notes> {
        None
    }
}

/// What the searches of one level have learnt. Only its game can read them.
pub struct Notes {
    pub content: Box<dyn Any + Send>,
    /// Roughly the memory that they take.
    pub bytes: u64,
}

/// What the answers for other positions say of this one.
#[derive(Default)]
pub struct Clues {
    /// No win is shorter than this.
    pub at_least: u32,
    /// Moves that may win. One that does spares a search the states that are no better.
    pub guesses: Vec<String>,
    /// From an earlier search of the same level.
    pub notes: Option<Notes>,
}

/// A position that can be solved.
pub trait Solve {
    /// Looks for the shortest win from here, expanding at most `budget` states.
    fn search(&self, budget: u64) -> Box<dyn Search>;

    /// The same, where `clues` can tell something of the answer. A game whose searches are short
    /// does not ask.
    fn search_with(&self, budget: u64, _clues: &dyn Fn() -> Clues) -> Box<dyn Search> {
        self.search(budget)
    }

    /// The most states that keep a search of this level under 1 GiB.
    fn default_budget(&self) -> u64;

    /// What expanding one state takes. The default is a raid's, about 2.5 µs.
    fn state_work(&self) -> Work {
        Work(64)
    }

    /// A hash of all that the legal moves and the shortest win depend on, besides the level, in a
    /// game where that is less than [`crate::rules::Rules::digest`] holds. No file stores it.
    fn key(&self) -> Option<Digest> {
        None
    }

    /// No seed allows a win in fewer turns than this. `None` if no seed allows one at all.
    fn best_case(&self) -> Option<u32> {
        Some(0)
    }

    /// Flaws in the level's design, each with its place in the level's file.
    fn survey(&self) -> Findings {
        Findings::default()
    }

    /// A solver of the same position for [`Goal::Second`], in a game that has such a goal.
    fn second_goal(&self) -> Option<Box<dyn SecondGoal>> {
        None
    }
}

/// What a player is trying for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Win,
    /// A win that does something more, and has a par of its own.
    /// [`crate::game::About::second_goal`] names it.
    Second,
}

impl Goal {
    pub fn is_met(self, play: &dyn Play) -> bool {
        let does_more = || play.solver().and_then(Solve::second_goal).is_some_and(|it| it.is_met());
        play.outcome() == Some(Outcome::Won) && (self == Self::Win || does_more())
    }
}

/// A position whose searches find only the wins that meet [`Goal::Second`].
pub trait SecondGoal: Solve {
    fn is_met(&self) -> bool;
}

/// A search whose plan is replayed through the game before it is believed.
pub struct Solver {
    start: Box<dyn Play>,
    goal: Goal,
    search: Box<dyn Search>,
}

impl Solver {
    /// `None` for a game that has no solver.
    pub fn new(play: &dyn Play, budget: Option<u64>) -> Option<Self> {
        Self::for_goal(play, Goal::Win, |default| budget.unwrap_or(default))
    }

    /// The same with [`Solve::search_with`].
    pub fn with_clues(
        play: &dyn Play,
        budget: Option<u64>,
        clues: &dyn Fn() -> Clues,
    ) -> Option<Self> {
        let solve = play.solver()?;
        let search = solve.search_with(budget.unwrap_or_else(|| solve.default_budget()), clues);
        Some(Self { start: play.copy(), goal: Goal::Win, search })
    }

    /// `None` for a game with no such goal. `budget` turns the game's default budget into the one
    /// to use.
    pub fn for_goal(play: &dyn Play, goal: Goal, budget: impl FnOnce(u64) -> u64) -> Option<Self> {
        let search = |solve: &dyn Solve| solve.search(budget(solve.default_budget()));
        let search = match goal {
            Goal::Win => search(play.solver()?),
            Goal::Second => search(&*play.solver()?.second_goal()?),
        };
        Some(Self { start: play.copy(), goal, search })
    }

    fn wins(&self, moves: &str, turns: u32) -> bool {
        let mut play = self.start.copy();
        moves.chars().all(|letter| play.advance(letter))
            && self.goal.is_met(&*play)
            && play.turns() == self.start.turns() + turns
    }
}

impl Job for Solver {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        Some(match self.search.advance()? {
            Verdict::Win { moves, turns, .. } if !self.wins(&moves, turns) => {
                debug_assert!(false, "the plan {moves} does not win in {turns}");
                Verdict::Unknown { at_least: 0 }
            }
            verdict => verdict,
        })
    }
}

impl Search for Solver {
    fn states(&self) -> u64 {
        self.search.states()
    }

    fn into_notes(self: Box<Self>) -> Option<Notes> {
        self.search.into_notes()
    }
}
