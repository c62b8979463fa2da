//! A game as pixels.

use std::cell::RefCell;

use tilekeep_engine::observation::Observation;
use tilekeep_engine::play::Play;
use tilekeep_paint::export::Viewer;
use tilekeep_paint::pack::Pack;

thread_local! {
    static VIEWER: RefCell<Viewer> = RefCell::new(Viewer::new(Pack::usual()));
}

/// The tiles that `seen` covers.
pub fn picture(play: &dyn Play, seen: &Observation) -> ([usize; 2], Vec<u8>) {
    VIEWER.with_borrow_mut(|viewer| viewer.frame(play, seen.origin, seen.size))
}
