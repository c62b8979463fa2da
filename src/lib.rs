//! The `tilekeep` command, as a function of its list of games. It offers no other API.

mod commands;
mod disk;
mod failure;
mod level;
mod progress;
mod start;

use std::process::ExitCode;

use tilekeep_app::Games;

/// Runs the command line that the program was started with.
pub fn run(games: Games) -> ExitCode {
    commands::run(games).unwrap_or_else(failure::Failure::report)
}
