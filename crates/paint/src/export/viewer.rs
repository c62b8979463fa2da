//! Frames of a fixed size, for a program that watches a game.

use tilekeep_app::view::Board;
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::play::Play;

use super::{MAX_IMAGE_PIXELS, rgb};
use crate::board::{self, Motion, Placement};
use crate::canvas::Canvas;
use crate::pack::Pack;
use crate::sprites::Sprites;

const USUAL_TILE: usize = 32;

/// It keeps its sprites from one frame to the next.
pub struct Viewer(Sprites);

impl Viewer {
    pub fn new(pack: Pack) -> Self {
        Self(Sprites::new(pack))
    }

    /// Draws the `window` of tiles from `origin` on, and one more tile on every side. It gives the
    /// height and the width, which depend only on `window`, and each pixel's red, green and blue.
    pub fn frame(&mut self, play: &dyn Play, origin: Pos, window: Size) -> ([usize; 2], Vec<u8>) {
        let shown = Size::new(window.rows + 2, window.cols + 2);
        let tile = (MAX_IMAGE_PIXELS / shown.area()).isqrt().min(USUAL_TILE);
        let tile = self.0.sharp_size(tile as i32);
        let (height, width) = (shown.rows * tile, shown.cols * tile);

        let mut board = Board::plain(play);
        board.marks.extend(play.marks());
        if play.shows_threats() {
            board.threats.extend(play.threats());
        }
        let place = Placement { origin: ((1 - origin.col) * tile, (1 - origin.row) * tile), tile };
        let mut canvas = Canvas::new(width, height);
        let area = canvas.bounds();
        board::draw(&mut canvas, &mut self.0, &board, area, place, &Motion::default());
        let bytes = canvas.pixels().iter().flat_map(|&pixel| rgb(pixel)).collect();
        ([height as usize, width as usize], bytes)
    }
}
