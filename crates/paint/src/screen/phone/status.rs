//! The top of a phone's screen: the way back, the level's name, the menu and the first figures.

use tilekeep_app::action::Action;
use tilekeep_app::input::Target;
use tilekeep_app::view::{Board, Line, View};
use tilekeep_engine::scene::Figure;

use crate::board::{Filled, health_colour};
use crate::canvas::{Colour, Rect};
use crate::font::{self, LINE};
use crate::screen::ui::{GAP, Ui};
use crate::screen::{Control, guides};

/// The height of a row of figures.
pub const ROW: i32 = 14;

/// The figures, and apart from them the last, which counts the turns.
fn all_figures<'a>(view: &'a View) -> (Vec<&'a Figure>, Option<&'a Figure>) {
    let lines = view.panel.iter().take(1).flat_map(|section| &section.lines);
    let figure = |line: &'a Line| if let Line::Figure(figure) = line { Some(figure) } else { None };
    let mut figures: Vec<_> = lines.filter_map(figure).collect();
    let turns = figures.pop();
    (figures, turns)
}

fn words(figure: &Figure) -> String {
    format!("{} {}", figure.label, figure.value)
}

/// `seen` is the part of the board that shows, if that is not all. It then gets a small map.
pub fn header(ui: &mut Ui, view: &View, board: &Board, seen: Option<Rect>, mut rect: Rect) {
    let mut row = rect.take_top(ui.thumb());
    ui.sign_button(row.take_left(ui.thumb()), "‹", Control::App(Target::Action(Action::Back)));
    let menu = row.take_right(ui.thumb());
    if view.dialog.is_none() {
        ui.sign_button(menu, "☰", Control::Menu);
    }
    let has_own_row = rect.h >= 2 * LINE;
    if let Some(seen) = seen {
        let room = Rect { w: if has_own_row { row.w } else { row.w / 3 }, ..row };
        let width = guides::map_width(ui, board.scene, room.inset(2));
        let map = row.take_right(if has_own_row { row.w } else { width + GAP });
        guides::map(ui, board.scene, seen, map.inset(2));
    }
    let mut text = if has_own_row { rect } else { row.padded(0, (row.h - 2 * LINE) / 2) };
    text = text.padded(GAP, 0);
    let name = if view.subtitle.is_empty() { &view.title } else { &view.subtitle };
    ui.text(text.take_top(LINE), ui.pen(ui.theme.accent).bold(), name);
    let turns = all_figures(view).1.map_or(view.title.clone(), words);
    ui.text(text.take_top(LINE), ui.pen(ui.theme.faint), &turns);
}

/// As many figures as fit in `rect`, the most important first. The menu shows them all.
pub fn figures(ui: &mut Ui, view: &View, mut rect: Rect) {
    let width = |figure: &Figure| font::width(&words(figure)) + 2 * GAP + 2;
    let mut waiting = all_figures(view).0;
    while rect.h >= ROW && !waiting.is_empty() {
        let (mut row, mut shown) = (rect.take_top(ROW), Vec::new());
        let mut spare = row.w;
        waiting.retain(|&figure| {
            let fits = width(figure) <= spare;
            if fits {
                spare -= width(figure);
                shown.push(figure);
            }
            !fits
        });
        for figure in &shown {
            chip(ui, figure, row.take_left(width(figure) + spare / shown.len() as i32).inset(1));
        }
    }
}

fn chip(ui: &mut Ui, figure: &Figure, rect: Rect) {
    let theme = ui.theme;
    ui.rounded(rect, theme.panel);
    if let Some(gauge) = figure.gauge {
        let (colour, mut filled) =
            (health_colour(&theme, gauge), Rect { w: gauge.filled(rect.w), ..rect });
        ui.rounded(filled, colour.towards(Colour::BLACK, 150));
        ui.fill(filled.take_bottom(1), colour);
    }
    let mut text = rect.padded(GAP - 1, 0);
    ui.text(text.take_right(font::width(&figure.value)), ui.pen(theme.plain), &figure.value);
    let ink = if figure.gauge.is_some() { theme.plain } else { theme.faint };
    ui.text(text, ui.pen(ink), &figure.label);
}
