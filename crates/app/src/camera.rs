//! Scrolling, for boards and lists that do not fit. Each front end keeps a camera of its own.

use tilekeep_engine::grid::{Pos, Size};

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    corner: Pos,
}

impl Camera {
    /// The top left tile to show. It moves only when `focus` comes near an edge of `visible`.
    pub fn follow(&mut self, whole: Size, visible: Size, focus: Pos) -> Pos {
        self.corner = Pos::new(
            scroll(self.corner.row, whole.rows, visible.rows, focus.row),
            scroll(self.corner.col, whole.cols, visible.cols, focus.col),
        );
        self.corner
    }
}

fn scroll(first: i32, whole: i32, visible: i32, focus: i32) -> i32 {
    let margin = (visible - 1).max(0) / 3;
    let first = if (first..first + visible).contains(&focus) { first } else { focus - visible / 2 };
    first.min(focus - margin).max(focus + margin + 1 - visible).min(whole - visible).max(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_focus_always_shows_and_the_view_stays_on_the_board() {
        for visible in 1..12 {
            let mut first = 0;
            for focus in (0..30).chain([3, 29, 0, 15]) {
                first = scroll(first, 30, visible, focus);
                assert!((first..first + visible).contains(&focus));
                assert!(first >= 0 && first + visible <= 30);
            }
        }
    }
}
