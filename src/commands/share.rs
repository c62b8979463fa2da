//! `tilekeep share`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{NonEmptyStringValueParser, TypedValueParser};
use rayon::prelude::*;
use tilekeep_engine::search::Job;
use tilekeep_engine::sliced::Sliced;
use tilekeep_engine::text::{MAX_FILE_BYTES, unwrapped};
use tilekeep_library::collection::{Collection, Proof};
use tilekeep_library::share;
use tilekeep_library::source::{MOST_ADVICE, MOST_NAME, typed_text};

use crate::failure::{self, Failure};
use crate::level::{Level, Named, Resolver, refuse_seed, warn_of_strays};
use crate::progress;

/// Print a one-line code that holds a whole level or collection
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilekeep share my-maze.txt --seed 7
  tilekeep share my-level.in --name 'The Moat' --author Me
  tilekeep share levels/rogue --text > rogue.toml")]
pub struct Args {
    /// A file, a built-in level's name, a share code or a collection
    level: PathBuf,
    /// Put this seed in the code, so that everyone gets the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The level's name, or the collection's title
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new().try_map(|text| name(&text)))]
    name: Option<String>,
    /// Who made it
    #[arg(long, value_name = "TEXT", value_parser = name)]
    author: Option<String>,
    /// A line to show while the level is played
    #[arg(long, value_name = "TEXT", value_parser = advice)]
    advice: Option<String>,
    /// Print a collection as one text file, not as a code
    #[arg(long)]
    text: bool,
    /// Print a code for each level of a collection, one to a line
    #[arg(long, conflicts_with_all = ["text", "name"])]
    each: bool,
}

fn name(text: &str) -> Result<String, String> {
    typed_text(&unwrapped(text), MOST_NAME)
}

fn advice(text: &str) -> Result<String, String> {
    typed_text(&unwrapped(text), MOST_ADVICE)
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    let printed = match resolver.find_any(&args.level)? {
        Named::Level(_) if args.text => {
            return Err("--text is for a collection, and this is one level".to_owned().into());
        }
        Named::Level(level) => of_level(*level, args)?,
        Named::Collection(collection, given) => of_collection(collection, &given, args)?,
    };
    io::stdout().write_all(printed.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn of_level(mut level: Level, args: &Args) -> Result<String, Failure> {
    let found = &mut level.found;
    if args.name.is_some() || args.author.is_some() || args.advice.is_some() {
        found.author = Some(args.author.clone().or(found.author.take()).unwrap_or_default());
        found.entry.advice = args.advice.clone().or(found.entry.advice.take());
        found.entry.name = args.name.clone().unwrap_or(found.entry.name.clone());
    }
    let seed = args.seed.or(found.entry.seed);
    Ok(share::encode(&level.open(seed, 0)?, seed) + "\n")
}

fn warn_of_unwinnable(levels: &[Level]) {
    let bar = progress::bar(levels.len() as u64, "levels");
    let proofs =
        levels.par_iter().map(|level| Sliced::new(Proof::of(level.found.clone())).finish());
    let proofs: Vec<_> = proofs.inspect(|_| bar.inc(1)).collect();
    drop(bar);
    // A level that does not open is refused afterwards, with its faults.
    for (level, proof) in levels.iter().zip(proofs).filter(|(_, proof)| *proof != Proof::Faulty) {
        if let Some(fault) = proof.fault() {
            failure::complain(&format!("warning: {} {fault}\n", level.name));
        }
    }
}

fn of_collection(own: Collection, given: &str, args: &Args) -> Result<String, Failure> {
    refuse_seed(args.seed)?;
    if args.advice.is_some() {
        return Err("--advice is for one level, and this is a collection".to_owned().into());
    }
    warn_of_strays(&own);
    let (title, author) = (args.name.as_ref(), args.author.as_ref());
    let all =
        Collection::new(title.unwrap_or(&own.title), author.unwrap_or(&own.author), own.levels);
    let all = Collection { id: own.id, revision: own.revision, ..all };
    let levels = Level::all_in(&all, given);
    warn_of_unwinnable(&levels);
    let levels = levels.into_iter();
    if args.each {
        return levels.map(|level| of_level(level, args)).collect();
    }
    for level in levels {
        level.open(None, 0)?;
    }
    let text = all.write();
    if text.len() > MAX_FILE_BYTES {
        return Err("the collection is larger than 4 MiB, so it could not be opened"
            .to_owned()
            .into());
    }
    Ok(if args.text { text } else { share::encode_collection(&all) + "\n" })
}
