//! `tilekeep share`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use tilekeep_app::share;

use crate::failure::Failure;
use crate::level::Resolver;

/// Print a one-line code that holds a whole level
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilekeep share my-maze.txt --seed 7")]
pub struct Args {
    /// A file, a built-in level's name or a share code
    level: PathBuf,
    /// Put this seed in the code, so that everyone gets the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    let level = resolver.find(&args.level)?;
    let seed = args.seed.or(level.found.entry.seed);
    writeln!(io::stdout(), "{}", share::encode(&level.open(seed, 0)?, seed))?;
    Ok(ExitCode::SUCCESS)
}
