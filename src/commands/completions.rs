//! `tilekeep completions`

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;

use crate::failure::Failure;

/// Print a shell's completions for this command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilekeep completions bash > tilekeep.bash")]
pub struct Args {
    /// The shell to print them for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<ExitCode, Failure> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tilekeep", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
