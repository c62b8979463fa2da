//! The editor's menu: what to start from.

use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Style};
use tilekeep_engine::text::{counted, printable};
use tilekeep_library::daily::has_puzzles;
use tilekeep_library::levels::{self, Found};
use tilekeep_library::stored::draft::{self, EditedLevel};

use super::{choose_file, my_levels, summary};
use crate::context::Context;
use crate::open;
use crate::question::Question;
use crate::route::{Order, Place, Purpose, Route};
use crate::screens::menu::{Entry, Kept, MenuScreen};
use crate::screens::{Next, Screen};

/// The editor's line in the first menu.
pub fn entry(cx: &Context) -> Entry {
    let detail = match draft::abandoned(&cx.store).len() {
        0 => String::new(),
        count => counted(count as u64, "unsaved level"),
    };
    Entry::to("Editor", Place::EditorMenu)
        .detail(detail)
        .about("Make a level, see at once whether it can be won, and share it.")
}

pub fn screen() -> Box<dyn Screen> {
    MenuScreen::new("Editor", "Start from", entries).for_editing()
}

pub fn built_ins(game: &'static dyn Game) -> Box<dyn Screen> {
    let list = move |_: &mut Context| {
        let entry = |found: Found| level_entry(found.entry.name.clone(), found);
        levels::built_ins(game).into_iter().map(entry).collect()
    };
    MenuScreen::new("Editor", game.about().title, list).for_editing().searchable()
}

fn entries(cx: &mut Context) -> Vec<Entry> {
    let unsaved = cx.unsaved_levels();
    let is_taken = |name: &String| unsaved.iter().any(|(_, edited)| edited.name == *name);
    let mut entries = Vec::from_iter(unsaved.iter().map(draft_entry));
    entries.extend(my_levels::entry(cx));
    let games =
        || cx.games.iter().filter_map(|&game| Some((game, game.editor()?, game.about().title)));
    for (game, edit, title) in games() {
        let name =
            (1..).map(|number| format!("{title} level {number}")).find(|name| !is_taken(name));
        let blank = Found::new(game, edit.blank(), &name.unwrap_or_default());
        entries.push(level_entry(format!("An empty {title} level"), blank));
    }
    entries.extend(file_entries(cx));
    entries.push(Entry::to("A collection", Place::EditorCollections).about(
        "Put levels in order, give them names and hints, and send them as one file or link.",
    ));
    for (game, _, title) in games() {
        let place = Place::EditorBuiltIns(game.about().id.into());
        entries.push(Entry::to(format!("A built-in {title} level"), place).icon(game));
    }
    let generators = || games().map(|(game, ..)| game).filter(|game| game.generator().is_some());
    entries.extend(generators().map(|game| generated_entry(game, Style::Classic)));
    let puzzles = generators().filter(|&game| has_puzzles(game));
    entries.extend(puzzles.map(|game| generated_entry(game, Style::Puzzle)));
    entries
}

fn draft_entry((stored, edited): &(String, EditedLevel)) -> Entry {
    let about = match edited.file() {
        Some(path) => format!("Changes to {} that were left unsaved.", printable(path, 200)),
        None => "Work that was left unsaved.".into(),
    };
    let EditedLevel { game, text, seed, .. } = edited.clone();
    Entry::to(format!("Unsaved: {}", edited.label()), Place::Draft(stored.clone()))
        .icon(game)
        .detail(summary(game, &text))
        .preview(move |_| Some(game.open(&text, seed).ok()?.level))
        .about(about)
        .stored_as(Kept::Draft, stored)
}

fn level_entry(label: String, found: Found) -> Entry {
    let edited = EditedLevel::new(found.clone(), None);
    Entry::new(label, move |_| Ok(Next::to(edited.clone()))).icon(found.game).showing(&found)
}

fn generated_entry(game: &'static dyn Game, style: Style) -> Entry {
    let start = move |cx: &mut Context| {
        let (difficulty, seed, purpose) = (Difficulty::Normal, cx.fresh_seed(), Purpose::Edit);
        Ok(Next::to(Route::Generate(Order { game, style, difficulty, seed, purpose, daily: None })))
    };
    let noun = if style == Style::Classic { "level" } else { style.name() };
    Entry::new(format!("A generated {} {noun}", game.about().title), start).icon(game)
}

fn file_entries(cx: &Context) -> Vec<Entry> {
    let file = |label| Entry::new(label, |cx| Ok(choose_file(cx)));
    if cx.browser.is_none() {
        return vec![file("A file or a share code")];
    }
    let question = Question::text("Edit", "A link or a share code:", "");
    let link = Entry::asking("A link or a share code", question, |cx, what| {
        open::anything(cx, what, Purpose::Edit).map(Next::Push)
    });
    vec![file("A file"), link]
}
