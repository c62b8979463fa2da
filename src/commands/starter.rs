//! `tilekeep starter`

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use tilekeep_engine::text::printable;
use tilekeep_judge::file_name::refuse_device;
use tilekeep_judge::{shell, style};

use crate::failure::Failure;

/// Write a C file to begin your own Clash from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilekeep starter my_clash.c")]
pub struct Args {
    /// A new file
    #[arg(default_value = "cs_clash.c", value_parser = PathBufValueParser::new().map(c_file))]
    file: PathBuf,
}

/// The judge and the compiler know C by its `.c`.
fn c_file(path: PathBuf) -> PathBuf {
    if path.extension().is_none() && !path.is_dir() { path.with_extension("c") } else { path }
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let name = printable(&shell::word(&args.file), 200);
    let file = refuse_device(&args.file).and_then(|()| File::create_new(&args.file));
    let written = file.and_then(|mut it| it.write_all(style::STARTER.as_bytes()));
    written.map_err(|why| match why.kind() {
        io::ErrorKind::AlreadyExists => {
            format!("{name} is already there, and was left as it is. Give another name")
        }
        _ => format!("cannot write {name}: {why}"),
    })?;
    writeln!(
        io::stdout(),
        "Wrote {name}. Add step 1.1 to its main, then run:\n  tilekeep judge --stage 1.1 {name}"
    )?;
    Ok(ExitCode::SUCCESS)
}
