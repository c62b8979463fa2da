//! What lies under the thumbs: the pad of arrows, and a grid of buttons.

use tilekeep_app::action::Action;
use tilekeep_app::view::{Button, Rank};
use tilekeep_engine::grid::Direction;
use tilekeep_engine::scene::Risk;

use crate::canvas::{Colour, Rect};
use crate::font::{self, Pen};
use crate::screen::ui::Ui;
use crate::screen::{Control, buttons};

/// The least width of a button in a grid.
const LEAST_WIDTH: i32 = 48;
/// The room that a label leaves free in its button.
const BORDERS: i32 = 6;

pub fn columns(rect: Rect) -> usize {
    (rect.w / LEAST_WIDTH).clamp(2, 4) as usize
}

/// The cells of a grid over `rect`, in reading order.
fn cells(rect: Rect, rows: usize, columns: usize) -> impl Iterator<Item = Rect> {
    let (across, down) = (columns as i32, rows as i32);
    (0..across * down).map(move |index| {
        let (row, col) = (index / across, index % across);
        let (x, y) = (|col| rect.x + rect.w * col / across, |row| rect.y + rect.h * row / down);
        Rect::new(x(col), y(row), x(col + 1) - x(col), y(row + 1) - y(row))
    })
}

/// Fills `rect` with all of `all`.
pub fn grid(ui: &mut Ui, all: &[&Button], rect: Rect) {
    let columns = columns(rect);
    for (button, cell) in all.iter().zip(cells(rect, all.len().div_ceil(columns), columns)) {
        buttons::draw_one(ui, button, cell, false);
    }
}

/// The usual count of columns, or one more if all of `moves` then fit and their labels do too.
fn columns_for(ui: &Ui, moves: &[&Button], rect: Rect, rows: usize) -> usize {
    let (usual, needed) = (columns(rect), moves.len().div_ceil(rows));
    let fits = |button: &&Button| {
        (font::width(&button.label) + BORDERS).max(ui.thumb()) * needed as i32 <= rect.w
    };
    if needed == usual + 1 && moves.iter().all(fits) { needed } else { usual }
}

/// Draws the buttons of the highest rank that fit, and returns the others. If one of the game's
/// moves is among those, the last button leads to them.
pub fn handy_buttons<'a>(ui: &mut Ui, all: &'a [Button], rect: Rect) -> Vec<&'a Button> {
    // The header has the way back.
    let all = all.iter().filter(|button| button.shortcut.action != Action::Back);
    let mut handy: Vec<_> = all.clone().filter(|button| button.rank < Rank::Spare).collect();
    handy.sort_by_key(|button| button.rank);
    let rows = (rect.h / ui.thumb()).max(1) as usize;
    let moves = &handy[..handy.partition_point(|button| button.rank <= Rank::Move)];
    let mut cells: Vec<_> = cells(rect, rows, columns_for(ui, moves, rect, rows)).collect();
    if handy.get(cells.len()).is_some_and(|button| button.rank <= Rank::Move)
        && let Some(cell) = cells.pop()
    {
        buttons::more(ui, cell, Control::Menu);
    }
    handy.truncate(cells.len());
    for (button, cell) in handy.iter().zip(cells) {
        buttons::draw_one(ui, button, cell, false);
    }
    let mut others: Vec<_> =
        all.filter(|button| handy.iter().all(|it| it.shortcut != button.shortcut)).collect();
    others.sort_by_key(|button| button.rank);
    others
}

/// An end screen's buttons, with the first lit. Going back is left to the header.
pub fn dialog_buttons(ui: &mut Ui, all: &[Button], rect: Rect) {
    let mut shown: Vec<_> =
        all.iter().filter(|it| it.shortcut.action != Action::Back).cloned().collect();
    if let Some(first) = shown.first_mut().filter(|it| it.shortcut.action == Action::Confirm) {
        first.lit = true;
    }
    grid(ui, &Vec::from_iter(&shown), rect);
}

/// Each arrow carries the warning of its move.
pub fn pad(ui: &mut Ui, arrows: &[Button], rect: Rect) {
    let middle = Rect::around(rect.centre(), rect.w / 3, rect.h / 3);
    ui.fill(middle.inset(-1), ui.theme.well);
    for (direction, button) in Direction::ALL.into_iter().zip(arrows) {
        let (rows, cols) = direction.offset();
        let key = middle.moved(cols * middle.w, rows * middle.h);
        // A thumb that lands a little wide of an arrow still means it.
        ui.action_control(
            key.padded(-rows.abs() * key.w / 4, -cols.abs() * key.h / 4),
            direction.into(),
        );
        buttons::face(ui, button, key);
        let ink = if button.risk() > Risk::Owed { Colour::WHITE } else { ui.theme.accent };
        let pen = Pen::new(ui.unit * (key.h / 14).max(1), ink);
        pen.centre(ui.canvas, key.times(ui.unit).centre(), font::arrow(direction));
        buttons::finish(ui, button, key);
    }
}
