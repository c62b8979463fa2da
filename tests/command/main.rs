//! The `tilekeep` command, run as a user runs it.

mod analyse;
mod backup;
mod bad_input;
#[cfg(unix)]
mod bot;
mod budget;
mod collections;
mod commands;
#[cfg(target_os = "linux")]
mod docs;
mod judge;
#[cfg(unix)]
mod keyboards;
mod opening;
mod pictures;
#[cfg(unix)]
mod pty;
mod run;
mod style;
mod systems;
#[cfg(unix)]
mod terminal;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;
