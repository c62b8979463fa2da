//! Where each part of a View goes.

use ratatui::layout::{Margin, Rect};
use tilekeep_app::scroll::Extent;
use tilekeep_app::view::{Board, Body, Line, Menu, Section, View};
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;

use crate::canvas::{Canvas, centred, take_columns, take_rows};
use crate::dialog::DialogBox;
use crate::{board, lines, menu};

const SMALLEST: (u16, u16) = (40, 16);
const PANEL: u16 = 29;
const WIDE_PANEL: u16 = 44;
const GAP: u16 = 2;
/// The rows for the notice and the buttons.
const FOOT: u16 = 3;
pub const WIDEST_TEXT: u16 = 100;

pub fn draw(canvas: &mut Canvas, view: &View, screen: Rect) {
    if screen.width < SMALLEST.0 || screen.height < SMALLEST.1 {
        let (columns, rows) = SMALLEST;
        let notice = Remark::new(
            Ink::Plain,
            format!("The terminal is too small. Tilekeep needs {columns}x{rows}."),
        );
        return lines::draw(
            canvas,
            &lines::remark(canvas.palette, &notice, screen.width.max(1)),
            screen,
        );
    }
    let mut body = Rect { height: screen.height - FOOT, ..screen };
    title(canvas, view, take_rows(&mut body, 1));
    let padded = body.inner(Margin::new(1, 0));
    let mut beside = None;
    match &view.body {
        Body::Menu(menu) => menu::draw(canvas, menu, &view.panel, padded),
        Body::Board(board) => beside = self::board(canvas, board, &view.panel, body),
        Body::Page { lines, scroll } => {
            let area = centred(padded, WIDEST_TEXT, padded.height);
            let wrap = |line| lines::wrap(canvas.palette, line, area.width);
            let rows: Vec<_> = lines.iter().flat_map(wrap).collect();
            let top =
                scroll.fit(Extent { row: 1, seen: area.height.into(), whole: rows.len() as i32 });
            lines::draw(canvas, &rows[top as usize..], area);
        }
    }
    foot(canvas, view, screen);
    let dialog = view.dialog.as_ref().map(|dialog| {
        DialogBox::new(canvas.palette, dialog, screen, beside.filter(|_| dialog.beside_board))
    });
    if let Some(mut panel) = beside {
        if let Some(dialog) = dialog.as_ref().filter(|dialog| dialog.area.x + 1 == panel.x) {
            panel.height = dialog.area.y.saturating_sub(panel.y);
        }
        lines::sections(canvas, &view.panel, panel);
    }
    if let Some(dialog) = dialog {
        dialog.draw(canvas);
    }
}

fn title(canvas: &mut Canvas, view: &View, area: Rect) {
    if matches!(view.body, Body::Menu(Menu { home: true, .. })) {
        let rest = canvas.put(area, &format!(" {} ", view.title), canvas.palette.bold(Ink::Faint));
        return canvas.rule(rest);
    }
    let mut rest =
        canvas.put(area, &format!(" {} ", view.title), canvas.palette.chosen(Ink::Player));
    if !view.subtitle.is_empty() {
        rest = canvas.put(rest, &format!(" {} ", view.subtitle), canvas.palette.bold(Ink::Plain));
    }
    canvas.rule(rest);
}

/// Draws the notice above the buttons. A notice of two rows hides their second row, and a longer one
/// grows upwards over the body. Their first row is the lowest, so that it never moves.
fn foot(canvas: &mut Canvas, view: &View, screen: Rect) {
    let (palette, columns) = (canvas.palette, screen.width - 2);
    let mut rows =
        view.notice.as_ref().map_or(vec![vec![]], |notice| lines::remark(palette, notice, columns));
    rows.truncate(6);
    let buttons = if view.dialog.is_some() { &[][..] } else { &view.buttons };
    let room = usize::from(FOOT).saturating_sub(rows.len()).max(1);
    rows.extend(lines::buttons(palette, buttons, columns).into_iter().take(room).rev());
    let height = rows.len() as u16;
    let area = Rect { y: screen.bottom() - height, height, ..screen };
    canvas.clear(area);
    lines::draw(canvas, &rows, area.inner(Margin::new(1, 0)));
}

/// Shows the board whole if any arrangement can. Returns the room left for a panel beside it.
fn board(canvas: &mut Canvas, board: &Board, panel: &[Section], body: Rect) -> Option<Rect> {
    let (scene, scales) = (board.scene, board::scales(board.scene));
    let left = Rect { width: body.width - PANEL - GAP - 1, ..body };
    let above = Rect { height: body.height - 2, ..body };
    let (square, narrow) = scales.split_at(scales.len() - 1);
    // The editor's palette needs a panel.
    let needs_panel = panel
        .iter()
        .flat_map(|section| &section.lines)
        .any(|line| matches!(line, Line::Palette { .. }));
    let areas = [left, above];
    let areas = &areas[..if needs_panel && left.width >= 24 { 1 } else { 2 }];
    let with = |scales: &'static [_], area: Rect| scales.iter().map(move |&scale| (scale, area));
    let scrolling =
        (square[square.len() - 1], if left.width >= 30 { left } else { areas[areas.len() - 1] });
    let (scale, area) =
        (areas.iter().flat_map(|&area| with(square, area).chain(with(narrow, area))))
            .find(|&(scale, area)| board::fits(scene, scale, area))
            .unwrap_or(scrolling);
    if area == above {
        board::draw(canvas, board, scale, above);
        lines::strip(
            canvas,
            panel,
            Rect { y: above.bottom(), height: 2, ..body }.inner(Margin::new(1, 0)),
        );
        return None;
    }
    let (columns, rows) = board::extent(scene, scale);
    let columns = columns.min(left.width);
    let panel_width = (body.width - columns - GAP - 1).min(WIDE_PANEL);
    let mut both = centred(body, columns + GAP + panel_width, rows.max(26));
    board::draw(canvas, board, scale, take_columns(&mut both, columns));
    take_columns(&mut both, GAP);
    Some(both)
}
