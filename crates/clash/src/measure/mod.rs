//! What makes a raid a puzzle, in numbers.
//!
//! The *unopposed par* is the par with every defence taken away. A piece is *idle* if taking it away
//! leaves the par as it is. A raid is *tight* if it has few defences, none is idle, and its par is
//! well above the unopposed par. `subtlety` measures how hard its wins are to see.
//!
//! Each measure runs a slice at a time, and gives `None` if a search needs more than `budget`
//! states.

mod subtlety;

use tilekeep_engine::search::Verdict;
use tilekeep_engine::sliced::run;
use tilekeep_engine::study::{SearchOptions, idleness};

pub use self::subtlety::{PlanMeasures, Subtlety, subtlety};
use crate::draft::BaseDraft;
use crate::level::Level;
use crate::raid::Raid;
use crate::setup::Setup;
use crate::solve::Search;
use crate::tiles::Tiles;

/// The most defences that a tight raid has.
pub const MOST_DEFENCES: u32 = 10;
/// The fewest turns that a tight raid's defences add to its par.
pub const LEAST_DELAY: u32 = 5;

/// Where the defences are, Bombs included.
pub fn defences(setup: &Setup) -> Tiles {
    setup.pieces().filter(|(_, piece)| piece.kind.is_defence()).map(|(at, _)| at).collect()
}

/// Looks for the shortest win, but for none of more than `most_turns`.
pub async fn solve(setup: &Setup, most_turns: u32, budget: u64) -> Verdict {
    let Some(level) = Level::new(setup.clone()) else { return Verdict::Unwinnable };
    run(&mut Search::exact(&Raid::new(level), most_turns, budget)).await
}

/// The base with every defence taken away.
pub fn unopposed(setup: &Setup) -> Setup {
    let mut unopposed = setup.clone();
    for at in defences(setup) {
        unopposed.remove(at);
    }
    unopposed
}

/// The par of the [`unopposed`] base. Also `None` if there is then no win.
pub async fn unopposed_par(setup: &Setup, budget: u64) -> Option<u32> {
    solve(&unopposed(setup), u32::MAX, budget).await.par()
}

/// Whether the par of `setup` is exactly `par`.
pub async fn has_par(setup: &Setup, par: u32, budget: u64) -> Option<bool> {
    solve(setup, par, budget).await.has_par(par)
}

/// Whether it has few defences, each of which changes its par, and which together add much to it.
pub async fn is_tight(setup: &Setup, par: u32, budget: u64) -> Option<bool> {
    let defences = defences(setup);
    if defences.len() > MOST_DEFENCES || par < unopposed_par(setup, budget).await? + LEAST_DELAY {
        return Some(false);
    }
    let draft = BaseDraft(Raid::new(Level::new(setup.clone())?));
    let options = SearchOptions { budget, ..SearchOptions::default() };
    for at in defences {
        if idleness(&draft, at.pos(), par, options).await.is_idle? {
            return Some(false);
        }
    }
    Some(true)
}
