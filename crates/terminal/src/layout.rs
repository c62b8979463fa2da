//! Where each part of a View goes.

use ratatui::layout::{Margin, Rect};
use tilekeep_app::action::Action;
use tilekeep_app::input::Target;
use tilekeep_app::scroll::Extent;
use tilekeep_app::view::{Board, Body, Menu, Section, View};
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;

use crate::canvas::{Canvas, centred, take_columns, take_rows};
use crate::dialog::DialogBox;
use crate::fitting::{FOOT, Fitting, GAP, Panel};
use crate::{board, lines, menu, overview};

const SMALLEST: (u16, u16) = (40, 16);
const WIDE_PANEL: u16 = 44;
/// The most columns and rows of the small map, above a panel and in a column of its own.
const MAP_BESIDE: (u16, u16) = (28, 7);
const MAP_ALONE: (u16, u16) = (13, 5);
/// A larger board gets no small map, which would slow every key and show next to nothing.
const MOST_MAPPED: usize = 250_000;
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
    let fitting = match &view.body {
        Body::Board(board) => Some(Fitting::choose(board, &view.panel, screen)),
        _ => None,
    };
    let body = Rect { y: screen.y + 1, height: screen.height - 1 - FOOT, ..screen };
    let body = match fitting {
        Some(Fitting { area, panel: Panel::Beside | Panel::InTitle, .. }) => {
            Rect { width: screen.width, ..area }
        }
        _ => body,
    };
    let has_figures = fitting.is_some_and(|fitting| fitting.panel == Panel::InTitle);
    let mut foot_rows = screen.bottom() - body.bottom();
    if body.y > screen.y {
        title(canvas, view, has_figures, Rect { height: 1, ..screen });
    } else if has_figures && foot_rows > 0 && view.notice.is_none() {
        title(canvas, view, true, Rect { y: body.bottom(), height: 1, ..screen });
        foot_rows = 0;
    }
    let padded = body.inner(Margin::new(1, 0));
    let mut beside = None;
    match &view.body {
        Body::Menu(menu) => menu::draw(canvas, menu, &view.panel, padded),
        Body::Board(board) => {
            beside =
                fitting.and_then(|fitting| self::board(canvas, board, &view.panel, fitting, body));
        }
        Body::Page { lines, scroll } => {
            let area = centred(padded, WIDEST_TEXT, padded.height);
            let wrap = |line| lines::wrap(canvas.palette, line, area.width);
            let rows: Vec<_> = lines.iter().flat_map(wrap).collect();
            let top =
                scroll.fit(Extent { row: 1, seen: area.height.into(), whole: rows.len() as i32 });
            lines::draw(canvas, &rows[top as usize..], area);
        }
    }
    foot(canvas, view, screen, foot_rows, has_figures);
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

fn title(canvas: &mut Canvas, view: &View, has_figures: bool, area: Rect) {
    if matches!(view.body, Body::Menu(Menu { home: true, .. })) {
        let rest = canvas.put(area, &format!(" {} ", view.title), canvas.palette.bold(Ink::Faint));
        return canvas.rule(rest);
    }
    let mut rest =
        canvas.put(area, &format!(" {} ", view.title), canvas.palette.chosen(Ink::Player));
    if has_figures {
        rest = lines::figures_at_right(canvas, &view.panel, rest);
    }
    if !view.subtitle.is_empty() {
        rest = canvas.put(rest, &format!(" {} ", view.subtitle), canvas.palette.bold(Ink::Plain));
    }
    canvas.rule(rest);
}

/// Draws the notice above the buttons. A notice of two rows hides their second row, and a longer one
/// grows upwards over the body. Their first row is the lowest, so that it never moves.
fn foot(canvas: &mut Canvas, view: &View, screen: Rect, height: u16, is_panel: bool) {
    let (palette, columns) = (canvas.palette, screen.width - 2);
    // Where the panel is cut to its figures, the tile that is being inspected is told here.
    let asked_for = view.panel.iter().find(|section| section.asked_for && is_panel);
    let inspected =
        asked_for.and_then(|tile| lines::run_on(palette, tile, columns).into_iter().next());
    let has_room = |notice: &&Remark| inspected.is_none() || height > 1 || notice.ink == Ink::Enemy;
    let notice = view.notice.as_ref().filter(has_room);
    let notice = notice.map_or(Vec::new(), |notice| lines::remark(palette, notice, columns));
    let mut rows: Vec<_> = inspected.into_iter().chain(notice).collect();
    if rows.is_empty() && height == FOOT {
        rows.push(Vec::new());
    }
    rows.truncate(6);
    let buttons = if view.dialog.is_some() { &[][..] } else { &view.buttons };
    let room = usize::from(height).saturating_sub(rows.len()).max(usize::from(height == FOOT));
    rows.extend(lines::buttons(palette, buttons, columns).into_iter().take(room).rev());
    let height = rows.len() as u16;
    let area = Rect { y: screen.bottom() - height, height, ..screen };
    canvas.clear(area);
    lines::draw(canvas, &rows, area.inner(Margin::new(1, 0)));
}

/// Draws the board as fitted. Returns the room left for a panel beside it.
fn board(
    canvas: &mut Canvas,
    board: &Board,
    panel: &[Section],
    fitting: Fitting,
    body: Rect,
) -> Option<Rect> {
    let (scene, mut area) = (board.scene, fitting.area);
    let (columns, rows) = match fitting.scale {
        Some(scale) => board::extent(scene, scale),
        None => overview::extent(scene.size(), area),
    };
    let has_map =
        (columns > area.width || rows > area.height) && scene.size().area() <= MOST_MAPPED;
    let mut beside = None;
    match fitting.panel {
        Panel::Beside => {
            let columns = columns.min(area.width);
            let panel_width = (body.width - columns - GAP - 1).min(WIDE_PANEL);
            let mut both = centred(body, columns + GAP + panel_width, rows.max(26));
            area = take_columns(&mut both, columns);
            take_columns(&mut both, GAP);
            beside = Some(both);
        }
        Panel::Under => {
            let strip = Rect { y: area.bottom(), height: 2, ..body };
            lines::strip(canvas, panel, strip.inner(Margin::new(1, 0)));
        }
        Panel::InTitle => {}
    }
    match &mut beside {
        // The editor's palette and findings need the whole panel.
        _ if !has_map || board.drawable => {}
        Some(panel) => {
            let rows = small_map(canvas, board, *panel, MAP_BESIDE);
            take_rows(panel, rows);
        }
        None => {
            let left = take_columns(&mut area, body.width - MAP_ALONE.0 - 1);
            take_columns(&mut area, 1);
            small_map(canvas, board, area, MAP_ALONE);
            area = left;
        }
    }
    match fitting.scale {
        Some(scale) => board::draw(canvas, board, scale, area),
        None => overview::draw(canvas, board, centred(area, columns, rows), None),
    }
    beside
}

/// Draws all of the board small, over the key that switches the view. Returns the rows taken.
fn small_map(canvas: &mut Canvas, board: &Board, area: Rect, most: (u16, u16)) -> u16 {
    let room = Rect { width: most.0.min(area.width), height: most.1.min(area.height / 2), ..area };
    let (width, height) = overview::extent(board.scene.size(), room);
    let zoom = Target::Action(Action::Zoom);
    overview::draw(canvas, board, Rect { width, height, ..area }, Some(zoom));
    let caption = Rect { y: area.y + height, height: 1, ..area };
    let rest = canvas.put(caption, &canvas.zoom_key.name(), canvas.palette.bold(Ink::Player));
    canvas.put(rest, " whole level", canvas.palette.ink(Ink::Faint));
    canvas.targets.push((caption, zoom));
    height + 1
}
