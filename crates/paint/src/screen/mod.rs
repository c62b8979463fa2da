//! A View, laid out in pixels for a display of any size and density.

mod buttons;
mod guides;
mod layout;
mod lines;
mod menu;
mod panel;
mod scenery;
mod spots;
mod ui;
mod viewport;

use std::time::Duration;

use tilekeep_app::input::Target;
use tilekeep_app::view::{Body, View};

use self::layout::Layout;
pub(crate) use self::spots::Spot;
use self::spots::Spots;
use self::ui::Ui;
use self::viewport::Viewport;
use crate::canvas::{Canvas, Rect};
use crate::pack::Pack;
use crate::sprites::Sprites;

/// The longest side of a display. A larger one is drawn on only this far.
pub const MAX_DISPLAY: u32 = 8192;

/// What a screen is drawn for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Display {
    /// In the device's own pixels.
    pub width: u32,
    pub height: u32,
    /// The device's pixels in one that a desktop or a web page counts.
    pub density: f64,
    /// Whether fingers work it.
    pub touch: bool,
}

impl Display {
    pub const fn desktop(width: u32, height: u32) -> Self {
        Self { width, height, density: 1.0, touch: false }
    }

    /// The pixels in one of the font's. It is a whole number, which keeps everything crisp.
    fn unit(self) -> i32 {
        let (width, height) = (self.width.min(MAX_DISPLAY), self.height.min(MAX_DISPLAY));
        let wanted = ((2.0 * self.density) as u32).max((width / 640).min(height / 360));
        wanted.min(width / 240).min(height / 250).max(1) as i32
    }
}

/// What is kept from frame to frame while the screen is the same one.
#[derive(Default)]
struct Memory {
    viewport: Viewport,
    list: menu::Place,
    button_page: usize,
    bar_height: i32,
    /// How far the panel, or the dialog while there is one, is scrolled.
    scroll: i32,
}

pub struct Painter {
    display: Display,
    canvas: Canvas,
    sprites: Sprites,
    spots: Spots,
    memory: Memory,
    /// The last frame's title and whether it had a board, and its dialog's title.
    screen: Option<(String, bool)>,
    dialog: Option<String>,
    pub(crate) hovered: Option<Spot>,
    moving: bool,
}

impl Painter {
    pub fn new(pack: Pack, display: Display) -> Self {
        Self {
            display,
            canvas: Canvas::default(),
            sprites: Sprites::new(pack),
            spots: Spots::default(),
            memory: Memory::default(),
            screen: None,
            dialog: None,
            hovered: None,
            moving: false,
        }
    }

    pub fn set_pack(&mut self, pack: Pack) {
        self.sprites = Sprites::new(pack);
    }

    pub fn display(&self) -> Display {
        self.display
    }

    pub fn set_display(&mut self, display: Display) {
        (self.memory.bar_height, self.memory.list) = Default::default();
        self.display = display;
    }

    /// Draws `view` as it is at `now`, on any steady clock. With no time it is drawn at rest.
    pub fn draw(&mut self, view: &View, now: Option<Duration>) -> &Canvas {
        self.forget_what_changed(view);
        let [width, height] =
            [self.display.width, self.display.height].map(|side| side.min(MAX_DISPLAY) as i32);
        if self.canvas.bounds() != Rect::new(0, 0, width, height) {
            self.canvas = Canvas::new(width, height);
        }
        self.spots = Spots::default();
        let unit = self.display.unit();
        let ui = Ui {
            theme: self.sprites.pack.theme,
            canvas: &mut self.canvas,
            sprites: &mut self.sprites,
            spots: &mut self.spots,
            unit,
            hovered: self.hovered,
            touch: self.display.touch,
        };
        let screen = Rect::new(0, 0, width / unit, height / unit);
        self.moving = Layout { ui, view, memory: &mut self.memory, screen }.draw(now);
        &self.canvas
    }

    fn forget_what_changed(&mut self, view: &View) {
        let screen = Some((view.title.clone(), matches!(view.body, Body::Board(_))));
        let dialog = view.dialog.as_ref().map(|dialog| dialog.title.text.clone());
        if self.screen != screen {
            self.memory = Memory::default();
        } else if self.dialog != dialog {
            self.memory.scroll = 0;
        }
        (self.screen, self.dialog) = (screen, dialog);
    }

    /// The last frame.
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Whether the last frame was part of an animation.
    pub fn is_moving(&self) -> bool {
        self.moving
    }

    /// A point of the last frame that presses `target`, if it is in sight.
    pub fn find(&self, target: Target) -> Option<(i32, i32)> {
        self.spots.find(target)
    }

    pub(crate) fn spot_at(&self, point: (i32, i32)) -> Option<Spot> {
        self.spots.at(point)
    }

    pub(crate) fn unit(&self) -> i32 {
        self.display.unit()
    }

    /// Keeps a board from scrolling away under a pointer that is held down on it.
    pub(crate) fn hold_board(&mut self, held: bool) {
        self.memory.viewport.held = held;
    }

    pub(crate) fn turn_button_page(&mut self) {
        self.memory.button_page += 1;
    }

    /// Scrolls what is at `point` by so many units, and says whether it is something that can.
    pub(crate) fn scroll_at(&mut self, point: (i32, i32), units: i32) -> bool {
        let is_at = |rect: Option<Rect>| rect.is_some_and(|rect| rect.contains(point));
        let scroll = if is_at(self.spots.long_card) {
            &mut self.memory.scroll
        } else if is_at(self.spots.long_list) {
            &mut self.memory.list.scroll
        } else {
            return false;
        };
        *scroll = scroll.saturating_add(units);
        true
    }
}
