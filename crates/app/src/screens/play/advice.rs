//! Asking for a hint or the solution, and acting on the answer.

use tilekeep_engine::text::counted;

use super::hint::{HintResult, HintSearch, Request};
use super::{Activity, OpenQuestion, PlayScreen};
use crate::action::Action;
use crate::context::Context;
use crate::question::Question;
use crate::screens::Next;
use crate::stored::autosave::HELPED;
use crate::view::{Button, Line};

impl PlayScreen {
    pub(super) fn mark_helped(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.session.helped, true) {
            self.add_to_journal(cx, &HELPED.to_string());
        }
    }

    pub(super) fn request_hint(&mut self, request: Request, cx: &mut Context) {
        if self.session.now().ending().is_some_and(|ending| ending.won) {
            return;
        } else if self.planned().is_some() {
            return self.show_plan(request, cx);
        }
        self.activity = HintSearch::new(&self.session, request).map(Activity::Searching);
        if self.activity.is_none() {
            cx.say("There are no hints in this game.");
        }
    }

    /// The rest of the plan, if the game has kept to it.
    pub(super) fn planned(&self) -> Option<&[char]> {
        self.plan.as_ref()?.rest(self.session.past())
    }

    fn show_plan(&mut self, request: Request, cx: &mut Context) {
        self.mark_helped(cx);
        self.cursor = None;
        match request {
            Request::Hint => self.hinting = true,
            Request::Solution => self.activity = Some(Activity::Solution),
        }
    }

    pub(super) fn show_hint_result(&mut self, result: HintResult, cx: &mut Context) -> Next {
        match result {
            HintResult::Win(plan, request) => {
                self.plan = Some(plan);
                self.show_plan(request, cx);
            }
            HintResult::Unknown => cx.say("The search ran out of room before it found a win."),
            HintResult::Hopeless => {
                cx.say("This game can no longer be won, nor can a win be found from its start.")
            }
            HintResult::Rewind(count) => {
                self.mark_helped(cx);
                let moves = counted((self.session.past().len() - count) as u64, "move");
                let lines = vec![Line::plain(format!(
                    "This game can no longer be won. There was still a way {moves} ago."
                ))];
                let undo = Button::new(Action::Confirm, format!("undo {moves}"));
                return self.ask(
                    OpenQuestion::Rewind(count),
                    Question::choice("No way to win", lines, vec![undo]),
                );
            }
        }
        Next::Stay
    }
}
