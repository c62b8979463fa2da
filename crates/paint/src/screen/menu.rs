//! A menu's list, and the small picture of its selected level.

use tilekeep_app::input::Target;
use tilekeep_app::view::{Board, Item, Menu};
use tilekeep_engine::scene::Scene;

use super::spots::Spot;
use super::ui::{GAP, ICON, Ui};
use crate::board::{self, Motion, Placement};
use crate::canvas::Rect;
use crate::font;

const MARGIN: i32 = 5;

fn row_height(ui: &Ui) -> i32 {
    if ui.touch { 26 } else { 20 }
}

/// The height of a card that shows every item.
pub fn height(ui: &Ui, menu: &Menu) -> i32 {
    menu.items.len().min(1000) as i32 * row_height(ui) + 2 * MARGIN
}

/// `first` is the top item in sight. It moves only as far as it must to show the selected one, so
/// that the list never slides under a pointer that selects by hovering.
pub fn list(ui: &mut Ui, menu: &Menu, card: Rect, first: &mut usize) {
    ui.card(card);
    let mut room = card.inset(MARGIN);
    let (count, fit) = (menu.items.len(), (room.h / row_height(ui)).max(1) as usize);
    *first = (*first).clamp((menu.selected + 1).saturating_sub(fit), menu.selected);
    *first = (*first).min(count.saturating_sub(fit));
    ui.scrollbar(card, *first as i32, fit as i32, count as i32);
    let mut height = row_height(ui);
    if fit < count {
        room.take_right(2);
        height = room.h / fit as i32;
    }
    let icons = menu.items.iter().any(|item| item.icon.is_some());
    for (index, item) in menu.items.iter().enumerate().skip(*first).take(fit) {
        let rect = room.take_top(height);
        ui.spot(rect, Spot::App(Target::Item(index)));
        if index % 2 == 1 {
            ui.rounded(rect, ui.theme.well.faded(110));
        }
        row(ui, item, rect, icons, index == menu.selected);
    }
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

/// The whole level if it fits at two pixels to a tile, and else the part round the player.
pub fn preview(ui: &mut Ui, scene: &dyn Scene, card: Rect) {
    ui.card(card);
    let (area, size) = (card.inset(3).times(ui.unit), scene.size());
    let fit = (area.w / size.cols.max(1)).min(area.h / size.rows.max(1));
    let tile = ui.sprites.crisp(fit.min(24 * ui.unit));
    let mut place = Placement::centred(scene, area, tile);
    if fit < 2 {
        let (tile, focus, (x, y)) = (4 * ui.unit, scene.focus(), area.centre());
        place = Placement { origin: (x - focus.col * tile, y - focus.row * tile), tile };
    }
    board::draw(ui.canvas, ui.sprites, &Board::plain(scene), area, place, &Motion::default());
}
