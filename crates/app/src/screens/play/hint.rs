//! Finding a hint, or the last point from which the game could still be won.

use tilekeep_engine::play::Play;
use tilekeep_engine::search::{Goal, Job, Search, Solver, Verdict};

use crate::screens::small_solver;
use crate::session::Session;

/// The help that a game has had.
#[derive(Default)]
pub struct Hints {
    /// The level's idea, which stays on the screen once it is given.
    pub idea: Option<String>,
    /// The last win that was found. While the player follows it, hints need no search.
    pub plan: Option<Plan>,
    /// The next move of the plan is being shown.
    pub showing_move: bool,
    /// The solution played the move after this many, and perhaps more.
    watched_from: Option<usize>,
}

impl Hints {
    /// Whether the solution played any of the first `made` moves.
    pub fn watched(&self, made: usize) -> bool {
        self.watched_from.is_some_and(|from| from < made)
    }

    /// Drops what was found for another goal.
    pub fn forget_plan(&mut self) {
        *self = Self { watched_from: self.watched_from, ..Self::default() };
    }

    /// Notes who makes the move after `made`, which takes the place of any that were undone.
    pub fn note_move(&mut self, made: usize, by_solution: bool) {
        let earlier = self.watched_from.filter(|&from| from < made);
        self.watched_from = earlier.or(by_solution.then_some(made));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Hint,
    Solution,
}

/// A whole game that wins.
pub struct Plan {
    moves: Vec<char>,
    /// The search began after this many of the moves; the earlier ones are the player's.
    from: usize,
    /// The turns at its end.
    pub turns: u32,
    pub optimal: bool,
}

impl Plan {
    /// What is left to play after `past`, if that has kept to the plan.
    pub fn rest(&self, past: &[char]) -> Option<&[char]> {
        self.moves.strip_prefix(past).filter(|rest| past.len() >= self.from && !rest.is_empty())
    }
}

pub enum HintResult {
    Win(Plan, Request),
    Unknown,
    /// The game cannot be won, but it could after this many moves.
    Rewind(usize),
    Hopeless,
}

/// Solves the present position. If that is lost, a binary search finds the last one that was not:
/// every position before a winnable one is winnable too.
pub struct HintSearch {
    request: Request,
    /// `None` for a game that is over.
    solver: Option<Solver>,
    /// The count of moves after which the solver starts.
    trying: usize,
    /// Every position after fewer moves than this can be won.
    winnable_before: usize,
    /// No win was found after this many moves or more.
    lost_from: usize,
}

impl HintSearch {
    /// `None` for a game without a solver.
    pub fn new(session: &Session, request: Request) -> Option<Self> {
        session.source.start.solver()?;
        let made = session.past().len();
        Some(Self {
            request,
            solver: solver_for(session.now(), session.goal),
            trying: made,
            winnable_before: 0,
            lost_from: made,
        })
    }

    pub fn states(&self) -> u64 {
        self.solver.as_ref().map_or(0, Search::states)
    }

    pub fn advance(&mut self, session: &Session) -> Option<HintResult> {
        let verdict = self.solver.as_mut().map_or(Some(Verdict::Unwinnable), Job::advance)?;
        let at_present = self.trying == session.past().len();
        match verdict {
            Verdict::Win { moves, turns, optimal } if at_present => {
                let moves = session.past().iter().copied().chain(moves.chars()).collect();
                let turns = session.now().turns() + turns;
                return Some(HintResult::Win(
                    Plan { moves, from: self.trying, turns, optimal },
                    self.request,
                ));
            }
            Verdict::Unknown { .. } if at_present => return Some(HintResult::Unknown),
            Verdict::Win { .. } => self.winnable_before = self.trying + 1,
            _ => self.lost_from = self.trying,
        }
        if self.winnable_before == self.lost_from {
            return Some(
                self.lost_from.checked_sub(1).map_or(HintResult::Hopeless, HintResult::Rewind),
            );
        }
        self.trying = self.winnable_before.midpoint(self.lost_from);
        self.solver = solver_for(&*session.after(self.trying), session.goal);
        None
    }
}

fn solver_for(play: &dyn Play, goal: Goal) -> Option<Solver> {
    play.ending().is_none().then(|| small_solver(play, goal)).flatten()
}
