//! Pixels, and the few ways to put colour on them.

use crate::image::Image;

/// `0xAARRGGBB`, where an alpha of 255 hides what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xffff_ffff);
    pub const BLACK: Self = Self(0xff00_0000);

    /// This colour with its alpha multiplied by `strength / 255`.
    pub fn faded(self, strength: u32) -> Self {
        Self(((self.0 >> 24) * strength / 255) << 24 | self.0 & 0xff_ffff)
    }

    /// A blend with `other`: `part` 0 gives this colour, and 255 gives `other`.
    pub fn towards(self, other: Self, part: u32) -> Self {
        Self(self.0 & 0xff00_0000 | over(other.faded(part).premultiplied(), self.0))
    }

    pub fn premultiplied(self) -> u32 {
        self.0 & 0xff00_0000 | scaled(self.0, self.0 >> 24)
    }
}

/// The red, green and blue of `pixel`, each multiplied by `part / 255`.
fn scaled(pixel: u32, part: u32) -> u32 {
    let part = part + (part >> 7);
    ((pixel & 0xff_00ff) * part) >> 8 & 0xff_00ff | ((pixel & 0xff00) * part) >> 8 & 0xff00
}

fn over(premultiplied: u32, under: u32) -> u32 {
    (premultiplied & 0xff_ffff) + scaled(under, 255 - (premultiplied >> 24))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w: w.max(0), h: h.max(0) }
    }

    pub fn around((x, y): (i32, i32), w: i32, h: i32) -> Self {
        Self::new(x - w / 2, y - h / 2, w, h)
    }

    pub fn right(self) -> i32 {
        self.x + self.w
    }

    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn centre(self) -> (i32, i32) {
        (self.x + self.w / 2, self.y + self.h / 2)
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn inset(self, by: i32) -> Self {
        self.padded(by, by)
    }

    pub fn padded(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    pub fn times(self, by: i32) -> Self {
        Self::new(self.x * by, self.y * by, self.w * by, self.h * by)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Takes a strip off this rectangle's top, and returns it. The other sides follow.
    pub fn take_top(&mut self, h: i32) -> Self {
        let strip = Self { h: h.clamp(0, self.h), ..*self };
        (self.y, self.h) = (self.y + strip.h, self.h - strip.h);
        strip
    }

    pub fn take_bottom(&mut self, h: i32) -> Self {
        let rest = self.take_top(self.h - h);
        std::mem::replace(self, rest)
    }

    pub fn take_left(&mut self, w: i32) -> Self {
        let strip = Self { w: w.clamp(0, self.w), ..*self };
        (self.x, self.w) = (self.x + strip.w, self.w - strip.w);
        strip
    }

    pub fn take_right(&mut self, w: i32) -> Self {
        let rest = self.take_left(self.w - w);
        std::mem::replace(self, rest)
    }
}

/// An image being drawn. Nothing is drawn outside `clip`, which lies inside it.
#[derive(Clone, Default)]
pub struct Canvas {
    bounds: Rect,
    pixels: Vec<u32>,
    clip: Rect,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let bounds = Rect::new(0, 0, width, height);
        Self { bounds, pixels: vec![0; bounds.w as usize * bounds.h as usize], clip: bounds }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Each pixel as `0x00RRGGBB`, in reading order.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Fills `rgba` with the pixels, each as the bytes red, green, blue and 255.
    pub fn write_rgba(&self, rgba: &mut Vec<u32>) {
        rgba.clear();
        rgba.extend(self.pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be()));
    }

    /// Confines drawing to `rect`, and returns what it was confined to before.
    pub(crate) fn clip(&mut self, rect: Rect) -> Rect {
        std::mem::replace(&mut self.clip, rect.intersection(self.bounds))
    }

    pub(crate) fn clipped(&self, rect: Rect) -> Rect {
        rect.intersection(self.clip)
    }

    /// The unclipped part of each row of `rect`, after the x and y in `rect` at which it starts.
    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = (usize, usize, &mut [u32])> {
        let seen = self.clipped(rect);
        let count = if seen.w == 0 { 0 } else { seen.h as usize };
        let (x, y) = ((seen.x - rect.x) as usize, (seen.y - rect.y) as usize);
        let rows = self.pixels.chunks_exact_mut(self.bounds.w.max(1) as usize);
        let rows = rows.skip(seen.y as usize).take(count).zip(y..);
        rows.map(move |(row, y)| (x, y, &mut row[seen.x as usize..seen.right() as usize]))
    }

    pub(crate) fn fill(&mut self, rect: Rect, colour: Colour) {
        let paint = colour.premultiplied();
        match paint >> 24 {
            0 => {}
            255 => self.rows(rect).for_each(|(.., row)| row.fill(paint & 0xff_ffff)),
            _ => self.rows(rect).for_each(|(.., row)| {
                row.iter_mut().for_each(|pixel| *pixel = over(paint, *pixel));
            }),
        }
    }

    /// A line of `thickness` just inside `rect`.
    pub(crate) fn frame(&mut self, mut rect: Rect, thickness: i32, colour: Colour) {
        for take in [Rect::take_top, Rect::take_bottom, Rect::take_left, Rect::take_right] {
            self.fill(take(&mut rect, thickness), colour);
        }
    }

    /// `rect` without a square of `corner` at each corner.
    pub(crate) fn rounded(&mut self, mut rect: Rect, corner: i32, colour: Colour) {
        self.fill(rect.take_top(corner).padded(corner, 0), colour);
        self.fill(rect.take_bottom(corner).padded(corner, 0), colour);
        self.fill(rect, colour);
    }

    /// A disc made of squares of `dot`.
    pub(crate) fn disc(&mut self, (x, y): (i32, i32), radius: i32, dot: i32, colour: Colour) {
        let reach = radius / dot;
        for row in -reach..=reach {
            let half = (reach * reach + reach - row * row).isqrt();
            self.fill(Rect::around((x, y + row * dot), (2 * half + 1) * dot, dot), colour);
        }
    }

    /// Draws `image` up from the bottom left corner of `tile`, so a tall one overlaps what is above.
    pub(crate) fn blit(&mut self, image: &Image, tile: Rect) {
        let place = Rect::new(tile.x, tile.bottom() - image.height, image.width, image.height);
        for (x, y, row) in self.rows(place) {
            let pairs = row.iter_mut().zip(&image.row(y)[x..]);
            if image.is_opaque(y) {
                pairs.for_each(|(pixel, paint)| *pixel = paint & 0xff_ffff);
            } else {
                pairs.for_each(|(pixel, &paint)| *pixel = over(paint, *pixel));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_blend_spills_from_one_channel_into_the_next() {
        for alpha in 0..=255 {
            let blend = over(Colour::WHITE.faded(alpha).premultiplied(), 0xff_ffff);
            assert!(matches!(blend, 0xff_ffff | 0xfe_fefe), "{alpha}: {blend:x}");
        }
    }

    #[test]
    fn drawing_stops_at_the_clip_and_at_the_edge() {
        let mut canvas = Canvas::new(3, 2);
        canvas.clip(Rect::new(1, -5, 9, 6));
        canvas.fill(Rect::new(-9, -9, 99, 99), Colour(0xff00_0007));
        canvas.fill(Rect::new(50, 0, 9, 9), Colour::WHITE);
        assert_eq!(canvas.pixels(), [0, 7, 7, 0, 0, 0]);
    }
}
