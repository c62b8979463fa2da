//! `tilekeep man`, which the release script runs.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::failure::Failure;

/// Write the manual pages
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilekeep man man1")]
pub struct Args {
    /// The folder to write them into
    folder: PathBuf,
}

pub fn run(args: &Args, command: clap::Command) -> Result<ExitCode, Failure> {
    std::fs::create_dir_all(&args.folder)?;
    clap_mangen::generate_to(command, &args.folder)?;
    Ok(ExitCode::SUCCESS)
}
