//! Asking for a hint or the solution, and acting on the answer.

use tilekeep_engine::text::counted;

use super::hint::{Advice, Adviser, Wish};
use super::{Asked, Doing, PlayScreen};
use crate::context::Context;
use crate::input::Key;
use crate::question::Question;
use crate::screens::Next;
use crate::stored::autosave::HELPED;
use crate::view::{Button, Line};

impl PlayScreen {
    pub(super) fn mark_helped(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.session.helped, true) {
            self.note(cx, &HELPED.to_string());
        }
    }

    pub(super) fn think(&mut self, wish: Wish, cx: &mut Context) {
        if self.session.now().ending().is_some_and(|ending| ending.won) {
            return;
        } else if self.planned().is_some() {
            return self.grant(wish, cx);
        }
        self.doing = Adviser::new(&self.session, wish).map(Doing::Thinking);
        if self.doing.is_none() {
            cx.say("There are no hints in this game.");
        }
    }

    /// The rest of the plan, if the game has kept to it.
    pub(super) fn planned(&self) -> Option<&[char]> {
        self.plan.as_ref()?.rest(self.session.past())
    }

    fn grant(&mut self, wish: Wish, cx: &mut Context) {
        self.mark_helped(cx);
        self.cursor = None;
        match wish {
            Wish::Hint => self.hinting = true,
            Wish::Solution => self.doing = Some(Doing::Solution),
        }
    }

    pub(super) fn follow(&mut self, advice: Advice, cx: &mut Context) -> Next {
        match advice {
            Advice::Win(plan, wish) => {
                self.plan = Some(plan);
                self.grant(wish, cx);
            }
            Advice::Unknown => cx.say("The search ran out of room before it found a win."),
            Advice::Hopeless => {
                cx.say("This game can no longer be won, nor can a win be found from its start.")
            }
            Advice::Rewind(count) => {
                self.mark_helped(cx);
                let moves = counted((self.session.past().len() - count) as u64, "move");
                let lines = vec![Line::plain(format!(
                    "This game can no longer be won. There was still a way {moves} ago."
                ))];
                let undo = Button::new(Key::Enter, format!("undo {moves}"));
                return self.ask(
                    Asked::Rewind(count),
                    Question::choice("No way to win", lines, vec![undo]),
                );
            }
        }
        Next::Stay
    }
}
