//! The solver as a design partner: what a level's pieces do for it, worked out a slice at a time.
//!
//! Each finding is one more search, of the level with something changed. docs/editor.md says
//! what each one means.

mod harder;
mod steps;
mod trials;
mod words;

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use tilekeep_engine::budget::Budget;
use tilekeep_engine::edit::Draft;
use tilekeep_engine::grid::Pos;
use tilekeep_engine::search::{Job, Solver, Verdict};
use tilekeep_engine::sliced::Sliced;
use tilekeep_engine::study::{Ability, Reason};

pub use self::harder::{Suggestion, harder};
pub use self::steps::{Step, steps};
use self::trials::Trials;
pub use self::words::{piece_at, place_of, tally};
use crate::source::Source;

/// How far an analysis may go.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The states for the level itself.
    pub level: u64,
    /// The states for each changed level.
    pub each: u64,
    /// For all the changed levels together.
    pub all: Budget,
}

/// What a level takes away from a player who does without an ability or a troop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// There is no win.
    ToWin,
    /// There is no win at par.
    ForPar,
    Undecided,
}

/// What is known so far.
#[derive(Default)]
pub struct Report {
    pub verdict: Option<Verdict>,
    /// The states that the level itself took.
    pub level_states: u64,
    /// The verdict with every defence or monster taken away.
    pub unopposed: Option<Verdict>,
    /// The pieces without which the par is the same, in reading order.
    pub idle: Vec<Pos>,
    /// The pieces for which the budget did not settle that.
    pub undecided: Vec<Pos>,
    pub needs: Vec<(Ability, Need)>,
    pub reason: Option<Reason>,
    /// The searches that the verdict called for and that are still to come.
    pub searches_left: usize,
}

impl Report {
    pub fn par(&self) -> Option<u32> {
        self.verdict.as_ref()?.par()
    }

    pub fn unopposed_par(&self) -> Option<u32> {
        self.unopposed.as_ref()?.par()
    }

    /// Whether any search of a changed level ran out of states.
    pub fn is_partial(&self) -> bool {
        !self.undecided.is_empty()
            || self.needs.iter().any(|(_, need)| *need == Need::Undecided)
            || matches!(self.unopposed, Some(Verdict::Unknown { .. }))
    }

    /// The moves of the best win found.
    pub fn plan(&self) -> Option<&str> {
        match &self.verdict {
            Some(Verdict::Win { moves, .. }) => Some(moves),
            _ => None,
        }
    }
}

pub struct Analysis {
    pub source: Source,
    pub report: Report,
    draft: Box<dyn Draft>,
    /// `None` once all is known.
    work: Option<Box<dyn Job<Output = ()>>>,
    /// The report is lent to the work here, for a slice at a time.
    lent: Rc<RefCell<Report>>,
}

impl Analysis {
    /// `None` for a game with no editor or no solver.
    pub fn new(source: Source, limits: Limits) -> Option<Self> {
        let draft = source.game.editor()?.draft(&source.start.level_text()).ok()?.level;
        Self::of_draft(source, draft, limits)
    }

    /// `draft` is the level that `source` was opened from.
    pub fn of_draft(source: Source, draft: Box<dyn Draft>, limits: Limits) -> Option<Self> {
        let solver = Solver::new(&*source.start, Some(limits.level))?;
        let lent = Rc::default();
        let trials = Trials::new(&source, draft.copy(), limits, Rc::clone(&lent))?;
        let work = Box::new(Sliced::new(trials.run(solver)));
        Some(Self { source, report: Report::default(), draft, work: Some(work), lent })
    }

    pub fn draft(&self) -> &dyn Draft {
        &*self.draft
    }

    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    /// Works for a millisecond or so.
    pub fn advance(&mut self) {
        let Some(work) = &mut self.work else { return };
        self.lent.replace(take(&mut self.report));
        if work.advance().is_some() {
            self.work = None;
        }
        self.report = self.lent.take();
    }
}
