//! Two sleeping threads: one waits for signals, and one for the terminal to close.
//!
//! A fatal signal restores the terminal and ends the program at once. Nothing needs saving first:
//! a game is stored after every move, and the editor stores its draft between keys.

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
        // Catching this turns a write past the file size limit into an error, not a fatal signal.
        SIGXFSZ => Ok(()),
        // The shell used the screen while we were stopped. A fake resize makes the main thread redraw.
        SIGCONT => raise(SIGWINCH),
        _ => {
            let mut modes = modes::lock();
            let taken = modes.restore();
            emulate_default_handler(signal)?;
            // Only SIGTSTP gets here, once the program is resumed. The other signals ended it.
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
