//! A View, laid out in pixels for a display of any size and density.

mod buttons;
mod guides;
mod hit_map;
mod layout;
mod lines;
mod menu;
mod panel;
mod scenery;
mod ui;
mod viewport;

use std::time::Duration;

use tilekeep_app::input::Target;
use tilekeep_app::view::{Body, View};

pub(crate) use self::hit_map::Control;
use self::hit_map::HitMap;
use self::layout::Layout;
use self::ui::Ui;
use self::viewport::Viewport;
use crate::canvas::{Canvas, Rect};
use crate::pack::Pack;
use crate::sprites::Sprites;

/// The longest side of a display. A larger one is drawn only up to this size.
pub const MAX_DISPLAY: u32 = 8192;

/// What a screen is drawn for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Display {
    /// In the device's own pixels.
    pub width: u32,
    pub height: u32,
    /// Device pixels per logical pixel: the scale factor, or a browser's `devicePixelRatio`.
    pub density: f64,
    /// Whether it is used by touch.
    pub touch: bool,
}

impl Display {
    pub const fn desktop(width: u32, height: u32) -> Self {
        Self { width, height, density: 1.0, touch: false }
    }

    /// The device pixels in one layout unit, which is one pixel of the font. It is a whole number,
    /// so that nothing is blurred.
    fn unit(self) -> i32 {
        let (width, height) = (self.width.min(MAX_DISPLAY), self.height.min(MAX_DISPLAY));
        let wanted = ((2.0 * self.density) as u32).max((width / 640).min(height / 360));
        wanted.min(width / 240).min(height / 250).max(1) as i32
    }
}

/// What is kept from frame to frame while the screen is the same one.
#[derive(Default)]
struct ScreenState {
    viewport: Viewport,
    list: menu::ListState,
    button_page: usize,
    bar_height: i32,
    /// How far the panel, or the dialog while there is one, is scrolled.
    scroll: i32,
}

pub struct Painter {
    display: Display,
    canvas: Canvas,
    sprites: Sprites,
    hit_map: HitMap,
    state: ScreenState,
    /// The last frame's title and whether it had a board. A change means another screen.
    screen: Option<(String, bool)>,
    /// The title of the last frame's dialog.
    dialog: Option<String>,
    pub(crate) hovered: Option<Control>,
    moving: bool,
}

impl Painter {
    pub fn new(pack: Pack, display: Display) -> Self {
        Self {
            display,
            canvas: Canvas::default(),
            sprites: Sprites::new(pack),
            hit_map: HitMap::default(),
            state: ScreenState::default(),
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
        (self.state.bar_height, self.state.list) = Default::default();
        self.display = display;
    }

    /// Draws `view` as it is at `now`, on any steady clock. With no time it is drawn at rest.
    pub fn draw(&mut self, view: &View, now: Option<Duration>) -> &Canvas {
        self.reset_if_screen_changed(view);
        let [width, height] =
            [self.display.width, self.display.height].map(|side| side.min(MAX_DISPLAY) as i32);
        if self.canvas.bounds() != Rect::new(0, 0, width, height) {
            self.canvas = Canvas::new(width, height);
        }
        self.hit_map = HitMap::default();
        let unit = self.display.unit();
        let ui = Ui {
            theme: self.sprites.pack.theme,
            canvas: &mut self.canvas,
            sprites: &mut self.sprites,
            hit_map: &mut self.hit_map,
            unit,
            hovered: self.hovered,
            touch: self.display.touch,
        };
        let screen = Rect::new(0, 0, width / unit, height / unit);
        self.moving = Layout { ui, view, state: &mut self.state, screen }.draw(now);
        &self.canvas
    }

    fn reset_if_screen_changed(&mut self, view: &View) {
        let screen = Some((view.title.clone(), matches!(view.body, Body::Board(_))));
        let dialog = view.dialog.as_ref().map(|dialog| dialog.title.text.clone());
        if self.screen != screen {
            self.state = ScreenState::default();
        } else if self.dialog != dialog {
            self.state.scroll = 0;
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
        self.hit_map.find(target)
    }

    pub(crate) fn control_at(&self, point: (i32, i32)) -> Option<Control> {
        self.hit_map.at(point)
    }

    pub(crate) fn unit(&self) -> i32 {
        self.display.unit()
    }

    /// Keeps a board from scrolling away under a pointer that is held down on it.
    pub(crate) fn hold_board(&mut self, held: bool) {
        self.state.viewport.held = held;
    }

    pub(crate) fn turn_button_page(&mut self) {
        self.state.button_page += 1;
    }

    /// Scrolls what is at `point` by so many units, and says whether anything there scrolls.
    pub(crate) fn scroll_at(&mut self, point: (i32, i32), units: i32) -> bool {
        let is_at = |rect: Option<Rect>| rect.is_some_and(|rect| rect.contains(point));
        let scroll = if is_at(self.hit_map.long_card) {
            &mut self.state.scroll
        } else if is_at(self.hit_map.long_list) {
            &mut self.state.list.scroll
        } else {
            return false;
        };
        *scroll = scroll.saturating_add(units);
        true
    }
}
