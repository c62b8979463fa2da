//! What `tilekeep analyse` and the editor ask a game about a level's design.

use crate::edit::Draft;
use crate::grid::Pos;
use crate::scene::KindId;
use crate::search::Search;

/// The questions that an analysis asks of a level being edited.
pub trait Study {
    /// Looks for the shortest win from the start.
    fn search(&self, terms: Terms) -> Box<dyn Search>;

    /// The level with every defence or monster taken away.
    fn unopposed(&self) -> Box<dyn Draft>;

    /// Where its pieces are, apart from walls, doors and the player.
    fn pieces(&self) -> Vec<Pos>;

    /// Why a level that is proven unwinnable cannot be won. `wins_unopposed` says whether
    /// [`Study::unopposed`] can.
    fn reason(&self, wins_unopposed: bool) -> Reason;

    /// The kinds of piece that could be added to make this level harder.
    fn hindrances(&self) -> Vec<KindId>;

    /// The abilities and troops that a win might do without.
    fn means(&self) -> Vec<Means> {
        Vec::new()
    }
}

/// The dice and the limits of one search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub seed: u64,
    /// The most states to expand.
    pub budget: u64,
    /// Longer wins are of no interest, so the search may give up on them.
    pub most_turns: Option<u32>,
    /// The letter of one of [`Study::means`], which the win must not use.
    pub forbidden: Option<char>,
}

/// An ability or a troop, and the move that calls on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Means {
    pub name: &'static str,
    pub letter: char,
}

/// Why a level cannot be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub cause: Cause,
    /// A sentence or two.
    pub text: String,
}

impl Reason {
    pub fn new(cause: Cause, text: impl Into<String>) -> Self {
        Self { cause, text: text.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NoGoal,
    WalledOff,
    Damage,
    /// Monsters or towers stop the player, though not by wearing him down.
    Opposed,
    Seed,
}

impl Cause {
    pub const fn name(self) -> &'static str {
        ["no-goal", "walled-off", "damage", "opposed", "seed"][self as usize]
    }
}
