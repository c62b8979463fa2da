//! Finding a hint, or the last point from which the game could still be won.

use tilekeep_engine::search::{Job, Search, Solver, Verdict};

use crate::screens::MOST_STATES;
use crate::session::Session;

/// A search shares its budget among its stages, so a small one settles sooner for a win that may
/// not be the shortest. The large one is tried only if that gives no answer.
const BUDGETS: Budgets = Budgets { quick: 300_000, thorough: MOST_STATES };

#[derive(Clone, Copy)]
struct Budgets {
    quick: u64,
    thorough: u64,
}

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
    NoWin {
        /// There is none, as against none found.
        proven: bool,
        /// The count of moves after which a win was last found.
        last_chance: Option<usize>,
    },
}

/// Solves the present position. If that gives no win, a binary search finds the last one that does:
/// every position before a winnable one is winnable too.
pub struct HintSearch {
    request: Request,
    /// `None` for a game that is over.
    solver: Option<Solver>,
    /// What the solver was given: one of `budgets`.
    budget: u64,
    budgets: Budgets,
    /// The states of the solvers before this one.
    earlier_states: u64,
    /// The count of moves after which the solver starts.
    trying: usize,
    /// Every position after fewer moves than this can be won.
    winnable_before: usize,
    /// No win was found after this many moves or more.
    lost_from: usize,
    /// Some position of this game is proven to have no win, so the present one has none.
    is_lost: bool,
}

impl HintSearch {
    /// `None` for a game without a solver.
    pub fn new(session: &Session, request: Request) -> Option<Self> {
        session.source.start.solver()?;
        Some(Self::with_budgets(session, request, BUDGETS))
    }

    fn with_budgets(session: &Session, request: Request, budgets: Budgets) -> Self {
        let made = session.past().len();
        let mut search = Self {
            request,
            solver: None,
            budget: 0,
            budgets,
            earlier_states: 0,
            trying: made,
            winnable_before: 0,
            lost_from: made,
            is_lost: false,
        };
        search.start_solver(session, budgets.quick);
        search
    }

    fn start_solver(&mut self, session: &Session, budget: u64) {
        let play = Some(session.after(self.trying)).filter(|play| play.ending().is_none());
        (self.earlier_states, self.budget) = (self.states(), budget);
        self.solver =
            play.and_then(|play| Solver::for_goal(&*play, session.goal, |usual| usual.min(budget)));
    }

    pub fn states(&self) -> u64 {
        self.earlier_states + self.solver.as_ref().map_or(0, Search::states)
    }

    pub fn advance(&mut self, session: &Session) -> Option<HintResult> {
        let verdict = self.solver.as_mut().map_or(Some(Verdict::Unwinnable), Job::advance)?;
        let at_present = self.trying == session.past().len();
        // Giving up anywhere between the start and the present only sends the player further back.
        let tries_harder = self.budget < self.budgets.thorough && (at_present || self.trying == 0);
        match verdict {
            Verdict::Win { moves, turns, optimal } if at_present => {
                let moves = session.past().iter().copied().chain(moves.chars()).collect();
                let turns = session.now().turns() + turns;
                return Some(HintResult::Win(
                    Plan { moves, from: self.trying, turns, optimal },
                    self.request,
                ));
            }
            Verdict::Unknown { .. } if tries_harder => {
                self.start_solver(session, self.budgets.thorough);
                return None;
            }
            Verdict::Win { .. } => self.winnable_before = self.trying + 1,
            Verdict::Unknown { .. } => self.lost_from = self.trying,
            Verdict::Unwinnable => (self.lost_from, self.is_lost) = (self.trying, true),
        }
        if self.winnable_before == self.lost_from {
            let last_chance = self.lost_from.checked_sub(1);
            return Some(HintResult::NoWin { proven: self.is_lost, last_chance });
        }
        self.trying = self.winnable_before.midpoint(self.lost_from);
        self.start_solver(session, self.budgets.quick);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;
    use crate::{GAMES, library};

    /// Seven turns beside the Cannon are fatal.
    const RAID: &str = "5 0  c 4 2  t 5 2  W 6 0 h 4";

    /// What a search with these budgets says after `moves`, and the states that it took.
    fn hint(level: &str, moves: &str, quick: u64, thorough: u64) -> (String, u64) {
        let clash = library::game_named(GAMES, "clash").unwrap();
        let mut session = Session::new(Source::open(clash, level, 0, "").unwrap());
        moves.chars().for_each(|letter| session.play(letter).unwrap());
        let budgets = Budgets { quick, thorough };
        let mut search = HintSearch::with_budgets(&session, Request::Hint, budgets);
        let said = match std::iter::repeat_with(|| search.advance(&session)).flatten().next() {
            Some(HintResult::Win(plan, _)) => format!("win in {}", plan.turns),
            Some(HintResult::NoWin { proven, last_chance }) => format!("{proven} {last_chance:?}"),
            None => unreachable!(),
        };
        (said, search.states())
    }

    #[test]
    fn the_large_budget_is_spent_only_if_the_small_one_gives_no_answer() {
        let (win, states) = hint(RAID, "", 100, 100);
        assert_eq!(hint(RAID, "", 100, 1000), (win.clone(), states));
        assert_eq!(hint(RAID, "", 1, 1000), (win, 1 + states));
    }

    #[test]
    fn with_no_answer_it_still_finds_where_to_go_back_to() {
        // The win takes 10 states after one step away, and two more for each further step.
        assert_eq!(hint("5 1  t 5 2", "wwwww", 11, 13).0, "false Some(1)");
    }

    #[test]
    fn a_start_that_needs_the_large_budget_is_not_called_hopeless() {
        assert_eq!(hint(RAID, "drrrrrr", 1, 1000).0, "true Some(0)");
        assert_eq!(hint(RAID, "drrrrrr", 1, 2).0, "true None");
    }
}
