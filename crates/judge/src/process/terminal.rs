//! A pseudo-terminal for a program's output. C, Python and most others flush each line to one.

use std::fs::File;
use std::io;

/// Our end, and the program's. Bytes pass through unchanged.
#[cfg(unix)]
pub fn open() -> io::Result<(File, File)> {
    use rustix::fs::{Mode, OFlags};
    use rustix::{pty, termios};

    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    termios::tcsetattr(&theirs, termios::OptionalActions::Now, &settings)?;
    Ok((ours.into(), theirs.into()))
}

#[cfg(not(unix))]
pub fn open() -> io::Result<(File, File)> {
    Err(io::ErrorKind::Unsupported.into())
}
