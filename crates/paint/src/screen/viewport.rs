//! The board's window on the screen: how large its tiles are, which part shows, and how far the
//! last move's animation has got.

use std::time::Duration;

use tilekeep_app::camera::Camera;
use tilekeep_app::view::Board;
use tilekeep_engine::grid::{Pos, Size};

use super::ui::Ui;
use crate::board::{self, Motion, Placement, STEP, minimap};
use crate::canvas::Rect;

/// In units: the smallest tile at which a board is shown whole, and the tile of one that scrolls.
const LEAST_TILE: i32 = 10;
const SCROLLING_TILE: i32 = 18;
const MOST_TILE: i32 = 48;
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

impl Viewport {
    /// Draws `board` in the middle of `clear`, with its surroundings out to the edges of `whole`.
    /// With no clock it is drawn at rest. Returns whether it is still moving.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        whole: Rect,
        clear: Rect,
        now: Option<Duration>,
    ) -> bool {
        let (whole, clear) = (whole.times(ui.unit), clear.inset(MARGIN).times(ui.unit));
        let (mut place, scrolls) = self.place(ui, board, clear);
        if self.latest.is_none_or(|(serial, _)| serial != board.serial) {
            self.latest = Some((board.serial, now.unwrap_or_default()));
            self.before = self.resting;
        }
        self.resting = Some(place);
        let age = now.zip(self.latest).map(|(now, (_, start))| now.saturating_sub(start));
        let time = age.and_then(|age| u32::try_from(age.as_millis()).ok()).unwrap_or(u32::MAX);
        let motion = Motion::at(board.effects, time);
        let gliding = self.before.filter(|&before| time < STEP && is_a_step(before, place));
        if let Some(Placement { origin: (x, y), .. }) = gliding {
            let glide = |from: i32, to: i32| from + (to - from) * time as i32 / STEP as i32;
            place.origin = (glide(x, place.origin.0), glide(y, place.origin.1));
        }
        board::draw(ui.canvas, ui.sprites, board, whole, place, &motion);
        if scrolls {
            minimap::draw(ui.canvas, &ui.theme, board, clear, place);
        }
        ui.spots.board = Some((whole, place, board.scene.size()));
        motion.is_unfinished() || gliding.is_some()
    }

    /// Where the board rests, and whether some of it is out of sight.
    fn place(&mut self, ui: &Ui, board: &Board, area: Rect) -> (Placement, bool) {
        let (size, (tile, scrolls)) = (board.scene.size(), tile(ui, board, area));
        let seen = Size::new(
            (area.h / tile).clamp(1, size.rows.max(1)),
            (area.w / tile).clamp(1, size.cols.max(1)),
        );
        if !self.held {
            self.focus = board.focus;
        }
        let corner = self.camera.follow(size, seen, self.focus);
        let window = Rect::around(area.centre(), seen.cols * tile, seen.rows * tile);
        let origin = (window.x - corner.col * tile, window.y - corner.row * tile);
        (Placement { origin, tile }, scrolls)
    }
}

/// The tile for `board` in the pixels of `area`, and whether some of it is then out of sight.
fn tile(ui: &Ui, board: &Board, area: Rect) -> (i32, bool) {
    let size = board.scene.size();
    let fit = (area.w / size.cols.max(1)).min(area.h / size.rows.max(1));
    let scrolls = fit < LEAST_TILE * ui.unit;
    let most = if scrolls { SCROLLING_TILE * ui.unit } else { fit.min(MOST_TILE * ui.unit) };
    (ui.sprites.crisp(most), scrolls)
}

/// The part of the height of `room` that `board` has a use for.
pub fn height(ui: &Ui, board: &Board, room: Rect) -> i32 {
    let (tile, _) = tile(ui, board, room.inset(MARGIN).times(ui.unit));
    (tile * (2 * board.scene.size().rows + 1) / 2 / ui.unit + 2 * MARGIN + 1).min(room.h)
}

fn is_a_step(from: Placement, to: Placement) -> bool {
    let distance = from.origin.0.abs_diff(to.origin.0) + from.origin.1.abs_diff(to.origin.1);
    from.tile == to.tile && distance == to.tile as u32
}
