//! The board's window on the screen: how large its tiles are, which part shows, and how far the
//! last move's animation has got.

use std::time::Duration;

use tilekeep_app::camera::Camera;
use tilekeep_app::view::Board;
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::Scene;

use super::ui::Ui;
use crate::board::{self, MOST_TILES_SCANNED, Motion, Placement, STEP};
use crate::canvas::Rect;

/// In layout units. A board whose tiles would be smaller than this scrolls instead.
const LEAST_TILE: i32 = 10;
/// The tile size of a board that scrolls.
const SCROLLING_TILE: i32 = 18;
const MOST_TILE: i32 = 40;
const MARGIN: i32 = 2;

#[derive(Default)]
pub struct Viewport {
    /// Whether a pointer is held down on the board. While it is, the camera does not move.
    pub held: bool,
    focus: Pos,
    camera: Camera,
    /// The move being shown, and when it was first drawn.
    latest: Option<(u64, Duration)>,
    /// Where the board lies once the camera has stopped.
    resting: Option<Placement>,
    /// Where it lay before the latest move. The camera glides from there.
    before: Option<Placement>,
}

/// What a frame showed of a board.
pub struct Shown {
    /// In tiles.
    pub seen: Rect,
    pub scrolls: bool,
    pub moving: bool,
}

impl Viewport {
    /// Draws `board` in the middle of `clear`, with its surroundings out to the edges of `whole`.
    /// With no clock it is drawn at rest.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        whole: Rect,
        clear: Rect,
        now: Option<Duration>,
    ) -> Shown {
        let (whole, clear) = (whole.times(ui.unit), clear.inset(MARGIN).times(ui.unit));
        let known = known_bounds(board.scene);
        let (tile, scrolls) = tile_size(ui, known, clear);
        let seen = self.follow(board.focus, known, clear.w / tile, clear.h / tile);
        let window = Rect::around(clear.centre(), seen.w * tile, seen.h * tile);
        let origin = (window.x - seen.x * tile, window.y - seen.y * tile);
        let mut place = Placement { origin, tile };

        let time = self.time_since_move(board.serial, now);
        self.resting = Some(place);
        let motion = Motion::at(board.effects, time);
        let gliding = self.before.filter(|&before| time < STEP && is_one_tile_apart(before, place));
        if let Some(Placement { origin: (x, y), .. }) = gliding {
            let glide = |from: i32, to: i32| from + (to - from) * time as i32 / STEP as i32;
            place.origin = (glide(x, origin.0), glide(y, origin.1));
        }
        board::draw(ui.canvas, ui.sprites, board, whole, place, &motion);
        ui.hit_map.board = Some((whole, place, board.scene.size()));
        Shown { seen, scrolls, moving: motion.is_unfinished() || gliding.is_some() }
    }

    /// The part of `known` to show, where so many columns and rows fit.
    fn follow(&mut self, focus: Pos, known: Rect, cols: i32, rows: i32) -> Rect {
        if !self.held {
            self.focus = focus;
        }
        let seen = Size::new(rows.min(known.h).max(1), cols.min(known.w).max(1));
        let focus = Pos::new(self.focus.row - known.y, self.focus.col - known.x);
        let corner = self.camera.follow(Size::new(known.h, known.w), seen, focus);
        Rect::new(known.x + corner.col, known.y + corner.row, seen.cols, seen.rows)
    }

    fn time_since_move(&mut self, serial: u64, now: Option<Duration>) -> u32 {
        if self.latest.is_none_or(|(latest, _)| latest != serial) {
            self.latest = Some((serial, now.unwrap_or_default()));
            self.before = self.resting;
        }
        let age = now.zip(self.latest).map(|(now, (_, start))| now.saturating_sub(start));
        age.and_then(|age| u32::try_from(age.as_millis()).ok()).unwrap_or(u32::MAX)
    }
}

/// The bounding box of the tiles that are not empty. Fitting this to the screen, and not the whole
/// level, keeps the tiles large while most of a level is unexplored.
fn known_bounds(scene: &dyn Scene) -> Rect {
    let size = scene.size();
    let surveyed =
        size.positions().take(if size.area() <= MOST_TILES_SCANNED { usize::MAX } else { 0 });
    let filled = surveyed.filter(|&pos| scene.tile(pos).top().is_some());
    let known = filled.map(|pos| Rect::new(pos.col, pos.row, 1, 1)).reduce(Rect::union);
    known.unwrap_or(Rect::new(0, 0, size.cols, size.rows))
}

/// The tile size for showing `known` in `area`, in pixels, and whether the board then scrolls.
fn tile_size(ui: &Ui, known: Rect, area: Rect) -> (i32, bool) {
    let fit = (area.w / known.w.max(1)).min(area.h / known.h.max(1));
    let scrolls = fit < LEAST_TILE * ui.unit;
    let most = if scrolls { SCROLLING_TILE * ui.unit } else { fit.min(MOST_TILE * ui.unit) };
    (ui.sprites.sharp_size(most), scrolls)
}

/// The height that `scene` needs in `room` when all of it is explored.
pub fn height(ui: &Ui, scene: &dyn Scene, room: Rect) -> i32 {
    let Size { rows, cols } = scene.size();
    let (tile, _) = tile_size(ui, Rect::new(0, 0, cols, rows), room.inset(MARGIN).times(ui.unit));
    (tile * (2 * rows + 1) / 2 / ui.unit + 2 * MARGIN + 1).min(room.h)
}

fn is_one_tile_apart(from: Placement, to: Placement) -> bool {
    let distance = from.origin.0.abs_diff(to.origin.0) + from.origin.1.abs_diff(to.origin.1);
    from.tile == to.tile && distance == to.tile as u32
}
