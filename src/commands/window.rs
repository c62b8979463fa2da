//! `tilekeep window`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tilekeep_app::Opening;

use super::pack;
use crate::failure::Failure;
use crate::level::{Named, Resolver, refuse_seed};
use crate::start;

/// Play in a window, with pictures
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilekeep window\n  tilekeep window first-raid --pack contrast"
)]
pub struct Args {
    /// A file, a built-in level's name, a share code or a collection
    level: Option<PathBuf>,
    /// The seed of the dice, to play the same game again
    #[arg(long, value_name = "N", requires = "level")]
    seed: Option<u64>,
    /// A built-in texture pack, or the folder of your own
    #[arg(long, value_name = "NAME|DIR")]
    pack: Option<String>,
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    let open = |level| match resolver.find_any(level)? {
        Named::Level(level) => level.open(args.seed, start::fresh_seed()).map(Opening::Play),
        Named::Collection(all, given) => {
            refuse_seed(args.seed)?;
            Ok(Opening::Collection(all, given))
        }
    };
    let opening = args.level.as_deref().map(open).transpose()?;
    let pack = args.pack.as_deref().map(setting).transpose()?;
    let opening = opening.or(resolver.chosen.map(Opening::Levels));
    let mut app = start::app(resolver.games, opening, true);
    if let Some(pack) = pack {
        app.choose_pack(&pack);
    }
    let load = |dir: &str| {
        pack::read_folder(dir.as_ref()).map_err(|why| format!("cannot use {dir}: {why}"))
    };
    if let Some(closing_line) =
        tilekeep_window::run(app, load).map_err(|error| error.to_string())?
    {
        writeln!(io::stdout(), "{closing_line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Checks a pack and gives its value for the settings: a built-in name, or an absolute path.
fn setting(pack: &str) -> Result<String, Failure> {
    pack::load(Some(Path::new(pack)))?;
    if tilekeep_packs::find(pack).is_some() {
        return Ok(pack.into());
    }
    Ok(std::path::absolute(pack)?.to_string_lossy().into())
}
