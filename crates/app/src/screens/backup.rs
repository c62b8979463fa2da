//! Exporting a player's data, and merging a backup into it.

use std::cell::Cell;

use tilekeep_engine::files::meant_path;
use tilekeep_engine::text::printable;
use tilekeep_library::daily::Date;
use tilekeep_library::stored::backup::{Backup, Export};

use super::menu::{Entry, MenuScreen};
use super::{Next, Screen, choose_file_or, hand_over};
use crate::context::Context;
use crate::question::{Answer, Question};
use crate::route::Route;
use crate::{open, portable_settings};

const HOLDS: &str = "results, saved games, levels, collections and settings";

pub fn entries() -> [Entry; 2] {
    let ask_where = |cx: &mut Context| {
        let file = format!("tilekeep-{}.backup", Date(cx.host.today));
        Ok(Next::Ask(Question::text("Export", "To this file:", &file)))
    };
    let ask_which = |cx: &mut Context| {
        Ok(choose_file_or(cx, Next::Ask(Question::text("Import", "From this file:", ""))))
    };
    let pending = Cell::new(None);
    [
        Entry::new("Export your data", ask_where)
            .reply(move |cx, answer| export(cx, answer, &pending))
            .about(format!("Your {HOLDS} in one file, to keep or to take to another device.")),
        Entry::new("Import data", ask_which)
            .reply(import)
            .about(format!("Adds the {HOLDS} in an exported file to those here.")),
    ]
}

/// `pending` holds the export from when it is made until it has been written.
fn export(
    cx: &mut Context,
    answer: Answer,
    pending: &Cell<Option<Export>>,
) -> Result<Next, String> {
    match (answer, pending.take()) {
        (Answer::Text(path), _) => {
            let mut export = Export::of(&cx.store)?;
            let text = std::mem::take(&mut export.text);
            pending.set(Some(export));
            return Ok(hand_over(cx, &path, text));
        }
        (Answer::Written(path), Some(export)) => {
            let report = export.report(&printable(&path, 80));
            if export.left_out.is_empty() { cx.say(report) } else { cx.warn(report) }
        }
        _ => {}
    }
    Ok(Next::Stay)
}

fn import(cx: &mut Context, answer: Answer) -> Result<Next, String> {
    let Answer::Text(path) = answer else { return Ok(Next::Stay) };
    let text = open::read(cx, &meant_path(&*cx.files, &path)).map_err(|error| error.to_string());
    (text.and_then(|text| Backup::read(&text).map_err(|faults| faults.to_string())))
        .map(|backup| Next::Push(Route::Import(backup.into())))
        .map_err(|why| format!("cannot import {}: {why}", printable(&path, 60)))
}

/// Says what a backup holds, and waits for a yes, since a merge cannot be undone.
pub fn offer(backup: Backup) -> Box<dyn Screen> {
    let list = move |_: &mut Context| {
        let holds = backup.counts().in_words().unwrap_or_else(|| "nothing".into());
        let backup = backup.clone();
        let merge = move |cx: &mut Context| {
            let report = backup.merge(&mut cx.store, cx.games, portable_settings);
            cx.reload();
            cx.say(report?);
            Ok(Next::Back)
        };
        vec![
            Entry::new("Merge it", merge).about(format!("This backup holds {holds}.")).about(
                "Nothing here is removed: the better result counts, and your settings stay.",
            ),
            Entry::new("Cancel", |_| Ok(Next::Back)),
        ]
    };
    MenuScreen::new("Import data", "", list)
}
