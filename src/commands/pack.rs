//! `tilekeep pack`, and what `--pack` means to the other commands.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use tilekeep_engine::files::meant_name;
use tilekeep_engine::text::{MAX_FILE_BYTES, TextError, printable};
use tilekeep_paint::pack::{MANIFEST, Pack, PackError};

use crate::failure::{Failure, complain};

/// List, copy out and check texture packs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilekeep pack export meadow my-pack")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Name the built-in packs
    #[command(after_help = "Example:\n  tilekeep pack list")]
    List,
    /// Write a built-in pack out, as a start for your own
    #[command(after_help = "Example:\n  tilekeep pack export meadow my-pack")]
    Export {
        /// A built-in pack
        #[arg(value_parser = PossibleValuesParser::new(tilekeep_packs::names()))]
        name: String,
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Show what is wrong with a pack
    #[command(after_help = "Example:\n  tilekeep pack check my-pack")]
    Check {
        /// The pack's folder
        dir: PathBuf,
    },
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let said = match &args.action {
        Action::List => tilekeep_packs::names().join("\n"),
        Action::Export { name, dir } => {
            export(name, dir).map_err(|why| format!("cannot write {}: {why}", shown(dir)))?;
            format!("Wrote {name} to {}.", shown(dir))
        }
        Action::Check { dir } => {
            for key in load(Some(dir))?.foreign_keys() {
                let key = printable(key, 80);
                complain(&format!("warning: no built-in game has `{key}`, so none draws it\n"));
            }
            format!("{}: ok", shown(dir))
        }
    };
    writeln!(io::stdout(), "{said}")?;
    Ok(ExitCode::SUCCESS)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), 200)
}

fn export(name: &str, dir: &Path) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    if fs::read_dir(dir)?.next().is_some() {
        return Err(io::Error::other("it is not empty"));
    }
    for (path, bytes) in tilekeep_packs::find(name).into_iter().flat_map(|pack| pack.files) {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// The built-in pack of that name, else the one in that folder. With none named, the default.
pub fn load(pack: Option<&Path>) -> Result<Pack, Failure> {
    let Some(dir) = pack else { return Ok(Pack::usual()) };
    if let Some(pack) = dir.to_str().and_then(Pack::built_in) {
        return Ok(pack);
    }
    read_folder(dir).map_err(|error| match error {
        PackError::Faulty { manifest, faults } => {
            Failure::faults(&shown(&dir.join(MANIFEST)), &manifest, &faults)
        }
        PackError::Unreadable(_) if !dir.is_dir() => {
            let names = tilekeep_packs::names().join(", ");
            format!("{} is neither a folder nor a built-in pack ({names})", shown(dir)).into()
        }
        error => format!("{}: {error}", shown(dir)).into(),
    })
}

pub fn read_folder(dir: &Path) -> Result<Pack, PackError> {
    Pack::read(&|path| read_inside(dir, path).map_err(|error| error.to_string()))
}

/// What `name` means in `folder`, allowing for its capitals and its kind of blank.
fn step_into(folder: PathBuf, name: &str) -> PathBuf {
    if folder.join(name).exists() {
        return folder.join(name);
    }
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    let names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    folder.join(meant_name(name, &names).map_or(name, String::as_str))
}

/// Reads a plain file of a pack, unless a link takes it out of the pack's folder.
fn read_inside(dir: &Path, path: &str) -> Result<Vec<u8>, TextError> {
    let refused = |why| Err(TextError::Io(io::Error::other(why)));
    let path = path.split('/').fold(dir.into(), step_into).canonicalize()?;
    if !path.starts_with(dir.canonicalize()?) {
        return refused("it leaves the pack's folder");
    } else if !path.is_file() {
        return refused("it is not a plain file");
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES { Err(TextError::TooLarge) } else { Ok(bytes) }
}
