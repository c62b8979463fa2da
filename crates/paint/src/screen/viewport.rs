//! The board's window on the screen: how large its tiles are, which part shows, and how far the
//! last move's animation has got.

use std::time::Duration;

use tilekeep_app::camera::Camera;
use tilekeep_app::view::Board;
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::Scene;

use super::ui::Ui;
use crate::board::{self, MOST_SURVEYED, Motion, Placement, STEP};
use crate::canvas::Rect;

/// In units: the smallest tile at which a board is shown whole, and the tile of one that scrolls.
const LEAST_TILE: i32 = 10;
const SCROLLING_TILE: i32 = 18;
const MOST_TILE: i32 = 40;
const MARGIN: i32 = 2;

#[derive(Default)]
pub struct Viewport {
    /// While it is, the camera keeps to the focus that it had.
    pub held: bool,
    focus: Pos,
    camera: Camera,
    /// The move being shown, and when it was first drawn.
    latest: Option<(u64, Duration)>,
    /// Where the board was put last time, and where it lay before the move.
    resting: Option<Placement>,
    before: Option<Placement>,
}

/// What a frame showed of a board.
pub struct Sight {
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
    ) -> Sight {
        let (whole, clear) = (whole.times(ui.unit), clear.inset(MARGIN).times(ui.unit));
        let known = known(board.scene);
        let (tile, scrolls) = tile(ui, known, clear);
        let seen = self.follow(board.focus, known, clear.w / tile, clear.h / tile);
        let window = Rect::around(clear.centre(), seen.w * tile, seen.h * tile);
        let origin = (window.x - seen.x * tile, window.y - seen.y * tile);
        let mut place = Placement { origin, tile };

        let time = self.time_since_move(board.serial, now);
        self.resting = Some(place);
        let motion = Motion::at(board.effects, time);
        let gliding = self.before.filter(|&before| time < STEP && is_a_step(before, place));
        if let Some(Placement { origin: (x, y), .. }) = gliding {
            let glide = |from: i32, to: i32| from + (to - from) * time as i32 / STEP as i32;
            place.origin = (glide(x, origin.0), glide(y, origin.1));
        }
        board::draw(ui.canvas, ui.sprites, board, whole, place, &motion);
        ui.spots.board = Some((whole, place, board.scene.size()));
        Sight { seen, scrolls, moving: motion.is_unfinished() || gliding.is_some() }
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

/// The tiles that hold anything, so that the first room of a dark dungeon fills the screen.
fn known(scene: &dyn Scene) -> Rect {
    let size = scene.size();
    let surveyed = size.positions().take(if size.area() <= MOST_SURVEYED { usize::MAX } else { 0 });
    let filled = surveyed.filter(|&pos| scene.tile(pos).top().is_some());
    let known = filled.map(|pos| Rect::new(pos.col, pos.row, 1, 1)).reduce(Rect::with);
    known.unwrap_or(Rect::new(0, 0, size.cols, size.rows))
}

/// The tile for showing `known` in the pixels of `area`, and whether some is then out of sight.
fn tile(ui: &Ui, known: Rect, area: Rect) -> (i32, bool) {
    let fit = (area.w / known.w.max(1)).min(area.h / known.h.max(1));
    let scrolls = fit < LEAST_TILE * ui.unit;
    let most = if scrolls { SCROLLING_TILE * ui.unit } else { fit.min(MOST_TILE * ui.unit) };
    (ui.sprites.crisp(most), scrolls)
}

/// The part of the height of `room` that `scene` has a use for, once all of it is known.
pub fn height(ui: &Ui, scene: &dyn Scene, room: Rect) -> i32 {
    let Size { rows, cols } = scene.size();
    let (tile, _) = tile(ui, Rect::new(0, 0, cols, rows), room.inset(MARGIN).times(ui.unit));
    (tile * (2 * rows + 1) / 2 / ui.unit + 2 * MARGIN + 1).min(room.h)
}

fn is_a_step(from: Placement, to: Placement) -> bool {
    let distance = from.origin.0.abs_diff(to.origin.0) + from.origin.1.abs_diff(to.origin.1);
    from.tile == to.tile && distance == to.tile as u32
}
