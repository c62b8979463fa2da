//! The numbers that a piece carries: its health and its badge.

use tilekeep_engine::scene::{Gauge, Ink, Tile};

use crate::canvas::{Canvas, Colour, Rect};
use crate::font::{self, Pen};
use crate::pack::Theme;

/// Numbers would hide a tile smaller than this.
pub const LEAST_FOR_NUMBERS: i32 = 20;

/// The canvas pixels in one pixel of the digits, bars and outlines drawn on `tile`.
pub fn detail(tile: Rect) -> i32 {
    ((tile.w + 10) / 24).max(1)
}

pub fn health_colour(theme: &Theme, gauge: Gauge) -> Colour {
    match gauge.filled(4) {
        0 | 1 => theme.enemy,
        2 => theme.goal,
        _ => theme.good,
    }
}

pub trait Filled {
    /// The filled part of a bar `whole` long. It is rounded up, so only a gauge at 0 looks empty.
    fn filled(self, whole: i32) -> i32;
}

impl Filled for Gauge {
    fn filled(self, whole: i32) -> i32 {
        let filled = u64::from(self.now.min(self.full)) * whole.max(0) as u64;
        filled.div_ceil(self.full.max(1).into()) as i32
    }
}

pub fn draw(canvas: &mut Canvas, theme: &Theme, tile: &Tile, rect: Rect) {
    let (detail, numbered) = (detail(rect), rect.w >= LEAST_FOR_NUMBERS);
    if let Some(gauge) = tile.health.filter(|_| rect.w >= 8) {
        let mut bar = rect.padded(rect.w / 12, 0).take_bottom(4 * detail);
        if numbered {
            let digits = font::small_digits(gauge.now);
            let label = bar.take_left((font::width(&digits) + 1) * detail);
            let corner = (label.x, label.bottom() - (font::SMALL + 2) * detail);
            plate(canvas, corner, detail, &digits, theme.plain, theme.outline);
        }
        canvas.fill(bar, theme.outline);
        let inside = bar.inset(detail);
        canvas.fill(inside, theme.edge.faded(120));
        canvas.fill(Rect { w: gauge.filled(inside.w), ..inside }, health_colour(theme, gauge));
    }
    // The player's level is in the panel, and would hide his face.
    let is_player = tile.top().is_some_and(|look| look.ink == Ink::Player);
    if let Some(badge) = tile.badge.filter(|_| numbered && !is_player) {
        let digits = font::small_digits(badge);
        // With no health bar on the tile, there is room to draw the badge larger.
        let size = if tile.health.is_none() && rect.w >= 24 { detail.max(2) } else { detail };
        plate(
            canvas,
            (rect.x + detail, rect.y + detail),
            size,
            &digits,
            theme.accent,
            theme.outline,
        );
    }
}

/// Small digits on a rounded background.
pub fn plate(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    detail: i32,
    digits: &str,
    ink: Colour,
    under: Colour,
) {
    let size = Rect::new(0, 0, font::width(digits) + 2, font::SMALL + 2).times(detail);
    canvas.rounded(size.moved(x, y), detail, under);
    Pen::new(detail, ink).write(canvas, x + detail, y + detail, digits);
}
