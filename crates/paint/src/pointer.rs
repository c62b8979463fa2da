//! Turns what a mouse or a finger does into Input.

use tilekeep_app::input::{Input, Target};

use crate::screen::{Painter, Spot};

type Point = (i32, i32);

/// In units: how far a finger may slip and still tap, and how far one notch scrolls.
const SLIP: i32 = 6;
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
    /// A finger off the board, which taps when it lifts unless it has moved.
    Undecided(Point),
    /// A finger that came down at this point and scrolls.
    Scrolling(Point),
}

#[derive(Default)]
pub struct Pointer {
    at: Point,
    hold: Hold,
    /// The part of a notch that has not been passed on.
    turned: f64,
}

impl Pointer {
    pub fn follow(&mut self, gesture: Gesture, painter: &mut Painter) -> Vec<Input> {
        let inputs = self.inputs(gesture, painter);
        let on_board = matches!(target(painter.spot_at(self.at)), Some(Target::Tile(_)));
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
            Gesture::Touch(at) if matches!(target(painter.spot_at(at)), Some(Target::Tile(_))) => {
                self.inputs(Gesture::Down(at), painter)
            }
            Gesture::Touch(at) => {
                (self.at, self.hold, self.turned) = (at, Hold::Undecided(at), 0.0);
                painter.hovered = painter.spot_at(at);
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
                Vec::from_iter(target(painter.spot_at(at)).map(Input::AltPress))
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
            Hold::Undecided(start) if start.1.abs_diff(to.1) < (SLIP * unit) as u32 => None,
            Hold::Undecided(start) | Hold::Scrolling(start) => {
                let pixels = f64::from(self.at.1) - f64::from(to.1);
                (self.at, self.hold, painter.hovered) = (to, Hold::Scrolling(start), None);
                self.scroll(start, pixels / f64::from(NOTCH * unit), painter)
            }
            Hold::None | Hold::Pressed => {
                let (from, spot) = (std::mem::replace(&mut self.at, to), painter.spot_at(to));
                let hovered = std::mem::replace(&mut painter.hovered, spot);
                if self.hold == Hold::None {
                    (hovered != spot).then_some(Input::Hover(target(spot)))
                } else {
                    target(spot).filter(|_| painter.spot_at(from) != spot).map(Input::Drag)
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

fn target(spot: Option<Spot>) -> Option<Target> {
    match spot? {
        Spot::App(target) => Some(target),
        Spot::MoreButtons => None,
    }
}

fn press(at: Point, painter: &mut Painter) -> Option<Input> {
    let spot = painter.spot_at(at);
    if spot == Some(Spot::MoreButtons) {
        painter.turn_button_page();
    }
    target(spot).map(Input::Press)
}
