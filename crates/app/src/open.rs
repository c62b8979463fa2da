//! Where something that a player pastes, types or drops leads.

use std::cmp::Ordering;

use tilekeep_engine::files::meant_path;
use tilekeep_engine::text::{MAX_FILE_BYTES, TextError, decode, decode_backup, printable};
use tilekeep_library::collection::Collection;
use tilekeep_library::file_kind::FileKind;
use tilekeep_library::resolve::{self, Form, resolve};
use tilekeep_library::share::{self, Shared};
use tilekeep_library::stored::backup::Backup;
use tilekeep_library::stored::draft::{EditedLevel, Home};
use tilekeep_library::stored::replay::Replay;
use tilekeep_library::stored::shelf::Shelf;
use tilekeep_library::stored::{collections, seeds};

use crate::context::Context;
use crate::question::Question;
use crate::route::{Place, Purpose, Route};

pub fn question(typed: &str) -> Question {
    Question::text("Open", "A path, a built-in level's name or a share code:", "").typed(typed)
}

/// A path, a built-in level's name, a code, or the lines of a file.
pub fn anything(cx: &mut Context, what: &str, purpose: Purpose) -> Result<Route, String> {
    if what.trim().contains(['\n', '\r']) {
        let pasted =
            decode(what.as_bytes()).map_err(|why| format!("cannot open the paste: {why}"))?;
        return open(cx, "Pasted level", Ok(pasted), None, purpose);
    }
    let what = meant_path(&*cx.files, what.trim());
    let path = Some(&*what).filter(|path| cx.has_file(path));
    let route = open(cx, &what, read(cx, &what), path, purpose)?;
    cx.remember(&what);
    Ok(route)
}

/// A file that was dropped or chosen. A browser tells only its name, which may be another file's too.
pub fn file(cx: &mut Context, name: &str, bytes: &[u8], purpose: Purpose) -> Result<Route, String> {
    let text = match bytes.len() {
        ..=MAX_FILE_BYTES => decode(bytes),
        _ => only_if_backup(decode_backup(bytes)),
    };
    let text = text.map_err(|why| format!("cannot open {name}: {why}"))?;
    let path = Some(name).filter(|path| cx.has_file(path));
    open(cx, name, Ok(text), path, purpose)
}

/// Reads a file of the user's. Only a backup may be larger than the usual limit.
pub fn read(cx: &Context, path: &str) -> Result<String, TextError> {
    match cx.files.read(path) {
        Err(TextError::TooLarge) => only_if_backup(cx.files.read_large(path)),
        read => read,
    }
}

fn only_if_backup(large: Result<String, TextError>) -> Result<String, TextError> {
    large.ok().filter(|text| Backup::is_one(text)).ok_or(TextError::TooLarge)
}

pub fn code(cx: &mut Context, code: &str) -> Result<Route, String> {
    match share::decode_any(cx.games, code).map_err(|error| error.to_string())? {
        Shared::Level(found) => Ok(Route::level(&found)),
        Shared::Collection(shared) => collection(cx, shared, None, Purpose::Play),
    }
}

/// `path` is the file or folder that `what` is, if it is one.
fn open(
    cx: &mut Context,
    what: &str,
    file: Result<String, TextError>,
    path: Option<&str>,
    purpose: Purpose,
) -> Result<Route, String> {
    let prefix = format!("cannot open {}", printable(what, 60));
    let refuse = |why: &dyn ToString| format!("{prefix}: {}", why.to_string());
    let named = resolve::collection(cx.games, &*cx.files, what, &file);
    if let Some(named) = named.map_err(|error| error.message(&prefix))? {
        return collection(cx, named, path, purpose);
    }
    match file {
        Ok(text) if Backup::is_one(&text) => {
            Ok(Route::Import(Backup::read(&text).map_err(|why| refuse(&why))?.into()))
        }
        Ok(text) if Replay::is_one(&text) => {
            Ok(Route::Replay(Replay::read(cx.games, &text).map_err(|why| refuse(&why))?.into()))
        }
        file => {
            let resolved = resolve(cx.games, None, what, file, path.and(Some(&*cx.files)));
            let (found, form) =
                resolved.map_err(|error| error.suggesting(cx.games, what, &prefix))?;
            let path = path.filter(|_| form == Form::File);
            if let Some(warning) = path.and_then(|path| seeds::warning(&*cx.files, path)) {
                cx.warn(warning);
            }
            if purpose == Purpose::Play {
                return Ok(Route::level(&found));
            }
            found.open(None, 0).map_err(|faults| refuse(&faults))?;
            Ok(EditedLevel::new(found, path.map(|path| Home::File(path.into()))).into())
        }
    }
}

/// Stores a collection from outside, to play or to change. `path` is what named it, if anything did.
pub fn collection(
    cx: &mut Context,
    collection: Collection,
    path: Option<&str>,
    purpose: Purpose,
) -> Result<Route, String> {
    let whole = path.filter(|path| cx.has_file(path)).map(|path| cx.files.whole_path(path));
    let text = whole.as_ref().and_then(|path| cx.files.read(path).ok());
    let kind = text.as_deref().and_then(FileKind::of);
    if purpose == Purpose::Edit {
        let name = match whole.zip(text).filter(|_| kind == Some(FileKind::Collection)) {
            Some((file, text)) => {
                collections::own_file(cx.games, &mut cx.store, &collection, &file, &text)
            }
            None => collections::own(&mut cx.store, &collection),
        };
        return Ok(Place::EditCollection(name?).into());
    } else if let Some(level) = collection.only_level() {
        return Ok(Route::level(&level));
    } else if collection.levels.is_empty() {
        return Err("the collection holds no level".into());
    }
    let folder = whole.filter(|_| text.is_none() || kind == Some(FileKind::Index));
    let shelf = Shelf::of(cx.games, &cx.store);
    match shelf.compare_with_latest(&collection) {
        Some(Ordering::Greater) => {
            cx.say("This is a later revision. Unchanged levels keep their stars.")
        }
        Some(Ordering::Less) => {
            cx.say("This is an earlier revision. The latest is under Collections.")
        }
        Some(Ordering::Equal) | None => {}
    }
    let name = shelf.name_for_copy(&collection, folder.as_deref());
    if let Err(why) = collections::keep(&mut cx.store, &name, &collection) {
        cx.warn(why);
    }
    Ok(Route::Collection(collection.into(), name))
}
