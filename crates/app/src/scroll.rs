//! How far a page of text is scrolled.

use std::cell::Cell;

/// A screen scrolls it by rows and pages. How long those are depends on the layout, so the front
/// end measures them each time that it draws, in a unit of its own.
#[derive(Debug, Default)]
pub struct Scroll {
    top: Cell<i32>,
    measured: Cell<Option<Extent>>,
}

/// The heights of a row of text, of the part of a page that shows, and of all of it.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub row: i32,
    pub seen: i32,
    pub whole: i32,
}

impl Scroll {
    /// Records the page's extent, and gives how much of it is above the part that shows.
    pub fn fit(&self, extent: Extent) -> i32 {
        self.measured.set(Some(extent));
        self.by(0);
        self.top()
    }

    pub fn top(&self) -> i32 {
        self.top.get()
    }

    /// Scrolls down by a height in the front end's unit.
    pub fn by(&self, height: i32) {
        let Extent { seen, whole, .. } = self.extent();
        self.top.set(self.top.get().saturating_add(height).min(whole - seen).max(0));
    }

    pub(crate) fn by_rows(&self, rows: i32) {
        self.by(rows.saturating_mul(self.extent().row));
    }

    /// A row stays in sight, so that one which the edge had cut is read whole.
    pub(crate) fn by_pages(&self, pages: i32) {
        let Extent { row, seen, .. } = self.extent();
        self.by(pages.saturating_mul((seen - row).max(1)));
    }

    fn extent(&self) -> Extent {
        self.measured.get().unwrap_or(Extent { row: 1, seen: 10, whole: i32::MAX })
    }
}
