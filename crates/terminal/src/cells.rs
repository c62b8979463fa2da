//! A screen's cells, and the bytes that turn one screen into the next.
//!
//! A ratatui `Buffer` holds a string in each cell, and clearing and comparing two took most of
//! the time from a key to the screen. These cells are plain values.

use std::io;
use std::num::NonZeroU8;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthChar;

/// Stands in the cell that a wide character's right half covers.
pub(crate) const COVERED: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub symbol: char,
    /// Each is one of the 256 standard colours, or the terminal's own.
    ink: Option<NonZeroU8>,
    paper: Option<NonZeroU8>,
    pub(crate) modifier: Modifier,
}

impl Cell {
    pub(crate) const BLANK: Self =
        Self { symbol: ' ', ink: None, paper: None, modifier: Modifier::empty() };

    pub(crate) fn restyle(&mut self, style: Style) {
        let index = |colour| match colour {
            Some(Color::Indexed(index)) => NonZeroU8::new(index),
            _ => None,
        };
        (self.ink, self.paper) = (index(style.fg).or(self.ink), index(style.bg).or(self.paper));
        self.modifier |= style.add_modifier;
    }

    fn is_wide(&self) -> bool {
        !self.symbol.is_ascii() && self.symbol.width() == Some(2)
    }

    pub fn for_ratatui(self) -> ratatui::buffer::Cell {
        let colour =
            |index: Option<NonZeroU8>| index.map_or(Color::Reset, |it| Color::Indexed(it.get()));
        let mut cell = ratatui::buffer::Cell::EMPTY;
        cell.set_char(self.symbol).set_fg(colour(self.ink)).set_bg(colour(self.paper));
        cell.modifier = self.modifier;
        cell
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub(crate) area: Rect,
    /// In reading order.
    pub all: Vec<Cell>,
}

impl Cells {
    /// Takes the size of `area`. Only the cells that this adds are blank.
    pub(crate) fn resize(&mut self, area: Rect) {
        self.area = area;
        self.all.resize(area.area() as usize, Cell::BLANK);
    }

    /// Up to `count` cells of a row, as far as they are on the screen.
    pub(crate) fn run(&mut self, x: u16, y: u16, count: u16) -> &mut [Cell] {
        if x >= self.area.width || y >= self.area.height {
            return &mut [];
        }
        let start = usize::from(y) * usize::from(self.area.width) + usize::from(x);
        &mut self.all[start..][..count.min(self.area.width - x).into()]
    }

    pub(crate) fn change(&mut self, area: Rect, change: impl Fn(&mut Cell)) {
        for y in area.y..area.bottom() {
            self.run(area.x, y, area.width).iter_mut().for_each(&change);
        }
    }

    pub(crate) fn set_style(&mut self, area: Rect, style: Style) {
        self.change(area, |cell| cell.restyle(style));
    }

    /// Adds the bytes that a terminal showing `old`, of the same size, needs to show these.
    pub(crate) fn write_changes(&self, old: &Self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let width = usize::from(self.area.width).max(1);
        let mut changes = Vec::with_capacity(64);
        let rows = (0..).zip(self.all.chunks(width).zip(old.all.chunks(width)));
        for (y, (row, old)) in rows.filter(|(_, (row, old))| row != old) {
            // A terminal blanks both halves of a wide character when one is written over.
            let whole = row.iter().chain(old).any(|cell| cell.symbol == COVERED || cell.is_wide());
            for (x, &cell) in row.iter().enumerate().filter(|&(x, cell)| whole || *cell != old[x]) {
                let halved = match cell.symbol {
                    COVERED if x > 0 && row[x - 1].is_wide() => continue,
                    COVERED => true,
                    _ => cell.is_wide() && row.get(x + 1).is_none_or(|next| next.symbol != COVERED),
                };
                changes.push((
                    x as u16,
                    y,
                    if halved { Cell { symbol: ' ', ..cell } } else { cell }.for_ratatui(),
                ));
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        CrosstermBackend::new(bytes).draw(changes.iter().map(|(x, y, cell)| (*x, *y, cell)))
    }
}
