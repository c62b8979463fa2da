//! Turns what a mouse or a finger does into Input.

use tilekeep_app::input::{Input, Target};

use crate::screen::{Control, Painter};

type Point = (i32, i32);

/// How far a finger may move and still count as a tap, in layout units.
const TAP_SLOP: i32 = 6;
/// How far one notch of the wheel scrolls, in layout units.
const NOTCH: i32 = 24;

/// Points are in the canvas's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Move(Point),
    Down(Point),
    /// A finger came down. Its lifting is [`Gesture::Up`].
    Touch(Point),
    Up,
    /// The other mouse button went down.
    AltDown(Point),
    /// The pointer left, or the system took the finger over.
    Leave,
    /// Notches, or parts of one; down is positive.
    Wheel(f64),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    None,
    Pressed,
    /// A finger came down outside the board. Lifting it is a tap; moving it starts to scroll.
    Undecided(Point),
    /// A finger that came down at this point and scrolls.
    Scrolling(Point),
}

#[derive(Default)]
pub struct Pointer {
    at: Point,
    hold: Hold,
    /// The fraction of a notch scrolled so far, kept until it makes a whole one.
    turned: f64,
}

impl Pointer {
    pub fn follow(&mut self, gesture: Gesture, painter: &mut Painter) -> Vec<Input> {
        let inputs = self.inputs(gesture, painter);
        let on_board = matches!(target(painter.control_at(self.at)), Some(Target::Tile(_)));
        painter.hold_board(self.hold == Hold::Pressed && on_board);
        inputs
    }

    fn inputs(&mut self, gesture: Gesture, painter: &mut Painter) -> Vec<Input> {
        match gesture {
            Gesture::Move(to) => Vec::from_iter(self.moved(to, painter)),
            Gesture::Down(at) => {
                (self.at, self.hold) = (at, Hold::Pressed);
                Vec::from_iter(press(at, painter))
            }
            Gesture::Touch(at)
                if matches!(target(painter.control_at(at)), Some(Target::Tile(_))) =>
            {
                self.inputs(Gesture::Down(at), painter)
            }
            Gesture::Touch(at) => {
                (self.at, self.hold, self.turned) = (at, Hold::Undecided(at), 0.0);
                painter.hovered = painter.control_at(at);
                Vec::new()
            }
            Gesture::Up => match std::mem::take(&mut self.hold) {
                Hold::Pressed => vec![Input::Release],
                Hold::Undecided(at) => {
                    painter.hovered = None;
                    press(at, painter).into_iter().chain([Input::Release]).collect()
                }
                Hold::None | Hold::Scrolling(_) => Vec::new(),
            },
            Gesture::AltDown(at) => {
                Vec::from_iter(target(painter.control_at(at)).map(Input::AltPress))
            }
            Gesture::Leave => {
                painter.hovered = None;
                let released = std::mem::take(&mut self.hold) == Hold::Pressed;
                released.then_some(Input::Release).into_iter().chain([Input::Hover(None)]).collect()
            }
            Gesture::Wheel(notches) => Vec::from_iter(self.scroll(self.at, notches, painter)),
        }
    }

    pub fn is_scrolling(&self) -> bool {
        matches!(self.hold, Hold::Scrolling(_))
    }

    fn moved(&mut self, to: Point, painter: &mut Painter) -> Option<Input> {
        let unit = painter.unit();
        match self.hold {
            Hold::Undecided(start) if start.1.abs_diff(to.1) < (TAP_SLOP * unit) as u32 => None,
            Hold::Undecided(start) | Hold::Scrolling(start) => {
                let pixels = f64::from(self.at.1) - f64::from(to.1);
                (self.at, self.hold, painter.hovered) = (to, Hold::Scrolling(start), None);
                self.scroll(start, pixels / f64::from(NOTCH * unit), painter)
            }
            Hold::None | Hold::Pressed => {
                let (from, control) = (std::mem::replace(&mut self.at, to), painter.control_at(to));
                let hovered = std::mem::replace(&mut painter.hovered, control);
                if self.hold == Hold::None {
                    (hovered != control).then_some(Input::Hover(target(control)))
                } else {
                    target(control).filter(|_| painter.control_at(from) != control).map(Input::Drag)
                }
            }
        }
    }

    fn scroll(&mut self, at: Point, notches: f64, painter: &mut Painter) -> Option<Input> {
        let notches = if notches.is_finite() { notches.clamp(-100.0, 100.0) } else { 0.0 };
        if painter.scroll_at(at, (notches * f64::from(NOTCH)).round() as i32) {
            return None;
        }
        let whole = (self.turned + notches).trunc();
        self.turned += notches - whole;
        (whole != 0.0).then_some(Input::Scroll(whole as i32))
    }
}

fn target(control: Option<Control>) -> Option<Target> {
    match control? {
        Control::App(target) => Some(target),
        Control::MoreButtons => None,
    }
}

fn press(at: Point, painter: &mut Painter) -> Option<Input> {
    let control = painter.control_at(at);
    if control == Some(Control::MoreButtons) {
        painter.turn_button_page();
    }
    target(control).map(Input::Press)
}
