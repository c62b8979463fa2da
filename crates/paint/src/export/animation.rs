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

/// What the frames between the first and the last may take: so many bytes a tile, within bounds.
const BYTES_FOR_A_TILE: usize = 600;
const LEAST_BUDGET: usize = 1_500_000;
const MOST_BUDGET: usize = 5_500_000;
/// The side of a tile, and of one in a game that is too busy for that.
const TILE: i32 = 48;
const SMALL_TILE: i32 = 16;

/// In milliseconds: a frame of animation, and the pauses at the start, after a move and at the end.
const FRAME: u32 = 40;
const OPENING: u32 = 900;
const PAUSE: u32 = 120;
const CLOSING: u32 = 2500;

/// Ways to show a game, from the one that takes most bytes to the one that always fits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Animated,
    Still,
    /// Small tiles, and only the moves that the budget has room for.
    Thinned,
}

/// Writes `moves`, played from `start`, as an animation that loops, in the richest [`Style`] that
/// keeps to the budget. `turn` is the game's word for a move.
pub fn write_gif(
    start: &dyn Play,
    moves: &[char],
    (title, turn): (&str, &str),
    pack: Pack,
    mut out: impl Write,
) -> io::Result<()> {
    let (canvas, sprites) = (Canvas::new(0, 0), Sprites::new(pack));
    let mut animation = Animation { canvas, sprites, tile: 0, title, turn };
    for style in [Style::Animated, Style::Still, Style::Thinned] {
        if let Some(bytes) = animation.encode(start, moves, style)? {
            out.write_all(&bytes)?;
            break;
        }
    }
    out.flush()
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
    /// The GIF, or `None` as soon as it is plain that `style` costs too much.
    fn encode(
        &mut self,
        start: &dyn Play,
        moves: &[char],
        style: Style,
    ) -> io::Result<Option<Vec<u8>>> {
        let (tiles, size) = (start.size().area(), start.size());
        let small = (SMALL_TILE * SMALL_TILE * (size.rows + 2) * (size.cols + 2)) as usize;
        let most = if style == Style::Thinned { small } else { usize::MAX };
        let (tile, width, height) = fit(start, &self.sprites, TILE, most.min(MAX_BOARD_PIXELS));
        (self.tile, self.canvas) = (tile, Canvas::new(width.max(LEAST_WIDTH), height + CAPTION));
        let frames = (MOST_WORK / (self.canvas.pixels().len() + WORK_OF_A_TILE * tiles)).max(1);
        if style == Style::Animated && moves.len() * FRAMES_OF_A_MOVE > frames {
            return Ok(None);
        }
        let stride = moves.len().div_ceil(frames.min(MOST_MOVES));
        let budget = (BYTES_FOR_A_TILE * tiles).clamp(LEAST_BUDGET, MOST_BUDGET);

        let mut gif = Gif::new(self.canvas.bounds())?;
        let mut play = start.copy();
        gif.add(self.frame(&*play, &Motion::default()), OPENING)?;
        let opening = gif.bytes_so_far();
        for (made, &letter) in (1..).zip(moves) {
            if play.outcome().is_some() {
                break;
            }
            let effects = play.play(letter).map_err(io::Error::other)?.effects;
            for motion in moments(if style == Style::Animated { &effects } else { &[] }) {
                gif.add(self.frame(&*play, &motion), FRAME)?;
            }
            let spent = gif.bytes_so_far() - opening;
            let share = (budget as u64 * made as u64 / moves.len() as u64) as usize;
            if style != Style::Thinned && spent > budget.min(share + budget / 8) {
                return Ok(None);
            }
            let has_room = style != Style::Thinned || spent <= share;
            if made % stride == 0 && made < moves.len() && has_room {
                gif.add(self.frame(&*play, &Motion::default()), PAUSE)?;
            }
        }
        gif.add(self.frame(&*play, &Motion::default()), CLOSING)?;
        gif.finish().map(Some)
    }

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
