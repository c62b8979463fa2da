//! A menu: its list, and the selected level beside it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use tilekeep_app::input::Target;
use tilekeep_app::view::{Item, Menu, Section};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::Ink;

use crate::canvas::{Canvas, centred, take_columns, take_rows, width};
use crate::layout::WIDEST_TEXT;
use crate::{board, lines};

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

pub fn draw(canvas: &mut Canvas, menu: &Menu, panel: &[Section], body: Rect) {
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

fn heading(canvas: &mut Canvas, item: &Item, row: Rect) {
    let (palette, detail) = (canvas.palette, format!(" {} ", item.detail));
    let faint = palette.ink(Ink::Faint);
    let rest = if item.detail.is_empty() { row } else { canvas.put_right(row, &detail, faint) };
    let rest = canvas.put(rest, &format!("{} ", item.label), palette.bold(Ink::Goal));
    canvas.put(rest, &palette.pick("─", "-").repeat(rest.width.into()), faint);
}

fn list(canvas: &mut Canvas, menu: &Menu, area: Rect) {
    let palette = canvas.palette;
    let (whole, visible) =
        (Size::new(menu.items.len() as i32, 1), Size::new(area.height.into(), 1));
    let first =
        canvas.list_camera.follow(whole, visible, Pos::new(menu.selected as i32, 0)).row as usize;
    let has_icons = menu.items.iter().any(|item| item.icon.is_some());
    for ((index, item), row) in menu.items.iter().enumerate().skip(first).zip(area.rows()) {
        if item.heading {
            heading(canvas, item, row);
            continue;
        }
        let chosen = index == menu.selected;
        let style = |style| if chosen { palette.chosen(Ink::Player) } else { style };
        canvas.cells.set_style(row, style(Style::new()));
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
        // A long label is cut to make room for the detail, but keeps at least half the row.
        let detail = format!(" {}{}", item.detail, if item.stars.is_some() { "" } else { " " });
        let room =
            rest.width.saturating_sub(width(&detail)).max(width(&item.label).min(rest.width / 2));
        canvas.put(take_columns(&mut rest, room), &item.label, style(Style::new()));
        canvas.put_right(rest, &detail, style(palette.ink(Ink::Faint)));
        canvas.targets.push((row, Target::Item(index)));
    }
}
