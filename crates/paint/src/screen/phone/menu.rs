//! The menu that a phone opens over a board: the whole panel, and the buttons that found no room.

use tilekeep_app::view::{Button, View};

use super::dock;
use crate::canvas::Rect;
use crate::font::Pen;
use crate::screen::ui::{GAP, Ui};
use crate::screen::{Control, panel};

pub fn draw(ui: &mut Ui, view: &View, buttons: &[&Button], mut room: Rect, scroll: &mut i32) {
    ui.hit_map.clear();
    ui.fill(room.inset(-1), ui.theme.backdrop);
    // A tap on anything but a button or a panel that scrolls closes it.
    ui.control(room, Control::Menu);
    let is_sideways = room.w > room.h;
    let mut header = room.take_top(ui.thumb());
    ui.sign_button(header.take_right(ui.thumb()), "×", Control::Menu);
    let pen = Pen::new(2 * ui.unit, ui.theme.accent).bold().outlined(ui.theme.outline);
    ui.text(header.padded(GAP + 2, 0), pen, &view.title);
    room = room.inset(GAP);
    let mut side = if is_sideways { room.take_right(room.w / 2) } else { room };
    let rows = buttons.len().div_ceil(dock::columns(side)) as i32;
    dock::grid(ui, buttons, side.take_bottom(rows * (ui.thumb() + 2)));
    side.take_bottom(GAP);
    let mut card = if is_sideways { Rect { w: room.w - GAP, ..room } } else { side };
    card.h = card.h.min(panel::height(&view.panel, card.w));
    panel::draw(ui, &view.panel, card, scroll);
}
