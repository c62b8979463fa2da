//! Where each part of a View goes.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use tilekeep_app::input::Target;
use tilekeep_app::view::{Board, Body, Dialog, Line, Menu, Section, View};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::Ink;

use crate::board;
use crate::canvas::{Canvas, centred, take_columns, take_rows, width};
use crate::lines::{self, piece};

const SMALLEST: (u16, u16) = (40, 16);
const PANEL: u16 = 34;
const WIDE_PANEL: u16 = 44;
const GAP: u16 = 2;
/// The rows for the notice and the buttons.
const FOOT: u16 = 3;
const WIDEST_TEXT: u16 = 100;

const LOGO: [&str; 3] = [
    "▀▀█▀▀ ▀█▀ █    █▀▀▀ █ ▄▀ █▀▀▀ █▀▀▀ █▀▀▄",
    "  █    █  █    █▀▀  █▀▄  █▀▀  █▀▀  █▄▄▀",
    "  ▀   ▀▀▀ ▀▀▀▀ ▀▀▀▀ ▀  ▀ ▀▀▀▀ ▀▀▀▀ ▀   ",
];
const ASCII_LOGO: [&str; 3] = [
    r"___ _ _    ___ _ _ ___ ___ ___ ",
    r" |  | |    |__ |_/ |__ |__ |__)",
    r" |  | |___ |__ | \ |__ |__ |   ",
];

pub fn draw(canvas: &mut Canvas, view: &View, screen: Rect) {
    if screen.width < SMALLEST.0 || screen.height < SMALLEST.1 {
        let (columns, rows) = SMALLEST;
        let line = Line::Text(tilekeep_engine::report::Remark::new(
            Ink::Plain,
            format!("The terminal is too small. Tilekeep needs {columns}x{rows}."),
        ));
        return lines::draw(canvas, &lines::wrap(canvas.palette, &line, screen.width), screen);
    }
    let mut body = Rect { height: screen.height - FOOT, ..screen };
    title(canvas, view, take_rows(&mut body, 1));
    let padded = body.inner(Margin::new(1, 0));
    let mut beside = None;
    match &view.body {
        Body::Menu(menu) => self::menu(canvas, menu, &view.panel, padded),
        Body::Board(board) => beside = self::board(canvas, board, &view.panel, body),
        Body::Page { lines, first } => {
            let area = centred(padded, WIDEST_TEXT, padded.height);
            let shown = lines.iter().skip(*first).take(area.height.into());
            let rows: Vec<_> =
                shown.flat_map(|line| lines::wrap(canvas.palette, line, area.width)).collect();
            lines::draw(canvas, &rows, area);
        }
    }
    foot(canvas, view, screen);
    if let Some(dialog) = &view.dialog {
        self::dialog(canvas, dialog, screen, beside.filter(|_| dialog.beside_board));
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

/// The buttons give up a row to a long notice, and a longer one covers the body.
fn foot(canvas: &mut Canvas, view: &View, screen: Rect) {
    let (palette, columns) = (canvas.palette, screen.width - 2);
    let mut rows =
        view.notice.as_ref().map_or(vec![vec![]], |notice| lines::remark(palette, notice, columns));
    rows.truncate(6);
    let buttons = if view.dialog.is_some() { &[][..] } else { &view.buttons };
    let room = usize::from(FOOT).saturating_sub(rows.len()).max(1);
    rows.extend(lines::buttons(palette, buttons, columns).into_iter().take(room));
    let height = rows.len() as u16;
    let area = Rect { y: screen.bottom() - height, height, ..screen };
    canvas.clear(area);
    lines::draw(canvas, &rows, area.inner(Margin::new(1, 0)));
}

/// Shows the board whole if any arrangement can. Returns the panel's place, if it is at the side.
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
    let panel_width = (body.width - columns - GAP - 1)
        .clamp(PANEL, WIDE_PANEL)
        .min(PANEL + (left.width - columns) / 2);
    let mut both = centred(body, columns + GAP + panel_width, rows.max(26));
    board::draw(canvas, board, scale, take_columns(&mut both, columns));
    take_columns(&mut both, GAP);
    lines::sections(canvas, panel, both);
    Some(both)
}

fn menu(canvas: &mut Canvas, menu: &Menu, panel: &[Section], body: Rect) {
    let mut area = centred(body, WIDEST_TEXT, 44);
    take_rows(&mut area, 1);
    if menu.home && area.height >= menu.items.len() as u16 + 4 {
        for (text, row) in
            canvas.palette.pick(LOGO, ASCII_LOGO).into_iter().zip(take_rows(&mut area, 4).rows())
        {
            canvas.put(row, text, canvas.palette.bold(Ink::Goal));
        }
    }
    if area.width < 72 {
        let rows = area.height - 3;
        list(canvas, menu, take_rows(&mut area, rows));
        return lines::sections(canvas, panel, area);
    }
    let columns = (area.width - 40).min(48) - 1;
    list(canvas, menu, take_columns(&mut area, columns));
    let gap = 1 + u16::from(area.width > 41);
    take_columns(&mut area, gap);
    if let Some(scene) = menu.preview {
        let rows = board::preview(canvas, scene, Rect { height: area.height - 5, ..area });
        take_rows(&mut area, rows + 1);
    }
    lines::sections(canvas, panel, area);
}

fn list(canvas: &mut Canvas, menu: &Menu, area: Rect) {
    let palette = canvas.palette;
    let (whole, visible) =
        (Size::new(menu.items.len() as i32, 1), Size::new(area.height.into(), 1));
    let first =
        canvas.list_camera.follow(whole, visible, Pos::new(menu.selected as i32, 0)).row as usize;
    let has_icons = menu.items.iter().any(|item| item.icon.is_some());
    for ((index, item), row) in menu.items.iter().enumerate().skip(first).zip(area.rows()) {
        let chosen = index == menu.selected;
        let style = |style| if chosen { palette.chosen(Ink::Player) } else { style };
        canvas.buffer.set_style(row, style(Style::new()));
        let more = match row.y {
            y if y == area.y && first > 0 => palette.pick("▲ ", "^ "),
            y if y + 1 == area.bottom() && index + 1 < menu.items.len() => palette.pick("▼ ", "v "),
            _ => "  ",
        };
        let mut rest = canvas.put(
            row,
            if chosen { palette.pick("▸ ", "> ") } else { more },
            style(palette.ink(Ink::Faint)),
        );
        if has_icons {
            let (glyph, ink) =
                item.icon.map_or(("", Ink::Plain), |look| (palette.glyph(look), look.ink));
            rest = canvas.put(rest, &format!("{glyph:^3} "), style(palette.bold(ink)));
        }
        if let Some(stars) = item.stars {
            let ink = if stars == 0 { Ink::Faint } else { Ink::Goal };
            rest = canvas.put_right(
                rest,
                &format!(" {} ", palette.stars(stars)),
                style(palette.ink(ink)),
            );
        }
        // The label gives way to the detail, but only down to half the row.
        let detail = format!(" {}{}", item.detail, if item.stars.is_some() { "" } else { " " });
        let room =
            rest.width.saturating_sub(width(&detail)).max(width(&item.label).min(rest.width / 2));
        canvas.put(take_columns(&mut rest, room), &item.label, style(Style::new()));
        canvas.put_right(rest, &detail, style(palette.ink(Ink::Faint)));
        canvas.targets.push((row, Target::Item(index)));
    }
}

fn dialog(canvas: &mut Canvas, dialog: &Dialog, screen: Rect, beside: Option<Rect>) {
    let palette = canvas.palette;
    // A box's sides would be copied along with a code.
    let open = dialog.lines.iter().any(|line| matches!(line, Line::Code(_)));
    let outer = if open {
        screen.width
    } else {
        beside.map_or(screen.width.min(60), |panel| panel.width + 1)
    };
    let margin = Margin::new(if open { 0 } else { 2 }, 1);
    let columns = outer - 2 * margin.horizontal;
    let mut rows: Vec<_> =
        dialog.lines.iter().flat_map(|line| lines::wrap(palette, line, columns)).collect();
    if let Some(field) = &dialog.field {
        let mut shown = field.as_str();
        while width(shown) >= columns {
            shown = &shown[shown.chars().next().map_or(0, char::len_utf8)..];
        }
        rows.push(vec![
            piece(shown, palette.bold(Ink::Plain)),
            piece(" ", palette.chosen(Ink::Player)),
        ]);
    }
    let buttons = lines::buttons(palette, &dialog.buttons, columns);
    rows.truncate(usize::from(screen.height).saturating_sub(buttons.len() + 3));
    rows.push(Vec::new());
    rows.extend(buttons);
    let height = rows.len() as u16 + 2;
    let area = match beside {
        Some(panel) if height <= panel.height => {
            Rect::new(panel.x - 1, panel.bottom() - height, outer, height)
        }
        _ => centred(screen, outer, height),
    };
    canvas.targets.clear();
    canvas.clear(area);
    if open {
        canvas.rule(area);
        canvas.rule(Rect { y: area.bottom() - 1, ..area });
    } else {
        canvas.frame(area, palette.ink(dialog.title.ink));
    }
    let title = Rect { x: area.x + 2, width: area.width - 4, ..area };
    canvas.put(title, &format!(" {} ", dialog.title.text), palette.chosen(dialog.title.ink));
    lines::draw(canvas, &rows, area.inner(margin));
}
