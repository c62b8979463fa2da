//! A small map of a board that does not fit.

use tilekeep_app::view::Board;
use tilekeep_engine::grid::Pos;

use super::Placement;
use crate::canvas::{Canvas, Rect};
use crate::pack::Theme;

/// Draws the map in a corner of `area` away from the focus. A board too large for one gets none.
pub fn draw(canvas: &mut Canvas, theme: &Theme, board: &Board, area: Rect, place: Placement) {
    const MOST_TILES: usize = 20_000;
    let size = board.scene.size();
    let cell =
        (area.w / 4 / size.cols.max(1)).min(area.h / 4 / size.rows.max(1)).min(place.tile / 8);
    if cell == 0 || size.area() > MOST_TILES {
        return;
    }
    let (width, height, margin) = (size.cols * cell, size.rows * cell, place.tile / 3);
    let mut map = Rect::new(area.right() - width - margin, area.y + margin, width, height);
    if map.inset(-3 * place.tile).contains(place.rect(board.focus).centre()) {
        map = Rect { x: area.x + margin, y: area.bottom() - height - margin, ..map };
    }
    let small = Placement { origin: (map.x, map.y), tile: cell };
    let line = (place.tile / 16).max(1);
    canvas.rounded(map.inset(-3 * line), line, theme.outline.faded(225));
    for pos in size.positions() {
        let tile = board.scene.tile(pos);
        let Some(look) = tile.top() else { continue };
        let strength = match tile.actor.or(tile.thing) {
            _ if look.joins => 150,
            None => 40,
            Some(_) => 255,
        };
        canvas.fill(small.rect(pos), theme.ink(look.ink).faded(strength));
    }
    canvas.fill(small.rect(board.scene.focus()).inset(-line / 2), theme.player);
    let Pos { row, col } = place.pos((area.x, area.y));
    let seen = Rect::new(col, row, area.w / place.tile + 1, area.h / place.tile + 1);
    let seen = seen.times(cell).moved(map.x, map.y).within(map.inset(-line));
    canvas.frame(seen, (line / 2).max(1), theme.accent);
}
