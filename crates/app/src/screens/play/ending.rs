//! The end of a game: its result, its par, and where the player goes next.

use tilekeep_engine::search::{Job, Verdict};

use super::{Origin, PlayScreen};
use crate::context::Context;
use crate::screens::{Next, small_solver};
use crate::session::Session;
use crate::stored::progress::Outcome;

impl PlayScreen {
    /// The result of the game as it stands, if it is one to keep.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        let Session { source, helped, .. } = &self.session;
        let ending = self.session.now().ending().filter(|end| end.won || end.score.is_some())?;
        let turns = self.session.now().turns();
        Some(Outcome {
            won: ending.won,
            turns,
            par: source.par,
            score: ending.score,
            helped: *helped,
        })
    }

    pub(super) fn record(&mut self, cx: &mut Context) {
        let Some(outcome) = self.outcome() else { return };
        if outcome.par.is_none() {
            self.par_solver = small_solver(&*self.session.source.start);
        }
        if self.origin != Origin::Editor
            && let Err(error) =
                cx.progress.record(&mut *cx.store, &self.session.source.key, outcome)
        {
            cx.warn(format!("Cannot save this result: {error}"));
        }
    }

    /// Enter on the end screen: the next level, back to the list, or another try.
    pub(super) fn continue_after_end(&mut self, won: bool, cx: &mut Context) -> Next {
        if !won && !self.session.source.is_run() {
            self.go_back_to(0, cx);
            return Next::Stay;
        }
        let next =
            self.next_level.as_ref().and_then(|found| found.open(None, cx.fresh_seed()).ok());
        match next {
            Some(source) => Next::Replace(Self::start(cx, source, self.origin)),
            None => self.leave(Next::Back, cx),
        }
    }

    /// Goes to `next`, and removes the save if the game is over. Quitting a lost game does not
    /// come this way, so its save stays and its last move can be undone later.
    pub(super) fn leave(&mut self, next: Next, cx: &mut Context) -> Next {
        if let (Some(autosave), Some(_)) = (&mut self.autosave, self.session.now().ending()) {
            autosave.discard(&mut *cx.store);
        }
        next
    }

    pub(super) fn advance_par_search(&mut self, cx: &mut Context) {
        let Some(verdict) = self.par_solver.as_mut().and_then(Job::advance) else { return };
        self.par_solver = None;
        if let Verdict::Win { turns, optimal: true, .. } = verdict {
            self.session.source.par = Some(turns);
            self.record(cx);
        }
    }
}
