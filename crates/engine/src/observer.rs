//! Writes observations into a caller's memory, touching only the tiles that have changed.
//!
//! A game's planes have two layers. The scenery seldom changes, and is drawn only when it has. What
//! moves is set over it each time, and taken off again before the next.

use crate::grid::{Pos, Size};

const MOST_COVERED: usize = 16;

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

    /// Gives the planes of bytes with only the scenery in them. The board may be of any size.
    ///
    /// `draw` draws that, beginning with [`Planes::fill`]. Two positions of one game may have the
    /// same `scenery` only if it would draw them alike.
    #[inline(always)]
    pub fn planes(
        &mut self,
        board: Size,
        player: Pos,
        scenery: u32,
        draw: impl FnOnce(&mut Planes),
    ) -> Planes<'_> {
        let (window, origin) = (self.window, origin(self.window, board, player));
        let Self { bytes: values, trace: Trace { drawn, origin: was, covered, .. }, .. } = self;
        match covered.places.get(..covered.count) {
            Some(places) if drawn.scenery == Some(scenery) && *was == origin => {
                places.iter().rev().for_each(|&it| values[it as usize >> 8] = it as u8);
            }
            _ => {
                (drawn.scenery, *was) = (Some(scenery), origin);
                draw(&mut Planes { window, origin, values, covered, count: 0 });
            }
        }
        Planes { window, origin, values, covered, count: 0 }
    }

    /// Has `draw` bring the wide planes of a whole board up to date. Such a board is small, and
    /// usually it is the window.
    #[inline(always)]
    pub fn board(&mut self, board: Size, player: Pos, draw: impl FnOnce(&mut [i16], &mut Drawn)) {
        let Self { window, wide, trace, .. } = self;
        let is_window = *window == board;
        if !is_window {
            trace.board.resize(wide.len() / window.area() * board.area(), 0);
        }
        draw(if is_window { wide } else { &mut trace.board }, &mut trace.drawn);
        trace.origin = Pos::default();
        if !is_window {
            trace.origin = origin(*window, board, player);
            crop(wide, *window, trace.origin, &trace.board, board);
        }
    }
}

/// The top left of a window that follows the player, and stops at the board's edges.
#[inline(always)]
fn origin(window: Size, board: Size, player: Pos) -> Pos {
    if window.rows >= board.rows && window.cols >= board.cols {
        return Pos::default();
    }
    let start = |at: i32, shown: i32, all: i32| (at - shown / 2).min(all - shown).max(0);
    Pos::new(start(player.row, window.rows, board.rows), start(player.col, window.cols, board.cols))
}

/// What the last observation of a game left in its planes.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Trace {
    drawn: Drawn,
    origin: Pos,
    covered: Covered,
    /// The wide planes, where the window is not the board.
    board: Vec<i16>,
}

/// What was set over the scenery. If there was no room for it all, the scenery is drawn again.
#[derive(Clone, Debug, Default)]
#[repr(C)]
struct Covered {
    count: usize,
    /// Each place in the planes, shifted up to leave a byte for the value that it had before.
    places: [u32; MOST_COVERED],
}

/// A game's own record of what it drew.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Drawn {
    /// `None` if the planes may hold anything.
    pub scenery: Option<u32>,
    /// Where things were that move, to rub them out.
    pub places: [u8; 8],
    /// Sets of tiles, such as those that burnt.
    pub tiles: [u128; 2],
}

impl Trace {
    /// Call this when the planes are others, or the game is.
    #[inline]
    pub fn forget(&mut self) {
        self.drawn.scenery = None;
    }

    /// The board's tile at the top left of the planes.
    #[inline]
    pub fn origin(&self) -> Pos {
        self.origin
    }
}

pub struct Planes<'a> {
    window: Size,
    origin: Pos,
    values: &'a mut [u8],
    covered: &'a mut Covered,
    /// What `covered` will count. Here it can stay in a register.
    count: usize,
}

impl Drop for Planes<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.covered.count = self.count;
    }
}

impl Planes<'_> {
    /// A tile outside the window is left out.
    #[inline(always)]
    pub fn set(&mut self, plane: i32, pos: Pos, value: u8) {
        let at = Pos::new(pos.row - self.origin.row, pos.col - self.origin.col);
        if self.window.contains(at) {
            let place = ((plane * self.window.rows + at.row) * self.window.cols + at.col) as u32;
            let was = std::mem::replace(&mut self.values[place as usize], value);
            self.covered.places[self.count % MOST_COVERED] = place << 8 | u32::from(was);
            self.count += 1;
        }
    }

    /// Fills the planes from `tiles`, which has them for the whole board.
    pub fn fill(&mut self, board: Size, tiles: &[u8]) {
        crop(self.values, self.window, self.origin, tiles, board);
    }
}

/// Copies what a window shows of each plane of a board. What lies off the board is 0.
fn crop<T: Copy + Default>(to: &mut [T], window: Size, origin: Pos, from: &[T], board: Size) {
    if window == board {
        return to.copy_from_slice(from);
    }
    to.fill(T::default());
    let (shown, all) = (window.cols as usize, board.cols as usize);
    let (rows, cols) = (window.rows.min(board.rows) as usize, shown.min(all));
    let (mut place, mut first) = (0, (origin.row * board.cols + origin.col) as usize);
    while first < from.len() {
        let (to, from) = ((&mut to[place..], shown), (&from[first..], all));
        match cols {
            _ if shown == all => to.0[..rows * cols].copy_from_slice(&from.0[..rows * cols]),
            4..8 => copy_rows(to, from, rows, cols, copy_ends::<T, 4>),
            8..16 => copy_rows(to, from, rows, cols, copy_ends::<T, 8>),
            16..=32 => copy_rows(to, from, rows, cols, copy_ends::<T, 16>),
            _ => copy_rows(to, from, rows, cols, <[T]>::copy_from_slice),
        }
        (place, first) = (place + window.area(), first + board.area());
    }
}

/// Each side comes with the width of its rows.
#[inline(always)]
fn copy_rows<T>(
    to: (&mut [T], usize),
    from: (&[T], usize),
    rows: usize,
    cols: usize,
    copy: impl Fn(&mut [T], &[T]),
) {
    for row in 0..rows {
        copy(&mut to.0[row * to.1..][..cols], &from.0[row * from.1..][..cols]);
    }
}

/// Copies a short row as its two ends, which overlap. A call of `memcpy` takes far longer.
#[inline(always)]
fn copy_ends<T: Copy, const END: usize>(to: &mut [T], from: &[T]) {
    let last = from.len() - END;
    to[..END].copy_from_slice(&from[..END]);
    to[last..].copy_from_slice(&from[last..]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Area;

    #[test]
    fn a_window_of_any_size_follows_the_player_and_stops_at_the_edges() {
        let (board, tiles) = (Size::new(3, 34), Vec::from_iter(1..=102));
        let place = |pos: Pos| (pos.row * board.cols + pos.col) as usize;
        for window in Size::new(4, 36).positions().map(|at| Size::new(at.row + 1, at.col + 1)) {
            let (bytes, wide) = (&mut vec![9; window.area()], &mut vec![9; window.area()]);
            let (trace, other) = (&mut Trace::default(), &mut Trace::default());
            for player in board.positions() {
                let mut seen = Observer { window, bytes, wide, numbers: &mut [], trace };
                seen.planes(board, player, 0, |it| it.fill(board, &tiles)).set(0, player, 200);
                Observer { trace: other, ..seen }.board(board, player, |plane, _| {
                    plane.iter_mut().zip(&tiles).for_each(|(to, &tile)| *to = tile.into());
                    plane[place(player)] = 200;
                });

                let shown = Area { corner: trace.origin(), size: window };
                let expected = shown.positions().map(|pos| match board.contains(pos) {
                    true if pos == player => 200,
                    true => tiles[place(pos)],
                    false => 0,
                });
                assert_eq!(*bytes, Vec::from_iter(expected), "{window:?} at {player}");
                assert_eq!(*wide, Vec::from_iter(bytes.iter().map(|&it| i16::from(it))));
                assert_eq!(other.origin(), trace.origin());
                assert!(shown.contains(player) && board.union(window).contains(shown.last()));
            }
        }
    }
}
