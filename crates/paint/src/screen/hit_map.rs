//! Hit testing: what the last frame has under each point.

use tilekeep_app::input::Target;
use tilekeep_engine::grid::Size;

use crate::board::Placement;
use crate::canvas::Rect;

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    App(Target),
    /// The button that turns to the next page of buttons.
    MoreButtons,
}

/// All in canvas pixels.
#[derive(Default)]
pub struct HitMap {
    controls: Vec<(Rect, Control)>,
    pub board: Option<(Rect, Placement, Size)>,
    /// A panel or dialog that overflows. The painter scrolls it, without telling the app.
    pub long_card: Option<Rect>,
    /// A menu's list that overflows, scrolled in the same way.
    pub long_list: Option<Rect>,
}

impl HitMap {
    pub fn add(&mut self, rect: Rect, control: Control) {
        self.controls.push((rect, control));
    }

    pub fn at(&self, point: (i32, i32)) -> Option<Control> {
        let control = self.controls.iter().rev().find(|(rect, _)| rect.contains(point));
        control.map(|&(_, control)| control).or_else(|| {
            let (area, place, size) = self.board?;
            let pos = place.pos(point);
            (area.contains(point) && size.contains(pos)).then_some(Control::App(Target::Tile(pos)))
        })
    }

    /// A point that presses `target`, if it is in sight.
    pub fn find(&self, target: Target) -> Option<(i32, i32)> {
        let control = Control::App(target);
        let tile = match (target, self.board) {
            (Target::Tile(pos), Some((_, place, _))) => Some(place.rect(pos)),
            _ => None,
        };
        let rects = self.controls.iter().map(|&(rect, _)| rect).chain(tile);
        rects.map(Rect::centre).find(|&point| self.at(point) == Some(control))
    }
}
