//! Writes observations into a caller's memory, touching only the tiles that have changed.
//!
//! A game's planes have two layers. The scenery seldom changes, and is drawn only when it has. What
//! moves is set over it each time, and taken off again before the next.

use crate::grid::{Pos, Size};

/// Where one game is observed.
pub struct Observer<'a> {
    pub window: Size,
    /// Each plane in turn, row by row. One of these two is empty: see
    /// [`crate::observation::Schema::is_wide`].
    pub bytes: &'a mut [u8],
    pub wide: &'a mut [i16],
    pub numbers: &'a mut [i32],
    pub trace: &'a mut Trace,
}

impl Observer<'_> {
    /// Sets the numbers from `first` on. A game sets them all, each time.
    #[inline(always)]
    pub fn numbers<const N: usize>(&mut self, first: usize, values: [u32; N]) {
        for (number, value) in self.numbers[first..first + N].iter_mut().zip(values) {
            *number = value as i32;
        }
    }

    /// Gives the planes with only the scenery in them.
    ///
    /// `draw` draws that, beginning with [`Planes::fill`]. Two positions of one game may have the
    /// same `scenery` only if it would draw them alike.
    #[inline(always)]
    pub fn planes<T: Value>(
        &mut self,
        board: Size,
        player: Pos,
        scenery: u128,
        draw: impl FnOnce(&mut Planes<T>),
    ) -> Planes<'_, T> {
        let Self { window, bytes, wide, trace, .. } = self;
        let start = |at: i32, shown: i32, all: i32| {
            if shown >= all { 0 } else { (at - shown / 2).min(all - shown).max(0) }
        };
        let origin = Pos::new(
            start(player.row, window.rows, board.rows),
            start(player.col, window.cols, board.cols),
        );
        let (window, values) = (*window, T::among(bytes, wide));
        if trace.scenery == Some(scenery) && trace.origin == origin {
            for &(place, was) in trace.covered.iter().rev() {
                values[place as usize] = T::of(was);
            }
        } else {
            (trace.scenery, trace.origin) = (Some(scenery), origin);
            draw(&mut Planes { window, origin, values, covered: &mut trace.covered });
        }
        trace.covered.clear();
        Planes { window, origin, values, covered: &mut trace.covered }
    }
}

/// What the last observation of a game left in its planes.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// `None` if the planes may hold anything.
    scenery: Option<u128>,
    origin: Pos,
    /// Each place that was set over the scenery, with the value that it had before.
    covered: Vec<(u32, i16)>,
}

impl Trace {
    /// Call this when the planes are others, or the game is.
    #[inline]
    pub fn forget(&mut self) {
        self.scenery = None;
    }

    /// The board's tile at the top left of the planes.
    #[inline]
    pub fn origin(&self) -> Pos {
        self.origin
    }
}

/// What a plane holds for a tile.
pub trait Value: Copy + From<u8> + Into<i16> {
    fn of(wide: i16) -> Self;

    fn among<'a>(bytes: &'a mut [u8], wide: &'a mut [i16]) -> &'a mut [Self];
}

impl Value for u8 {
    #[inline]
    fn of(wide: i16) -> Self {
        wide as u8
    }

    #[inline]
    fn among<'a>(bytes: &'a mut [u8], _: &'a mut [i16]) -> &'a mut [Self] {
        bytes
    }
}

impl Value for i16 {
    #[inline]
    fn of(wide: i16) -> Self {
        wide
    }

    #[inline]
    fn among<'a>(_: &'a mut [u8], wide: &'a mut [i16]) -> &'a mut [Self] {
        wide
    }
}

pub struct Planes<'a, T> {
    window: Size,
    origin: Pos,
    values: &'a mut [T],
    covered: &'a mut Vec<(u32, i16)>,
}

impl<T: Value> Planes<'_, T> {
    /// Sets a tile in the planes from `first` on. A tile outside the window is left out.
    #[inline(always)]
    pub fn set<const N: usize>(&mut self, first: usize, pos: Pos, values: [u16; N]) {
        let at = Pos::new(pos.row - self.origin.row, pos.col - self.origin.col);
        if !self.window.contains(at) {
            return;
        }
        let (area, offset) = (self.window.area(), (at.row * self.window.cols + at.col) as usize);
        let mut covered = [(0, 0); N];
        for index in 0..N {
            let place = (first + index) * area + offset;
            let was = std::mem::replace(&mut self.values[place], T::of(values[index] as i16));
            covered[index] = (place as u32, was.into());
        }
        self.covered.extend((0..N).map(|index| covered[index]));
    }

    /// Fills the first planes from `tiles`, which has them for the whole board, and clears the rest.
    pub fn fill(&mut self, board: Size, tiles: &[u8]) {
        let Self { window, origin, ref mut values, .. } = *self;
        if window == board {
            copy(values, tiles);
            return values[tiles.len()..].fill(0.into());
        }
        values.fill(0.into());
        let (shown, all) = (window.cols as usize, board.cols as usize);
        let (rows, cols) = (window.rows.min(board.rows) as usize, shown.min(all));
        let (mut to, mut from) = (0, (origin.row * board.cols + origin.col) as usize);
        while from < tiles.len() {
            let (values, tiles) = (&mut values[to..], &tiles[from..]);
            match cols {
                8..16 => copy_rows::<T, 8>(values, shown, tiles, all, rows, cols),
                16..=32 => copy_rows::<T, 16>(values, shown, tiles, all, rows, cols),
                _ => (0..rows)
                    .for_each(|it| copy(&mut values[it * shown..], &tiles[it * all..][..cols])),
            }
            (to, from) = (to + window.area(), from + board.area());
        }
    }
}

#[inline(always)]
fn copy<T: Value>(to: &mut [T], from: &[u8]) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = from.into());
}

/// Each row goes as its two ends, which overlap. A loop over its tiles takes far longer.
fn copy_rows<T: Value, const END: usize>(
    to: &mut [T],
    to_width: usize,
    from: &[u8],
    from_width: usize,
    rows: usize,
    cols: usize,
) {
    for row in 0..rows {
        let (to, from) = (&mut to[row * to_width..][..cols], &from[row * from_width..][..cols]);
        if let (Some(to), Some(from)) = (to.first_chunk_mut::<END>(), from.first_chunk::<END>()) {
            copy(to, from);
        }
        if let (Some(to), Some(from)) = (to.last_chunk_mut::<END>(), from.last_chunk::<END>()) {
            copy(to, from);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Area;

    #[test]
    fn a_window_of_any_size_follows_the_player_and_stops_at_the_edges() {
        let (board, tiles) = (Size::new(3, 34), Vec::from_iter(1..=102));
        for window in Size::new(4, 36).positions().map(|at| Size::new(at.row + 1, at.col + 1)) {
            let (wide, trace) = (&mut vec![-1; window.area()], &mut Trace::default());
            for player in board.positions() {
                let mut seen = Observer { window, bytes: &mut [], wide, numbers: &mut [], trace };
                seen.planes::<i16>(board, player, 0, |it| it.fill(board, &tiles)).set(
                    0,
                    player,
                    [300],
                );

                let shown = Area { corner: trace.origin(), size: window };
                let expected = shown.positions().map(|pos| match board.contains(pos) {
                    true if pos == player => 300,
                    true => (pos.row * board.cols + pos.col + 1) as i16,
                    false => 0,
                });
                assert_eq!(*wide, Vec::from_iter(expected), "{window:?} at {player}");
                assert!(shown.contains(player) && board.union(window).contains(shown.last()));
            }
        }
    }
}
