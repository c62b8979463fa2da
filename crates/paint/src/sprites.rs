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

/// Which form of a sprite a tile gets.
#[derive(Clone, Copy, Default)]
pub struct Form {
    /// The tile's position, which picks one of the sprite's variants.
    pub at: Pos,
    /// For each quarter of the tile in reading order, which of a wall's five shapes it is cut from.
    pub quarters: [u8; 4],
    /// All white, as when it is hit.
    pub white: bool,
}

impl Form {
    pub fn at(at: Pos) -> Self {
        Self { at, ..Self::default() }
    }

    /// The form of the wall at `at`. `joins` says whether another tile is a wall too.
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
        Self { at, quarters, white: false }
    }
}

/// A hash of two numbers, to vary the art without using a game's random numbers.
pub fn noise(a: i32, b: i32) -> u32 {
    let mut mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca77);
    mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13) >> 4
}

/// An image's width, its variant or packed quarters, and whether it is white.
type CacheKey = (i32, u32, bool);

pub struct Sprites {
    pub pack: Pack,
    cache: BTreeMap<String, BTreeMap<CacheKey, Image>>,
    cached_pixels: usize,
}

impl Sprites {
    pub fn new(pack: Pack) -> Self {
        Self { pack, cache: BTreeMap::new(), cached_pixels: 0 }
    }

    /// A tile size up to `most`: a multiple of the art's own, unless that would waste much room.
    pub fn sharp_size(&self, most: i32) -> i32 {
        let multiple = most - most % self.pack.tile;
        if 4 * multiple >= 3 * most { multiple } else { most }.max(1)
    }

    /// Whether a wall's sprite is opaque at its bottom left corner. Only such a wall casts a shadow
    /// on the tile below; a smaller one has its shadow in its sprite.
    pub fn fills_its_tile(&self, wall: &Look) -> bool {
        let image = self.pack.sprites.get(wall.sprite.0).map(|art| match art {
            Art::Variants(images) => &images[0],
            Art::Joined(strip) => strip,
        });
        image.is_none_or(|image| image.at(0, image.height - 1) >> 24 == 255)
    }

    /// Draws a Look with its sprite, or from its glyph and ink if the pack has none.
    pub fn look(&mut self, canvas: &mut Canvas, look: &Look, tile: Rect, form: Form) {
        if !look.layers().all(|Sprite(key)| self.sprite(canvas, key, tile, form)) {
            draw_fallback(canvas, &self.pack.theme, look, tile);
        }
    }

    /// Draws a sprite, if the pack has it.
    pub fn sprite(&mut self, canvas: &mut Canvas, key: &str, tile: Rect, form: Form) -> bool {
        let Some(art) = self.pack.sprites.get(key) else { return false };
        let choice = match art {
            Art::Variants(images) => noise(form.at.row, form.at.col) % images.len() as u32,
            Art::Joined(_) => u32::from_be_bytes(form.quarters),
        };
        let cache_key = (tile.w.max(1), choice, form.white);
        if let Some(image) = self.cache.get(key).and_then(|images| images.get(&cache_key)) {
            canvas.blit(image, tile);
            return true;
        }
        let sized = match art {
            Art::Variants(images) => images[choice as usize].resized(cache_key.0),
            Art::Joined(strip) => assembled(strip, form.quarters).resized(cache_key.0),
        };
        let image = if form.white { sized.silhouette() } else { sized };
        canvas.blit(&image, tile);
        if self.cached_pixels > MOST_CACHED_PIXELS {
            (self.cache, self.cached_pixels) = Default::default();
        }
        self.cached_pixels += image.area();
        self.cache.entry(key.into()).or_default().insert(cache_key, image);
        true
    }
}

/// One wall tile, with each quarter cut from one of the five shapes in `strip`.
fn assembled(strip: &Image, quarters: [u8; 4]) -> Image {
    let width = strip.width / 5;
    Image::from_fn(width, strip.height, |x, y| {
        let quarter = 2 * usize::from(y >= strip.height - width / 2) + usize::from(x >= width / 2);
        strip.at(i32::from(quarters[quarter]) * width + x, y)
    })
}

/// Stands in for a sprite: a block for a wall, a plain tile for floor, else a counter.
fn draw_fallback(canvas: &mut Canvas, theme: &Theme, look: &Look, tile: Rect) {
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
        assert_eq!(Form::joined(Pos::new(1, 1), wall).quarters, [4, 2, 3, 2]);
        assert_eq!(Form::joined(Pos::new(1, 1), |pos| pos.row == 1).quarters, [1; 4]);
    }
}
