//! `tilekeep edit`

use std::path::PathBuf;
use std::process::ExitCode;

use tilekeep_app::Opening;
use tilekeep_engine::text::TextError;
use tilekeep_library::levels::Found;
use tilekeep_library::resolve::{Form, ResolveError};
use tilekeep_library::stored::draft::{EditedLevel, Home};

use crate::failure::Failure;
use crate::level::{Resolver, refuse_seed};
use crate::{disk, start};

/// Make or change a level, or change a collection
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilekeep edit my-level.in
  tilekeep edit --game labyrinth my-maze.txt")]
pub struct Args {
    /// The level's file, which need not exist yet; a built-in level or a share code to start from; or a collection
    file: PathBuf,
    /// The seed that the level is solved and play-tested with [default: its own, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    let file = disk::meant(&args.file);
    let given = file.to_str().ok_or("the file's name is not valid Unicode".to_owned())?;
    let text = disk::read(given);
    if let Some(collection) = resolver.collection(given, &text)? {
        refuse_seed(args.seed)?;
        return edit(resolver, Opening::EditCollection(collection, given.into()));
    }
    let resolved = resolver.resolve(given, text);
    let is_file = !matches!(resolved, Ok((_, Form::BuiltIn | Form::Code)));
    let found = if let Err(ResolveError::File(TextError::Missing | TextError::Empty)) = resolved {
        let game = resolver.chosen.unwrap_or(resolver.games[0]);
        Found::new(game, game.editor().map(|edit| edit.blank()).unwrap_or_default(), given)
    } else {
        let level = resolver.accept(given, resolved)?;
        level.open(args.seed, 0)?;
        level.found
    };
    if found.game.editor().is_none() {
        return Err(format!("{} has no editor", found.game.about().title).into());
    }
    let mut edited = EditedLevel::new(found, is_file.then(|| Home::File(given.into())));
    edited.seed = args.seed.unwrap_or(edited.seed);
    edit(resolver, Opening::Edit(edited))
}

fn edit(resolver: Resolver, opening: Opening) -> Result<ExitCode, Failure> {
    if !start::has_full_screen() {
        return Err("the editor needs a terminal".to_owned().into());
    }
    start::full_screen(resolver.games, Some(opening))
}
