//! Where the parts of each screen go: side by side on a wide display, stacked on a narrow one.

use std::time::Duration;

use tilekeep_app::scroll::Scroll;
use tilekeep_app::view::{Board, Body, Line, Menu, View};

use super::ui::{GAP, PADDING, Ui};
use super::{ScreenState, buttons, guides, menu, panel, phone, scenery};
use crate::canvas::Rect;
use crate::font::{self, LINE, Pen};

const SIDE: i32 = 196;
/// The least width that has room for a board and a panel beside it.
pub const LEAST_WIDE: i32 = 2 * SIDE + 40;
const BUTTON_ROWS: usize = 2;
const HEADER: i32 = 30;
/// Text is hard to read in lines longer than this.
const WIDEST_PAGE: i32 = 440;

pub struct Layout<'a, 'b> {
    pub ui: Ui<'a>,
    pub view: &'a View<'b>,
    pub state: &'a mut ScreenState,
    pub screen: Rect,
}

impl Layout<'_, '_> {
    /// Draws the whole screen, and says whether it is still moving.
    pub fn draw(mut self, now: Option<Duration>) -> bool {
        let view = self.view;
        let (mut moving, mut aside) = (false, None);
        self.ui.canvas.fill(self.ui.canvas.bounds(), self.ui.theme.backdrop);
        match &view.body {
            Body::Board(board) if self.ui.touch || !self.is_wide() => {
                return phone::draw(&mut self.ui, view, board, self.state, self.screen, now);
            }
            Body::Board(board) => {
                let side;
                (moving, side) = self.board(board, now);
                aside = Some(side);
            }
            Body::Menu(menu) if menu.home => self.home(menu),
            Body::Menu(menu) => {
                let room = self.frame();
                self.menu(menu, room);
            }
            Body::Page { lines, scroll } => self.page(lines, scroll),
        }
        if let Some(dialog) = &view.dialog {
            let notice = view.notice.as_ref();
            panel::dialog(&mut self.ui, dialog, notice, self.screen, aside, &mut self.state.scroll);
        }
        moving
    }

    fn is_wide(&self) -> bool {
        self.screen.w >= LEAST_WIDE && self.screen.w > self.screen.h
    }

    /// Draws a board's screen. Returns whether it is still animating, and the side panel's area,
    /// where a dialog can go without hiding the board.
    fn board(&mut self, board: &Board, now: Option<Duration>) -> (bool, Rect) {
        let mut room = self.screen;
        self.state.is_menu_open = false;
        // A notice always has room, so the board does not shift.
        self.fitted_buttons(&mut room);
        let mut side = room.take_right(SIDE + 2 * GAP).inset(GAP);
        let (whole, aside) = (room, side);
        room.take_bottom(2 * LINE + PADDING);
        let shown = self.state.viewport.draw(&mut self.ui, board, whole, room, now);
        guides::named_tiles(&mut self.ui, self.view);
        self.ui.canvas.frame(whole.times(self.ui.unit), self.ui.unit, self.ui.theme.outline);
        self.notice(whole.inset(2));
        self.header(side.take_top(HEADER + GAP).padded(-GAP, 0));
        if shown.has_map {
            guides::map_card(&mut self.ui, board.scene, shown.seen, &mut side);
        }
        self.panel(side);
        side.take_top(panel::height(&self.view.panel, side.w) - PADDING);
        side.take_bottom(GAP);
        guides::legend(&mut self.ui, board.scene, shown.seen, side.padded(PADDING, 0));
        (shown.moving, aside)
    }

    fn home(&mut self, menu: &Menu) {
        let mut room = self.screen;
        self.fitted_buttons(&mut room);
        let below = if self.is_wide() || self.ui.touch { 0 } else { 6 * LINE };
        let spare = room.h - menu::height(&self.ui, menu) - below - 4 * GAP;
        let banner =
            room.take_top(spare.clamp((room.h * 7 / 20).min(70), room.h * 9 / 20).min(190));
        scenery::banner(&mut self.ui, Rect { w: banner.w + 1, ..banner }, &self.view.subtitle);
        room.take_top(GAP);
        scenery::bricks(&mut self.ui, room);
        room.take_top(GAP);
        self.menu(menu, room.padded((room.w - WIDEST_PAGE - 60).max(0) / 2, 0).inset(GAP));
    }

    /// Draws the sky, the title and the buttons, and returns the room between them.
    fn frame(&mut self) -> Rect {
        let mut room = self.screen;
        self.fitted_buttons(&mut room);
        scenery::sky(&mut self.ui, Rect { w: room.w + 1, ..room });
        room = room.padded((room.w - WIDEST_PAGE - 140).max(0) / 2, 0);
        room.take_top(GAP);
        self.header(room.take_top(HEADER));
        room.inset(GAP)
    }

    fn page(&mut self, lines: &[Line], scroll: &Scroll) {
        let mut room = self.frame();
        room.take_bottom(self.notice(room));
        if !self.view.panel.is_empty() {
            let side = self.take_side(&mut room, 0);
            self.panel(side);
        }
        panel::page(&mut self.ui, lines, scroll, room, &mut self.state.page);
    }

    fn menu(&mut self, menu: &Menu, mut room: Rect) {
        room.take_bottom(self.notice(room));
        let (wide, list_height) = (self.is_wide(), menu::height(&self.ui, menu));
        // A tap on the first menu chooses at once, so a finger never selects anything to read about.
        let is_bare = match menu.home {
            true => self.ui.touch && !wide,
            false => menu.preview.is_none() && self.view.panel.is_empty(),
        };
        if is_bare {
            room = room.padded((room.w - WIDEST_PAGE).max(0) / 2, 0);
        } else {
            let mut side = self.take_side(&mut room, list_height);
            if let Some(scene) = menu.preview {
                let words = panel::height(&self.view.panel, side.w);
                let card = if wide {
                    side.take_top((side.h / 2).min(SIDE - 20))
                } else if words == 0 || side.h - words > side.w / 2 {
                    side.take_top(side.h - words)
                } else {
                    side.take_left(side.h.min(side.w / 2))
                };
                menu::preview(&mut self.ui, scene, card);
                side.take_top(if wide { GAP } else { 0 });
            }
            if wide || menu.preview.is_none() {
                side.h = side.h.min(panel::height(&self.view.panel, side.w));
            }
            self.panel(side);
        }
        let card = room.take_top(list_height);
        menu::list(&mut self.ui, menu, card, &mut self.state.list);
    }

    /// Cuts the panel's area from `room`. On a narrow display it tries to leave `wanted` height.
    fn take_side(&self, room: &mut Rect, wanted: i32) -> Rect {
        if self.is_wide() {
            return room.take_right(SIDE + GAP).take_right(SIDE);
        }
        let spare = if wanted > 0 { room.h - wanted } else { 0 };
        let mut side = room.take_bottom(spare.max(room.h / 4));
        side.take_top(GAP);
        side
    }

    fn panel(&mut self, card: Rect) {
        // While a dialog is open, it is the dialog that scrolls.
        let scroll = if self.view.dialog.is_some() { &mut 0 } else { &mut self.state.scroll };
        panel::draw(&mut self.ui, &self.view.panel, card, scroll);
    }

    fn header(&mut self, rect: Rect) {
        let (ui, View { title, subtitle, .. }) = (&mut self.ui, self.view);
        let mut room = rect.padded(GAP + 2, 0);
        let size = if 2 * font::width(title) <= room.w { 2 } else { 1 };
        let pen = Pen::new(size * ui.unit, ui.theme.accent).bold().outlined(ui.theme.outline);
        ui.text(room.take_top(if subtitle.is_empty() { HEADER } else { 19 }), pen, title);
        ui.text(room.take_top(LINE), ui.pen(ui.theme.faint), subtitle);
    }

    fn fitted_buttons(&mut self, room: &mut Rect) {
        let (ui, all) = (&mut self.ui, &self.view.buttons);
        let height = buttons::height(ui, all, room.w - GAP, BUTTON_ROWS);
        let bar = room.take_bottom(height + GAP);
        ui.fill(Rect { w: bar.w + 1, h: bar.h + 1, ..bar }, ui.theme.well);
        let rect = Rect::around(bar.centre(), bar.w - GAP, height);
        buttons::draw(ui, all, rect, BUTTON_ROWS, self.state.button_page);
        if self.view.dialog.is_some() {
            ui.fill(bar, ui.theme.well.faded(200));
        }
    }

    fn notice(&mut self, room: Rect) -> i32 {
        panel::notice(&mut self.ui, self.view.notice.as_ref(), room)
    }
}
