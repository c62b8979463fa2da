//! Lists of levels: a game's campaign, or a folder.

use std::rc::Rc;

use tilekeep_engine::game::{About, Game};
use tilekeep_engine::scene::{Figure, Ink};
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::{counted, printable};

use super::half_played::HalfPlayed;
use super::menu::{Entry, MenuScreen};
use super::play::{Origin, PlayScreen};
use super::{Next, Screen};
use crate::context::{Context, sentence};
use crate::library::{self, Found};
use crate::source::{MOST_ADVICE, MOST_NAME, goal_key};
use crate::stored::progress::GameResult;
use crate::view::Line;

pub fn campaign(cx: &mut Context, game: &'static dyn Game) -> Box<dyn Screen> {
    let keyed = |found: Found| (found.built_in_key().unwrap_or_default(), found);
    let levels: Rc<[_]> = library::built_ins(game).into_iter().map(keyed).collect();
    let listed = levels.clone();
    let list = move |cx: &mut Context| {
        let mut entries = chapters(cx, &listed);
        if let Some(own) = library::own_level(game) {
            entries.extend((!entries.is_empty()).then(|| Entry::heading("Free play")));
            entries.push(entry(own.entry.name.clone(), own));
        }
        entries
    };
    let saves = HalfPlayed::list(cx);
    let is_open = |key: &str| cx.progress.best(key).is_none() && !cx.progress.is_seen(key);
    let begun = levels.iter().position(|(key, _)| saves.has(key));
    let next = begun.or(levels.iter().position(|(key, _)| is_open(key)));
    MenuScreen::new(game.about().title, "", list)
        .subtitled(move |cx| total(cx, &levels))
        .searchable()
        .starting_at(next.unwrap_or(0))
}

/// A level, and the key that its results are kept under.
type Keyed = (String, Found);

/// Numbered levels, under a heading for each chapter.
fn chapters(cx: &mut Context, levels: &[Keyed]) -> Vec<Entry> {
    let saves = HalfPlayed::list(cx);
    let (mut entries, mut numbers) = (Vec::new(), 1..);
    let width = levels.len().to_string().len().max(2);
    for chapter in levels.chunk_by(|_, (_, next)| next.entry.chapter.is_none()) {
        if let Some(name) = &chapter[0].1.entry.chapter {
            entries.push(Entry::heading(printable(name, MOST_NAME)).detail(total(cx, chapter)));
        }
        for ((key, found), number) in chapter.iter().zip(&mut numbers) {
            let label = format!("{number:width$}. {}", printable(&found.entry.name, MOST_NAME));
            let about = found.game.about();
            entries.push(with_result(entry(label, found.clone()), cx, &saves, about, key));
        }
    }
    entries
}

/// "7/12 stars".
fn total(cx: &Context, levels: &[Keyed]) -> String {
    let results = levels.iter().filter_map(|(key, _)| cx.progress.best(key));
    let stars: usize = results.map(|best| usize::from(best.stars())).sum();
    if levels.is_empty() { String::new() } else { format!("{stars}/{} stars", 3 * levels.len()) }
}

pub(super) fn best(cx: &Context, found: &Found) -> Option<GameResult> {
    cx.progress.best(&found.built_in_key()?)
}

/// Adds how the level with this key stands: half played, won, seen or untouched.
pub(super) fn with_result(
    entry: Entry,
    cx: &Context,
    saves: &HalfPlayed,
    about: &About,
    key: &str,
) -> Entry {
    let best = cx.progress.best(key);
    let mut entry = entry.stars(best.map_or(0, |best| best.stars()));
    let mut summary = best.map(|best| best.summary(about));
    let second = about.second_goal.zip(cx.progress.best(&goal_key(key, Goal::Second)));
    if let Some((first, (name, second))) = best.zip(second) {
        // A row has room for only one result in words, so the panel has both.
        summary = Some(format!("{name} {}", second.turns));
        entry = entry
            .line(Line::Figure(Figure::new("Best", first.summary(about))))
            .line(Line::Figure(Figure::new(format!("Best, {name}"), second.summary(about))))
            .line(Line::Stars(second.stars()));
    }
    match (saves.name(key), summary) {
        (Some(save), _) => entry.detail("half played").stored_as(save),
        (None, Some(summary)) => entry.detail(summary),
        (None, None) if cx.progress.is_seen(key) => entry.detail("seen"),
        (None, None) => entry,
    }
}

/// Goes on with the level if it is half played, and otherwise starts it.
pub(super) fn open(
    cx: &mut Context,
    found: &Found,
    origin: Origin,
) -> Result<Box<dyn Screen>, String> {
    let source = found.open(None, cx.fresh_seed()).map_err(|faults| {
        format!(
            "cannot open {} as a {} level: {faults}",
            found.entry.name,
            found.game.about().title
        )
    })?;
    // Each run is a new game, though all have one key.
    let saved = (!source.is_scored())
        .then(|| HalfPlayed::list(cx).resume(cx, &source.key, source.hint.clone()));
    Ok(saved.flatten().unwrap_or_else(|| PlayScreen::start(cx, source, origin)))
}

pub(super) fn play(cx: &mut Context, found: &Found) -> Result<Next, String> {
    open(cx, found, Origin::Menu).map(Next::Push)
}

fn entry(label: String, found: Found) -> Entry {
    let (played, shown) = (found.clone(), found.clone());
    let mut entry = Entry::new(label, move |cx| play(cx, &played))
        .preview(move |_| Some(shown.open(None, 0).ok()?.start));
    let about = found.game.about();
    let first = found.entry.par.map(|par| ("Par".into(), par));
    let second = about.second_goal.map(|name| format!("Par, {name}")).zip(found.entry.second_par);
    for (label, par) in first.into_iter().chain(second) {
        entry = entry.line(Line::Figure(Figure::new(label, counted(par, about.turn))));
    }
    match &found.entry.advice {
        Some(advice) => entry.about(printable(advice, MOST_ADVICE)),
        None => entry,
    }
}

/// A folder of levels, as a pack.
pub(super) fn folder(cx: &mut Context, folder: &str) -> Result<Next, String> {
    /// The most text that is held for one folder.
    const MOST_BYTES: usize = 64 << 20;
    let refuse = |why: &str| format!("cannot open {folder}: {why}");
    let (mut levels, mut strays) = (Vec::new(), Vec::new());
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
            Ok((source.key, found))
        });
        match level {
            Ok(level) => levels.push(level),
            Err(why) => strays.push((label, why)),
        }
    }
    if levels.is_empty() {
        return Err(refuse("it holds no level"));
    }
    let levels: Rc<[_]> = levels.into();
    let listed = levels.clone();
    let list = move |cx: &mut Context| {
        let stray = |(label, why): (String, String)| {
            let line = Line::inked(Ink::Enemy, sentence(&why));
            Entry::new(label, move |_| Err(why.clone())).detail("not a level").line(line)
        };
        chapters(cx, &listed).into_iter().chain(strays.iter().cloned().map(stray)).collect()
    };
    let name = printable(folder, 60);
    let subtitle = move |cx: &Context| format!("{name}, {}", total(cx, &levels));
    Ok(Next::Push(MenuScreen::new("Folder", "", list).subtitled(subtitle).searchable()))
}
