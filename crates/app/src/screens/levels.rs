//! Lists of levels: a game's campaign, or a folder.

use tilekeep_engine::game::Game;
use tilekeep_engine::scene::{Figure, Ink};
use tilekeep_engine::text::{counted, printable};

use super::menu::{Entry, MenuScreen};
use super::play::{Origin, PlayScreen};
use super::{Next, Screen};
use crate::context::{Context, sentence};
use crate::library::{self, Found};
use crate::source::{MOST_ADVICE, MOST_NAME};
use crate::stored::progress::GameResult;
use crate::view::Line;

pub fn campaign(cx: &mut Context, game: &'static dyn Game) -> Box<dyn Screen> {
    let levels = library::built_ins(game);
    let first_unwon = levels.iter().position(|found| best(cx, found).is_none());
    let list = move |cx: &mut Context| {
        let numbered = (1..).zip(&levels).map(|(number, found)| {
            let label = format!("{number:2}. {}", found.entry.name);
            with_result(entry(label, found.clone()), game, best(cx, found))
        });
        let own = library::own_level(game).map(|found| entry(found.entry.name.clone(), found));
        numbered.chain(own).collect()
    };
    MenuScreen::new(game.about().title, "Choose a level", list)
        .starting_at(first_unwon.unwrap_or(0))
}

pub(super) fn best(cx: &Context, found: &Found) -> Option<GameResult> {
    cx.progress.best(&found.built_in_key()?)
}

pub(super) fn with_result(entry: Entry, game: &dyn Game, best: Option<GameResult>) -> Entry {
    match best {
        Some(best) => entry.stars(best.stars()).detail(best.summary(game.about())),
        None => entry.stars(0),
    }
}

pub(super) fn play(cx: &mut Context, found: &Found) -> Result<Next, String> {
    let source = found.open(None, cx.fresh_seed()).map_err(|faults| {
        format!("{} is not a {} level: {faults}", found.entry.name, found.game.about().title)
    })?;
    Ok(Next::Push(PlayScreen::start(cx, source, Origin::Menu)))
}

fn entry(label: String, found: Found) -> Entry {
    let (played, shown) = (found.clone(), found.clone());
    let mut entry = Entry::new(label, move |cx| play(cx, &played))
        .preview(move |_| Some(shown.open(None, 0).ok()?.start));
    if let Some(par) = found.entry.par {
        entry = entry.line(Line::Figure(Figure::new("Par", counted(par, found.game.about().turn))));
    }
    found
        .entry
        .advice
        .iter()
        .fold(entry, |entry, advice| entry.about(printable(advice, MOST_ADVICE)))
}

/// A folder of levels, as a pack.
pub(super) fn folder(cx: &mut Context, folder: &str) -> Result<Next, String> {
    /// The most text that is held for one folder.
    const MOST_BYTES: usize = 64 << 20;
    let refuse = |why: &str| format!("cannot open {folder}: {why}");
    let mut levels = Vec::new();
    let mut bytes = 0;
    for listed in library::folder_entries(&*cx.files, folder).map_err(|why| refuse(&why))? {
        let label = printable(&listed.name, MOST_NAME);
        let text = cx.files.read(&format!("{folder}/{}", listed.file));
        bytes += text.as_ref().map_or(0, String::len);
        if bytes > MOST_BYTES {
            return Err(refuse("it holds more than 64 MiB of text"));
        }
        let level = text.map_err(|error| error.to_string()).and_then(|text| {
            let found = Found { entry: listed, ..Found::in_file(cx.games, None, "", text) };
            let source = found.open(None, 0).map_err(|faults| faults.to_string())?;
            Ok((found, source.key))
        });
        levels.push((label, level));
    }
    if levels.iter().all(|(_, level)| level.is_err()) {
        return Err(refuse("it holds no level"));
    }
    levels.sort_by_key(|(_, level)| level.is_err());
    let list = move |cx: &mut Context| {
        let entry = |(label, level): &(String, Result<(Found, String), String>)| match level.clone()
        {
            Ok((found, key)) => {
                let game = found.game;
                with_result(entry(label.clone(), found), game, cx.progress.best(&key))
            }
            Err(why) => {
                let line = Line::inked(Ink::Enemy, sentence(&why));
                Entry::new(label, move |_| Err(why.clone())).detail("not a level").line(line)
            }
        };
        levels.iter().map(entry).collect()
    };
    Ok(Next::Push(MenuScreen::new("Folder", &printable(folder, 60), list)))
}
