//! A game as text and as pixels.

use std::cell::RefCell;
use std::io::{self, Write};

use tilekeep_engine::line::print_plainly;
use tilekeep_engine::observation::Observation;
use tilekeep_engine::play::Play;
use tilekeep_paint::export::Viewer;
use tilekeep_paint::pack::Pack;

thread_local! {
    static VIEWER: RefCell<Viewer> = RefCell::new(Viewer::new(Pack::usual()));
}

/// The tiles that `seen` covers.
pub fn picture(play: &dyn Play, seen: &Observation) -> ([usize; 2], Vec<u8>) {
    VIEWER.with_borrow_mut(|viewer| viewer.frame(play, seen.origin(), seen.size()))
}

/// The board and the figures, then whatever the next move must heed.
pub fn text(play: &dyn Play) -> io::Result<String> {
    let mut out = Vec::new();
    print_plainly(play, &mut out)?;
    // The empty line that parts one board from the next.
    out.pop();
    let threats = if play.shows_threats() { play.threats() } else { Vec::new() };
    if !threats.is_empty() {
        let tiles = Vec::from_iter(threats.iter().map(|(pos, _)| pos.to_string()));
        writeln!(out, "Threatened: {}", tiles.join(" "))?;
    }
    if let Some(choice) = play.choice() {
        writeln!(out, "{}", choice.title)?;
        for answer in choice.answers {
            writeln!(out, "{}: {}. {}", answer.letter, answer.name, answer.about)?;
        }
    }
    let question = || play.pending().map(|(_, question)| question);
    if let Some(sentence) = play.ending().map(|ending| ending.reason).or_else(question) {
        writeln!(out, "{sentence}")?;
    }
    Ok(String::from_utf8_lossy(&out).into_owned())
}
