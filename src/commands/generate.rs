//! `tilekeep generate`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use tilekeep_app::library::game_named;
use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Generated};
use tilekeep_engine::text::{TextError, counted};

use crate::failure::{self, Failure};
use crate::level::Resolver;
use crate::{disk, progress, start};

/// Make levels that are proven winnable
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilekeep generate clash --seed 7 --difficulty hard
  tilekeep generate labyrinth --count 20 --out mazes")]
pub struct Args {
    /// The game to make levels for
    #[arg(value_name = "GAME")]
    kind: String,
    /// The same seed gives the same level; a maze is proven for this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Harder levels have longer pars
    #[arg(long, default_value = "normal", value_parser = difficulties())]
    difficulty: Difficulty,
    /// Make this many, from the seed and those after it
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Write files into this folder, each named for its seed
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let named = |name: String| Difficulty::ALL.into_iter().find(|known| known.name() == name);
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name))
        .map(move |name| named(name).unwrap_or_default())
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    let game =
        game_named(resolver.games, &args.kind).ok_or(format!("there is no game {}", args.kind))?;
    resolver.choose(game)?;
    let first = args.seed.unwrap_or_else(start::fresh_seed);
    let describe = |seed, par: u32| format!("seed {seed}, par {}", counted(par, game.about().turn));
    let Some(folder) = &args.out else {
        let level = generate(game, first, args.difficulty)?;
        io::stdout().write_all(level.text.as_bytes())?;
        // The seed is needed to play a maze as it was proven.
        if args.seed.is_none() {
            failure::complain(&(describe(first, level.par) + "\n"));
        }
        return Ok(ExitCode::SUCCESS);
    };
    fs::create_dir_all(folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    let count = args.count.unwrap_or(1);
    let bar = progress::bar(count.into(), "levels");
    let make = |index: u32| {
        let (about, seed) = (game.about(), first.wrapping_add(index.into()));
        let level = generate(game, seed, args.difficulty)?;
        let path = folder.join(format!(
            "{}-{}-{seed}.{}",
            about.id,
            args.difficulty.name(),
            about.extension
        ));
        write(&path, &level.text)
            .map_err(|why| format!("cannot write {}: {why}", path.display()))?;
        bar.inc(1);
        Ok(format!("{}: {}\n", path.display(), describe(seed, level.par)))
    };
    let listing: String =
        (0..count).into_par_iter().with_max_len(1).map(make).collect::<Result<_, String>>()?;
    drop(bar);
    io::stdout().write_all(listing.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn generate(game: &dyn Game, seed: u64, difficulty: Difficulty) -> Result<Generated, String> {
    let generator = game.generator().ok_or(format!("{} has no generator", game.about().title))?;
    Ok(generator.generate(seed, difficulty).finish())
}

/// Never overwrites different text, which may be a generated level that someone has edited.
fn write(path: &Path, text: &str) -> io::Result<()> {
    match disk::read(path) {
        Ok(old) if old == text => Ok(()),
        Err(TextError::Missing | TextError::Empty) => disk::replace(path, text.as_bytes()),
        _ => Err(io::Error::other("something else is there already")),
    }
}
