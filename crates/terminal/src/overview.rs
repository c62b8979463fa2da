//! A whole board in fewer cells than it has tiles.

use ratatui::layout::Rect;
use tilekeep_app::input::Target;
use tilekeep_app::view::Board;
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::{Ink, Look, WallStyle};

use crate::canvas::Canvas;
use crate::tile;

/// A cell that stands for more tiles than this looks only along its middle row and column.
const MOST_SEARCHED: i32 = 32;
const FEW_TILES: u32 = 4;

/// The largest size that shows `whole` within `area`, with at most one cell for a tile.
pub fn extent(whole: Size, area: Rect) -> (u16, u16) {
    (whole.cols.min(area.width.into()) as u16, whole.rows.min(area.height.into()) as u16)
}

/// What the tiles behind one cell hold.
#[derive(Clone, Copy, Default)]
struct Block {
    /// The thing that matters most, and its tile.
    chief: Option<(Pos, &'static Look)>,
    ground: Option<&'static Look>,
    across: bool,
    down: bool,
    solid: u32,
    tiles: u32,
}

fn rank(look: &Look) -> u8 {
    match look.ink {
        Ink::Player => 3,
        Ink::Enemy => 2,
        Ink::Goal => 1,
        _ => 0,
    }
}

impl Block {
    /// The tiles from `first` up to `end`.
    fn of(board: &Board, first: Pos, end: Pos) -> Self {
        let mut block = Self::default();
        let (rows, cols) = (first.row..end.row, first.col..end.col);
        let is_small = rows.len() * cols.len() <= MOST_SEARCHED as usize;
        let middle = Pos::new(first.row.midpoint(end.row - 1), first.col.midpoint(end.col - 1));
        for row in rows.clone() {
            let whole_row = is_small || row == middle.row;
            for col in if whole_row { cols.clone() } else { middle.col..middle.col + 1 } {
                block.add(board, Pos::new(row, col));
            }
        }
        let player = board.scene.focus();
        if rows.contains(&player.row) && cols.contains(&player.col) {
            block.add(board, player);
        }
        block
    }

    fn add(&mut self, board: &Board, pos: Pos) {
        let tile = board.scene.tile(pos);
        self.tiles += 1;
        match tile.top().map(|look| (look, look.wall)) {
            None => {}
            Some((_, Some(WallStyle::Solid))) => self.solid += 1,
            Some((_, Some(WallStyle::Horizontal))) => self.across = true,
            Some((_, Some(WallStyle::Vertical))) => self.down = true,
            Some((look, None)) if tile.actor.or(tile.thing).is_none() => self.ground = Some(look),
            Some((look, None)) if self.chief.is_none_or(|(_, chief)| rank(look) > rank(chief)) => {
                self.chief = Some((pos, look));
            }
            Some(_) => {}
        }
    }
}

/// Draws the board over all of `area`. A click on a cell means its tile, unless `target` is given.
pub fn draw(canvas: &mut Canvas, board: &Board, area: Rect, target: Option<Target>) {
    let (whole, palette) = (board.scene.size(), canvas.palette);
    let cells = Size::new(area.height.into(), area.width.into());
    let corner = |row, col| Pos::new(row * whole.rows / cells.rows, col * whole.cols / cells.cols);
    let bounds = |Pos { row, col }| (corner(row, col), corner(row + 1, col + 1));
    let block = |cell| Block::of(board, bounds(cell).0, bounds(cell).1);
    let blocks: Vec<_> = cells.positions().map(block).collect();
    let at = |cell: Pos| match cells.contains(cell) {
        true => blocks[(cell.row * cells.cols + cell.col) as usize],
        false => Block::default(),
    };
    for cell in cells.positions() {
        let (block, (first, end)) = (at(cell), bounds(cell));
        let middle = |look: &Look| palette.glyph(look).chars().nth((look.glyph_width() / 2).into());
        let (glyph, mut style) = match block {
            // Among many tiles, only what matters most may hide a wall.
            Block { chief: Some((_, look)), .. } if rank(look) > 0 || block.tiles <= FEW_TILES => {
                (middle(look), tile::style(palette, look))
            }
            Block { across: true, .. } | Block { down: true, .. } => (
                Some(line(block, cell.neighbours().map(at), palette.unicode)),
                palette.ink(Ink::Wall),
            ),
            Block { solid: 1.., .. } => {
                let shades = palette.pick(['░', '▒', '▓', '█'], ['.', ':', '%', '#']);
                (Some(shades[(3 * block.solid / block.tiles) as usize]), palette.ink(Ink::Wall))
            }
            _ => (block.ground.and_then(middle), palette.ink(Ink::Faint)),
        };
        let holds = |pos: Pos| {
            (first.row..end.row).contains(&pos.row) && (first.col..end.col).contains(&pos.col)
        };
        if board.cursor.is_some_and(holds) {
            style = palette.chosen(Ink::Plain);
        }
        let place = Rect::new(area.x + cell.col as u16, area.y + cell.row as u16, 1, 1);
        canvas.stamp(place.x, place.y, [glyph.unwrap_or(' ')], style);
        let tile = block.chief.map_or(first, |(pos, _)| pos);
        canvas.targets.push((place, target.unwrap_or(Target::Tile(tile))));
    }
}

/// A thin wall, joined to those in the cells around it, which come clockwise from above.
fn line(block: Block, [above, right, below, left]: [Block; 4], unicode: bool) -> char {
    let goes_on = |next: Block| block.across && next.across;
    let hangs = |next: Block| next.down && !next.across;
    let way = [hangs(above), goes_on(right), hangs(below), goes_on(left)];
    let way = if block.across { way } else { [true, false, true, false] };
    let glyph = match way {
        [true, true, true, true] => '┼',
        [true, true, true, false] => '├',
        [true, false, true, true] => '┤',
        [false, true, true, true] => '┬',
        [true, true, false, true] => '┴',
        [false, true, true, false] => '┌',
        [false, false, true, true] => '┐',
        [true, true, false, false] => '└',
        [true, false, false, true] => '┘',
        [false, _, false, _] => '─',
        _ => '│',
    };
    match glyph {
        _ if unicode => glyph,
        '─' => '-',
        '│' => '|',
        _ => '+',
    }
}
