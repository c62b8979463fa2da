//! Buttons, and rows of them.

use tilekeep_app::input::Key;
use tilekeep_app::view::Button;
use tilekeep_engine::scene::Risk;

use super::hit_map::Control;
use super::ui::{GAP, Ui, keycap_width};
use crate::canvas::{Colour, Rect};
use crate::font;

const MORE: &str = "more…";
const MORE_WIDTH: i32 = 42;

pub fn row_height(ui: &Ui) -> i32 {
    if ui.touch { ui.thumb() } else { 19 }
}

/// A touch screen has no keys, but a label may rely on an arrow.
fn shows_key(ui: &Ui, button: &Button) -> bool {
    !ui.touch || matches!(button.shortcut.key, Key::Arrow(_))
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
            more(ui, strip.take_right(MORE_WIDTH), Control::MoreButtons);
        }
        let row = shown.get(index).copied().unwrap_or_default();
        let spare = (strip.w - row.iter().map(|button| width(ui, button)).sum::<i32>()).max(0);
        let extra = (spare / row.len().max(1) as i32).min(if ui.touch { 60 } else { 8 });
        strip.take_left((spare - extra * row.len() as i32) / 2);
        for button in row {
            draw_one(ui, button, strip.take_left(width(ui, button) + extra), shows_key(ui, button));
        }
    }
}

pub fn more(ui: &mut Ui, rect: Rect, control: Control) {
    let hovered = ui.control(rect, control);
    ui.button_face(rect, false, hovered);
    ui.centred_text(rect, ui.pen(ui.theme.accent), MORE);
}

pub fn draw_one(ui: &mut Ui, button: &Button, rect: Rect, with_key: bool) {
    face(ui, button, rect);
    let mut label = rect.padded(2, 0);
    if with_key {
        label = rect.padded(GAP + (rect.w - width(ui, button)).max(0) / 2, 0);
        ui.keycap(label.take_left(keycap_width(button.shortcut.key) + 2), button.shortcut.key);
    }
    let ink = if button.lit { ui.theme.outline } else { ui.theme.plain };
    let lines = font::wrap(&button.label, label.w);
    if lines.len() == 2 && label.h > 2 * font::LINE {
        label = label.padded(0, label.h / 2 - font::LINE);
        lines
            .iter()
            .for_each(|line| ui.centred_text(label.take_top(font::LINE), ui.pen(ink), line));
    } else {
        ui.centred_text(label, ui.pen(ink), &button.label);
    }
    finish(ui, button, rect);
}

/// Lets `rect` press `button`, and draws its face in the colour of its risk.
pub fn face(ui: &mut Ui, button: &Button, rect: Rect) {
    let hovered = ui.action_control(rect, button.shortcut.action);
    ui.button_face(rect, button.lit, hovered);
    if button.risk() > Risk::Owed && !button.lit {
        let ink = ui.theme.ink(button.risk().ink());
        ui.rounded(rect.inset(1), ink);
        ui.fill(rect.inset(2), ink.towards(Colour::BLACK, if hovered { 60 } else { 125 }));
    }
}

/// Draws what lies over a button's label: the sign of its risk, or grey if it is not on offer.
pub fn finish(ui: &mut Ui, button: &Button, rect: Rect) {
    let sign = match button.risk() {
        Risk::Safe | Risk::Owed => "",
        Risk::Hurts => "!",
        Risk::MayKill => "☠?",
        Risk::Kills => "☠",
    };
    // A low button has no corner to spare, and the panel beside it has the forecast.
    if rect.h > 2 * font::LINE {
        let corner = rect.inset(4).take_top(font::CAP).take_right(font::width(sign));
        ui.text(corner, ui.pen(Colour::WHITE).outlined(ui.theme.outline), sign);
    }
    if !button.enabled {
        ui.rounded(rect, ui.theme.well.faded(165));
    }
}
