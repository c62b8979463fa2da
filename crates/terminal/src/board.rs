//! A board: the size of its tiles, and the part that shows.

use ratatui::layout::Rect;
use tilekeep_app::input::Target;
use tilekeep_app::view::Board;
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::scene::{Ink, Look, Scene};

use crate::canvas::{Canvas, centred};
use crate::tile;

/// A tile's columns and rows. A cell is about twice as tall as it is wide.
pub type Scale = (u16, u16);

/// The scales that suit the width of a scene's glyphs, largest first. All but the last look square.
pub fn scales(scene: &dyn Scene) -> &'static [Scale] {
    match scene.tile(scene.focus()).top().map_or(1, Look::glyph_width) {
        1 => &[(6, 3), (4, 2), (2, 1), (1, 1)],
        _ => &[(8, 4), (6, 3), (4, 2), (4, 1)],
    }
}

/// The cells that the whole of `scene` takes.
pub fn extent(scene: &dyn Scene, (width, height): Scale) -> (u16, u16) {
    let cells = |tiles: i32, each: u16| (tiles as u16).saturating_mul(each);
    (cells(scene.size().cols, width), cells(scene.size().rows, height))
}

pub fn fits(scene: &dyn Scene, scale: Scale, area: Rect) -> bool {
    let (width, height) = extent(scene, scale);
    width <= area.width && height <= area.height
}

/// Draws as much as fits around the focus, with an arrow on each side that has more.
pub fn draw(canvas: &mut Canvas, board: &Board, (width, height): Scale, area: Rect) {
    let whole = board.scene.size();
    let visible = Size::new(
        whole.rows.min((area.height / height).into()),
        whole.cols.min((area.width / width).into()),
    );
    let corner = canvas.board_camera.follow(whole, visible, board.focus);
    let area = centred(area, visible.cols as u16 * width, visible.rows as u16 * height);
    for Pos { row, col } in visible.positions() {
        let pos = Pos::new(corner.row + row, corner.col + col);
        let cells =
            Rect::new(area.x + col as u16 * width, area.y + row as u16 * height, width, height);
        tile::draw(canvas, board, pos, cells);
        canvas.targets.push((cells, Target::Tile(pos)));
    }
    if area.is_empty() {
        return;
    }
    let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
    let arrows = [
        (corner.row > 0, x, area.y, ('▲', '^')),
        (corner.row + visible.rows < whole.rows, x, area.bottom() - 1, ('▼', 'v')),
        (corner.col > 0, area.x, y, ('◀', '{')),
        (corner.col + visible.cols < whole.cols, area.right() - 1, y, ('▶', '}')),
    ];
    for (_, x, y, (unicode, ascii)) in arrows.into_iter().filter(|arrow| arrow.0) {
        // An arrow never hides a thing.
        let pos = Pos::new(
            corner.row + i32::from((y - area.y) / height),
            corner.col + i32::from((x - area.x) / width),
        );
        let tile = board.scene.tile(pos);
        if tile.actor.or(tile.thing).is_none_or(Look::is_wall) {
            canvas.stamp(
                x,
                y,
                [canvas.palette.pick(unicode, ascii)],
                canvas.palette.chosen(Ink::Faint),
            );
        }
    }
}

/// Draws `scene` small at the top of `area`, and returns the rows that it took.
pub fn preview(canvas: &mut Canvas, scene: &dyn Scene, area: Rect) -> u16 {
    let scales = &scales(scene)[2..];
    let scale = scales.iter().copied().find(|&scale| fits(scene, scale, area)).unwrap_or(scales[1]);
    let (width, height) = extent(scene, scale);
    let area = Rect { width: width.min(area.width), height: height.min(area.height), ..area };
    let targets = canvas.targets.len();
    draw(canvas, &Board::plain(scene), scale, area);
    canvas.targets.truncate(targets);
    area.height
}
