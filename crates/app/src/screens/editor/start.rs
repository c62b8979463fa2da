//! The editor's menu: what to start from.

use tilekeep_engine::files::meant_path;
use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Style};
use tilekeep_engine::text::{counted, printable};

use super::Editor;
use crate::context::Context;
use crate::library::{self, Found};
use crate::question::{Answer, Question};
use crate::resolve::{Form, resolve};
use crate::screens::generating::Generating;
use crate::screens::menu::{Entry, MenuScreen};
use crate::screens::{Next, home};
use crate::source::Source;
use crate::stored::draft::{self, EditedLevel};

/// The editor's line in the first menu.
pub fn entry(cx: &Context) -> Entry {
    let detail = match cx.store.list(draft::FOLDER).len() {
        0 => String::new(),
        count => counted(count as u64, "unsaved level"),
    };
    Entry::to("Editor", |_| MenuScreen::new("Editor", "Start from", entries))
        .detail(detail)
        .about("Make a level, see at once whether it can be won, and share it.")
}

fn entries(cx: &mut Context) -> Vec<Entry> {
    let unsaved = cx.unsaved_levels().into_iter().map(|(name, edited)| {
        let label =
            format!("Unsaved: {}", printable(edited.file.as_deref().unwrap_or("a new level"), 50));
        level_entry(label, edited, Some(name.clone()))
            .about("Work that was left unsaved.")
            .stored_as(&name)
    });
    let mut entries: Vec<_> = unsaved.collect();
    let games =
        || cx.games.iter().filter_map(|&game| Some((game, game.editor()?, game.about().title)));
    for (game, edit, title) in games() {
        let blank = EditedLevel { game, text: edit.blank(), file: None, seed: 0 };
        entries.push(level_entry(format!("An empty {title} level"), blank, None));
    }
    entries.push(file_entry());
    for (game, _, title) in games() {
        let list = move |_: &mut Context| {
            let entry = |found: Found| {
                level_entry(found.entry.name.clone(), level_to_edit(found, None), None)
            };
            library::built_ins(game).into_iter().map(entry).collect()
        };
        let built_in = Entry::to(format!("A built-in {title} level"), move |_| {
            MenuScreen::new("Editor", title, list)
        });
        entries.push(built_in.icon(home::icon(game)));
    }
    entries.extend(
        games()
            .filter(|(game, ..)| game.generator().is_some())
            .map(|(game, ..)| generated_entry(game)),
    );
    entries
}

fn level_to_edit(found: Found, file: Option<String>) -> EditedLevel {
    EditedLevel { game: found.game, text: found.text, file, seed: found.entry.seed.unwrap_or(0) }
}

fn level_entry(label: String, edited: EditedLevel, recovered: Option<String>) -> Entry {
    let EditedLevel { game, text, seed, .. } = edited.clone();
    Entry::new(label, move |cx| {
        Editor::start(cx, edited.clone(), recovered.clone()).map(Next::Push)
    })
    .icon(home::icon(game))
    .preview(move |_| Some(game.open(&text, seed).ok()?.level))
}

fn generated_entry(game: &'static dyn Game) -> Entry {
    let edit = |cx: &mut Context, Source { game, start, seed, .. }| {
        Editor::start(cx, EditedLevel { game, text: start.level_text(), file: None, seed }, None)
    };
    let start = move |cx: &mut Context| {
        Ok(Generating::start(game, Style::Classic, cx.fresh_seed(), Difficulty::Normal, edit))
    };
    Entry::new(format!("A generated {} level", game.about().title), start).icon(home::icon(game))
}

fn file_entry() -> Entry {
    let reply = |cx: &mut Context, answer| {
        let Answer::Text(what) = answer else { return Ok(Next::Stay) };
        let what = meant_path(&*cx.files, &what);
        let (found, form) = resolve(cx.games, None, &what, cx.files.read(&what))
            .map_err(|error| error.message(&format!("cannot open {what}")))?;
        let edited = level_to_edit(found, (form == Form::File).then_some(what));
        Editor::start(cx, edited, None).map(Next::Push)
    };
    let ask = |_: &mut Context| {
        Ok(Next::Ask(Question::text("Edit", "A level file or a share code:", "")))
    };
    Entry::new("A file or a share code", ask).reply(reply)
}
