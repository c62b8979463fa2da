//! The lists of the collections that were opened or made.

pub mod choosing;
pub mod editing;
mod proofs;

use tilekeep_engine::text::counted;
use tilekeep_library::collection::Collection;
use tilekeep_library::levels::List;
use tilekeep_library::store::Store;
use tilekeep_library::stored::collections::{self, FOLDER};

use super::menu::{Entry, Kept, MenuScreen};
use super::{Next, Screen};
use crate::context::Context;
use crate::question::Question;
use crate::route::Place;

/// The first menu's line, once there is a collection.
pub fn entry(cx: &Context) -> Option<Entry> {
    let count = Some(cx.store.list(FOLDER).len()).filter(|&count| count > 0)?;
    let entry = Entry::to("Collections", Place::Collections).detail(count.to_string());
    Some(entry.about("Sets of levels that you have opened or made."))
}

pub fn screen() -> Box<dyn Screen> {
    MenuScreen::new("Collections", "", |cx| {
        let mut entries = stored(cx, |label, name, _| {
            Entry::to(label, Place::List(List::Collection(name.into())))
        });
        let onward = Entry::to("Make, change or share one", Place::EditorCollections);
        entries.extend((!entries.is_empty()).then_some(onward));
        entries
    })
}

pub fn for_editing() -> Box<dyn Screen> {
    MenuScreen::new("Editor", "Collections", |cx| {
        let question = Question::text("A new collection", "Its title:", "My collection");
        let new = Entry::asking("A new collection", question, |cx, title| {
            edit(cx, &Collection::new(title, "", Vec::new()))
        });
        [new].into_iter().chain(stored(cx, editing_entry)).collect()
    })
}

fn edit(cx: &mut Context, collection: &Collection) -> Result<Next, String> {
    Ok(Next::to(Place::EditCollection(collections::own(&mut cx.store, collection)?)))
}

fn editing_entry(label: String, name: &str, collection: Collection) -> Entry {
    if !collections::is_copy(name) {
        return Entry::new(label, move |cx| edit(cx, &collection));
    }
    let why = "This one was opened from a link or a file, and stays as it is.";
    let ask = |_: &mut Context| {
        Ok(Next::Ask(Question::confirm("Make your own from it?", why, "make it")))
    };
    Entry::new(label, ask).reply(move |cx, _| edit(cx, &collection))
}

/// An entry for each stored collection, the latest first. `entry` is given its label and its name.
fn stored(cx: &mut Context, entry: fn(String, &str, Collection) -> Entry) -> Vec<Entry> {
    let names = cx.store.list(FOLDER).into_iter();
    let (names, all): (Vec<_>, Vec<_>) =
        names.filter_map(|name| cx.load_collection(&name).map(|it| (name, it))).unzip();
    let mut entries = Vec::new();
    for ((label, name), collection) in labels(&all).into_iter().zip(names).zip(all) {
        let (kind, whose) = match collections::is_copy(&name) {
            true => (Kept::Copy, "A copy of"),
            false => (Kept::OwnCollection, "Yours:"),
        };
        let revision = collection.revision.map(|number| format!(", revision {number}"));
        let about = format!("{whose} {}{}.", collection.byline(), revision.unwrap_or_default());
        let (count, first) = (collection.levels.len() as u64, collection.levels.first().cloned());
        let entry = first.iter().fold(entry(label, &name, collection), Entry::showing);
        entries.push(entry.detail(counted(count, "level")).about(about).stored_as(kind, &name));
    }
    entries
}

/// The titles, with an earlier revision marked and any twins numbered.
fn labels(all: &[Collection]) -> Vec<String> {
    let marked = Vec::from_iter(all.iter().map(|old| {
        let is_later =
            |new: &Collection| new.id.is_some() && new.id == old.id && new.revision > old.revision;
        format!("{}{}", old.title, if all.iter().any(is_later) { " (earlier)" } else { "" })
    }));
    let numbered = |(index, label): (usize, &String)| match marked[..index]
        .iter()
        .filter(|other| *other == label)
        .count()
    {
        0 => label.clone(),
        twins => format!("{label} ({})", twins + 1),
    };
    marked.iter().enumerate().map(numbered).collect()
}
