//! Signals and hang-ups. Each has a thread that sleeps until it happens.
//!
//! Dying at once is safe: a game is stored with every move, and the editor's work between keys.

use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use crate::modes;

pub fn watch() -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGXFSZ])?;
    thread::Builder::new().spawn(move || signals.forever().try_for_each(answer))?;
    thread::Builder::new().spawn(await_hang_up)?;
    Ok(())
}

fn answer(signal: i32) -> io::Result<()> {
    match signal {
        // Caught only so that a limit on file size fails the write and not the game.
        SIGXFSZ => Ok(()),
        // The main thread redraws on a resize, and the shell may have drawn over us.
        SIGCONT => raise(SIGWINCH),
        _ => {
            let mut modes = modes::lock();
            let taken = modes.restore();
            emulate_default_handler(signal)?;
            // Only a stop comes back.
            if taken && modes.take().is_err() {
                emulate_default_handler(SIGHUP)?;
            }
            Ok(())
        }
    }
}

/// A closed terminal does not always send SIGHUP, and crossterm would then read it for ever.
fn await_hang_up() -> io::Result<()> {
    let input = io::stdin();
    let mut watched = [PollFd::new(&input, PollFlags::empty())];
    rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
    if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
        raise(SIGHUP)
    } else {
        Ok(())
    }
}
