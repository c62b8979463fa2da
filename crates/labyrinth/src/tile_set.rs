//! A set of tiles, at one bit for each.

use tilekeep_engine::grid::{Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    size: Size,
    words: Vec<u64>,
    len: u32,
}

impl TileSet {
    /// The set of those `tiles` that are inside `size`.
    pub fn new(size: Size, tiles: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self { size, words: vec![0; size.area().div_ceil(64)], len: 0 };
        for pos in tiles {
            set.insert(pos);
        }
        set
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.bit(pos).is_some_and(|(word, mask)| self.words[word] & mask != 0)
    }

    /// Whether `pos` was added. It is not if it is there already, or outside.
    pub fn insert(&mut self, pos: Pos) -> bool {
        let Some((word, mask)) = self.bit(pos) else { return false };
        let is_new = self.words[word] & mask == 0;
        self.words[word] |= mask;
        self.len += u32::from(is_new);
        is_new
    }

    pub fn remove(&mut self, pos: Pos) {
        if let Some((word, mask)) = self.bit(pos) {
            self.len -= u32::from(self.words[word] & mask != 0);
            self.words[word] &= !mask;
        }
    }

    /// The tiles in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        let cols = self.size.cols;
        (0..).zip(&self.words).flat_map(move |(word, &(mut bits))| {
            std::iter::from_fn(move || {
                let offset = word * 64 + bits.trailing_zeros() as i32;
                bits &= bits.checked_sub(1)?;
                Some(Pos::new(offset / cols, offset % cols))
            })
        })
    }

    fn bit(&self, pos: Pos) -> Option<(usize, u64)> {
        self.size.contains(pos).then(|| {
            let offset = (pos.row * self.size.cols + pos.col) as usize;
            (offset / 64, 1 << (offset % 64))
        })
    }
}
