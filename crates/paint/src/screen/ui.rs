//! The parts that every screen is made of. Sizes are in layout units: pixels of the font.

use tilekeep_app::action::Action;
use tilekeep_app::input::{Key, Target};
use tilekeep_engine::scene::Look;

use super::hit_map::{Control, HitMap, Overflow, Scroller};
use crate::canvas::{Canvas, Colour, Rect};
use crate::font::{self, Pen};
use crate::pack::Theme;
use crate::sprites::{Form, Sprites};

/// The space between cards.
pub const GAP: i32 = 4;
/// The space from a card's edge to its contents.
pub const PADDING: i32 = 7;
/// The side of a sprite beside text.
pub const ICON: i32 = 18;

pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub sprites: &'a mut Sprites,
    pub hit_map: &'a mut HitMap,
    pub theme: Theme,
    /// The canvas pixels in a unit.
    pub unit: i32,
    pub hovered: Option<Control>,
    /// Whether what can be pressed must be large enough for a finger.
    pub touch: bool,
    /// The canvas pixels in a logical pixel.
    pub density: f64,
}

pub fn key_label(key: Key) -> String {
    match key {
        Key::Arrow(direction) => font::arrow(direction).into(),
        key => key.name(),
    }
}

pub fn keycap_width(key: Key) -> i32 {
    (font::width(&key_label(key)) + 6).max(11)
}

impl Ui<'_> {
    /// The least side of something that a thumb presses: 46 logical pixels.
    pub fn thumb(&self) -> i32 {
        let units = (46.0 * self.density / f64::from(self.unit)).ceil() as i32;
        if self.touch { units.clamp(20, 46) } else { 24 }
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.canvas.fill(rect.times(self.unit), colour);
    }

    pub fn rounded(&mut self, rect: Rect, colour: Colour) {
        self.canvas.rounded(rect.times(self.unit), self.unit, colour);
    }

    pub fn pen(&self, colour: Colour) -> Pen {
        Pen::new(self.unit, colour)
    }

    /// Writes at the left of `rect`, halfway down it, cut to its width.
    pub fn text(&mut self, rect: Rect, pen: Pen, text: &str) {
        let rect = rect.times(self.unit);
        let top = rect.y + (rect.h - font::CAP * pen.dot) / 2 / self.unit * self.unit;
        if rect.w > 0 {
            pen.write(self.canvas, rect.x, top, &font::cut(text, rect.w / pen.dot));
        }
    }

    pub fn centred_text(&mut self, rect: Rect, pen: Pen, text: &str) {
        let spare = (rect.w - font::width(text) * pen.dot / self.unit).max(0);
        self.text(rect.padded(spare / 2, 0), pen, text);
    }

    /// Calls `draw` with both drawing and controls clipped to `rect`.
    pub fn inside(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let before = self.canvas.clip(self.canvas.clipped(rect.times(self.unit)));
        draw(self);
        self.canvas.clip(before);
    }

    /// Lets `rect` be pressed, and says whether the pointer is on it.
    pub fn control(&mut self, rect: Rect, control: Control) -> bool {
        self.hit_map.add(self.canvas.clipped(rect.times(self.unit)), control);
        self.hovered == Some(control)
    }

    pub fn action_control(&mut self, rect: Rect, action: Action) -> bool {
        self.control(rect, Control::App(Target::Action(action)))
    }

    /// Keeps a press on `rect` from reaching the board under it.
    pub fn cover(&mut self, rect: Rect) {
        self.control(rect, Control::Cover);
    }

    /// A square button with one large character on it.
    pub fn sign_button(&mut self, rect: Rect, sign: &str, control: Control) {
        let hovered = self.control(rect, control);
        self.button_face(rect.inset(2), false, hovered);
        let pen = Pen::new(self.unit * 3 / 2, self.theme.accent);
        pen.centre(self.canvas, rect.times(self.unit).centre(), sign);
    }

    pub fn card(&mut self, rect: Rect) {
        self.framed(rect, self.theme.edge);
    }

    /// A raised panel with a stud at each corner.
    pub fn framed(&mut self, rect: Rect, edge: Colour) {
        self.rounded(rect, self.theme.outline);
        self.rounded(rect.inset(1), edge);
        self.fill(rect.inset(2), self.theme.panel);
        self.fill(rect.inset(2).take_bottom(1), self.theme.well);
        for x in [rect.x + 1, rect.right() - 4] {
            for y in [rect.y + 1, rect.bottom() - 4] {
                self.fill(Rect::new(x, y, 3, 3), edge);
                self.fill(Rect::new(x + 1, y + 1, 1, 1), edge.towards(Colour::WHITE, 150));
            }
        }
    }

    /// A button's face. One that is lit is sunk, and filled with the accent.
    pub fn button_face(&mut self, rect: Rect, lit: bool, hovered: bool) {
        let Theme { accent, button, edge, outline, .. } = self.theme;
        let face = if lit { accent } else { button };
        let face = if hovered { face.towards(Colour::WHITE, 45) } else { face };
        self.rounded(rect, outline);
        self.rounded(rect.inset(1), if lit || hovered { accent } else { edge });
        let mut inside = rect.inset(2);
        self.fill(inside, face);
        let shade = if lit { inside.take_top(1) } else { inside.take_bottom(1) };
        self.fill(shade, face.towards(Colour::BLACK, 70));
    }

    /// A key's name, at the left of `rect`.
    pub fn keycap(&mut self, rect: Rect, key: Key) {
        let cap = Rect::new(rect.x, rect.y + (rect.h - 11) / 2, keycap_width(key), 11);
        self.rounded(cap, self.theme.well);
        self.centred_text(cap, self.pen(self.theme.accent), &key_label(key));
    }

    /// A Look's sprite in the middle of the square `rect`, at the largest size that stays sharp.
    pub fn icon(&mut self, rect: Rect, look: &Look) {
        let rect = rect.times(self.unit);
        let side = self.sprites.sharp_size(rect.w);
        self.sprites.look(
            self.canvas,
            look,
            Rect::around(rect.centre(), side, side),
            Form::default(),
        );
    }

    /// Three stars in the middle of `rect`, hollow but for those `earned`.
    pub fn stars(&mut self, rect: Rect, earned: u8, size: i32) {
        let (x, y) = rect.times(self.unit).centre();
        let dot = size * self.unit;
        for star in 0..3 {
            let at = (x + (i32::from(star) - 1) * 11 * dot, y);
            if star < earned {
                let gold = self.theme.accent;
                let shade = Pen::new(dot, gold.towards(self.theme.enemy, 150));
                shade.outlined(self.theme.outline).centre(self.canvas, (at.0, at.1 + dot / 2), "★");
                Pen::new(dot, gold).centre(self.canvas, at, "★");
            } else {
                Pen::new(dot, self.theme.faint.faded(130)).centre(self.canvas, at, "☆");
            }
        }
    }

    /// A scrollbar for `card`, whose content is `whole` high and shows `seen` of it from `first`.
    pub fn scrollbar(&mut self, card: Rect, what: Scroller, first: i32, seen: i32, whole: i32) {
        if seen >= whole {
            return;
        }
        let track = Rect::new(card.right() - 5, card.y + 6, 3, card.h - 12);
        let share =
            |part: i32| (i64::from(track.h) * i64::from(part) / i64::from(whole.max(1))) as i32;
        let thumb = Rect::new(track.x, track.y + share(first), 3, share(seen).max(5) + 1);
        let grip = { card }.take_right(if self.touch { 12 } else { 8 });
        let hovered = self.control(grip, Control::Scrollbar(what));
        self.fill(track, self.theme.well);
        self.fill(
            thumb.intersection(track),
            if hovered { self.theme.plain } else { self.theme.accent },
        );
        let [area, track, thumb] = [card, track, thumb].map(|rect| rect.times(self.unit));
        self.hit_map.overflows.push(Overflow { what, area, track, thumb, whole });
    }
}
