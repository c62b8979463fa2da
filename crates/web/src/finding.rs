//! Where things are on the canvas, so that the browser's tests can press them.

use tilekeep_app::input::Target;
use tilekeep_app::view::Body;
use tilekeep_engine::grid::Pos;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Page, keys};

/// Each gives the x and y of a point, if the thing is in sight.
#[wasm_bindgen]
impl Page {
    pub fn find_tile(&self, row: i32, col: i32) -> Option<Vec<i32>> {
        self.find(Target::Tile(Pos::new(row, col)))
    }

    pub fn find_key(&self, name: &str) -> Option<Vec<i32>> {
        let action = self.driver.app().action_of(keys::named(name)?)?;
        self.find(Target::Action(action))
    }

    pub fn find_button(&self, label: &str) -> Option<Vec<i32>> {
        let view = self.driver.app().view();
        let buttons = view.dialog.map_or(view.buttons, |dialog| dialog.buttons);
        self.find(Target::Action(buttons.iter().find(|it| it.label == label)?.shortcut.action))
    }

    pub fn find_item(&self, label: &str) -> Option<Vec<i32>> {
        let Body::Menu(menu) = self.driver.app().view().body else { return None };
        self.find(Target::Item(menu.items.iter().position(|item| item.label.contains(label))?))
    }

    /// The button that opens a phone's menu of further buttons.
    pub fn find_menu(&self) -> Option<Vec<i32>> {
        self.driver.painter().find_menu().map(|(x, y)| vec![x, y])
    }

    fn find(&self, target: Target) -> Option<Vec<i32>> {
        self.driver.painter().find(target).map(|(x, y)| vec![x, y])
    }
}
