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
use crate::pointer::Point;

/// In layout units. A board whose tiles would be smaller than this scrolls instead.
const LEAST_TILE: i32 = 10;
/// The tile size of a board that scrolls.
const SCROLLING_TILE: i32 = 18;
const MOST_TILE: i32 = 40;
/// In logical pixels, the least tile that a thumb can pick.
const THUMB_TILE: f64 = 32.0;
/// The bounds of zooming, in layout units.
const TINY_TILE: i32 = 2;
const HUGE_TILE: i32 = 56;
const MARGIN: i32 = 2;

#[derive(Default)]
pub struct Viewport {
    /// Whether a pointer is held down on the board. While it is, the camera does not move.
    pub held: bool,
    /// Whether only a part of the board showed in the last frame.
    pub scrolls: bool,
    /// What [`Board::switched`] was in the last frame.
    switched: bool,
    /// The tile size that the player has pinched it to, in pixels.
    zoom: Option<f64>,
    /// The least and the most that it can be.
    zoom_range: (i32, i32),
    /// Where the player has dragged it. It stays there until a move leaves the focus out of sight.
    panned: Option<Placement>,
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
    /// Whether it needs its small map, which also switches the view back.
    pub has_map: bool,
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
        if std::mem::replace(&mut self.switched, board.switched) != board.switched {
            self.reset_zoom();
        }
        let known = known_bounds(board.scene);
        let (tile, fit) = (self.tile_size(ui, known, clear), fitting_tile(known, clear));
        let has_moved = self.latest.is_some_and(|(serial, _)| serial != board.serial)
            || !self.held && self.focus != board.focus;
        let followed = self.follow(board.focus, known, clear.w / tile, clear.h / tile);
        let window = Rect::around(clear.centre(), followed.w * tile, followed.h * tile);
        let origin = (window.x - followed.x * tile, window.y - followed.y * tile);
        let panned = self.panned.map(|place| confined(Placement { tile, ..place }, known, clear));
        self.panned = panned.filter(|&it| !has_moved || shows(it, board.focus, known, clear));
        let mut place = self.panned.unwrap_or(Placement { origin, tile });
        let (origin, scrolls) = (place.origin, tile > fit);
        let seen = self.panned.map_or(followed, |place| tiles_in(place, clear).intersection(known));

        let time = self.time_since_move(board.serial, now);
        (self.resting, self.scrolls) = (Some(place), scrolls);
        let motion = Motion::at(board.effects, time);
        let gliding = self.before.filter(|&before| time < STEP && is_one_tile_apart(before, place));
        if let Some(Placement { origin: (x, y), .. }) = gliding {
            let glide = |from: i32, to: i32| from + (to - from) * time as i32 / STEP as i32;
            place.origin = (glide(x, origin.0), glide(y, origin.1));
        }
        board::draw(ui.canvas, ui.sprites, board, whole, place, &motion);
        ui.hit_map.board = Some((whole, place, board.scene.size()));
        Shown {
            seen,
            has_map: scrolls || board.switched,
            moving: motion.is_unfinished() || gliding.is_some(),
        }
    }

    /// Moves the board by so many pixels.
    pub fn pan(&mut self, (right, down): Point) {
        self.panned = self.panned.or(self.resting).map(|Placement { origin: (x, y), tile }| {
            Placement { origin: (x.saturating_add(right), y.saturating_add(down)), tile }
        });
    }

    /// Makes the tiles `factor` times as large, and keeps what is under `about` there.
    pub fn zoom(&mut self, about: Point, factor: f64) {
        let Some(place) = self.panned.or(self.resting).filter(|_| factor.is_normal()) else {
            return;
        };
        let (least, most) = self.zoom_range;
        let size =
            (self.zoom.unwrap_or(place.tile.into()) * factor).min(most.into()).max(least.into());
        let tile = size.round() as i32;
        let scaled = |origin: i32, about: i32| {
            let from_about = (f64::from(origin) - f64::from(about)) / f64::from(place.tile);
            (f64::from(about) + from_about * f64::from(tile)).round() as i32
        };
        let origin = (scaled(place.origin.0, about.0), scaled(place.origin.1, about.1));
        (self.zoom, self.panned) = (Some(size), Some(Placement { origin, tile }));
    }

    pub fn reset_zoom(&mut self) {
        (self.zoom, self.panned) = (None, None);
    }

    /// The tile size for showing `known` in `area`, in pixels.
    fn tile_size(&mut self, ui: &Ui, known: Rect, area: Rect) -> i32 {
        let fit = fitting_tile(known, area);
        let usual = if ui.touch {
            // A phone's pixels are too small for uneven ones to show, so no room is given up.
            let least = (THUMB_TILE * ui.density).ceil().clamp(1.0, 256.0) as i32;
            let close = (least + 15) / 16 * 16;
            if fit < least { close } else { fit.min(MOST_TILE * ui.unit).max(least) }
        } else if fit < LEAST_TILE * ui.unit {
            ui.sprites.sharp_size(SCROLLING_TILE * ui.unit)
        } else {
            ui.sprites.sharp_size(fit.min(MOST_TILE * ui.unit))
        };
        let whole = fit.max(TINY_TILE * ui.unit).min(usual);
        self.zoom_range = (whole, usual.max(HUGE_TILE * ui.unit));
        let other = if usual > fit { whole } else { (2 * usual).min(self.zoom_range.1) };
        self.zoom.map_or(if self.switched { other } else { usual }, |zoom| zoom.round() as i32)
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

/// The largest tile at which all of `known` fits in `area`.
fn fitting_tile(known: Rect, area: Rect) -> i32 {
    (area.w / known.w.max(1)).min(area.h / known.h.max(1))
}

/// `place`, moved so that `known` covers `area`, or lies in its middle where it is smaller.
fn confined(Placement { origin, tile }: Placement, known: Rect, area: Rect) -> Placement {
    let known = known.times(tile);
    let along = |origin: i32, first: i32, length: i32, start: i32, room: i32| {
        let flush = start - first;
        if length <= room {
            flush + (room - length) / 2
        } else {
            origin.clamp(flush + room - length, flush)
        }
    };
    let x = along(origin.0, known.x, known.w, area.x, area.w);
    Placement { origin: (x, along(origin.1, known.y, known.h, area.y, area.h)), tile }
}

/// The tiles whose middles lie in `area`.
fn tiles_in(place: Placement, area: Rect) -> Rect {
    let inner = area.inset(place.tile / 2);
    let (first, last) = (place.pos((inner.x, inner.y)), place.pos((inner.right(), inner.bottom())));
    Rect::new(first.col, first.row, last.col - first.col + 1, last.row - first.row + 1)
}

/// Whether `focus` and the tiles of `known` beside it are in sight.
fn shows(place: Placement, focus: Pos, known: Rect, area: Rect) -> bool {
    let near = Rect::new(focus.col - 1, focus.row - 1, 3, 3).intersection(known);
    near.intersection(tiles_in(place, area)) == near
}

fn is_one_tile_apart(from: Placement, to: Placement) -> bool {
    let distance = from.origin.0.abs_diff(to.origin.0) + from.origin.1.abs_diff(to.origin.1);
    from.tile == to.tile && distance == to.tile as u32
}
