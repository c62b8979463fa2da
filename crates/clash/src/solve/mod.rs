//! The shortest win, or a proof that there is none.
//!
//! A [`Search`] shares its budget among a few [`Stage`]s. Each is a best-first [`Pass`] that plays
//! the game's real rules, and a plan is replayed from the start before it is reported. States are
//! counted and memory is charged at fixed rates, so the answer is the same on every machine.
//!
//! These shortcuts cut the states down. Each says, where it is made, why it loses no win.
//!
//! - `bound`: the fewest turns that a win could still take, which is the estimate of the A*.
//! - `siege`: the least damage that the Barbarian must still take.
//! - `pass`: dominance between states, and relaxed rules for the Angry Barbarian.
//! - `lessons`: closer bounds from earlier searches, where many positions of a level are solved.
//! - `order`: a move that takes no turn is joined to the move that follows it.
//!
//! `tests` checks the bounds against breadth-first search and the passes against each other, and
//! the crate's `tests/clash/solver.rs` checks whole answers against exhaustive search.
//!
//! Two kinds of raid can outlast the budget. One is crowded, with Wizards and a Barbarian of level
//! 5 to 10, who can lead the Angry Barbarian about for many turns. The other is long and has
//! several troops, for which no dominance is known.

mod arsenal;
mod bound;
mod distance;
mod lessons;
mod novelty;
mod order;
mod par_wins;
mod pass;
mod problem;
mod routes;
mod siege;
mod store;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Digest;
use tilekeep_engine::search::{self, Clues, Job, Notes, Solve, Verdict};

use self::lessons::Lessons;
pub use self::par_wins::ParWins;
use self::pass::{Aim, Pass};
use self::problem::Problem;
use self::store::Store;
use crate::digest::digest;
use crate::piece::Kind;
use crate::raid::Raid;
use crate::state::{Outcome, State};

/// The states that a search may expand. Their nodes alone take most of [`DEFAULT_BYTES`].
pub const DEFAULT_BUDGET: u64 = 5_000_000;
/// What a pass may hold within the default budget. A growing table reserves up to twice what it
/// holds, so this keeps a search under 1 GiB.
const DEFAULT_BYTES: u64 = 400 << 20;
/// A larger budget gets more memory in proportion, up to this multiple: nodes have 32-bit numbers.
const MOST_MEMORY_MULTIPLE: u64 = 200;
const _: () = assert!(MOST_MEMORY_MULTIPLE * DEFAULT_BYTES / pass::NODE_BYTES < u32::MAX as u64);

/// The states expanded by one call of `advance`, which take about a millisecond.
const SLICE: u64 = 500;
/// The states of the first A*. They decide nearly every level, and are only 1% of the default
/// budget, so little is lost on a level that needs another stage.
const FIRST_A_STAR: u64 = 50_000;
/// The states of the first greedy search. It is the longer of the two because a win that it misses
/// is costly: the proof stage may then spend the whole budget on a level that can be won.
const FIRST_GREEDY: u64 = 100_000;
/// It gets at most one part in this many of the budget, which leaves a small one enough for a proof.
const FIRST_GREEDY_SHARE: u64 = 10;
/// The last greedy search gets one part in this many of the budget. A raid with no troop to deploy
/// can usually be decided, so the exact stages keep nearly all.
const LAST_GREEDY_ALONE: u64 = 20;
/// The same for a raid with troops to deploy. It often cannot be decided, so looking for any win
/// gets half.
const LAST_GREEDY_WITH_ALLIES: u64 = 2;
/// The A* is kept through the last greedy search if it holds at most one part in this many of the
/// memory that a pass may.
const PAUSED_SHARE: u64 = 4;

impl Solve for Raid {
    fn search(&self, budget: u64) -> Box<dyn search::Search> {
        Box::new(Search::new(self, budget, ""))
    }

    fn search_with(&self, budget: u64, clues: &dyn Fn() -> Clues) -> Box<dyn search::Search> {
        let Clues { at_least, guesses, notes } = clues();
        let win = |mut moves: String| {
            let mut raid = self.clone();
            moves.retain(|letter| raid.advance(letter));
            let turns = raid.ledger.moves - self.ledger.moves;
            (raid.outcome() == Some(Outcome::Won)).then_some((turns, moves))
        };
        let notes = notes.and_then(|notes| notes.content.downcast().ok());
        let (store, lessons) =
            notes.map_or_else(|| (Store::new(&self.level), Lessons::default()), |it| *it);
        let notes = Some((Rc::new(RefCell::new(store)), RefCell::new(lessons)));
        let search =
            Search::with_limits(Problem { notes, ..Problem::new(self, "") }, Limits::new(budget));
        let best = guesses.into_iter().filter_map(win).chain(search.best).min();
        Box::new(Search { at_least, best, ..search })
    }

    fn default_budget(&self) -> u64 {
        DEFAULT_BUDGET
    }

    /// Only Wizards heed the beat.
    fn key(&self) -> Option<Digest> {
        let has_no_wizard = self.state.standing(&self.level, Kind::Wizard).is_empty();
        has_no_wizard.then(|| digest(&State { beat: 0, ..self.state }))
    }
}

/// A search goes through these in order until it has an answer, and skips those that cannot help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Looks for the shortest win.
    FirstAStar,
    /// Looks for any win, which would make the next stage pointless.
    FirstGreedy,
    /// Tries to prove that there is no win, as is true of most raids that get this far. That takes
    /// fewer states when turns do not count. A raid with troops to deploy skips it.
    Proof,
    /// Takes up the first A* where it stopped, since only A* can show that a win is the shortest.
    ResumedAStar,
    /// Spends the last of the budget on any win, and hands back to the A* if it finds one.
    LastGreedy,
    /// The only stage of [`Search::exact`] and [`Search::winnable`].
    Only,
}

/// What a search may spend. Tests shrink these to reach every stage on a small level.
#[derive(Clone, Copy)]
struct Limits {
    /// The states of all stages together.
    budget: u64,
    first_a_star: u64,
    first_greedy: u64,
    /// A stage ends early when its pass holds more than this.
    bytes: u64,
}

impl Limits {
    fn new(budget: u64) -> Self {
        let paid_for = budget.clamp(DEFAULT_BUDGET, MOST_MEMORY_MULTIPLE * DEFAULT_BUDGET);
        let bytes = paid_for * DEFAULT_BYTES / DEFAULT_BUDGET;
        let first_greedy = FIRST_GREEDY.min(budget / FIRST_GREEDY_SHARE);
        Self { budget, first_a_star: FIRST_A_STAR, first_greedy, bytes }
    }
}

pub struct Search {
    problem: Rc<Problem>,
    limits: Limits,
    /// The states expanded so far.
    states: u64,
    stage: Stage,
    /// The count of states at which this stage ends.
    until: u64,
    pass: Pass,
    /// The first A*, while other stages run.
    paused: Option<Pass>,
    /// It gives up once no win can take this few turns.
    most_turns: u32,
    /// No win is shorter than this.
    at_least: u32,
    /// The shortest win seen, as its turns and its moves.
    best: Option<(u32, String)>,
}

impl Search {
    /// Looks for the shortest win from where `raid` stands that uses none of the `forbidden`
    /// letters. [`Job::finish`] gives the verdict.
    pub fn new(raid: &Raid, budget: u64, forbidden: &str) -> Self {
        Self::with_limits(Problem::new(raid, forbidden), Limits::new(budget))
    }

    /// Spends the whole budget on the shortest win, and gives up if none takes `most_turns` or fewer.
    pub fn exact(raid: &Raid, most_turns: u32, budget: u64) -> Self {
        Self {
            most_turns,
            ..Self::of_one_stage(Problem::new(raid, ""), Aim::Shortest, Limits::new(budget))
        }
    }

    /// Spends the whole budget on whether there is any win.
    pub fn winnable(raid: &Raid, budget: u64) -> Self {
        Self::of_one_stage(Problem::new(raid, ""), Aim::AnyWin, Limits::new(budget))
    }

    fn with_limits(problem: Problem, limits: Limits) -> Self {
        let search = Self::of_one_stage(problem, Aim::Shortest, limits);
        let until = limits.first_a_star.min(search.before_last_stage());
        Self { stage: Stage::FirstAStar, until, ..search }
    }

    fn of_one_stage(problem: Problem, aim: Aim, limits: Limits) -> Self {
        let is_won = problem.start.outcome(&problem.level) == Some(Outcome::Won);
        let problem = Rc::new(problem);
        let pass = Pass::new(problem.clone(), aim, aim == Aim::Shortest && problem.can_relax());
        Self {
            problem,
            limits,
            states: 0,
            stage: Stage::Only,
            until: limits.budget,
            pass,
            paused: None,
            most_turns: u32::MAX,
            at_least: 0,
            best: is_won.then(Default::default),
        }
    }

    /// The count of states at which every stage but the last must end.
    fn before_last_stage(&self) -> u64 {
        let Limits { budget, first_a_star, first_greedy, .. } = self.limits;
        let alone = !self.problem.arsenal.has_allies();
        let last = budget / if alone { LAST_GREEDY_ALONE } else { LAST_GREEDY_WITH_ALLIES };
        // A last greedy search that is no longer than the first would only repeat it.
        let repeats = last <= first_greedy && budget - last >= first_a_star + first_greedy;
        if self.best.is_some() || repeats { budget } else { budget - last }
    }

    /// Moves on to the next stage that can still help. `None` if there is none.
    fn next_stage(&mut self) -> Option<()> {
        let new = |aim, relaxed| Pass::new(self.problem.clone(), aim, relaxed);
        let most = self.before_last_stage();
        (self.stage, self.until) = match (self.stage, self.best.is_some()) {
            (Stage::FirstAStar, false) if self.states < most => {
                self.paused = Some(std::mem::replace(&mut self.pass, new(Aim::AnyWin, false)));
                (Stage::FirstGreedy, most.min(self.states + self.limits.first_greedy))
            }
            (Stage::FirstAStar, _) => (Stage::ResumedAStar, most),
            (Stage::FirstGreedy, false) if !self.problem.arsenal.has_allies() => {
                self.pass = new(Aim::NoWin, self.problem.can_relax());
                (Stage::Proof, most)
            }
            (Stage::FirstGreedy | Stage::Proof, _) | (Stage::LastGreedy, true) => {
                self.pass = self.paused.take()?;
                (Stage::ResumedAStar, most)
            }
            (Stage::ResumedAStar, false) => {
                let a_star = std::mem::replace(&mut self.pass, new(Aim::AnyWin, false));
                self.paused =
                    (a_star.bytes() <= self.limits.bytes / PAUSED_SHARE).then_some(a_star);
                (Stage::LastGreedy, self.limits.budget)
            }
            (Stage::ResumedAStar | Stage::LastGreedy | Stage::Only, _) => return None,
        };
        Some(())
    }

    /// Keeps a pass's plan if it wins under the real rules and is the shortest so far. The pass is
    /// over: an A* whose relaxed plan proved nothing starts again unrelaxed, and any other stage
    /// ends.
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

    /// Expands one state or changes stage, and gives the verdict if the search is over.
    fn step(&mut self) -> Option<Verdict> {
        let Some(at_least) = self.pass.at_least() else {
            // Nothing is left to try, so a win in hand is the shortest.
            self.at_least = u32::MAX;
            return Some(self.verdict(Verdict::Unwinnable));
        };
        self.at_least = self.at_least.max(at_least);
        let spent = self.states >= self.until || self.pass.bytes() > self.limits.bytes;
        let too_long = self.at_least > self.most_turns;
        if self.is_proven() || too_long || spent && self.next_stage().is_none() {
            return Some(self.verdict(Verdict::Unknown { at_least: self.at_least }));
        }
        if !spent {
            self.states += 1;
            if let Some(orders) = self.pass.expand() {
                self.consider(&orders);
            }
        }
        None
    }

    /// The best win, or `otherwise` if there is none.
    fn verdict(&mut self, otherwise: Verdict) -> Verdict {
        let optimal = self.is_proven();
        self.best.take().map_or(otherwise, |(turns, moves)| Verdict::Win { moves, turns, optimal })
    }
}

impl Job for Search {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        (0..SLICE).find_map(|_| self.step())
    }
}

impl search::Search for Search {
    fn states(&self) -> u64 {
        self.states
    }

    fn into_notes(self: Box<Self>) -> Option<Notes> {
        // The passes go first, and leave their lessons.
        let Self { problem, .. } = { *self };
        let (store, lessons) = Rc::into_inner(problem)?.notes?;
        let (store, lessons) = (Rc::into_inner(store)?.into_inner(), lessons.into_inner());
        Some(Notes { bytes: store.bytes() + lessons.bytes(), content: Box::new((store, lessons)) })
    }
}
