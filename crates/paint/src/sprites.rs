//! A pack's sprites at the sizes that are on the screen.

use std::collections::BTreeMap;

use tilekeep_engine::grid::Pos;
use tilekeep_engine::scene::{Ink, Look, Sprite};

use crate::canvas::{Canvas, Colour, Rect};
use crate::font::{self, Pen};
use crate::image::Image;
use crate::pack::{Art, Pack, Theme};

/// The cache is emptied past this, so that resizing a window does not fill the memory.
const MOST_CACHED_PIXELS: usize = 8 << 20;

/// Which of a sprite's pictures a tile gets.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// Chooses among variants.
    pub at: Pos,
    /// For each quarter of the tile in reading order, one of a wall's five pictures.
    pub quarters: [u8; 4],
    /// All white, as when it is hit.
    pub blanched: bool,
}

impl Pose {
    pub fn at(at: Pos) -> Self {
        Self { at, ..Self::default() }
    }

    /// The pose of a wall, where `joins` tells which tiles it runs on into.
    pub fn joined(at: Pos, joins: impl Fn(Pos) -> bool) -> Self {
        let joins = |rows, cols| joins(Pos::new(at.row + rows, at.col + cols));
        let quarters = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(rows, cols)| {
            match (joins(0, cols), joins(rows, 0)) {
                (false, false) => 0,
                (true, false) => 1,
                (false, true) => 2,
                (true, true) => 3 + u8::from(joins(rows, cols)),
            }
        });
        Self { at, quarters, blanched: false }
    }
}

/// A number that looks random and is always the same. Looks never touch a game's dice.
pub fn scatter(a: i32, b: i32) -> u32 {
    let mut mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca77);
    mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13) >> 4
}

/// A picture's width, its variant or quarters, and whether it is blanched.
type Form = (i32, u32, bool);

pub struct Sprites {
    pub pack: Pack,
    cache: BTreeMap<String, BTreeMap<Form, Image>>,
    cached_pixels: usize,
}

impl Sprites {
    pub fn new(pack: Pack) -> Self {
        Self { pack, cache: BTreeMap::new(), cached_pixels: 0 }
    }

    /// A tile size up to `most`: a multiple of the art's own, unless that would waste much room.
    pub fn crisp(&self, most: i32) -> i32 {
        let multiple = most - most % self.pack.tile;
        if 4 * multiple >= 3 * most { multiple } else { most }.max(1)
    }

    /// Whether a wall reaches its tile's corner, and so shades the next tile and not its own.
    pub fn fills_its_tile(&self, wall: &Look) -> bool {
        let image = self.pack.sprites.get(wall.sprite.0).map(|art| match art {
            Art::Variants(images) => &images[0],
            Art::Joined(strip) => strip,
        });
        image.is_none_or(|image| image.at(0, image.height - 1) >> 24 == 255)
    }

    /// Draws a Look with its sprite, or from its glyph and ink if the pack has none.
    pub fn look(&mut self, canvas: &mut Canvas, look: &Look, tile: Rect, pose: Pose) {
        if !look.layers().all(|Sprite(key)| self.sprite(canvas, key, tile, pose)) {
            token(canvas, &self.pack.theme, look, tile);
        }
    }

    /// Draws a sprite, if the pack has it.
    pub fn sprite(&mut self, canvas: &mut Canvas, key: &str, tile: Rect, pose: Pose) -> bool {
        let Some(art) = self.pack.sprites.get(key) else { return false };
        let choice = match art {
            Art::Variants(images) => scatter(pose.at.row, pose.at.col) % images.len() as u32,
            Art::Joined(_) => u32::from_be_bytes(pose.quarters),
        };
        let form = (tile.w.max(1), choice, pose.blanched);
        if let Some(image) = self.cache.get(key).and_then(|forms| forms.get(&form)) {
            canvas.stand(image, tile);
            return true;
        }
        let sized = match art {
            Art::Variants(images) => images[choice as usize].resized(form.0),
            Art::Joined(strip) => assembled(strip, pose.quarters).resized(form.0),
        };
        let image = if pose.blanched { sized.blanched() } else { sized };
        canvas.stand(&image, tile);
        if self.cached_pixels > MOST_CACHED_PIXELS {
            (self.cache, self.cached_pixels) = Default::default();
        }
        self.cached_pixels += image.area();
        self.cache.entry(key.into()).or_default().insert(form, image);
        true
    }
}

/// One wall tile, with each quarter cut from one of the five pictures in `strip`.
fn assembled(strip: &Image, quarters: [u8; 4]) -> Image {
    let width = strip.width / 5;
    Image::from_fn(width, strip.height, |x, y| {
        let quarter = 2 * usize::from(y >= strip.height - width / 2) + usize::from(x >= width / 2);
        strip.at(i32::from(quarters[quarter]) * width + x, y)
    })
}

/// Stands in for a sprite: a block for a wall, a plain tile for floor, else a counter.
fn token(canvas: &mut Canvas, theme: &Theme, look: &Look, tile: Rect) {
    let (ink, dot, glyph) = (theme.ink(look.ink), (tile.w / 16).max(1), look.ascii.trim());
    let size = (tile.w * 5 / 8 / font::width(glyph).max(font::CAP)).max(1);
    let mut lettering = theme.outline;
    if look.is_wall() {
        canvas.fill(tile, ink.towards(Colour::BLACK, 130));
        canvas.fill(Rect { h: tile.h - 3 * dot, ..tile }, ink.towards(Colour::BLACK, 50));
        lettering = theme.outline.faded(90);
    } else if look.ink == Ink::Faint {
        canvas.fill(tile, theme.panel);
        canvas.frame(tile, (dot / 2).max(1), theme.well);
        lettering = theme.edge;
    } else {
        canvas.rounded(tile.inset(dot), dot, theme.outline);
        canvas.rounded(tile.inset(2 * dot), dot, ink);
    }
    if tile.w > font::CAP {
        Pen::new(size, lettering).centre(canvas, tile.centre(), glyph);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_quarter_of_a_wall_follows_the_three_tiles_that_touch_it() {
        let rows = ["##.", "##.", ".#."];
        let wall = |pos: Pos| rows[pos.row as usize].as_bytes()[pos.col as usize] == b'#';
        assert_eq!(Pose::joined(Pos::new(1, 1), wall).quarters, [4, 2, 3, 2]);
        assert_eq!(Pose::joined(Pos::new(1, 1), |pos| pos.row == 1).quarters, [1; 4]);
    }
}
