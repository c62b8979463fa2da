//! Telling the player of a game that goes on, but plainly cannot be won.

use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;

use super::PlayScreen;
use crate::action::Action;
use crate::view::{Button, Dialog, Line};

impl PlayScreen {
    /// Shown only just after the move that led there.
    pub(super) fn dead_end_dialog(&self) -> Option<Dialog> {
        let is_news = self.dead_end_after == Some(self.session.past().len());
        let why = self.session.now().dead_end().filter(|_| is_news)?;
        let buttons = vec![
            Button::new(Action::Restart, "restart"),
            Button::new(Action::Undo, "undo"),
            Button::new(Action::Hint, "hint"),
            Button::new(Action::Confirm, "play on"),
        ];
        let title = Remark::new(Ink::Enemy, "No way to win");
        Some(Dialog {
            title,
            lines: vec![Line::plain(why)],
            field: None,
            buttons,
            beside_board: true,
        })
    }
}
