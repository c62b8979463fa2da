//! A View as HTML elements, for screen readers. page/outline.js builds them, and sets text as text.

use std::collections::BTreeMap;

use serde::Serialize;
use tilekeep_app::input::Target;
use tilekeep_app::view::{Board, Body, Button, Dialog, Line, Menu, Section, View};
use tilekeep_engine::grid::Pos;

use crate::spoken::{self, join};

/// The most rows and columns in the board's table, which holds the tiles round the player.
const TABLE_SIDE: i32 = 15;

#[derive(Serialize)]
struct Part {
    tag: &'static str,
    attributes: BTreeMap<&'static str, String>,
    text: String,
    children: Vec<Part>,
}

impl Part {
    fn text(tag: &'static str, text: impl ToString) -> Self {
        Self { tag, attributes: BTreeMap::new(), text: text.to_string(), children: Vec::new() }
    }

    fn around(tag: &'static str, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..Self::text(tag, "") }
    }

    fn with(mut self, attribute: &'static str, value: impl ToString) -> Self {
        self.attributes.insert(attribute, value.to_string());
        self
    }

    fn with_if(self, holds: bool, attribute: &'static str, value: &str) -> Self {
        if holds { self.with(attribute, value) } else { self }
    }
}

#[derive(Default, Serialize)]
pub struct Outline {
    /// For the browser's tab.
    title: String,
    /// The open dialog's title, if any.
    dialog: String,
    parts: Vec<Part>,
    spoken: Vec<String>,
    /// What each button presses, by its `data-control`.
    #[serde(skip)]
    pub controls: Vec<Target>,
}

impl Outline {
    pub fn of(view: &View) -> Self {
        let mut outline = Self::default();
        let heading = join(&[&view.title, &view.subtitle], ": ");
        let at_home = matches!(&view.body, Body::Menu(menu) if menu.home);
        outline.title = if at_home { "Tilekeep".into() } else { format!("{heading} - Tilekeep") };
        let dialog = view.dialog.as_ref().map(|dialog| outline.dialog(dialog));
        let of_dialog = outline.controls.len();
        let notice = view.notice.as_ref().map_or("", |notice| &notice.text);
        let body = match &view.body {
            Body::Menu(menu) => outline.menu(menu),
            Body::Board(board) => outline.board(board),
            Body::Page { lines, .. } => Part::around("article", paragraphs(lines)),
        };
        // Each part keeps its place as others come and go, so that a reader's cursor does too.
        let mut screen = Part::around(
            "div",
            [
                Part::text("h1", heading),
                Part::text("p", notice),
                body,
                Part::around("div", view.panel.iter().map(section)),
                outline.buttons("Actions", &view.buttons),
            ],
        );
        // The board and the log stay readable under an end screen, but only a dialog takes presses.
        if dialog.is_some() {
            outline.controls.truncate(of_dialog);
            disable_buttons(&mut screen);
        }
        outline.parts = vec![Part::around("div", dialog), screen];
        outline.spoken = spoken::summary(view);
        outline
    }

    fn control(&mut self, target: Target, label: impl ToString) -> Part {
        self.controls.push(target);
        Part::text("button", label).with("data-control", self.controls.len() - 1)
    }

    fn buttons(&mut self, name: &str, buttons: &[Button]) -> Part {
        let button = |button: &Button| {
            let label = spoken::button(button);
            // One that is truly disabled would drop the focus as it greys.
            (self.control(Target::Action(button.shortcut.action), label))
                .with_if(!button.enabled, "aria-disabled", "true")
                .with_if(button.lit, "aria-pressed", "true")
                .with("aria-keyshortcuts", button.shortcut.key.name())
        };
        Part::around("div", buttons.iter().map(button))
            .with("role", "group")
            .with("aria-label", name)
    }

    fn dialog(&mut self, dialog: &Dialog) -> Part {
        self.dialog = dialog.title.text.clone();
        let parts = [
            Part::text("h2", &self.dialog),
            Part::around("div", paragraphs(&dialog.lines)),
            self.buttons("Choices", &dialog.buttons),
        ];
        Part::around("div", parts).with("role", "dialog").with("aria-label", &self.dialog)
    }

    fn menu(&mut self, menu: &Menu) -> Part {
        let items = menu.items.iter().enumerate().map(|(index, item)| {
            if item.heading {
                return Part::around("li", [Part::text("h2", spoken::item(item))]);
            }
            let selected = index == menu.selected;
            // Tab stops once in a list, and the arrows move within it.
            let button = (self.control(Target::Item(index), spoken::item(item)))
                .with_if(selected, "aria-current", "true")
                .with_if(!selected, "tabindex", "-1");
            Part::around("li", [button])
        });
        Part::around("nav", [Part::around("ul", items)]).with("aria-label", "Menu")
    }

    fn board(&mut self, board: &Board) -> Part {
        let size = board.scene.size();
        let span = |centre: i32, length: i32| {
            let first = (centre - TABLE_SIDE / 2).min(length - TABLE_SIDE).max(0);
            first..length.min(first + TABLE_SIDE)
        };
        let (rows, cols) = (span(board.focus.row, size.rows), span(board.focus.col, size.cols));
        let header = |scope, number| Part::text("th", number).with("scope", scope);
        let top =
            [Part::text("td", "")].into_iter().chain(cols.clone().map(|col| header("col", col)));
        let mut table = vec![Part::around("tr", top)];
        for row in rows.clone() {
            let cells = cols.clone().map(|col| {
                let pos = Pos::new(row, col);
                let tile = self.control(Target::Tile(pos), spoken::tile(board, pos));
                Part::around("td", [tile.with("tabindex", -1)])
            });
            table.push(Part::around("tr", [header("row", row)].into_iter().chain(cells)));
        }
        let shown = rows.flat_map(|row| cols.clone().map(move |col| Pos::new(row, col)));
        let nearby = spoken::nearby(board, shown).into_iter().map(|thing| Part::text("li", thing));
        let caption = format!("{} rows of {} tiles", size.rows, size.cols);
        let parts = [
            Part::text("h2", "Board"),
            Part::text("p", spoken::surroundings(board)),
            Part::around("ul", nearby).with("aria-label", "Nearby"),
            Part::around("table", [Part::text("caption", caption), Part::around("tbody", table)]),
            self.buttons("Moves", &board.pad),
        ];
        Part::around("section", parts).with("aria-label", "Board")
    }
}

fn disable_buttons(part: &mut Part) {
    if part.attributes.remove("data-control").is_some() {
        part.attributes.insert("disabled", String::new());
    }
    part.children.iter_mut().for_each(disable_buttons);
}

fn section(section: &Section) -> Part {
    let title = if section.title.is_empty() { "Figures" } else { section.title.trim() };
    let lines = section.lines.iter().map(spoken::line).filter(|text| !text.is_empty());
    let list = Part::around("ul", lines.map(|text| Part::text("li", text)));
    Part::around("section", [Part::text("h2", title), list]).with("aria-label", title)
}

fn paragraphs(lines: &[Line]) -> impl Iterator<Item = Part> {
    let paragraph = |line| {
        let tag = if matches!(line, &Line::Heading(_)) { "h2" } else { "p" };
        Part::text(tag, spoken::line(line))
    };
    lines.iter().map(paragraph).filter(|part| !part.text.is_empty())
}
