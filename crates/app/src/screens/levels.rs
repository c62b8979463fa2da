//! Lists of levels: a game's campaign, or a collection.

use std::rc::Rc;

use tilekeep_engine::game::{About, Game};
use tilekeep_engine::scene::{Figure, Ink};
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::{counted, printable};
use tilekeep_library::collection::Collection;
use tilekeep_library::levels::{self, Found, Keyed, List};
use tilekeep_library::source::{MOST_ADVICE, MOST_NAME, goal_key};
use tilekeep_library::stored::progress::GameResult;

use super::half_played::HalfPlayed;
use super::menu::{Entry, Kept, MenuScreen};
use super::{Next, Screen};
use crate::context::{Context, sentence};
use crate::route::Route;
use crate::view::Line;

pub fn campaign(cx: &mut Context, game: &'static dyn Game) -> Box<dyn Screen> {
    let levels: Rc<[Keyed]> = levels::keyed_built_ins(game).into();
    let listed = levels.clone();
    let list = move |cx: &mut Context| {
        let mut entries = chapters(cx, &listed);
        if let Some(own) = levels::own_level(game) {
            entries.extend((!entries.is_empty()).then(|| Entry::heading("Free play")));
            entries.push(entry(own.entry.name.clone(), own));
        }
        entries
    };
    let next = next_to_play(cx, &levels);
    MenuScreen::new(game.about().title, "", list)
        .subtitled(move |cx| total(cx, &levels))
        .searchable()
        .starting_at(next)
}

/// The first level that is half played, or else the first that is neither won nor seen.
fn next_to_play(cx: &mut Context, levels: &[Keyed]) -> usize {
    let saves = HalfPlayed::list(cx);
    let is_open = |key: &str| cx.progress.best(key).is_none() && !cx.progress.is_seen(key);
    let begun = levels.iter().position(|(key, _)| saves.has(key));
    begun.or(levels.iter().position(|(key, _)| is_open(key))).unwrap_or(0)
}

/// Numbered levels, under a heading for each chapter.
fn chapters(cx: &mut Context, levels: &[Keyed]) -> Vec<Entry> {
    let saves = HalfPlayed::list(cx);
    let (mut entries, mut numbers) = (Vec::new(), 1..);
    let is_mixed =
        levels.windows(2).any(|two| two[0].1.game.about().id != two[1].1.game.about().id);
    let width = levels.len().to_string().len().max(2);
    for chapter in levels.chunk_by(|_, (_, next)| next.entry.chapter.is_none()) {
        if let Some(name) = &chapter[0].1.entry.chapter {
            entries.push(Entry::heading(printable(name, MOST_NAME)).detail(total(cx, chapter)));
        }
        for ((key, found), number) in chapter.iter().zip(&mut numbers) {
            let label = format!("{number:width$}. {}", printable(&found.entry.name, MOST_NAME));
            let entry = entry(label, found.clone());
            let entry = if is_mixed { entry.icon(found.game) } else { entry };
            entries.push(with_result(entry, cx, &saves, found.game.about(), key));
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
        (Some(save), _) => entry.detail("half played").stored_as(Kept::Save, save),
        (None, Some(summary)) => entry.detail(summary),
        (None, None) if cx.progress.is_seen(key) => entry.detail("seen"),
        (None, None) => entry,
    }
}

fn entry(label: String, found: Found) -> Entry {
    let played = found.clone();
    let mut entry = Entry::new(label, move |_| Ok(Next::to(Route::level(&played)))).showing(&found);
    let about = found.game.about();
    let first = found.entry.par.map(|par| ("Par".into(), par));
    let second = about.second_goal.map(|name| format!("Par, {name}")).zip(found.entry.second_par);
    for (label, par) in first.into_iter().chain(second).filter(|_| found.built_in) {
        entry = entry.line(Line::Figure(Figure::new(label, counted(par, about.turn))));
    }
    match &found.entry.advice {
        Some(advice) => entry.about(printable(advice, MOST_ADVICE)),
        None => entry,
    }
}

/// `name` is the collection's name in the store.
pub fn collection(
    cx: &mut Context,
    collection: &Collection,
    name: String,
) -> Result<Box<dyn Screen>, String> {
    if collection.levels.is_empty() {
        return Err("the collection holds no level".into());
    }
    let (levels, mut strays) = collection.keyed(&List::Collection(name.clone()));
    let levels: Rc<[Keyed]> = levels.into();
    strays.extend(collection.strays.iter().cloned());
    let listed = levels.clone();
    let list = move |cx: &mut Context| {
        cx.playlist = (name.clone(), listed.clone());
        let stray = |(label, why): (String, String)| {
            let line = Line::inked(Ink::Enemy, sentence(&why));
            Entry::new(label, move |_| Err(why.clone())).detail("not a level").line(line)
        };
        chapters(cx, &listed).into_iter().chain(strays.iter().cloned().map(stray)).collect()
    };
    let author = Some(&collection.author).filter(|author| !author.is_empty());
    let by = author.map(|author| format!("by {author}, ")).unwrap_or_default();
    let next = next_to_play(cx, &levels);
    Ok(MenuScreen::new(&collection.title, "", list)
        .subtitled(move |cx| format!("{by}{}", total(cx, &levels)))
        .searchable()
        .starting_at(next))
}
