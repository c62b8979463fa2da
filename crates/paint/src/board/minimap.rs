//! A small map of a board that does not fit.

use tilekeep_engine::scene::Scene;

use super::{MOST_TILES_SCANNED, Placement};
use crate::canvas::{Canvas, Rect};
use crate::pack::Theme;

/// The tile size, in pixels, of a map that fits `room`. `None` if the board is too large to map.
pub fn cell(scene: &dyn Scene, room: Rect) -> Option<i32> {
    let size = scene.size();
    let cell = (room.w / size.cols.max(1)).min(room.h / size.rows.max(1));
    (cell > 0 && size.area() <= MOST_TILES_SCANNED).then_some(cell)
}

/// Draws the map at `place`, with a frame round the tiles that are `seen`.
pub fn draw(canvas: &mut Canvas, theme: &Theme, scene: &dyn Scene, place: Placement, seen: Rect) {
    let line = (place.tile / 3).max(1);
    for pos in scene.size().positions() {
        let tile = scene.tile(pos);
        let Some(look) = tile.top() else { continue };
        let strength = match tile.actor.or(tile.thing) {
            _ if look.is_wall() => 150,
            None => 40,
            Some(_) => 255,
        };
        canvas.fill(place.rect(pos), theme.ink(look.ink).faded(strength));
    }
    canvas.fill(place.rect(scene.focus()).inset(-line), theme.player);
    let seen = seen.times(place.tile).moved(place.origin.0, place.origin.1);
    canvas.frame(seen.inset(-line), line, theme.accent);
}
