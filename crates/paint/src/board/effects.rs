//! What is drawn over the board while an effect plays.

use std::f32::consts::{PI, TAU};

use tilekeep_engine::grid::Pos;
use tilekeep_engine::report::Effect;

use super::Placement;
use crate::canvas::{Canvas, Colour, Rect};
use crate::font::Pen;
use crate::pack::Theme;
use crate::sprites::noise;

type Point = (i32, i32);

/// `progress` runs from 0 to 1.
pub fn draw(canvas: &mut Canvas, theme: &Theme, place: Placement, effect: Effect, progress: f32) {
    let mut brush = Brush { canvas, theme, place, progress };
    match effect {
        Effect::Step { .. } => {}
        Effect::Teleport { from, to } => {
            brush.sparks(from, progress, theme.magic);
            brush.sparks(to, 1.0 - progress, theme.magic);
        }
        Effect::Strike { from, to } => brush.strike(from, to),
        Effect::Shot { from, to } => brush.shot(from, to),
        Effect::Blast { at, range } => brush.blast(at, range),
        Effect::Flame { at } => brush.embers(at),
        Effect::Damage { at, amount } => brush.number(at, &format!("-{amount}"), theme.enemy),
        Effect::Gain { at, amount } => {
            brush.sparks(at, progress, theme.goal);
            if amount > 0 {
                brush.number(at, &format!("+{amount}"), theme.goal);
            }
        }
        Effect::Destroyed { at } => {
            brush.puffs(at, theme.plain, theme.faint);
            brush.sparks(at, progress, theme.fire);
        }
    }
}

fn between(from: Point, to: Point, part: f32) -> Point {
    let along = |from: i32, to: i32| from + ((to - from) as f32 * part) as i32;
    (along(from.0, to.0), along(from.1, to.1))
}

struct Brush<'a> {
    canvas: &'a mut Canvas,
    theme: &'a Theme,
    place: Placement,
    progress: f32,
}

impl Brush<'_> {
    fn centre(&self, pos: Pos) -> Point {
        self.place.rect(pos).centre()
    }

    fn pixels(&self, tiles: f32) -> i32 {
        (tiles * self.place.tile as f32) as i32
    }

    /// `count` points round the middle of `at`, rotated by an angle that varies from tile to tile.
    fn ring(&self, at: Pos, count: u8, radius: f32) -> Vec<Point> {
        let ((x, y), turn) = (self.centre(at), (noise(at.row, at.col) % 64) as f32);
        let angles = (0..count).map(|n| turn + TAU * f32::from(n) / f32::from(count));
        angles
            .map(|a| (x + self.pixels(radius * a.cos()), y + self.pixels(radius * a.sin())))
            .collect()
    }

    fn disc(&mut self, at: Point, radius: f32, colour: Colour) {
        self.canvas.disc(at, self.pixels(radius), self.place.dot(), colour);
    }

    fn sparks(&mut self, at: Pos, spread: f32, colour: Colour) {
        let dot = self.place.dot();
        let long = if spread < 0.7 { 3 * dot } else { dot };
        for point in self.ring(at, 8, 0.25 + 0.55 * spread.sqrt()) {
            self.canvas.fill(Rect::around(point, long, dot), colour);
            self.canvas.fill(Rect::around(point, dot, long), colour);
        }
    }

    fn puffs(&mut self, at: Pos, light: Colour, dark: Colour) {
        let size = 0.3 * (1.0 - self.progress * self.progress);
        let points = self.ring(at, 5, 0.12 + 0.36 * self.progress.sqrt());
        let rise = self.pixels(0.2 * self.progress);
        points.iter().for_each(|&(x, y)| self.disc((x, y - rise), size, dark));
        let rise = rise + self.place.dot();
        points.iter().for_each(|&(x, y)| self.disc((x, y - rise), size * 0.75, light));
    }

    /// A streak from the striker, and a slash across what is struck.
    fn strike(&mut self, from: Pos, to: Pos) {
        let (start, (x, y)) = (self.centre(from), self.centre(to));
        let reach = self.pixels(0.42);
        let drawn = (self.progress * 2.5).min(1.0);
        for part in (0..=12u8).map(|n| f32::from(n) / 12.0).filter(|&part| part <= drawn) {
            self.disc(between(start, (x, y), 0.4 + part * 0.6), 0.0, self.theme.accent);
            let point = between((x + reach, y - reach), (x - reach, y + reach), part);
            self.disc(point, 0.16 * (part * PI).sin() * (1.2 - self.progress), Colour::WHITE);
        }
    }

    fn shot(&mut self, from: Pos, to: Pos) {
        let Theme { outline, fire, goal, .. } = *self.theme;
        let (start, end) = (self.centre(from), self.centre(to));
        let arc = self.pixels(0.15 * from.range_to(to).min(5) as f32) as f32;
        let ball = [(0.0, 0.19, outline), (0.0, 0.13, fire), (0.0, 0.07, Colour::WHITE)];
        let trail = [(0.3, 0.0, goal), (0.2, 0.07, goal), (0.1, 0.1, fire)];
        for (behind, radius, colour) in trail.into_iter().chain(ball) {
            let part = (self.progress - behind).max(0.0);
            let (x, y) = between(start, end, part);
            self.disc((x, y - (arc * (part * PI).sin()) as i32), radius, colour);
        }
    }

    /// A wave that runs out to the edge of the range, and a fireball.
    fn blast(&mut self, at: Pos, range: u32) {
        let side = self.pixels((2.0 * range.min(99) as f32 + 1.0) * (self.progress * 2.0).min(1.0));
        let wave = Rect::around(self.centre(at), side, side);
        let strength = (255.0 * (1.0 - self.progress)) as u32;
        self.canvas.fill(wave, self.theme.fire.faded(strength / 2));
        self.canvas.frame(wave, self.place.dot(), self.theme.goal.faded(strength));
        self.puffs(at, self.theme.goal, self.theme.fire);
    }

    fn embers(&mut self, at: Pos) {
        let rise = self.pixels(0.6 * self.progress);
        for (x, y) in self.ring(at, 5, 0.3) {
            self.disc((x, y - rise), 0.13 * (1.0 - self.progress), self.theme.goal);
        }
    }

    fn number(&mut self, at: Pos, text: &str, colour: Colour) {
        let (x, y) = self.centre(at);
        let rise = self.pixels(0.3 + 0.45 * (1.0 - (1.0 - self.progress).powi(3)));
        let pen =
            Pen::new((self.place.tile / 20).max(1), colour.towards(Colour::WHITE, 190)).bold();
        // A number that rises from the top row stops at the edge of the drawn area.
        let top = self.canvas.clipped(self.canvas.bounds()).y + 5 * pen.dot;
        let y = (y - rise).max(top.min(y));
        pen.outlined(colour.towards(Colour::BLACK, 140)).centre(self.canvas, (x, y), text);
    }
}
