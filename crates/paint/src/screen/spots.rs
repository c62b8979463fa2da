//! What is where on the last frame, for the pointer.

use tilekeep_app::input::Target;
use tilekeep_engine::grid::Size;

use crate::board::Placement;
use crate::canvas::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    App(Target),
    /// The button that shows those that did not fit.
    MoreButtons,
}

/// All in canvas pixels.
#[derive(Default)]
pub struct Spots {
    spots: Vec<(Rect, Spot)>,
    pub board: Option<(Rect, Placement, Size)>,
    /// A panel or dialog that holds more than shows. The app does not know that it scrolls.
    pub long_card: Option<Rect>,
    /// Likewise a menu's list.
    pub long_list: Option<Rect>,
}

impl Spots {
    pub fn add(&mut self, rect: Rect, spot: Spot) {
        self.spots.push((rect, spot));
    }

    pub fn at(&self, point: (i32, i32)) -> Option<Spot> {
        let spot = self.spots.iter().rev().find(|(rect, _)| rect.contains(point));
        spot.map(|&(_, spot)| spot).or_else(|| {
            let (area, place, size) = self.board?;
            let pos = place.pos(point);
            (area.contains(point) && size.contains(pos)).then_some(Spot::App(Target::Tile(pos)))
        })
    }

    /// A point that presses `target`, if it is in sight.
    pub fn find(&self, target: Target) -> Option<(i32, i32)> {
        let spot = Spot::App(target);
        let tile = match (target, self.board) {
            (Target::Tile(pos), Some((_, place, _))) => Some(place.rect(pos)),
            _ => None,
        };
        let rects = self.spots.iter().map(|&(rect, _)| rect).chain(tile);
        rects.map(Rect::centre).find(|&point| self.at(point) == Some(spot))
    }
}
