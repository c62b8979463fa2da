//! The shortest win, or a proof that there is none. docs/solver.md says why each step is sound.

mod approach;
mod bound;
mod means;
mod novelty;
mod order;
mod pass;
mod problem;
mod siege;
mod store;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use tilekeep_engine::search::{self, Job, Solve, Verdict};

use self::pass::{Aim, Pass};
use self::problem::Problem;
use crate::raid::Raid;
use crate::state::Outcome;

pub const DEFAULT_BUDGET: u64 = 5_000_000;

/// What a pass may hold within the default budget. Its tables can reserve twice what they hold.
const DEFAULT_BYTES: u64 = 400 << 20;
/// The states expanded by one call of `advance`.
const SLICE: u64 = 500;
/// Nearly every level is decided by this many states of the first stage.
const FIRST_TRY: u64 = 50_000;
const QUICK_LOOK: u64 = 100_000;

impl Solve for Raid {
    fn search(&self, budget: u64) -> Box<dyn search::Search> {
        Box::new(Search::new(self, budget, ""))
    }

    fn default_budget(&self) -> u64 {
        DEFAULT_BUDGET
    }
}

/// A search goes through these in order, until it has an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Looks for the shortest win.
    FirstTry,
    /// Looks for any win. With one in hand, there is no use in the next stage.
    QuickLook,
    /// Tries to prove that there is no win, which takes fewer states when turns do not count.
    Proof,
    /// Takes up the first try where it stopped.
    SecondTry,
    /// Spends the last of the budget on any win.
    LastLook,
}

pub struct Search {
    problem: Rc<Problem>,
    budget: u64,
    states: u64,
    stage: Stage,
    /// The count of states at which this stage ends.
    until: u64,
    pass: Pass,
    /// The first try, while other stages run.
    paused: Option<Pass>,
    /// No win is shorter than this.
    at_least: u32,
    /// The shortest win seen, as its turns and its moves.
    best: Option<(u32, String)>,
}

impl Search {
    /// Looks for the shortest win from where `raid` stands that uses none of the `forbidden`
    /// letters. [`Job::finish`] gives the verdict.
    pub fn new(raid: &Raid, budget: u64, forbidden: &str) -> Self {
        let problem = Rc::new(Problem::new(raid, forbidden));
        let pass = Pass::new(problem.clone(), Aim::Shortest, problem.can_be_lenient());
        let mut search = Self {
            problem,
            budget,
            states: 0,
            stage: Stage::FirstTry,
            until: 0,
            pass,
            paused: None,
            at_least: 0,
            best: (raid.outcome() == Some(Outcome::Won)).then(Default::default),
        };
        search.until = FIRST_TRY.min(search.before_last_look());
        search
    }

    fn before_last_look(&self) -> u64 {
        // An extended raid is far more often too large to decide.
        let share = if self.problem.level.is_classic() { 20 } else { 2 };
        let last_look = self.budget / share;
        // One that is no longer than the quick look would only repeat it.
        let repeats = last_look <= QUICK_LOOK && self.budget - last_look >= FIRST_TRY + QUICK_LOOK;
        if self.best.is_some() || repeats { self.budget } else { self.budget - last_look }
    }

    /// Moves on to the next stage that can still help, or says that there is none.
    fn next_stage(&mut self) -> Option<()> {
        let new = |aim, lenient| Pass::new(self.problem.clone(), aim, lenient);
        let most = self.before_last_look();
        (self.stage, self.until) = match (self.stage, self.best.is_some()) {
            (Stage::FirstTry, false) if self.states < most => {
                self.paused = Some(std::mem::replace(&mut self.pass, new(Aim::AnyWin, false)));
                (Stage::QuickLook, most.min(self.states + QUICK_LOOK))
            }
            (Stage::FirstTry, _) => (Stage::SecondTry, most),
            (Stage::QuickLook, false) if self.problem.level.is_classic() => {
                self.pass = new(Aim::NoWin, self.problem.can_be_lenient());
                (Stage::Proof, most)
            }
            (Stage::QuickLook | Stage::Proof, _) => {
                self.pass = self.paused.take()?;
                (Stage::SecondTry, most)
            }
            (Stage::SecondTry, false) => {
                self.pass = new(Aim::AnyWin, false);
                (Stage::LastLook, self.budget)
            }
            (Stage::SecondTry | Stage::LastLook, _) => return None,
        };
        Some(())
    }

    /// Takes a pass's plan for what it is worth under the real rules.
    fn consider(&mut self, orders: &[u8]) {
        let wins = self.best.take().into_iter().chain(self.problem.replay(orders));
        self.best = wins.min_by_key(|&(turns, _)| turns);
        if self.pass.aim() != Aim::Shortest {
            self.until = self.states;
        } else if !self.is_proven() {
            self.pass = Pass::new(self.problem.clone(), Aim::Shortest, false);
        }
    }

    fn is_proven(&self) -> bool {
        self.best.as_ref().is_some_and(|&(turns, _)| turns <= self.at_least)
    }

    fn is_out_of_memory(&self) -> bool {
        // Nodes are numbered in 32 bits, which bounds the largest budgets too.
        let budget = self.budget.clamp(DEFAULT_BUDGET, 200 * DEFAULT_BUDGET);
        self.pass.bytes() > budget * DEFAULT_BYTES / DEFAULT_BUDGET
    }

    fn verdict(&mut self, otherwise: Verdict) -> Verdict {
        let optimal = self.is_proven();
        self.best.take().map_or(otherwise, |(turns, moves)| Verdict::Win { moves, turns, optimal })
    }
}

impl Job for Search {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        for _ in 0..SLICE {
            let Some(at_least) = self.pass.at_least() else {
                // Nothing is left to try, so a win in hand is the shortest.
                self.at_least = u32::MAX;
                return Some(self.verdict(Verdict::Unwinnable));
            };
            self.at_least = self.at_least.max(at_least);
            let spent = self.states >= self.until || self.is_out_of_memory();
            if self.is_proven() || spent && self.next_stage().is_none() {
                return Some(self.verdict(Verdict::Unknown { at_least: self.at_least }));
            }
            if !spent {
                self.states += 1;
                if let Some(orders) = self.pass.expand() {
                    self.consider(&orders);
                }
            }
        }
        None
    }
}

impl search::Search for Search {
    fn states(&self) -> u64 {
        self.states
    }
}
