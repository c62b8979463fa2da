//! Continue, and the list of saved games.

use tilekeep_engine::budget::Budget;
use tilekeep_engine::game::Game;
use tilekeep_engine::text::{counted, printable};
use tilekeep_library::levels::game_named;
use tilekeep_library::source::MOST_NAME;
use tilekeep_library::store::Store;
use tilekeep_library::stored::save::{self, Save, Title};

use super::Screen;
use super::menu::{Entry, Kept, MenuScreen};
use crate::context::Context;
use crate::route::Place;

/// The most bytes of a save that a menu reads whole.
const SMALL_SAVE: usize = 8 << 10;
/// A preview is played between two keys.
const PREVIEW: Budget = Budget::COMMAND.part(128);

pub fn latest(cx: &mut Context) -> Option<Entry> {
    cx.store.list(save::FOLDER).iter().find_map(|name| entry(cx, name, Some("Continue")))
}

pub fn screen() -> Box<dyn Screen> {
    MenuScreen::new("Saved games", "The latest first", |cx| {
        cx.store.list(save::FOLDER).iter().filter_map(|name| entry(cx, name, None)).collect()
    })
}

fn entry(cx: &mut Context, name: &str, label: Option<&str>) -> Option<Entry> {
    let Summary { game, level, moves, about, has_preview } = summary(cx, name)?;
    let (place, shown) = (Place::Save(name.into()), name.to_owned());
    let entry = match label {
        Some(label) => Entry::to(label, place).detail(level),
        None => Entry::to(level, place).detail(moves).icon(game),
    };
    let preview = move |cx: &mut Context| cx.load_save(&shown, |save| Ok(save.position()));
    let entry = if has_preview { entry.preview(preview) } else { entry };
    Some(entry.about(format!("{}: {about}.", game.about().title)).stored_as(Kept::Save, name))
}

struct Summary {
    game: &'static dyn Game,
    level: String,
    moves: String,
    about: String,
    has_preview: bool,
}

/// Describes a save at a cost that does not grow with it. A large one is checked only when chosen.
fn summary(cx: &mut Context, name: &str) -> Option<Summary> {
    let start = cx.store.read_start(name, 2 * SMALL_SAVE).unwrap_or_default();
    if start.len() > SMALL_SAVE
        && let Some(title) = Title::read(&start)
        && let Some(game) = game_named(cx.games, &title.game)
    {
        let level = printable(&title.name, MOST_NAME);
        let about = level.clone();
        return Some(Summary { game, level, moves: String::new(), about, has_preview: false });
    }
    let save = cx.load_save(name, Ok)?;
    let stage = save.source.start.stage().and_then(|_| save.position().stage());
    let (made, Save { source, .. }) = (save.journal.made, save);
    let moves = counted(made as u64, "move");
    Some(Summary {
        game: source.game,
        about: format!("{}, after {moves}", source.subtitle()),
        level: stage.map_or(source.name.clone(), |stage| format!("{}, {stage}", source.name)),
        moves,
        has_preview: PREVIEW.allows(source.start.move_work().times(made as u64)),
    })
}
