//! The files that a player writes and loads in the middle of a game.

use tilekeep_engine::files;
use tilekeep_engine::text::{TextError, printable};

use crate::context::Context;
use crate::session::Session;
use crate::source::Source;
use crate::stored::replay::Replay;

pub fn replay(session: &Session, path: &str, cx: &mut Context) -> Result<(), String> {
    let (text, path) = (Replay::write(session), &files::meant_path(&*cx.files, path));
    match cx.files.existing(path) {
        Err(TextError::Missing | TextError::Empty) => {}
        Ok(old) if old == text => {}
        _ => return Err(format!("the file {path} is there already; choose another name")),
    }
    cx.files.write(path, &text).map_err(|error| format!("cannot write {path}: {error}"))?;
    cx.say(format!("Wrote {}.", printable(path, 80)));
    Ok(())
}

pub fn snapshot(session: &Session, path: &str, cx: &mut Context) -> Result<(), String> {
    let snapshot = session.now().snapshot().ok_or("this game has no snapshots")?;
    files::save_snapshot(session.source.game, &mut *cx.files, path, &snapshot.text)?;
    cx.say(format!("Saved to {}.", printable(path, 80)));
    Ok(())
}

pub fn load_snapshot(session: &Session, path: &str, cx: &mut Context) -> Result<Source, String> {
    let game = session.source.game;
    let seed =
        session.now().snapshot().map_or_else(|| cx.fresh_seed(), |snapshot| snapshot.next_seed);
    Ok(Source::new(game, files::load_snapshot(game, &*cx.files, path, seed)?, seed, path))
}
