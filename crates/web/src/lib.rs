//! Puts the painted screens on a web page. page/page.js feeds it events and shows its pixels.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

#![cfg(target_arch = "wasm32")]

mod keys;
mod spoken;
mod storage;

use std::time::Duration;

use tilekeep_app::input::{Input, Target};
use tilekeep_app::view::Body;
use tilekeep_app::{App, GAMES, Host, Opening};
use tilekeep_engine::grid::Pos;
use tilekeep_engine::text::MAX_FILE_BYTES;
use tilekeep_paint::{Display, Driver, Gesture, MAX_DISPLAY};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::storage::{Downloads, LocalStore};

/// Times are milliseconds from `performance.now()`, and points are pixels of the canvas.
#[wasm_bindgen]
pub struct Page {
    driver: Driver,
    rgba: Vec<u32>,
}

fn time(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

/// The bytes of a file worth reading: one more than the app accepts, so that it refuses the file.
#[wasm_bindgen]
pub fn most_bytes() -> usize {
    MAX_FILE_BYTES + 1
}

#[wasm_bindgen]
pub fn most_side() -> u32 {
    MAX_DISPLAY
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, today: u32) -> Self {
        let host = Host { seed, today, pictures: true };
        let app = App::new(GAMES, Box::new(LocalStore), Box::new(Downloads), host);
        let no_folders = |_: &str| Err("the web page has only the built-in packs".into());
        Self { driver: Driver::new(app, Display::default(), no_folders), rgba: Vec::new() }
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f64, touch: bool) {
        self.driver.set_display(Display { width, height, density, touch });
    }

    /// Presses the key that a `KeyboardEvent` calls `name`, and says whether it is one of ours.
    pub fn key(&mut self, name: &str, shift: bool) -> bool {
        keys::named(name, shift).map(|key| self.driver.handle(Input::Key(key))).is_some()
    }

    pub fn point(&mut self, gesture: &str, x: i32, y: i32) {
        let gesture = match gesture {
            "move" => Gesture::Move((x, y)),
            "down" => Gesture::Down((x, y)),
            "touch" => Gesture::Down((x, y)),
            "alt" => Gesture::AltDown((x, y)),
            "up" => Gesture::Up,
            _ => Gesture::Leave,
        };
        self.driver.point(gesture, Duration::ZERO);
    }

    pub fn wheel(&mut self, notches: f64) {
        self.driver.point(Gesture::Wheel(notches), Duration::ZERO);
    }

    pub fn paste(&mut self, text: String) {
        self.driver.handle(Input::Paste(text));
    }

    pub fn open_file(&mut self, name: String, bytes: Vec<u8>) {
        self.driver.handle(Input::Open { name, bytes });
    }

    pub fn open_code(&mut self, code: String) {
        self.driver.change(|app| app.open(Opening::Code(code)));
    }

    pub fn notify(&mut self, error: &str) {
        self.driver.change(|app| app.notify(error));
    }

    /// Stores what is unsaved, as the page may be about to go.
    pub fn close(&mut self) {
        self.driver.change(App::close);
    }

    pub fn take_clipboard(&mut self) -> Option<String> {
        self.driver.take_clipboard()
    }

    /// Does a slice of work, and says whether there is more.
    pub fn advance(&mut self, now: f64) -> bool {
        if self.driver.app().has_quit() {
            self.driver.change(App::stay);
        }
        self.driver.advance(time(now));
        self.driver.app().is_busy()
    }

    /// When to advance and draw next, if ever.
    pub fn next_due(&self) -> Option<f64> {
        self.driver.next_due().map(|due| due.as_secs_f64() * 1000.0)
    }

    /// Draws a frame if one is due, and gives the address of its RGBA bytes in the module's memory.
    pub fn draw(&mut self, now: f64) -> Option<usize> {
        if !self.driver.take_due_frame(time(now)) {
            return None;
        }
        let pixels = self.driver.draw(time(now)).pixels();
        self.rgba.clear();
        self.rgba.extend(pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be()));
        Some(self.rgba.as_ptr() as usize)
    }

    pub fn is_home(&self) -> bool {
        matches!(self.driver.app().view().body, Body::Menu(menu) if menu.home)
    }

    /// What has been typed so far, while a dialog takes text.
    pub fn field(&self) -> Option<String> {
        self.driver.app().view().dialog?.field
    }

    /// The screen in a few sentences, for a screen reader.
    pub fn spoken(&self) -> String {
        spoken::summary(&self.driver.app().view())
    }

    /// Where the tile is on the canvas, so that the browser's tests can press it.
    pub fn find_tile(&self, row: i32, col: i32) -> Option<Vec<i32>> {
        self.find(Target::Tile(Pos::new(row, col)))
    }

    pub fn find_key(&self, name: &str) -> Option<Vec<i32>> {
        let action = self.driver.app().action_of(keys::named(name, false)?)?;
        self.find(Target::Action(action))
    }

    pub fn find_item(&self, label: &str) -> Option<Vec<i32>> {
        let Body::Menu(menu) = self.driver.app().view().body else { return None };
        self.find(Target::Item(menu.items.iter().position(|item| item.label.contains(label))?))
    }

    fn find(&self, target: Target) -> Option<Vec<i32>> {
        self.driver.painter().find(target).map(|(x, y)| vec![x, y])
    }
}
