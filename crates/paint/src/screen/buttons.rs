//! Rows of buttons, and the pad of arrows for a touch screen.

use tilekeep_app::input::Key;
use tilekeep_app::view::Button;
use tilekeep_engine::grid::Direction;

use super::hit_map::Control;
use super::ui::{GAP, Ui, key_label, keycap_width};
use crate::canvas::Rect;
use crate::font::{self, Pen};

/// The width and height of the arrow pad.
pub const PAD: i32 = 96;
const MORE: &str = "more…";
const MORE_WIDTH: i32 = 42;

pub fn row_height(ui: &Ui) -> i32 {
    if ui.touch { 26 } else { 19 }
}

/// A touch screen hides the key's name, except for keys such as arrows that the label relies on.
fn shows_key(ui: &Ui, button: &Button) -> bool {
    !ui.touch || !matches!(button.shortcut.key, Key::Char(_) | Key::Enter | Key::Escape | Key::Tab)
}

fn width(ui: &Ui, button: &Button) -> i32 {
    let key = if shows_key(ui, button) { keycap_width(button.shortcut.key) } else { GAP };
    key + font::width(&button.label) + 3 * GAP
}

/// Breaks `buttons` into rows. More than `most` rows are shown in pages, and the last row of each
/// page leaves room for the "more" button.
fn rows<'a>(ui: &Ui, buttons: &'a [Button], room: i32, most: usize) -> Vec<&'a [Button]> {
    let broken = |reserved: i32| {
        let (mut rows, mut rest) = (Vec::new(), buttons);
        while !rest.is_empty() {
            let mut left = if (rows.len() + 1) % most == 0 { room - reserved } else { room };
            let fitting = rest.iter().take_while(|button| {
                left -= width(ui, button);
                left >= 0
            });
            rows.extend(rest.split_off(..fitting.count().max(1)));
        }
        rows
    };
    Some(broken(0)).filter(|rows| rows.len() <= most).unwrap_or_else(|| broken(MORE_WIDTH))
}

/// Whether a second row would hold too few buttons to be worth its room.
pub fn nearly_fit_one_row(ui: &Ui, buttons: &[Button], room: i32) -> bool {
    buttons.iter().map(|button| width(ui, button)).sum::<i32>() <= room + room / 4
}

pub fn height(ui: &Ui, buttons: &[Button], room: i32, most_rows: usize) -> i32 {
    rows(ui, buttons, room, most_rows).len().min(most_rows) as i32 * row_height(ui)
}

/// Draws one page of `buttons` from the top of `rect`. The pages come round again after the last.
pub fn draw(ui: &mut Ui, buttons: &[Button], mut rect: Rect, most_rows: usize, page: usize) {
    let rows = rows(ui, buttons, rect.w, most_rows);
    let pages = rows.len().div_ceil(most_rows).max(1);
    let shown = rows.chunks(most_rows).nth(page % pages).unwrap_or_default();
    for index in 0..rows.len().min(most_rows) {
        let mut strip = rect.take_top(row_height(ui));
        if pages > 1 && index + 1 == most_rows {
            let more = strip.take_right(MORE_WIDTH);
            let hovered = ui.control(more, Control::MoreButtons);
            ui.button_face(more, false, hovered);
            ui.centred_text(more, ui.pen(ui.theme.accent), MORE);
        }
        let row = shown.get(index).copied().unwrap_or_default();
        let spare = (strip.w - row.iter().map(|button| width(ui, button)).sum::<i32>()).max(0);
        let extra = (spare / row.len().max(1) as i32).min(if ui.touch { 60 } else { 8 });
        strip.take_left((spare - extra * row.len() as i32) / 2);
        for button in row {
            draw_button(ui, button, strip.take_left(width(ui, button) + extra));
        }
    }
}

fn draw_button(ui: &mut Ui, button: &Button, rect: Rect) {
    let hovered = ui.action_control(rect, button.shortcut.action);
    ui.button_face(rect, button.lit, hovered);
    let mut face = rect.padded(GAP + (rect.w - width(ui, button)).max(0) / 2, 0);
    if shows_key(ui, button) {
        ui.keycap(face.take_left(keycap_width(button.shortcut.key) + 2), button.shortcut.key);
    }
    let ink = if button.lit { ui.theme.outline } else { ui.theme.plain };
    ui.centred_text(face, ui.pen(ink), &button.label);
    if !button.enabled {
        ui.rounded(rect, ui.theme.well.faded(165));
    }
}

pub fn pad(ui: &mut Ui, rect: Rect) {
    let side = rect.w.min(rect.h).min(PAD) / 3;
    let middle = Rect::around(rect.centre(), side, side);
    ui.fill(middle.inset(-1), ui.theme.well);
    for direction in Direction::ALL {
        let (rows, cols) = direction.offset();
        let (key, button) = (Key::Arrow(direction), middle.moved(cols * side, rows * side));
        let hovered = ui.action_control(button, direction.into());
        ui.button_face(button, false, hovered);
        let pen = Pen::new(ui.unit * (side / 14).max(1), ui.theme.accent);
        pen.centre(ui.canvas, button.times(ui.unit).centre(), &key_label(key));
    }
}
