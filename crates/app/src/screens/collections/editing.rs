//! Making and reordering a collection. Each change is stored at once.

use std::cell::RefCell;
use std::rc::Rc;

use tilekeep_engine::scene::Ink;
use tilekeep_engine::text::{printable, quoted};
use tilekeep_library::collection::{Collection, Proof};
use tilekeep_library::file_write::{FileWrite, fingerprint};
use tilekeep_library::levels::{Found, List};
use tilekeep_library::share;
use tilekeep_library::source::{MOST_ADVICE, MOST_NAME, typed_text};
use tilekeep_library::stored::collections::{self, Link};
use tilekeep_library::stored::draft::{EditedLevel, Home};
use tilekeep_library::stored::originals::{Original, Originals};

use super::choosing;
use super::proofs::Proofs;
use crate::context::Context;
use crate::question::{Answer, Question};
use crate::route::Place;
use crate::screens::menu::{Entry, MenuScreen};
use crate::screens::{Next, Screen, code_dialog, hand_over};
use crate::view::Line;

/// What is typed to empty a field, since a dialog takes no empty answer.
const NOTHING: &str = "-";

/// A collection's name in the store. Its screens hold nothing else, so they never fall behind it.
#[derive(Clone)]
struct Stored(String);

pub fn screen(name: String) -> Box<dyn Screen> {
    let [listed, titled, left] = [(); 3].map(|()| Stored(name.clone()));
    let warning = move |cx: &Context| {
        let file = printable(&left.outdated_file(cx, &left.read(cx).ok()?)?, 200);
        Some(format!(
            "The changes are not written to {file}. They are kept until you edit it again."
        ))
    };
    let proofs = Rc::new(RefCell::new(Proofs::default()));
    let work = proofs.clone();
    MenuScreen::new("Collection", "", move |cx| {
        listed.list(cx, |cx, all| listed.entries(cx, all, &mut proofs.borrow_mut()))
    })
    .working_on(work)
    .subtitled(move |cx| titled.read(cx).map(|all| all.byline()).unwrap_or_default())
    .warning_of(warning)
}

pub fn of_level(name: String, index: usize) -> Box<dyn Screen> {
    let stored = Stored(name);
    MenuScreen::new("Collection", &format!("Level {}", index + 1), move |cx| {
        stored.list(cx, |cx, all| stored.level_entries(cx, all, index))
    })
}

impl Stored {
    fn read(&self, cx: &Context) -> Result<Collection, String> {
        collections::find(cx.games, &cx.store, &self.0)
    }

    /// A menu with no entries closes.
    fn list(
        &self,
        cx: &mut Context,
        entries: impl Fn(&Context, &Collection) -> Vec<Entry>,
    ) -> Vec<Entry> {
        let read = self.read(cx).inspect_err(|why| cx.warn(why));
        read.map(|all| entries(cx, &all)).unwrap_or_default()
    }

    /// Its file, if it has one that lacks some changes.
    fn outdated_file(&self, cx: &Context, all: &Collection) -> Option<String> {
        Link::of(&cx.store, &self.0).filter(|link| link.revision != all.revision).map(|it| it.file)
    }

    /// A line that shows `value`, and asks for another.
    fn field(
        &self,
        label: &'static str,
        about: &'static str,
        value: &str,
        set: impl Fn(&mut Collection, &str) -> Result<Next, String> + 'static,
    ) -> Entry {
        let name = self.0.clone();
        let take = move |cx: &mut Context, text: &str| {
            collections::change(cx.games, &mut cx.store, &name, |all| set(all, text))
        };
        let entry = Entry::asking(label, Question::text(label, about, value), take);
        entry.detail(printable(value, MOST_NAME)).about(about)
    }

    fn choosing(&self, label: &str, index: Option<usize>) -> Entry {
        Entry::to(label, Place::ChooseLevel(self.0.clone(), index))
            .about("A level that you saved, a built-in one or a share code.")
    }

    fn entries(&self, cx: &Context, all: &Collection, proofs: &mut Proofs) -> Vec<Entry> {
        let mut entries = vec![
            self.field("Title", "What the collection is called.", &all.title, |all, text| {
                all.title = typed_text(text, MOST_NAME)?;
                Ok(Next::Stay)
            }),
            self.field("Author", "Who made it, or - for nobody.", &all.author, |all, text| {
                all.author = optional(text, MOST_NAME)?.unwrap_or_default();
                Ok(Next::Stay)
            }),
            Entry::heading("Levels"),
        ];
        let (originals, mut faults) = (Originals::of(&cx.store, &self.0), Vec::new());
        for (index, found) in all.levels.iter().enumerate() {
            let label = format!("{:2}. {}", index + 1, printable(&found.entry.name, MOST_NAME));
            let changed =
                || changed_original(cx, &originals, found).map(|_| "has a newer original");
            let fault =
                proofs.of(found).map_or(Some("is not proven yet"), Proof::fault).or_else(changed);
            faults.extend(fault.map(|fault| format!("{} {fault}.", label.trim_start())));
            let entry = Entry::to(label, Place::CollectionLevel(self.0.clone(), index));
            let entry = entry.detail(fault.unwrap_or_default());
            entries.push(entry.icon(found.game).showing(found));
        }
        entries.push(self.choosing("Add a level", None));
        if !all.levels.is_empty() {
            entries.extend([
                Entry::heading("When it is ready"),
                Entry::to("Play it", Place::List(List::Collection(self.0.clone()))),
                sharing(all.clone(), in_brief(&faults)).about("The whole collection in one code."),
                self.writing(cx, all, in_brief(&faults)),
            ]);
        }
        entries
    }

    fn writing(&self, cx: &Context, all: &Collection, faults: Option<String>) -> Entry {
        let offered = Link::of(&cx.store, &self.0).map_or_else(|| all.file_name(), |it| it.file);
        let question = Question::text("Write the collection", "To this file:", &offered)
            .noting(faults.map(|faults| Line::inked(Ink::Fire, faults)));
        let stored = self.clone();
        Entry::new("Write it to a file", move |_| Ok(Next::Ask(question.clone())))
            .reply(move |cx, answer| stored.write(cx, answer))
            .detail(if self.outdated_file(cx, all).is_some() { "has changes" } else { "" })
            .about("One text file, to send or to keep. Until then, changes are kept in the menu.")
    }

    fn write(&self, cx: &mut Context, answer: Answer) -> Result<Next, String> {
        let all = self.read(cx)?;
        match answer {
            Answer::Text(path) => {
                let opened = Link::of(&cx.store, &self.0).map(|link| link.opened);
                let old = cx.files.read(&path).ok().filter(|old| Some(fingerprint(old)) == opened);
                Ok(match old.and_then(|old| all.write_over(cx.games, &old)) {
                    Some(text) => Next::Write(FileWrite::over(&*cx.files, &path, text, |_| None)),
                    None => hand_over(cx, &path, all.write()),
                })
            }
            Answer::Written(path) => {
                if let (None, Ok(text)) = (&cx.browser, cx.files.read(&path)) {
                    let link = Link::new(&cx.files.whole_path(&path), &text, &all);
                    link.keep(&mut cx.store, &self.0);
                }
                cx.say(format!("Wrote {}.", printable(&path, 80)));
                Ok(Next::Stay)
            }
            Answer::Choice(_) => Ok(Next::Stay),
        }
    }

    fn level_entries(&self, cx: &Context, all: &Collection, index: usize) -> Vec<Entry> {
        let Some(found) = all.credited().nth(index) else { return Vec::new() };
        type Words = fn(&mut Found) -> &mut Option<String>;
        let words = |label, about, words: Words| {
            let value = words(&mut found.clone()).take().unwrap_or_default();
            self.field(label, about, &value, move |all, text| {
                *words(level(all, index)?) = optional(text, MOST_ADVICE)?;
                Ok(Next::Stay)
            })
        };
        let name = self.0.clone();
        let mut entries = vec![
            self.field("Name", "What the list calls it.", &found.entry.name, move |all, text| {
                level(all, index)?.entry.name = typed_text(text, MOST_NAME)?;
                Ok(Next::Stay)
            }),
            self.field(
                "Position",
                "Its place, from 1.",
                &(index + 1).to_string(),
                move |all, text| {
                    let moved = move_level(all, index, text)?;
                    Ok(Next::Replace(Place::CollectionLevel(name.clone(), moved).into()))
                },
            ),
            words("Advice", "A line that is always shown, or - for none.", |it| {
                &mut it.entry.advice
            }),
            words("Hint", "What the first hint says, or - for none.", |it| &mut it.entry.hint),
            words("Chapter", "A chapter that begins here, or - for none.", |it| {
                &mut it.entry.chapter
            }),
        ];
        if found.open(None, 0).is_ok_and(|source| source.seed_in_use().is_some()) {
            let seed = found.entry.seed.map(|seed| seed.to_string()).unwrap_or_default();
            let about = "The seed of its dice, or - for a fresh one.";
            entries.push(self.field("Seed", about, &seed, move |all, text| {
                set_seed(level(all, index)?, text).map(|()| Next::Stay)
            }));
        }
        let edited = EditedLevel {
            opened: Some(collections::fingerprint_of(&found)),
            ..EditedLevel::new(found.clone(), Some(Home::Collection(self.0.clone())))
        };
        let mut shared = found.clone();
        shared.entry.chapter = None;
        if let Some((newer, from)) =
            changed_original(cx, &Originals::of(&cx.store, &self.0), &found)
        {
            let name = self.0.clone();
            let take = move |cx: &mut Context| {
                let newer = choosing::as_member(newer.clone(), false)?;
                choosing::take(cx, &name, Some(index), newer, Some(from.clone()))
                    .map(|()| Next::Stay)
            };
            entries.push(
                Entry::new("Update it", take).about("Its original has changed since it was added."),
            );
        }
        entries.extend([
            Entry::new("Edit it", move |_| Ok(Next::to(edited.clone())))
                .about("Saving puts it back in the collection."),
            self.choosing("Replace it", Some(index)),
            sharing(Collection::new("", &all.author, vec![shared]), None)
                .about("This level alone, with its name, author and advice."),
            self.removing(index),
        ]);
        entries.into_iter().map(|entry| entry.beside(&found)).collect()
    }

    fn removing(&self, index: usize) -> Entry {
        let (name, loss) = (self.0.clone(), "Its name and hints go too. This cannot be undone.");
        let ask = |_: &mut Context| Ok(Next::Ask(Question::confirm("Remove it?", loss, "remove")));
        Entry::new("Remove it", ask).reply(move |cx, _| {
            collections::change(cx.games, &mut cx.store, &name, |all| {
                level(all, index)?;
                all.levels.remove(index);
                Ok(Next::Back)
            })
        })
    }
}

fn changed_original(
    cx: &Context,
    originals: &Originals,
    level: &Found,
) -> Option<(Found, Original)> {
    originals.changed(cx.games, &cx.store, &*cx.files, level)
}

fn in_brief(faults: &[String]) -> Option<String> {
    Some(match faults {
        [] => return None,
        [_] | [_, _] => faults.join(" "),
        [first, rest @ ..] => format!("{first} The list marks {} more.", rest.len()),
    })
}

/// It asks first if there are `faults`.
fn sharing(collection: Collection, faults: Option<String>) -> Entry {
    let share =
        move |cx: &mut Context| Ok(code_dialog(cx, share::encode_collection(&collection), None));
    let Some(faults) = faults else { return Entry::new("Share it", share) };
    let question = Question::confirm("Share it as it is?", &faults, "share");
    Entry::new("Share it", move |_| Ok(Next::Ask(question.clone()))).reply(move |cx, _| share(cx))
}

fn level(all: &mut Collection, index: usize) -> Result<&mut Found, String> {
    all.levels.get_mut(index).ok_or("the level is no longer in the collection".into())
}

fn optional(text: &str, most: usize) -> Result<Option<String>, String> {
    (text != NOTHING).then(|| typed_text(text, most)).transpose()
}

/// Gives the level's new index.
fn move_level(all: &mut Collection, index: usize, text: &str) -> Result<usize, String> {
    level(all, index)?;
    let count = all.levels.len();
    let place = text.parse().ok().filter(|place| (1..=count).contains(place));
    let place: usize = place.ok_or(format!("expected a number from 1 to {count}"))?;
    let level = all.levels.remove(index);
    all.levels.insert(place - 1, level);
    Ok(place - 1)
}

fn set_seed(Found { entry, .. }: &mut Found, text: &str) -> Result<(), String> {
    let seed = (text != NOTHING).then(|| text.parse()).transpose();
    entry.seed = seed.map_err(|_| format!("{} is not a whole number", quoted(text)))?;
    // It was the par of another seed.
    entry.par = None;
    Ok(())
}
