//! The app and a painter, run together. The window and the web page only feed it and show it.

use std::time::Duration;

use tilekeep_app::App;
use tilekeep_app::input::Input;

use crate::canvas::Canvas;
use crate::pack::Pack;
use crate::pointer::{Gesture, Pointer};
use crate::screen::{Display, Painter};

/// From one frame to the next while something moves, and while the app only works.
const FRAME: Duration = Duration::from_millis(16);
const PROGRESS: Duration = Duration::from_millis(100);

/// Reads the pack in a folder, or says why not.
pub type LoadPack = fn(&str) -> Result<Pack, String>;

/// Times are from any fixed start, on a clock that never goes back.
pub struct Stage {
    app: App,
    painter: Painter,
    pointer: Pointer,
    load_pack: LoadPack,
    /// The pack that the settings named when they were last looked at.
    pack: String,
    frame_due: Option<Duration>,
    tick_due: Option<Duration>,
}

impl Stage {
    pub fn new(mut app: App, display: Display, load_pack: LoadPack) -> Self {
        let mut packs: Vec<_> = tilekeep_packs::names().into_iter().map(String::from).collect();
        let (usual, chosen) = (packs[0].clone(), &app.settings().pack);
        if chosen.is_empty() {
            app.choose_pack(&usual);
        } else if !packs.contains(chosen) {
            packs.push(chosen.clone());
        }
        app.set_packs(packs);
        let mut stage = Self {
            app,
            painter: Painter::new(Pack::usual(), display),
            pointer: Pointer::default(),
            load_pack,
            pack: usual,
            frame_due: None,
            tick_due: None,
        };
        stage.change(|_| {});
        stage
    }

    pub fn app(&self) -> &App {
        &self.app
    }

    pub fn painter(&self) -> &Painter {
        &self.painter
    }

    /// Lets `act` change the app, and shows what comes of it.
    pub fn change<T>(&mut self, act: impl FnOnce(&mut App) -> T) -> T {
        let result = act(&mut self.app);
        self.frame_due = Some(Duration::ZERO);
        // A folder is read afresh each time it is switched to, which shows its maker's changes.
        if self.pack != self.app.settings().pack {
            self.pack = self.app.settings().pack.clone();
            match Pack::built_in(&self.pack).map_or_else(|| (self.load_pack)(&self.pack), Ok) {
                Ok(pack) => self.painter.set_pack(pack),
                Err(why) => self.app.notify(why),
            }
        }
        result
    }

    pub fn handle(&mut self, input: Input) {
        if !self.app.has_quit() {
            self.change(|app| app.handle(input));
        }
    }

    pub fn point(&mut self, gesture: Gesture) {
        let hovered = self.painter.hovered;
        for input in self.pointer.follow(gesture, &mut self.painter) {
            self.handle(input);
        }
        let idle = matches!(gesture, Gesture::Move(_)) && !self.pointer.is_scrolling();
        if !idle || hovered != self.painter.hovered {
            self.frame_due = Some(Duration::ZERO);
        }
    }

    /// Text that the player asked to copy.
    pub fn take_clipboard(&mut self) -> Option<String> {
        self.app.take_clipboard()
    }

    pub fn set_display(&mut self, display: Display) {
        if display != self.painter.display() {
            self.painter.set_display(display);
            self.frame_due = Some(Duration::ZERO);
        }
    }

    /// Does a slice of the app's work, and its next timed move if that is due.
    pub fn advance(&mut self, now: Duration) {
        if self.app.is_busy() {
            self.app.work();
            let due = if self.app.is_busy() { now + PROGRESS } else { now };
            self.frame_due = Some(self.frame_due.map_or(due, |sooner| sooner.min(due)));
        }
        if self.tick_due.take_if(|due| *due <= now).is_some() && self.app.pause().is_some() {
            self.change(App::tick);
        }
        self.tick_due = self.app.pause().map(|pause| self.tick_due.unwrap_or(now + pause));
    }

    /// Whether to draw now. It says so once, so a hidden window that is never drawn stays idle.
    pub fn take_due_frame(&mut self, now: Duration) -> bool {
        self.frame_due.take_if(|due| *due <= now).is_some()
    }

    /// When there is next something to advance or draw. With none, only input brings a change.
    pub fn next_due(&self) -> Option<Duration> {
        let work = self.app.is_busy().then_some(Duration::ZERO);
        [work, self.tick_due, self.frame_due].into_iter().flatten().min()
    }

    pub fn draw(&mut self, now: Duration) -> &Canvas {
        self.painter.draw(&self.app.view(), self.app.settings().animations.then_some(now));
        self.frame_due = self.painter.is_moving().then_some(now + FRAME);
        self.painter.canvas()
    }
}
