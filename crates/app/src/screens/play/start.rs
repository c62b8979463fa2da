//! Starting a game, and going on with a saved one.

use std::rc::Rc;

use tilekeep_engine::search::Goal;
use tilekeep_library::daily;
use tilekeep_library::hint::Request;
use tilekeep_library::levels::{Found, Keyed, List, keyed_built_ins};
use tilekeep_library::session::Session;
use tilekeep_library::source::Source;
use tilekeep_library::store::Store;
use tilekeep_library::stored::autosave::Autosave;
use tilekeep_library::stored::collections;

use super::PlayScreen;
use crate::context::Context;
use crate::route::Origin;
use crate::screens::Screen;
use crate::screens::half_played::HalfPlayed;

impl PlayScreen {
    /// Goes on with the level if it is half played, and otherwise starts it.
    pub fn open(cx: &mut Context, source: Source, origin: Origin) -> Box<dyn Screen> {
        // Each run but a daily is a new game, though all have one key.
        let is_new = source.is_scored() && !daily::is_daily(&source.key);
        let saves = Some(HalfPlayed::list(cx)).filter(|_| !is_new);
        let saved =
            saves.and_then(|saves| Self::resume_as(cx, saves.name(&source.key)?, Some(&source)));
        saved.unwrap_or_else(|| Self::start(cx, Session::new(source), origin))
    }

    pub fn start(cx: &mut Context, mut session: Session, origin: Origin) -> Box<dyn Screen> {
        if cx.goal == Goal::Second && session.source.game.about().second_goal.is_some() {
            session.set_goal(cx.goal);
        }
        let mut screen = Self::new(cx, session, origin);
        if origin != Origin::Editor {
            screen.autosave = Some(Autosave::new(&mut cx.store, &screen.session));
        }
        screen.mention_unfinished_run(cx);
        screen
    }

    /// Goes on with the save called `name`, if it is still there and opens.
    pub fn resume(cx: &mut Context, name: &str) -> Option<Box<dyn Screen>> {
        // Its collection may have changed since it was last listed.
        cx.playlist = Default::default();
        Self::resume_as(cx, name, None)
    }

    /// `opened` is the level as it has just been opened, perhaps from another list than before.
    fn resume_as(cx: &mut Context, name: &str, opened: Option<&Source>) -> Option<Box<dyn Screen>> {
        let mut save = cx.load_save(name, Ok)?;
        save.migrate(&cx.progress);
        match opened {
            Some(opened) if opened.key != save.source.key => return None,
            Some(opened) => save.source.take_listing(opened),
            None => recall(cx, &mut save.source),
        }
        let id = save.id.clone();
        let session = save.session().map_err(|why| cx.set_aside(name, &why)).ok()?;
        if session.source.game.about().second_goal.is_some() {
            cx.goal = session.goal();
        }
        let mut screen = Self::new(cx, session, Origin::Menu);
        screen.autosave = Some(Autosave::continuing(&mut cx.store, &screen.session, id, name));
        screen.record(cx);
        if screen.session.journal().shows_move {
            screen.request_hint(Request::Hint, cx);
        }
        Some(screen)
    }

    fn new(cx: &mut Context, mut session: Session, origin: Origin) -> Box<Self> {
        if daily::is_daily(&session.source.key) && cx.progress.was_helped(&session.source.key) {
            session.mark_helped();
        }
        let mut screen = Box::new(Self {
            next_level: next_level(cx, &session.source),
            autosave: None,
            threats: session.now().shows_threats(),
            session,
            origin,
            cursor: None,
            hover: None,
            activity: None,
            open_question: None,
            plan: None,
            is_hint_asked_again: false,
            par_solvers: Vec::new(),
            dead_end_after: None,
        });
        // A collection's levels show a par as the campaign's do, but not the one that they state.
        if screen.session.source.author.is_some() {
            screen.seek_par(Goal::Win);
        }
        if screen.session.goal() == Goal::Second {
            screen.seek_par(Goal::Second);
        }
        screen
    }
}

/// The levels of a campaign or a collection.
fn levels_of(cx: &mut Context, source: &Source, list: &List) -> Option<Rc<[Keyed]>> {
    match list {
        List::Campaign(_) => Some(keyed_built_ins(source.game).into()),
        List::Collection(name) => {
            if cx.playlist.0 != *name {
                // A save from elsewhere must not choose what is read.
                cx.store.list(collections::FOLDER).contains(name).then_some(())?;
                cx.playlist = (name.clone(), cx.load_collection(name)?.keyed(list).0.into());
            }
            Some(cx.playlist.1.clone())
        }
        List::Day(_) => None,
    }
}

/// The last, so that a level that is listed twice makes no circle.
fn position(levels: &[Keyed], source: &Source) -> Option<usize> {
    levels.iter().rposition(|(key, _)| *key == source.key)
}

fn next_level(cx: &mut Context, source: &Source) -> Option<Found> {
    let levels = levels_of(cx, source, source.list.as_ref()?)?;
    Some(levels.get(position(&levels, source)? + 1)?.1.clone())
}

/// Finds the list of a save that names none, as version 1 does not, or one that is not here.
fn recall(cx: &mut Context, source: &mut Source) {
    /// Only so many of the latest collections are searched, since each must be read whole.
    const MOST_SEARCHED: usize = 5;
    if source.is_scored() || matches!(source.list, Some(List::Campaign(_) | List::Day(_))) {
        return;
    }
    let latest = cx.store.list(collections::FOLDER).into_iter().take(MOST_SEARCHED);
    let campaign = List::Campaign(source.game.about().id.into());
    let mut lists =
        source.list.take().into_iter().chain([campaign]).chain(latest.map(List::Collection));
    let listed = lists.find_map(|list| {
        let levels = levels_of(cx, source, &list)?;
        levels[position(&levels, source)?].1.open(Some(source.seed), 0).ok()
    });
    listed.inspect(|listed| source.take_listing(listed));
}
