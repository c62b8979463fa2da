//! Asking for a hint or the solution, and acting on the answer.

use tilekeep_engine::report::Remark;
use tilekeep_engine::rules::Outcome;
use tilekeep_engine::scene::Ink;
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::counted;
use tilekeep_library::daily;
use tilekeep_library::hint::{HintResult, HintSearch, Request};
use tilekeep_library::stored::progress::Help;

use super::{Activity, OpenQuestion, PlayScreen};
use crate::action::Action;
use crate::context::Context;
use crate::question::Question;
use crate::route::Origin;
use crate::screens::{MOST_STATES, Next};
use crate::view::{Button, Line};

impl PlayScreen {
    pub(super) fn mark_helped(&mut self, cx: &mut Context) {
        self.session.mark_helped();
        self.save(cx);
        // Anyone may see a daily's result, so its hint outlasts the game.
        if daily::is_daily(&self.session.source.key) {
            self.remember(Help::Hint, cx);
        }
    }

    fn remember(&self, help: Help, cx: &mut Context) {
        if self.origin != Origin::Editor
            && let Err(error) = cx.progress.mark(&mut cx.store, &self.session.source.key, help)
        {
            cx.warn(format!("Cannot save this result: {error}"));
        }
    }

    pub(super) fn request_hint(&mut self, request: Request, cx: &mut Context) {
        let outcome = self.session.now().outcome();
        let source = &self.session.source;
        let written =
            if self.session.goal() == Goal::Win { &source.hint } else { &source.second_hint };
        let written = written.as_ref().filter(|_| outcome.is_none());
        let written = written.map(|text| Remark::new(Ink::Good, text));
        if outcome == Some(Outcome::Won) || self.give_idea(request, written, cx) {
            return;
        } else if self.planned().is_some() {
            return self.show_plan(request, cx);
        }
        self.is_hint_asked_again = false;
        self.activity =
            HintSearch::new(&self.session, request, MOST_STATES).map(Activity::Searching);
        if self.activity.is_none() {
            cx.say("There are no hints in this game.");
        }
    }

    /// The first hint is an idea in words, if there is one.
    fn give_idea(&mut self, request: Request, idea: Option<Remark>, cx: &mut Context) -> bool {
        let is_first = request == Request::Hint && self.session.journal().idea.is_none();
        let Some(idea) = idea.filter(|_| is_first) else { return false };
        self.session.give_idea(&idea);
        self.mark_helped(cx);
        self.cursor = None;
        true
    }

    /// The rest of the plan, if the game has kept to it.
    pub(super) fn planned(&self) -> Option<&[char]> {
        self.plan.as_ref()?.rest(self.session.past())
    }

    fn show_plan(&mut self, request: Request, cx: &mut Context) {
        let plan = String::from_iter(self.planned().unwrap_or_default());
        if self.give_idea(request, self.session.now().idea(&plan), cx) {
            return;
        }
        self.mark_helped(cx);
        self.cursor = None;
        match request {
            Request::Hint => {
                if !self.session.journal().shows_move {
                    self.session.show_move();
                }
                self.save(cx);
            }
            Request::Solution => {
                self.remember(Help::Solution, cx);
                self.activity = Some(Activity::Solution);
            }
        }
    }

    pub(super) fn show_hint_result(&mut self, result: HintResult, cx: &mut Context) -> Next {
        match result {
            HintResult::Win(plan, request) => {
                self.plan = Some(plan);
                self.show_plan(request, cx);
                if request == Request::Hint && self.is_hint_asked_again {
                    self.show_plan(request, cx);
                }
            }
            HintResult::NoWin { proven, last_chance: Some(count) } => {
                return self.offer_rewind(count, proven, cx);
            }
            HintResult::NoWin { proven: true, last_chance: None } => {
                cx.say("This game can no longer be won, nor can a win be found from its start.")
            }
            HintResult::NoWin { proven: false, last_chance: None } => {
                cx.say("The search ran out of room before it found a win.")
            }
        }
        Next::Stay
    }

    /// Offers to go back to after `count` moves, from a position that may be `proven` lost.
    fn offer_rewind(&mut self, count: usize, proven: bool, cx: &mut Context) -> Next {
        self.mark_helped(cx);
        let moves = counted((self.session.past().len() - count) as u64, "move");
        let lost = match (self.session.goal(), self.session.source.game.about().second_goal) {
            (Goal::Second, Some(name)) => format!("The goal of {name} can no longer be met"),
            _ => "This game can no longer be won".into(),
        };
        let (title, text) = if proven {
            ("No way to win", format!("{lost}. There was still a way {moves} ago."))
        } else {
            (
                "No win found",
                format!("No win was found from here. Go back {moves}, and there is one."),
            )
        };
        let undo = Button::new(Action::Confirm, format!("undo {moves}"));
        self.ask(
            OpenQuestion::Rewind(count),
            Question::choice(title, vec![Line::plain(text)], vec![undo]),
        )
    }
}
