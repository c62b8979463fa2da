//! `tilekeep LEVEL`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ContextKind;
use tilekeep_app::stored::replay::Replay;

use super::{play, replay};
use crate::failure::Failure;
use crate::level::Resolver;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A level of any game to play, or a replay to watch
    pub level: Option<PathBuf>,
    /// The seed of the dice, to play the same game again
    #[arg(long, value_name = "N", requires = "level")]
    seed: Option<u64>,
    /// Play through plain text, as when input or output is not a terminal
    #[arg(long, requires = "level")]
    line: bool,
}

/// Exits as clap does if the first word is a misspelt subcommand. `commands` takes no LEVEL.
pub fn suggest(commands: clap::Command) {
    if let Err(error) = commands.try_get_matches()
        && error.get(ContextKind::SuggestedSubcommand).is_some()
    {
        error.exit()
    }
}

/// `no_level` is called if LEVEL names nothing.
pub fn run(args: &Args, resolver: Resolver, no_level: impl Fn()) -> Result<ExitCode, Failure> {
    let Some(level) = &args.level else { return super::menu::run(resolver) };
    let level = resolver.find(level).inspect_err(|_| {
        if !level.exists() {
            no_level();
        }
    })?;
    if Replay::is_one(&level.found.text) && level.open_quietly(None, 0).is_err() {
        return replay::watch(&level.name, &level.found.text, resolver, args.line);
    }
    play::start(resolver.games, level.found.game, Some(level), args.seed, args.line)
}
