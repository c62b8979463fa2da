//! Choosing a level to put in a collection.

use tilekeep_engine::files::meant_path;
use tilekeep_engine::text::printable;
use tilekeep_library::levels::{Found, MOST_IN_FOLDER};
use tilekeep_library::resolve::{Form, resolve};
use tilekeep_library::source::MOST_NAME;
use tilekeep_library::stored::originals::{Original, Originals};
use tilekeep_library::stored::{collections, my_levels, recent};

use crate::context::Context;
use crate::question::Question;
use crate::screens::menu::{Entry, MenuScreen};
use crate::screens::{Next, Screen};

/// The most files of the working folder that are read to see whether they are levels.
const MOST_READ: usize = 100;

/// Adds the chosen level to the collection `name`, or puts it in place of the one at `index`.
pub fn screen(name: String, index: Option<usize>) -> Box<dyn Screen> {
    let title = if index.is_some() { "Replace it" } else { "Add a level" };
    let listed = name.clone();
    let take =
        move |cx: &mut Context, new, from| take(cx, &name, index, new, from).map(|()| Next::Back);
    MenuScreen::new("Collection", title, move |cx| entries(cx, &listed, take.clone()))
}

pub(super) fn take(
    cx: &mut Context,
    name: &str,
    index: Option<usize>,
    new: Found,
    from: Option<Original>,
) -> Result<(), String> {
    if let Some(from) = from {
        Originals::record(&mut cx.store, name, &new, from);
    }
    collections::change(cx.games, &mut cx.store, name, |all| {
        let is_full = all.levels.len() >= MOST_IN_FOLDER;
        match index.and_then(|index| all.levels.get_mut(index)) {
            Some(old) => {
                (old.game, old.text, old.entry.seed) = (new.game, new.text, new.entry.seed);
                (old.entry.par, old.entry.second_par) = (new.entry.par, new.entry.second_par);
            }
            None if is_full => {
                return Err(format!("a collection holds at most {MOST_IN_FOLDER} levels"));
            }
            None => all.levels.push(new),
        }
        Ok(())
    })
}

fn entries(
    cx: &Context,
    name: &str,
    take: impl Fn(&mut Context, Found, Option<Original>) -> Result<Next, String> + Clone + 'static,
) -> Vec<Entry> {
    let about = match cx.browser {
        Some(_) => "A link, a share code or a built-in level's name:",
        None => "A path, a built-in level's name or a share code:",
    };
    let typed = take.clone();
    let question = Question::text("Which level?", about, "");
    let mut entries = vec![Entry::asking("Type a name or a code", question, move |cx, what| {
        let (found, from) = find(cx, what)?;
        typed(cx, found, from)
    })];
    let saved = my_levels::all(cx.games, &cx.store).into_iter();
    let mut at_hand = Vec::from_iter(saved.filter_map(|(name, found)| {
        Some((as_member(found, true).ok()?, Some(Original::MyLevel(name))))
    }));
    at_hand.extend(paths(cx).iter().filter_map(|path| find(cx, path).ok()));
    entries.extend((!at_hand.is_empty()).then(|| Entry::heading("Your levels")));
    let members = collections::find(cx.games, &cx.store, name).unwrap_or_default().levels;
    for (found, from) in at_hand {
        let is_added = members.iter().any(|member| member.text.lines().eq(found.text.lines()));
        let detail = if is_added { "added" } else { found.game.about().title };
        let (take, chosen) = (take.clone(), found.clone());
        let choose = move |cx: &mut Context| take(cx, chosen.clone(), from.clone());
        let entry = Entry::new(printable(&found.entry.name, MOST_NAME), choose);
        entries.push(entry.icon(found.game).detail(detail).showing(&found));
    }
    entries
}

/// The recent files, and then those of the working folder.
fn paths(cx: &Context) -> Vec<String> {
    let mut paths = recent::list(&cx.store);
    let mut files = cx.files.list(".").unwrap_or_default();
    files.sort();
    files.retain(|file| !paths.contains(&cx.files.whole_path(file)));
    paths.extend(files.into_iter().take(MOST_READ));
    paths
}

fn find(cx: &Context, what: &str) -> Result<(Found, Option<Original>), String> {
    let what = meant_path(&*cx.files, what);
    let prefix = format!("cannot add {}", printable(&what, 60));
    let resolved = resolve(cx.games, None, &what, cx.files.read(&what), Some(&*cx.files));
    let (found, form) = resolved.map_err(|error| error.suggesting(cx.games, &what, &prefix))?;
    let found = as_member(found, form == Form::File).map_err(|why| format!("{prefix}: {why}"))?;
    Ok((found, (form == Form::File).then(|| Original::File(cx.files.whole_path(&what)))))
}

/// A level as a collection holds it. A file's name loses its ending.
pub(super) fn as_member(mut found: Found, is_file: bool) -> Result<Found, String> {
    if is_file {
        let name = &mut found.entry.name;
        name.truncate(name.rfind('.').filter(|&dot| dot > 0).unwrap_or(name.len()));
    }
    let source = found.open(None, 0).map_err(|faults| faults.to_string())?;
    if source.is_scored() {
        return Err("it is a run, not a level".into());
    }
    // Without a seed, a maze with wanderers would have no par and give no stars.
    found.entry.seed = found.entry.seed.or(source.depends_on_luck().then_some(0));
    (found.built_in, found.entry.chapter) = (false, None);
    Ok(found)
}
