//! What the pointer asks of the last frame, and what it changes for the next.

use tilekeep_app::input::Target;

use super::{Control, Painter, Scroller};
use crate::pointer::Point;

impl Painter {
    pub(crate) fn control_at(&self, point: Point) -> Option<Control> {
        self.hit_map.at(point)
    }

    pub(crate) fn unit(&self) -> i32 {
        self.display.unit()
    }

    /// Does what one of the painter's own controls does, or returns the app's target.
    pub(crate) fn press(&mut self, control: Control) -> Option<Target> {
        match control {
            // Closing the menu first lets its own Back button leave the screen.
            Control::App(target) => {
                self.close_menu();
                return Some(target);
            }
            Control::MoreButtons => self.state.button_page += 1,
            Control::Menu => {
                (self.state.is_menu_open, self.state.scroll) = (!self.state.is_menu_open, 0)
            }
            Control::Scrollbar(_) | Control::Cover => {}
        }
        None
    }

    /// Says whether it was open.
    pub(crate) fn close_menu(&mut self) -> bool {
        std::mem::take(&mut self.state.is_menu_open)
    }

    /// Whether `point` is on a board or its surroundings.
    pub(crate) fn is_on_board(&self, point: Point) -> bool {
        let is_bare = matches!(self.control_at(point), None | Some(Control::App(Target::Tile(_))));
        is_bare && self.hit_map.board.is_some_and(|(area, ..)| area.contains(point))
    }

    pub(crate) fn is_drawable(&self) -> bool {
        self.is_drawable
    }

    pub(crate) fn board_scrolls(&self) -> bool {
        self.state.viewport.scrolls
    }

    /// Keeps a board from scrolling away under a pointer that draws on it.
    pub(crate) fn hold_board(&mut self, held: bool) {
        self.state.viewport.held = held;
    }

    pub(crate) fn pan(&mut self, by: Point) {
        self.state.viewport.pan(by);
    }

    pub(crate) fn zoom(&mut self, about: Point, factor: f64) {
        self.state.viewport.zoom(about, factor);
    }

    pub(crate) fn scroller_at(&self, point: Point) -> Option<Scroller> {
        let mut overflows = self.hit_map.overflows.iter();
        overflows.rfind(|overflow| overflow.area.contains(point)).map(|overflow| overflow.what)
    }

    /// How far `what` is scrolled, in layout units. The next frame brings it within bounds.
    pub(crate) fn offset(&mut self, what: Scroller) -> &mut i32 {
        match what {
            Scroller::Card => &mut self.state.scroll,
            Scroller::List => &mut self.state.list.scroll,
            Scroller::Page => &mut self.state.page.wanted,
        }
    }

    /// Brings a scrollbar's thumb under a press at `y`. Returns the offset, and how far each pixel
    /// of a drag moves it.
    pub(crate) fn grab_scrollbar(&mut self, what: Scroller, y: i32) -> Option<(i32, f64)> {
        let overflow = *self.hit_map.overflows.iter().rfind(|overflow| overflow.what == what)?;
        let (thumb, rate) =
            (overflow.thumb, f64::from(overflow.whole) / f64::from(overflow.track.h.max(1)));
        if !(thumb.y..thumb.bottom()).contains(&y) {
            *self.offset(what) += (f64::from(y - thumb.centre().1) * rate) as i32;
        }
        Some((*self.offset(what), rate))
    }
}
