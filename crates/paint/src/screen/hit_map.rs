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
    /// Opens or closes a phone's menu.
    Menu,
    Scrollbar(Scroller),
    /// It does nothing, and hides what is under it.
    Cover,
}

/// Something that may overflow. The painter scrolls it, without telling the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroller {
    /// The panel, or what lies over it.
    Card,
    List,
    Page,
}

/// A scroller that overflowed in the last frame.
#[derive(Clone, Copy)]
pub struct Overflow {
    pub what: Scroller,
    pub area: Rect,
    pub track: Rect,
    pub thumb: Rect,
    /// The height of its content, in layout units.
    pub whole: i32,
}

/// All in canvas pixels.
#[derive(Default)]
pub struct HitMap {
    controls: Vec<(Rect, Control)>,
    pub board: Option<(Rect, Placement, Size)>,
    pub overflows: Vec<Overflow>,
}

impl HitMap {
    /// Forgets all that has been drawn so far, as something now lies over it.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn add(&mut self, rect: Rect, control: Control) {
        self.controls.push((rect, control));
    }

    pub fn at(&self, point: (i32, i32)) -> Option<Control> {
        let control = self.controls.iter().rev().find(|(rect, _)| rect.contains(point));
        control.map(|&(_, control)| control).or_else(|| {
            let (_, place, size) = self.board.filter(|(area, ..)| area.contains(point))?;
            let pos = place.pos(point);
            size.contains(pos).then_some(Control::App(Target::Tile(pos)))
        })
    }

    /// A point that presses `control`, if it is in sight.
    pub fn find(&self, control: Control) -> Option<(i32, i32)> {
        let tile = match (control, self.board) {
            (Control::App(Target::Tile(pos)), Some((_, place, _))) => Some(place.rect(pos)),
            _ => None,
        };
        let rects = self.controls.iter().rev().map(|&(rect, _)| rect).chain(tile);
        rects.map(Rect::centre).find(|&point| self.at(point) == Some(control))
    }
}
