//! What helps to read a board at a glance: a minimap, a legend and the numbers of tiles.

use tilekeep_app::action::Action;
use tilekeep_app::view::{Line, View};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::{Ink, Scene};

use super::lines::{self, Row};
use super::ui::{GAP, PADDING, Ui};
use crate::board::{Placement, minimap, overlay};
use crate::canvas::Rect;

/// Draws a map on a card that it takes off the bottom of `side`. `seen` is in tiles.
pub fn map_card(ui: &mut Ui, scene: &dyn Scene, seen: Rect, side: &mut Rect) {
    let room = Rect { h: side.h / 3, ..*side }.inset(PADDING).times(ui.unit);
    let Some(cell) = minimap::cell(scene, room) else { return };
    let card = side.take_bottom(scene.size().rows * cell / ui.unit + 2 * PADDING);
    side.take_bottom(GAP);
    ui.card(card);
    map(ui, scene, seen, card.inset(PADDING - 1));
}

/// The width of the largest map that fits in `room`.
pub fn map_width(ui: &Ui, scene: &dyn Scene, room: Rect) -> i32 {
    minimap::cell(scene, room.times(ui.unit))
        .map_or(0, |cell| scene.size().cols * cell / ui.unit + 1)
}

/// Draws a map in the middle of `room`. Pressing it switches to the whole level, and back.
pub fn map(ui: &mut Ui, scene: &dyn Scene, seen: Rect, room: Rect) {
    let Some(cell) = minimap::cell(scene, room.times(ui.unit)) else { return };
    ui.action_control(room, Action::Zoom);
    let place = Placement::centred(scene, room.times(ui.unit), cell);
    minimap::draw(ui.canvas, &ui.theme, scene, place, seen);
}

/// Numbers the tiles that the notice speaks of, on the board that has just been drawn.
pub fn named_tiles(ui: &mut Ui, view: &View) {
    let Some((area, place, _)) = ui.hit_map.board else { return };
    let before = ui.canvas.clip(area);
    for pos in view.named_tiles() {
        overlay::coordinates(ui.canvas, &ui.theme, pos, place.rect(pos));
    }
    ui.canvas.clip(before);
}

/// Names as many of the things in `seen` as fit at the bottom of `room`, the goal and dangers first.
pub fn legend(ui: &mut Ui, scene: &dyn Scene, seen: Rect, mut room: Rect) {
    let mut looks = Vec::new();
    let places =
        Size::new(seen.h, seen.w).positions().map(|at| Pos::new(seen.y + at.row, seen.x + at.col));
    for tile in places.filter(|&pos| scene.size().contains(pos)).map(|pos| scene.tile(pos)) {
        looks.extend([tile.thing, tile.actor].into_iter().flatten());
    }
    looks.retain(|look| !look.is_wall() && !matches!(look.ink, Ink::Player | Ink::Faint));
    looks.sort_by_key(|look| (look.ink != Ink::Goal, look.ink != Ink::Enemy, look.name));
    looks.dedup_by_key(|look| look.name);
    let legend: Vec<_> = looks.into_iter().map(Line::Legend).collect();
    let mut rows = vec![Row::Gap, Row::Heading("In sight")];
    let heading = rows.len();
    rows.extend(lines::all_rows(&legend, room.w));
    while lines::height(&rows) > room.h {
        rows.pop();
    }
    if rows.len() > heading {
        lines::draw(ui, &rows, room.take_bottom(lines::height(&rows)));
    }
}
