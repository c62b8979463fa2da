//! What LEVEL means, on the command line and in every dialog that asks for one.

use std::path::Path;

use tilekeep_engine::findings::Findings;
use tilekeep_engine::game::Game;
use tilekeep_engine::text::{TextError, unfenced};
use tilekeep_levels::INDEX_FILE;

use crate::Games;
use crate::collection::Collection;
use crate::file_kind::FileKind;
use crate::levels::{self, Found};
use crate::share::{self, ShareError, Shared};
use crate::store::Folders;
use crate::stored::seeds;

/// What LEVEL turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    File,
    BuiltIn,
    Code,
}

#[derive(Debug)]
pub enum ResolveError {
    /// Why it cannot be read as a file. It is nothing else either.
    File(TextError),
    Code(ShareError),
    /// Why a folder is no collection.
    Folder(String),
    /// A collection's file, and what is wrong with it.
    Collection(String, Findings),
}

impl ResolveError {
    /// The whole message. `prefix` goes before a file's error, as in "cannot read a.txt".
    pub fn message(&self, prefix: &str) -> String {
        match self {
            Self::File(error) => format!("{prefix}: {error}"),
            Self::Code(error) => error.to_string(),
            Self::Folder(why) => format!("{prefix}: {why}"),
            Self::Collection(_, faults) => format!("{prefix}: {faults}"),
        }
    }

    /// The same, with the built-in level that `level` may be a slip for.
    pub fn suggesting(&self, games: Games, level: &str, prefix: &str) -> String {
        let is_missing = matches!(self, Self::File(TextError::Missing));
        match is_missing.then(|| levels::nearest_name(games, level)).flatten() {
            Some(name) => format!("{}. Did you mean {name}?", self.message(prefix)),
            None => self.message(prefix),
        }
    }
}

/// The collection that `level` names, if it names one: a folder, its index, a collection's file or
/// a code. Otherwise it is for [`resolve`].
pub fn collection(
    games: Games,
    files: &dyn Folders,
    level: &str,
    file: &Result<String, TextError>,
) -> Result<Option<Collection>, ResolveError> {
    let in_folder = |folder| {
        Collection::in_folder(games, files, folder).map(Some).map_err(ResolveError::Folder)
    };
    let shared = |text| match share::decode_any(games, text) {
        Ok(Shared::Collection(collection)) => Some(collection),
        _ => None,
    };
    match file {
        Ok(text) => match FileKind::of(text) {
            Some(FileKind::Collection) => Collection::read(games, text)
                .map(Some)
                .map_err(|faults| ResolveError::Collection(unfenced(text), faults)),
            Some(FileKind::Index) if !levels::file_name(level).eq_ignore_ascii_case(INDEX_FILE) => {
                Err(ResolveError::Folder(format!(
                    "an index must be called {INDEX_FILE}, and lie in its folder"
                )))
            }
            Some(FileKind::Index) => {
                let folder = Path::new(level).parent().and_then(Path::to_str);
                in_folder(folder.filter(|folder| !folder.is_empty()).unwrap_or("."))
            }
            // A level may have a collection's link in its title or a comment.
            _ => Ok(shared(text).filter(|_| levels::detect(games, text).open(text, 0).is_err())),
        },
        Err(TextError::Folder) if levels::built_in(games, level).is_none() => in_folder(level),
        Err(TextError::Missing | TextError::BadPath(_)) => Ok(shared(level)),
        Err(_) => Ok(None),
    }
}

/// Takes `level` as a file, else as a built-in level's name, else as a share code.
///
/// `file` is the result of reading `level` as a path. The caller reads, because only the command
/// line may wait on a pipe. A file belongs to `game` if one is given, else to the game that it
/// looks like. It gets the seed from its folder's index, if it is among `files`.
pub fn resolve(
    games: Games,
    game: Option<&'static dyn Game>,
    level: &str,
    file: Result<String, TextError>,
    files: Option<&dyn Folders>,
) -> Result<(Found, Form), ResolveError> {
    let no_file = match file {
        Ok(text) => return in_file(games, game, level, text, files),
        Err(error @ (TextError::Missing | TextError::BadPath(_) | TextError::Folder)) => error,
        // A broken file is reported, even if a built-in level has the same name.
        Err(error) => return Err(ResolveError::File(error)),
    };
    if let Some(found) = levels::built_in(games, level) {
        Ok((found, Form::BuiltIn))
    } else if share::is_code(level) && !matches!(no_file, TextError::Folder) {
        Ok((share::decode(games, level).map_err(ResolveError::Code)?, Form::Code))
    } else {
        Err(ResolveError::File(no_file))
    }
}

/// A file holds a level, or else a code. A level may have a code in its title or a comment.
fn in_file(
    games: Games,
    game: Option<&'static dyn Game>,
    path: &str,
    text: String,
    files: Option<&dyn Folders>,
) -> Result<(Found, Form), ResolveError> {
    let mut found = Found::in_file(games, game, path, text.clone());
    if share::is_code(&text) && found.open(None, 0).is_err() {
        match share::decode(games, &text) {
            Ok(shared) => return Ok((shared, Form::Code)),
            Err(error) if !text.lines().any(|line| found.game.recognises(line)) => {
                return Err(ResolveError::Code(error));
            }
            Err(_) => {}
        }
    }
    found.entry.seed = files.and_then(|files| seeds::of(files, path));
    Ok((found, Form::File))
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::GAMES;

    fn form(level: &str, file: Result<String, TextError>) -> Result<Form, String> {
        let resolved = resolve(GAMES, None, level, file, None);
        resolved.map(|(_, form)| form).map_err(|error| error.message("file"))
    }

    #[test]
    fn a_file_comes_before_a_name_or_a_code() {
        let code = share::pack("clash", b":50e");
        for (level, otherwise) in [("first-raid", Form::BuiltIn), (&code, Form::Code)] {
            let too_long = TextError::BadPath(ErrorKind::InvalidFilename.into());
            assert_eq!(form(level, Ok("5 0 e".into())), Ok(Form::File));
            assert_eq!(form(level, Err(TextError::Empty)), Err("file: it is empty".into()));
            assert_eq!(form(level, Err(TextError::Missing)), Ok(otherwise));
            assert_eq!(form(level, Err(too_long)), Ok(otherwise));
        }
    }

    #[test]
    fn a_folder_hides_no_built_in_level_and_is_no_damaged_code() {
        assert_eq!(form("first-raid", Err(TextError::Folder)), Ok(Form::BuiltIn));
        assert_eq!(
            form("tk1", Err(TextError::Folder)),
            Err(format!("file: {}", TextError::Folder))
        );
        assert_eq!(form("tk1", Err(TextError::Missing)), Err(ShareError::Damaged.to_string()));
    }
}
