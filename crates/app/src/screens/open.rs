//! Opening what a player pastes, types or drops.

use tilekeep_engine::text::{TextError, printable};

use super::replay::ReplayScreen;
use super::{Next, levels};
use crate::context::Context;
use crate::library::{self, Found};
use crate::share;
use crate::stored::replay::Replay;

/// A share code, a file, a folder or a built-in level's name.
pub fn anything(cx: &mut Context, what: &str) -> Result<Next, String> {
    match cx.files.read(what) {
        Ok(read) => text(cx, what, read),
        Err(TextError::Folder) => levels::folder(cx, what),
        Err(_) if share::is_code(what) => code(cx, what),
        Err(error) => match library::built_in(cx.games, what) {
            Some(found) => levels::play(cx, &found),
            None => Err(format!("cannot open {}: {error}", printable(what, 60))),
        },
    }
}

pub fn code(cx: &mut Context, code: &str) -> Result<Next, String> {
    let found = Found::in_code(cx.games, code).map_err(|error| error.to_string())?;
    levels::play(cx, &found)
}

/// The text of a level or a replay.
pub fn text(cx: &mut Context, path: &str, text: String) -> Result<Next, String> {
    if !Replay::is_one(&text) {
        return levels::play(cx, &Found::in_file(cx.games, None, path, text));
    }
    let replay = Replay::read(cx.games, &text).map_err(|faults| faults.to_string());
    let session = replay.and_then(|replay| replay.play());
    let session = session.map_err(|why| format!("cannot open {}: {why}", printable(path, 60)))?;
    Ok(Next::Push(ReplayScreen::start(session)))
}
