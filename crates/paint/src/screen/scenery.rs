//! What stands behind the menus: an evening sky, and on the home screen the logo and characters.

use tilekeep_engine::grid::Pos;

use super::ui::Ui;
use crate::canvas::{Colour, Rect};
use crate::sprites::{Form, noise};

const LOGO: [&str; 7] = [
    "###### ## ##    ##### ##  ## ##### ##### ##### ",
    "###### ## ##    ##### ## ### ##### ##### ######",
    "  ##   ## ##    ##    #####  ##    ##    ##  ##",
    "  ##   ## ##    ####  ####   ####  ####  ######",
    "  ##   ## ##    ##    #####  ##    ##    ##### ",
    "  ##   ## ##### ##### ## ### ##### ##### ##    ",
    "  ##   ## ##### ##### ##  ## ##### ##### ##    ",
];

/// The sky and the hills, down to the bottom of `rect`.
pub fn sky(ui: &mut Ui, rect: Rect) {
    const BANDS: i32 = 12;
    let theme = ui.theme;
    for band in 0..BANDS {
        let edge = |band| rect.y + rect.h * band / BANDS;
        let glow = (255 * band * band / (BANDS * BANDS)) as u32;
        let strip = Rect::new(rect.x, edge(band), rect.w, edge(band + 1) - edge(band));
        ui.fill(strip, theme.backdrop.towards(theme.horizon, glow));
    }
    // A pack with no glow on its horizon wants a plain background.
    if theme.horizon == theme.backdrop {
        return;
    }
    for star in 0..rect.w * rect.h / 900 {
        let roll = |salt, sides: i32| (noise(star, salt) % sides.max(1) as u32) as i32;
        let at = Rect::new(rect.x + roll(1, rect.w), rect.y + roll(2, rect.h * 2 / 3), 1, 1);
        ui.fill(at, theme.plain.faded(50 + roll(3, 150) as u32));
        if star % 13 == 0 {
            ui.fill(at.padded(-1, 0), theme.plain.faded(110));
            ui.fill(at.padded(0, -1), theme.plain.faded(110));
        }
    }
    for (span, tallest, shade) in [(46, 62, 110), (30, 34, 175)] {
        let peak = |n: i32| tallest / 4 + (noise(n, span) % (tallest as u32 * 3 / 4)) as i32;
        for x in (0..rect.w).step_by(2) {
            let (n, part) = (x / span, x % span);
            let high = ((peak(n) * (span - part) + peak(n + 1) * part) / span).min(rect.h);
            let column = Rect::new(rect.x + x, rect.bottom() - high, 2, high);
            ui.fill(column, theme.horizon.towards(theme.backdrop, shade));
        }
    }
}

/// The brick wall behind the home screen's menu.
pub fn bricks(ui: &mut Ui, rect: Rect) {
    const BRICK: (i32, i32) = (28, 13);
    ui.inside(rect, |ui| {
        for row in 0..=rect.h / BRICK.1 {
            for col in 0..=rect.w / BRICK.0 + 1 {
                let (x, y) = (col * BRICK.0 - row % 2 * BRICK.0 / 2, rect.y + row * BRICK.1);
                let light = 60 + noise(row, col) % 4 * 36;
                let colour = ui.theme.backdrop.towards(ui.theme.panel, light);
                ui.rounded(Rect::new(x, y, BRICK.0 - 1, BRICK.1 - 1), colour);
            }
        }
    });
}

/// The top of the home screen.
pub fn banner(ui: &mut Ui, mut rect: Rect, tagline: &str) {
    let most = if rect.h >= 120 && rect.w >= 480 { 32 } else { 16 };
    let tile = ui.sprites.sharp_size(most * ui.unit);
    let ground = rect.take_bottom(tile / ui.unit / 2);
    sky(ui, rect);
    cast(ui, ground, tile);
    rect.take_bottom(tile / ui.unit + 2);
    let pen = ui.pen(ui.theme.plain).outlined(ui.theme.outline);
    ui.centred_text(rect.take_bottom(14), pen, tagline);
    logo(ui, rect);
}

fn cast(ui: &mut Ui, ground: Rect, tile: i32) {
    let (key, cast) = (ui.sprites.pack.home_ground.clone(), ui.sprites.pack.home_cast.clone());
    let strip = ground.times(ui.unit);
    ui.inside(ground, |ui| {
        for col in 0..=strip.w / tile {
            let form = Form::joined(Pos::new(0, col), |pos| pos.row >= 0);
            ui.sprites.sprite(ui.canvas, &key, Rect::new(col * tile, strip.y, tile, tile), form);
        }
    });
    let edge = Rect { y: ground.bottom(), h: 2, ..ground };
    ui.fill(edge, ui.theme.rim);
    ui.fill(edge.moved(0, 2), ui.theme.outline);
    let stride = tile + tile / 8;
    let left = strip.centre().0 - cast.len() as i32 * stride / 2 + tile / 16;
    for (place, key) in (0..).zip(&cast) {
        let rect = Rect::new(left + place * stride, strip.y - tile + tile * 5 / 16, tile, tile);
        if rect.x >= 0 && rect.right() <= strip.w {
            ui.sprites.sprite(ui.canvas, key, rect, Form::default());
        }
    }
}

/// The name, built of bevelled tiles.
fn logo(ui: &mut Ui, rect: Rect) {
    let (theme, across, down) = (ui.theme, LOGO[0].len() as i32, LOGO.len() as i32);
    let side = (rect.w / (across + 4)).min((rect.h - 10) / down).clamp(2, 9);
    let whole = Rect::around(rect.centre(), across * side, down * side);
    let tiles = (0..).zip(LOGO).flat_map(|(row, line)| {
        let place = move |col: usize| Rect::new(col as i32, row, 1, 1).times(side);
        line.match_indices('#').map(move |(col, _)| (row, place(col).moved(whole.x, whole.y)))
    });
    let depth = (side + 1) / 2;
    for (_, tile) in tiles.clone() {
        ui.fill(Rect { h: side + depth, ..tile }.inset(-(side / 4).max(1)), theme.outline);
    }
    for (row, mut tile) in tiles {
        let face = theme.accent.towards(theme.fire, row as u32 * 42);
        ui.fill(tile.moved(0, depth), theme.enemy.towards(Colour::BLACK, 110));
        ui.fill(tile, face);
        if side > 3 {
            ui.fill(tile.take_bottom(1), face.towards(theme.enemy, 130));
            ui.fill(tile.take_right(1), face.towards(theme.enemy, 90));
            ui.fill(tile.take_top(1), face.towards(Colour::WHITE, 140));
        }
    }
}
