//! Continue, and the list of saved games.

use tilekeep_engine::text::counted;

use super::menu::{Entry, MenuScreen};
use super::play::PlayScreen;
use super::{Next, Screen, home};
use crate::context::Context;
use crate::stored::autosave::{self, Save};

pub fn latest(cx: &mut Context) -> Option<Entry> {
    cx.store.list(autosave::FOLDER).iter().find_map(|name| entry(cx, name, Some("Continue")))
}

pub fn screen() -> Box<dyn Screen> {
    MenuScreen::new("Saved games", "The latest first", |cx| {
        cx.store.list(autosave::FOLDER).iter().filter_map(|name| entry(cx, name, None)).collect()
    })
}

fn entry(cx: &mut Context, name: &str, label: Option<&str>) -> Option<Entry> {
    let Save { source, made, .. } = cx.load_save(name, Ok)?;
    let (continued, shown) = (name.to_owned(), name.to_owned());
    let resume = move |cx: &mut Context| {
        let session = cx.load_save(&continued, Save::session);
        Ok(session
            .map_or(Next::Stay, |session| Next::Push(PlayScreen::resume(cx, session, &continued))))
    };
    let (title, moves) = (source.game.about().title, counted(made as u64, "move"));
    let about = format!("{title}: {}, after {moves}.", source.subtitle());
    let entry = match label {
        Some(label) => Entry::new(label, resume).detail(&source.name),
        None => Entry::new(&source.name, resume).detail(moves).icon(home::icon(source.game)),
    };
    let preview = move |cx: &mut Context| Some(cx.load_save(&shown, Save::session)?.now().copy());
    Some(entry.about(about).preview(preview).stored_as(name))
}
