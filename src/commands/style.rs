//! `tilekeep style`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;
use tilekeep_engine::text::{counted, printable};
use tilekeep_judge::hanging;
use tilekeep_judge::style::{self, Finding};

use crate::disk;
use crate::failure::{Failure, NO};

/// Check a C file against the measurable part of the exercise's style rubric
#[derive(clap::Args)]
#[command(after_help = "\
The status is 1 if it finds anything.

Example:
  tilekeep starter my_clash.c && tilekeep style my_clash.c")]
pub struct Args {
    #[arg(value_name = "FILE.c")]
    file: PathBuf,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let path = disk::meant(&args.file);
    let name = printable(&path.to_string_lossy(), 200);
    let source = disk::read(&path).map_err(|why| format!("cannot read {name}: {why}"))?;
    let findings = style::check(&source);
    let mut out = BufWriter::new(io::stdout());
    if args.json {
        writeln!(out, "{}", json!({ "file": path.to_string_lossy(), "findings": findings }))?;
    } else {
        let is_terminal = io::stdout().is_terminal();
        for Finding { check, line, message } in &findings {
            let text = format!("{name}:{line}: {message} [{check}]");
            // An editor reads a finding from each line.
            writeln!(out, "{}", if is_terminal { hanging("", "    ", &text) } else { text })?;
        }
        writeln!(
            out,
            "{}. Whether the names and comments are clear is for a reader to say.",
            counted(findings.len() as u64, "finding")
        )?;
    }
    out.flush()?;
    Ok(if findings.is_empty() { ExitCode::SUCCESS } else { NO.into() })
}
