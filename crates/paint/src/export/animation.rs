//! A game played through, frame by frame, with a caption under the board.

use std::io::{self, Write};

use tilekeep_app::view::Board;
use tilekeep_engine::play::Play;
use tilekeep_engine::report::Effect;
use tilekeep_engine::text::counted;

use super::fit;
use super::gif::Gif;
use crate::board::{self, Motion, Placement};
use crate::canvas::Canvas;
use crate::font::{self, Pen};
use crate::pack::Pack;
use crate::sprites::Sprites;

/// The most pixels in the board of one frame.
const MAX_BOARD_PIXELS: usize = 1 << 20;
const LEAST_WIDTH: i32 = 320;
const CAPTION: i32 = 30;

/// The frame count is limited so that about this many pixels are drawn in all.
const MOST_WORK: usize = 1 << 30;
/// What one tile costs beyond its pixels, as a number of pixels.
const WORK_OF_A_TILE: usize = 64;
/// A game with more moves than this shows only every nth.
const MOST_MOVES: usize = 500;
/// About how many frames a move's animation takes.
const FRAMES_OF_A_MOVE: usize = 16;

/// In milliseconds: a frame of animation, and the pauses at the start, after a move and at the end.
const FRAME: u32 = 40;
const OPENING: u32 = 900;
const PAUSE: u32 = 120;
const CLOSING: u32 = 2500;

/// Writes `moves`, played from `start`, as an animation that loops. A long game loses its
/// animations, and a longer one shows only some of its moves. `turn` is the game's word for a move.
pub fn write_gif(
    start: &dyn Play,
    moves: &[char],
    (title, turn): (&str, &str),
    pack: Pack,
    out: impl Write,
) -> io::Result<()> {
    let sprites = Sprites::new(pack);
    let (tile, width, height) = fit(start, &sprites, 48, MAX_BOARD_PIXELS);
    let canvas = Canvas::new(width.max(LEAST_WIDTH), height + CAPTION);
    let frames =
        (MOST_WORK / (canvas.pixels().len() + WORK_OF_A_TILE * start.size().area())).max(1);
    let animated = moves.len() * FRAMES_OF_A_MOVE <= frames;
    let stride = moves.len().div_ceil(frames.min(MOST_MOVES));

    let mut gif = Gif::new(out, canvas.bounds())?;
    let mut animation = Animation { canvas, sprites, tile, title, turn };
    let mut play = start.copy();
    for (index, &letter) in moves.iter().enumerate() {
        if index % stride == 0 {
            let pause = if index == 0 { OPENING } else { PAUSE };
            gif.add(animation.frame(&*play, &Motion::default()), pause)?;
        }
        if play.ending().is_some() {
            break;
        }
        let effects = play.play(letter).map_err(io::Error::other)?.effects;
        for motion in moments(if animated { &effects } else { &[] }) {
            gif.add(animation.frame(&*play, &motion), FRAME)?;
        }
    }
    gif.add(animation.frame(&*play, &Motion::default()), CLOSING)?;
    gif.finish()
}

fn moments(effects: &[Effect]) -> impl Iterator<Item = Motion> {
    (1..).map(|frame| Motion::at(effects, frame * FRAME)).take_while(Motion::is_unfinished)
}

struct Animation<'a> {
    canvas: Canvas,
    sprites: Sprites,
    tile: i32,
    title: &'a str,
    turn: &'a str,
}

impl Animation<'_> {
    fn frame(&mut self, play: &dyn Play, motion: &Motion) -> &Canvas {
        let Self { canvas, sprites, .. } = self;
        let (theme, mut area) = (sprites.pack.theme, canvas.bounds());
        let mut caption = area.take_bottom(CAPTION);
        let place = Placement::centred(play, area, self.tile);
        board::draw(canvas, sprites, &Board::plain(play), area, place, motion);

        let turns = counted(play.turns(), self.turn);
        let (status, ink) = match play.ending().filter(|_| !motion.is_unfinished()) {
            Some(ending) if ending.won => (format!("Won in {turns}"), theme.good),
            Some(_) => (format!("Lost after {turns}"), theme.enemy),
            None => (turns, theme.plain),
        };
        canvas.fill(caption, theme.well);
        caption = caption.padded(10, 8);
        let right = caption.take_right(2 * font::width(&status));
        Pen::new(2, ink).write(canvas, right.x, right.y, &status);
        let title = font::cut(self.title, caption.w / 2 - 6);
        Pen::new(2, theme.accent).bold().write(canvas, caption.x, caption.y, &title);
        canvas
    }
}
