//! Frames into a GIF. Each holds only what changed, with a palette of its own.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::rgb;
use crate::canvas::{Canvas, Rect};

/// The palette index that is transparent, for a pixel that is the same as in the last frame.
const UNCHANGED: u8 = 0;

pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    shown: Vec<u32>,
}

impl Gif {
    pub fn new(size: Rect) -> io::Result<Self> {
        let side = |side| u16::try_from(side).map_err(io::Error::other);
        let encoder = Encoder::new(Vec::new(), side(size.w)?, side(size.h)?, &[]);
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        // No pixel has this value, so the first frame is whole.
        Ok(Self { encoder, shown: vec![u32::MAX; size.w as usize * size.h as usize] })
    }

    pub fn add(&mut self, canvas: &Canvas, milliseconds: u32) -> io::Result<()> {
        let (pixels, width) = (canvas.pixels(), canvas.bounds().w as usize);
        let changed = |at: &usize| pixels[*at] != self.shown[*at];
        let top = (0..pixels.len()).find(changed).unwrap_or(0) / width;
        let bottom = (0..pixels.len()).rfind(changed).unwrap_or(0) / width + 1;
        let band = top * width..bottom * width;
        let (palette, indices) = palette(band.clone().filter(changed).map(|at| pixels[at]));
        let index = |at| if changed(&at) { indices[&pixels[at]] } else { UNCHANGED };
        let frame = Frame {
            delay: (milliseconds / 10) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            palette: Some(palette),
            buffer: band.map(index).collect(),
            ..Frame::default()
        };
        self.shown.copy_from_slice(pixels);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn bytes_so_far(&self) -> usize {
        self.encoder.get_ref().len()
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// A palette of the 255 commonest colours, and for every colour the index of the nearest of them.
fn palette(pixels: impl Iterator<Item = u32>) -> (Vec<u8>, BTreeMap<u32, u8>) {
    let mut counts = BTreeMap::new();
    pixels.for_each(|pixel| *counts.entry(pixel).or_insert(0) += 1);
    let mut kept: Vec<u32> = counts.keys().copied().collect();
    kept.sort_by_key(|colour| Reverse(counts[colour]));
    kept.truncate(255);
    let distance = |a: u32, b: u32| -> u32 {
        rgb(a).into_iter().zip(rgb(b)).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let nearest = |colour| (1..=255).zip(&kept).min_by_key(|&(_, &kept)| distance(colour, kept));
    let indices = counts.keys().filter_map(|&colour| Some((colour, nearest(colour)?.0))).collect();
    ([0].iter().chain(&kept).flat_map(|&colour| rgb(colour)).collect(), indices)
}
