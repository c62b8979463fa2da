//! Finding a hint, or the last point from which the game could still be won.

use tilekeep_engine::game::Play;
use tilekeep_engine::search::{Job, Search, Solver, Verdict};

use crate::screens::modest_solver;
use crate::session::Session;

#[derive(Clone, Copy)]
pub enum Wish {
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

pub enum Advice {
    Win(Plan, Wish),
    Unknown,
    /// The game cannot be won, but it could after this many moves.
    Rewind(usize),
    Hopeless,
}

/// A game that can be won could be at every earlier move, so the last such move is found by halving.
pub struct Adviser {
    wish: Wish,
    /// `None` for a game that is over.
    solver: Option<Solver>,
    /// The count of moves after which the solver starts.
    trying: usize,
    /// Fewer moves than this leave a win, and `lost` or more leave none that can be found.
    unsure: usize,
    lost: usize,
}

impl Adviser {
    /// `None` for a game without a solver.
    pub fn new(session: &Session, wish: Wish) -> Option<Self> {
        session.source.start.solver()?;
        let made = session.past().len();
        Some(Self { wish, solver: solver_for(session.now()), trying: made, unsure: 0, lost: made })
    }

    pub fn states(&self) -> u64 {
        self.solver.as_ref().map_or(0, Search::states)
    }

    pub fn advance(&mut self, session: &Session) -> Option<Advice> {
        let verdict = self.solver.as_mut().map_or(Some(Verdict::Unwinnable), Job::advance)?;
        let at_present = self.trying == session.past().len();
        match verdict {
            Verdict::Win { moves, turns, optimal } if at_present => {
                let moves = session.past().iter().copied().chain(moves.chars()).collect();
                let turns = session.now().turns() + turns;
                return Some(Advice::Win(
                    Plan { moves, from: self.trying, turns, optimal },
                    self.wish,
                ));
            }
            Verdict::Unknown { .. } if at_present => return Some(Advice::Unknown),
            Verdict::Win { .. } => self.unsure = self.trying + 1,
            _ => self.lost = self.trying,
        }
        if self.unsure == self.lost {
            return Some(self.lost.checked_sub(1).map_or(Advice::Hopeless, Advice::Rewind));
        }
        self.trying = self.unsure.midpoint(self.lost);
        self.solver = solver_for(&*session.after(self.trying));
        None
    }
}

fn solver_for(play: &dyn Play) -> Option<Solver> {
    play.ending().is_none().then(|| modest_solver(play)).flatten()
}
