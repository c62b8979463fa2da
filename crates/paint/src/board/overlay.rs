//! Threats, marks and the cursor. Each has a shape of its own, so none depends on its colour.

use tilekeep_app::view::{Board, Mark};
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::scene::Threat;

use super::labels::{self, LEAST_FOR_NUMBERS, detail};
use crate::canvas::{Canvas, Colour, Rect};
use crate::font::{self, Pen};
use crate::pack::Theme;

pub fn under_pieces(canvas: &mut Canvas, theme: &Theme, board: &Board, pos: Pos, tile: Rect) {
    let Some(&threat) = board.threats.get(&pos) else { return };
    threat_ground(canvas, theme, threat, tile);
    let edge = ink(theme, threat).towards(Colour::BLACK, 70);
    for side in Direction::ALL {
        if !board.threats.contains_key(&pos.step(side)) {
            let take = [Rect::take_top, Rect::take_right, Rect::take_bottom, Rect::take_left];
            canvas.fill(take[side as usize](&mut { tile }, detail(tile)), edge);
        }
    }
}

pub fn over_pieces(canvas: &mut Canvas, theme: &Theme, board: &Board, pos: Pos, tile: Rect) {
    if let Some(Threat::Damage(cost) | Threat::Fire(cost)) = board.threats.get(&pos)
        && tile.w >= LEAST_FOR_NUMBERS
    {
        let (digits, detail) = (font::small_digits(*cost), detail(tile));
        let corner = (tile.right() - (font::width(&digits) + 4) * detail, tile.y + 2 * detail);
        let under = theme.enemy.towards(Colour::BLACK, 120);
        labels::plate(canvas, corner, detail, &digits, Colour::WHITE, under);
    }
    for kind in board.marks_at(pos).rev() {
        mark(canvas, theme, kind, tile);
    }
    if board.cursor == Some(pos) {
        corners(canvas, theme, tile, theme.plain);
    }
}

/// Writes a tile's row and column on it.
pub fn coordinates(canvas: &mut Canvas, theme: &Theme, pos: Pos, tile: Rect) {
    let (text, detail) = (pos.to_string(), detail(tile));
    let (width, height) = ((font::width(&text) + 4) * detail, (font::CAP + 4) * detail);
    let plate = Rect::around((tile.centre().0, tile.y + height / 2), width, height);
    corners(canvas, theme, tile, theme.good);
    canvas.rounded(plate, detail, theme.outline);
    Pen::new(detail, theme.good).write(canvas, plate.x + 2 * detail, plate.y + 2 * detail, &text);
}

fn ink(theme: &Theme, threat: Threat) -> Colour {
    if matches!(threat, Threat::Fire(_)) { theme.fire } else { theme.enemy }
}

/// Stripes for damage, a flame for fire, and an exclamation mark where an enemy may come.
pub fn threat_ground(canvas: &mut Canvas, theme: &Theme, threat: Threat, tile: Rect) {
    let (ink, dot) = (ink(theme, threat), (tile.w / 16).max(1));
    let deep = ink.towards(Colour::BLACK, 70);
    canvas.fill(tile, theme.threat);
    let sign = Pen::new(dot, ink).outlined(theme.outline);
    match threat {
        Threat::Damage(_) => {
            let edge = |n: i32| n * tile.w / 16;
            for (row, band) in (0..16).flat_map(|row| (0..3).map(move |band| (row, band))) {
                let left = band * 8 - row % 8;
                let (x, y) = (edge(left), edge(row));
                let dash = Rect::new(x, y, edge(left + 2) - x, edge(row + 1) - y);
                canvas.fill(dash.moved(tile.x, tile.y).intersection(tile), deep.faded(110));
            }
        }
        Threat::Fire(_) => sign.centre(canvas, tile.centre(), "♨"),
        Threat::Reach => {
            Pen { dot: dot - dot / 4, ..sign }.bold().centre(canvas, tile.centre(), "!")
        }
    }
}

pub fn mark(canvas: &mut Canvas, theme: &Theme, mark: Mark, tile: Rect) {
    let (dot, detail) = ((tile.w / 16).max(1), detail(tile));
    let sign = |dot, colour| Pen::new(dot, colour).outlined(theme.outline);
    match mark {
        Mark::Killer => {
            canvas.frame(tile, dot + 2 * detail, theme.outline);
            canvas.frame(tile.inset(detail), dot, theme.enemy);
            let corner = (tile.right() - 4 * dot, tile.y + 4 * dot);
            sign(dot, Colour::WHITE).centre(canvas, corner, "☠");
        }
        Mark::Shield => {
            let side = (tile.right() - 4 * dot, tile.centre().1);
            sign(dot, theme.player).centre(canvas, side, "⛊");
        }
        Mark::InCommand => {
            corners(canvas, theme, tile, theme.accent);
            sign(dot, theme.accent).centre(canvas, (tile.centre().0, tile.y - 3 * dot), "▼");
        }
        Mark::Arrow(way) => {
            let ((x, y), (rows, cols), out) = (tile.centre(), way.offset(), tile.w * 7 / 16);
            let arrow = sign((dot * 3 / 4).max(1), Colour::WHITE);
            arrow.centre(canvas, (x + cols * out, y + rows * out), font::arrow(way));
        }
        Mark::Aim => {
            corners(canvas, theme, tile, theme.enemy);
            crosshairs(canvas, theme, tile, Colour::WHITE);
        }
        Mark::Hit(link) => {
            let (x, y) = tile.centre();
            crosshairs(canvas, theme, tile, theme.accent);
            if tile.w >= LEAST_FOR_NUMBERS {
                canvas.disc((x, y), 5 * detail, detail, theme.outline);
                let digits = font::small_digits(link);
                Pen::new(detail, theme.accent).centre(canvas, (x, y), &digits);
            }
        }
        Mark::Hint => {
            canvas.frame(tile, dot + 2 * detail, theme.outline);
            canvas.frame(tile.inset(detail), dot, theme.accent);
            sign(dot, theme.accent).centre(canvas, tile.centre(), "✦");
        }
        Mark::Route => sign(detail, theme.plain).centre(canvas, tile.centre(), "●"),
        Mark::Link => sign(dot * 3 / 2, theme.magic).centre(canvas, tile.centre(), "◇"),
    }
}

fn crosshairs(canvas: &mut Canvas, theme: &Theme, tile: Rect, colour: Colour) {
    let (dot, (x, y)) = ((tile.w / 16).max(1), tile.centre());
    let out = tile.w / 2 - 2 * dot;
    let level = [x - out, x + out].map(|x| Rect::around((x, y), 3 * dot, dot));
    let upright = [y - out, y + out].map(|y| Rect::around((x, y), dot, 3 * dot));
    outlined(canvas, theme, &[level, upright].concat(), detail(tile), colour);
}

pub fn corners(canvas: &mut Canvas, theme: &Theme, tile: Rect, colour: Colour) {
    let (thick, long) = ((tile.w / 16).max(1), tile.w / 4 + 1);
    let at_each_corner = |w, h| {
        let (right, bottom) = (tile.right() - w, tile.bottom() - h);
        [(tile.x, tile.y), (right, tile.y), (tile.x, bottom), (right, bottom)]
            .map(|(x, y)| Rect::new(x, y, w, h))
    };
    let bars = [at_each_corner(long, thick), at_each_corner(thick, long)].concat();
    outlined(canvas, theme, &bars, detail(tile), colour);
}

fn outlined(canvas: &mut Canvas, theme: &Theme, bars: &[Rect], outline: i32, colour: Colour) {
    bars.iter().for_each(|bar| canvas.fill(bar.inset(-outline), theme.outline));
    bars.iter().for_each(|&bar| canvas.fill(bar, colour));
}
