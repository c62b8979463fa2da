//! Choosing how a board shows: the size of its tiles, and what gives way to it.

use ratatui::layout::Rect;
use tilekeep_app::view::{Board, Line, Section};

use crate::board::{self, Scale};

/// The columns of a panel beside the board, and of the gap before it.
pub const PANEL: u16 = 29;
pub const GAP: u16 = 2;
/// The rows for the notice and the buttons, and for a panel under the board.
pub const FOOT: u16 = 3;
const STRIP: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Beside,
    Under,
    /// Only its figures show, on the title's line.
    InTitle,
}

#[derive(Clone, Copy)]
pub struct Fitting {
    /// `None` for an overview, in which tiles share cells.
    pub scale: Option<Scale>,
    /// The room for the board.
    pub area: Rect,
    pub panel: Panel,
}

impl Fitting {
    /// The whole board if any arrangement can show it, and else the part around the player. When
    /// the board is `switched`, the other of the two.
    pub fn choose(board: &Board, panel: &[Section], screen: Rect) -> Self {
        let (scene, scales) = (board.scene, board::scales(board.scene));
        let (square, narrow) = scales.split_at(scales.len() - 1);
        let place = |panel, top: u16, bottom: u16| {
            let width = screen.width - if panel == Panel::Beside { PANEL + GAP + 1 } else { 0 };
            let area = Rect::new(screen.x, screen.y + top, width, screen.height - top - bottom);
            Self { scale: None, area, panel }
        };
        let (beside, under) = (place(Panel::Beside, 1, FOOT), place(Panel::Under, 1, FOOT + STRIP));
        // The editor's palette needs a panel.
        let mut lines = panel.iter().flat_map(|section| &section.lines);
        let needs_panel =
            lines.any(|line| matches!(line, Line::Palette { .. })) && beside.area.width >= 24;
        let mut places = vec![beside, under];
        // Then the foot gives up a row at a time, and at last the title goes.
        for (top, bottom) in [(1, 3), (1, 2), (1, 1), (0, 1)] {
            places.extend([Panel::Beside, Panel::InTitle].map(|panel| place(panel, top, bottom)));
        }
        places.retain(|place| place.panel == Panel::Beside || !needs_panel);

        let at = |place: Self, scale| Self { scale: Some(scale), ..place };
        let fits = |place: Self, scale| board::fits(scene, scale, place.area);
        let roomy = places.iter().take(if needs_panel { 1 } else { 2 });
        let whole = (roomy.flat_map(|&place| scales.iter().map(move |&scale| (place, scale))))
            .chain(
                places
                    .iter()
                    .flat_map(|&place| scales[2..].iter().map(move |&scale| (place, scale))),
            )
            .find(|&(place, scale)| fits(place, scale));
        let scrolling = if beside.area.width >= 30 || needs_panel { beside } else { under };
        match (whole, board.switched) {
            (Some((place, scale)), false) => at(place, scale),
            (None, false) => at(scrolling, square[square.len() - 1]),
            (Some((_, scale)), true) => {
                let larger = square.iter().take_while(|&&other| other != scale).last();
                at(scrolling, larger.copied().unwrap_or(scale))
            }
            (None, true) if needs_panel => beside,
            (None, true) => match place(Panel::InTitle, 0, 0) {
                bare if fits(bare, narrow[0]) => at(bare, narrow[0]),
                _ => place(Panel::InTitle, 1, 2),
            },
        }
    }
}
