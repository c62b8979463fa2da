//! A View, laid out in pixels for a display of any size and density.

mod buttons;
mod guides;
mod hit_map;
mod layout;
mod lines;
mod menu;
mod panel;
mod phone;
mod pointing;
mod scenery;
mod ui;
mod viewport;

use std::time::Duration;

use tilekeep_app::input::Target;
use tilekeep_app::view::{Body, View};

use self::hit_map::HitMap;
pub(crate) use self::hit_map::{Control, Scroller};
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
        if self.touch {
            // Capitals come out about 11 logical pixels high, or more on a tablet.
            let side = width.min(height);
            let wanted = ((1.6 * self.density).round() as u32).max(side / 400);
            return wanted.min(side / 200).max(1) as i32;
        }
        let wanted = ((2.0 * self.density) as u32).max((width / 640).min(height / 360));
        let least_width = if width > height { layout::LEAST_WIDE as u32 } else { 240 };
        wanted.min(width / least_width).min(height / 250).max(1) as i32
    }
}

/// What is kept from frame to frame while the screen is the same one.
#[derive(Default)]
struct ScreenState {
    viewport: Viewport,
    list: menu::ListState,
    button_page: usize,
    /// How far the panel, or the dialog while there is one, is scrolled.
    scroll: i32,
    page: panel::PageState,
    is_menu_open: bool,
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
    is_drawable: bool,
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
            is_drawable: false,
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
        self.state.list = Default::default();
        self.state.viewport.reset_zoom();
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
        self.hit_map.clear();
        self.is_drawable = matches!(&view.body, Body::Board(board) if board.drawable);
        let unit = self.display.unit();
        let ui = Ui {
            theme: self.sprites.pack.theme,
            canvas: &mut self.canvas,
            sprites: &mut self.sprites,
            hit_map: &mut self.hit_map,
            unit,
            hovered: self.hovered,
            touch: self.display.touch,
            density: self.display.density,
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
            (self.state.scroll, self.state.is_menu_open) = (0, false);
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
        self.hit_map.find(Control::App(target))
    }

    /// A point that opens or closes the menu in which a phone keeps its other buttons.
    pub fn find_menu(&self) -> Option<(i32, i32)> {
        self.hit_map.find(Control::Menu)
    }

    pub fn is_menu_open(&self) -> bool {
        self.state.is_menu_open
    }

    /// The side of the last frame's tiles and the area that its board had, in the canvas's pixels.
    pub fn board_size(&self) -> Option<(i32, (i32, i32))> {
        self.hit_map.board.map(|(area, place, _)| (place.tile, (area.w, area.h)))
    }
}
