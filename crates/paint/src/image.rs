//! A sprite's pixels: reading them, and making them another size.

use std::io::Cursor;

use png::Transformations;

use crate::canvas::Colour;

/// The longest side of a pack's image.
pub const MAX_SIDE: u32 = 2048;

/// Pixels in reading order, as `0xAARRGGBB` with the colours already multiplied by the alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: i32,
    pub height: i32,
    pixels: Vec<u32>,
    /// For each row, whether it hides all that is under it.
    opaque: Vec<bool>,
}

impl Image {
    pub fn from_fn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> u32) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pixels: Vec<_> = places.map(|(x, y)| pixel(x, y)).collect();
        let rows = pixels.chunks(width.max(1) as usize);
        let opaque = rows.map(|row| row.iter().all(|pixel| pixel >> 24 == 255)).collect();
        Self { width, height, pixels, opaque }
    }

    /// Reads any kind of PNG. Its size is checked before its pixels are allocated.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let broken = |error| format!("it is not a whole PNG image ({error})");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        if width.max(height) > MAX_SIDE {
            return Err(format!("it is {width}x{height}, and no side may be over {MAX_SIDE}"));
        }
        let mut reader = decoder.read_info().map_err(broken)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(broken)?;
        let each = frame.color_type.samples();
        Ok(Self::from_fn(frame.width as i32, frame.height as i32, |x, y| {
            let argb = match samples[y as usize * frame.line_size + x as usize * each..][..each] {
                [grey, alpha] => [alpha, grey, grey, grey],
                [red, green, blue, alpha] => [alpha, red, green, blue],
                _ => [0; 4],
            };
            Colour(u32::from_be_bytes(argb)).premultiplied()
        }))
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width as usize..][..self.width as usize]
    }

    pub fn is_opaque(&self, y: usize) -> bool {
        self.opaque[y]
    }

    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn area(&self) -> usize {
        self.pixels.len()
    }

    /// The same shape in white, without its shadow.
    pub fn silhouette(&self) -> Self {
        let white = |x, y| if self.at(x, y) >> 24 > 200 { Colour::WHITE.0 } else { 0 };
        Self::from_fn(self.width, self.height, white)
    }

    /// The image at another width. Each new pixel is the mean of what it covers, so a whole
    /// multiple is exact, and at any other size the lines keep an even thickness.
    pub fn resized(&self, width: i32) -> Self {
        let height = ((self.height * width + self.width / 2) / self.width).max(1);
        let (columns, rows) = (box_filter(self.width, width), box_filter(self.height, height));
        let whole = self.area() as u64;
        Self::from_fn(width, height, |x, y| {
            let mut sums = [0; 4];
            for &(row, high) in &rows[y as usize] {
                for &(column, wide) in &columns[x as usize] {
                    for (sum, part) in sums.iter_mut().zip(self.at(column, row).to_be_bytes()) {
                        *sum += u64::from(part) * high * wide;
                    }
                }
            }
            u32::from_be_bytes(sums.map(|sum| (sum / whole) as u8))
        })
    }
}

/// Scales a line of `old` pixels to `new`: for each new pixel, the old ones that it covers and how
/// much of each. One new pixel's weights sum to `old`.
fn box_filter(old: i32, new: i32) -> Vec<Vec<(i32, u64)>> {
    let under = |start: i32, end: i32| {
        let weight = |at: i32| (end.min((at + 1) * new) - start.max(at * new)) as u64;
        (start / new..=(end - 1) / new).map(|at| (at, weight(at))).collect()
    };
    (0..new).map(|at| under(at * old, (at + 1) * old)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubling_keeps_edges_sharp_and_halving_takes_the_mean() {
        let stripes = Image::from_fn(2, 2, |x, _| [0xff00_0000, 0xff00_00c8][x as usize]);
        assert_eq!(stripes.resized(4).row(3), [0xff00_0000, 0xff00_0000, 0xff00_00c8, 0xff00_00c8]);
        assert_eq!(stripes.resized(1).row(0), [0xff00_0064]);
    }
}
