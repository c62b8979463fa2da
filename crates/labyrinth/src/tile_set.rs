//! A set of tiles, at one bit for each.

use std::sync::Arc;

use tilekeep_engine::grid::{Pos, Size};

/// Enough for every generated maze.
const INLINE_WORDS: usize = 6;

/// It is cheap to copy, however large.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    size: Size,
    words: Words,
    len: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Words {
    Inline([u64; INLINE_WORDS]),
    /// Copies share these until one of them changes.
    Shared(Arc<[u64]>),
}

impl Words {
    #[inline]
    fn get(&self) -> &[u64] {
        match self {
            Self::Inline(words) => words,
            Self::Shared(words) => words,
        }
    }

    #[inline]
    fn get_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Inline(words) => words,
            Self::Shared(words) => Arc::make_mut(words),
        }
    }
}

impl TileSet {
    /// The set of those `tiles` that are inside `size`.
    pub fn new(size: Size, tiles: impl IntoIterator<Item = Pos>) -> Self {
        let words = match size.area().div_ceil(64) {
            ..=INLINE_WORDS => Words::Inline([0; INLINE_WORDS]),
            count => Words::Shared(std::iter::repeat_n(0, count).collect()),
        };
        let mut set = Self { size, words, len: 0 };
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

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bit(pos).is_some_and(|(word, mask)| self.words.get()[word] & mask != 0)
    }

    /// Whether `pos` was added. It is not if it is there already, or outside.
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> bool {
        let Some((word, mask)) = self.bit(pos) else { return false };
        let word = &mut self.words.get_mut()[word];
        let is_new = *word & mask == 0;
        *word |= mask;
        self.len += u32::from(is_new);
        is_new
    }

    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        if let Some((word, mask)) = self.bit(pos) {
            let word = &mut self.words.get_mut()[word];
            self.len -= u32::from(*word & mask != 0);
            *word &= !mask;
        }
    }

    /// The tiles in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        let cols = self.size.cols;
        (0..).zip(self.words.get()).flat_map(move |(word, &(mut bits))| {
            std::iter::from_fn(move || {
                let offset = word * 64 + bits.trailing_zeros() as i32;
                bits &= bits.checked_sub(1)?;
                Some(Pos::new(offset / cols, offset % cols))
            })
        })
    }

    /// Where a tile is in the set: a word, and the mask of its bit.
    #[inline]
    fn bit(&self, pos: Pos) -> Option<(usize, u64)> {
        let number =
            self.size.contains(pos).then(|| (pos.row * self.size.cols + pos.col) as u32)?;
        Some((number as usize / 64, 1 << (number % 64)))
    }
}
