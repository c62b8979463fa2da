//! A menu's list, and the preview of its selected level.

use tilekeep_app::input::Target;
use tilekeep_app::view::{Board, Item, Menu};
use tilekeep_engine::scene::Scene;

use super::hit_map::{Control, Scroller};
use super::ui::{GAP, ICON, Ui};
use crate::board::{self, Motion, Placement};
use crate::canvas::Rect;
use crate::font;

const MARGIN: i32 = 5;

fn row_height(ui: &Ui) -> i32 {
    if ui.touch { ui.thumb() } else { 20 }
}

/// The height of a card that shows every item.
pub fn height(ui: &Ui, menu: &Menu) -> i32 {
    menu.items.len() as i32 * row_height(ui) + 2 * MARGIN
}

/// How far a list is scrolled, and the item that was selected then.
#[derive(Default)]
pub struct ListState {
    pub scroll: i32,
    selected: Option<usize>,
}

/// A wheel or a finger scrolls the list freely, and a new selection is brought into sight.
pub fn list(ui: &mut Ui, menu: &Menu, card: Rect, list: &mut ListState) {
    let (mut room, height) = (card.inset(MARGIN), row_height(ui));
    let whole = menu.items.len() as i32 * height;
    if list.selected.replace(menu.selected) != Some(menu.selected) {
        let top = menu.selected as i32 * height;
        let above = menu.selected.checked_sub(1).and_then(|above| menu.items.get(above));
        let heading = if above.is_some_and(|item| item.heading) { height } else { 0 };
        list.scroll = list.scroll.min(top - heading).max(top + height - room.h);
    }
    list.scroll = list.scroll.min(whole - room.h).max(0);
    ui.card(card);
    room.take_right(if whole > room.h { 3 } else { 0 });
    let icons = menu.items.iter().any(|item| item.icon.is_some());
    let (first, most) = ((list.scroll / height) as usize, (room.h / height + 2) as usize);
    ui.inside(card.inset(3), |ui| {
        for (index, item) in menu.items.iter().enumerate().skip(first).take(most) {
            let rect = Rect { h: height, ..room.moved(0, index as i32 * height - list.scroll) };
            if item.heading {
                heading(ui, item, rect);
                continue;
            } else if ui.control(rect, Control::App(Target::Item(index))) {
                ui.rounded(rect, ui.theme.edge.faded(90));
            } else if index % 2 == 1 {
                ui.rounded(rect, ui.theme.well.faded(110));
            }
            row(ui, item, rect, icons, index == menu.selected);
        }
    });
    ui.scrollbar(card, Scroller::List, list.scroll, room.h, whole);
}

fn heading(ui: &mut Ui, item: &Item, rect: Rect) {
    let mut room = rect.padded(GAP, 0).take_bottom(font::LINE + 5);
    room.take_bottom(2);
    ui.fill(room.take_bottom(1), ui.theme.edge);
    ui.text(room.take_right(font::width(&item.detail)), ui.pen(ui.theme.faint), &item.detail);
    ui.text(room, ui.pen(ui.theme.accent).bold(), &item.label);
}

fn row(ui: &mut Ui, item: &Item, rect: Rect, icons: bool, selected: bool) {
    let theme = ui.theme;
    let mut room = rect.padded(GAP, 0);
    let pointer = room.take_left(2 * GAP);
    if selected {
        ui.rounded(rect, theme.accent);
        ui.fill(rect.inset(1), theme.button);
        ui.text(pointer, ui.pen(theme.accent), "▶");
    }
    if icons {
        let square = Rect::around(room.take_left(ICON).centre(), ICON, ICON);
        match item.icon {
            Some(look) => ui.icon(square, look),
            None => ui.centred_text(square, ui.pen(theme.edge), "✦"),
        }
        room.take_left(GAP);
    }
    if let Some(earned) = item.stars {
        ui.stars(room.take_right(34), earned, 1);
        room.take_right(GAP);
    }
    let beside_label = (room.w - font::width(&item.label) - 2 * GAP).max(room.w / 4);
    let detail = room.take_right(font::width(&item.detail).min(beside_label));
    ui.text(detail, ui.pen(if selected { theme.plain } else { theme.faint }), &item.detail);
    let pen = if selected { ui.pen(theme.accent).bold() } else { ui.pen(theme.plain) };
    ui.text(room, pen, &item.label);
}

/// The whole level if it fits at two pixels to a tile, or else the part round the player.
pub fn preview(ui: &mut Ui, scene: &dyn Scene, card: Rect) {
    ui.card(card);
    let (area, size) = (card.inset(3).times(ui.unit), scene.size());
    let fit = (area.w / size.cols.max(1)).min(area.h / size.rows.max(1));
    let tile = ui.sprites.sharp_size(fit.min(24 * ui.unit));
    let mut place = Placement::centred(scene, area, tile);
    if fit < 2 {
        let (tile, focus, (x, y)) = (4 * ui.unit, scene.focus(), area.centre());
        place = Placement { origin: (x - focus.col * tile, y - focus.row * tile), tile };
    }
    board::draw(ui.canvas, ui.sprites, &Board::plain(scene), area, place, &Motion::default());
}
