//! Collections: a title, an author and levels in order, from one file or from a folder.

mod in_place;
mod proof;

use serde::{Deserialize, Serialize};
use tilekeep_engine::budget::{Budget, OverBudget, Work};
use tilekeep_engine::findings::{Findings, Place};
use tilekeep_engine::game::Start;
use tilekeep_engine::text::{printable, quoted, unfenced, unwrapped};
use tilekeep_levels::{Entry, INDEX_FILE};

pub use self::proof::Proof;
use crate::Games;
use crate::file_kind::FileKind;
use crate::levels::{self, Found, Keyed, List, MOST_IN_FOLDER, game_named, split_version};
use crate::source::{MOST_NAME, Source, byline, slug};
use crate::store::Folders;
use crate::toml_file::{from_lines, read_toml, to_lines, write_toml};

/// Version 2 added `id` and `revision`. A collection without them is still written as version 1.
const VERSION: u32 = 2;
const TOO_LARGE: &str = "its levels are too large: written out, they take more than 64 MiB";

#[derive(Clone, Default)]
pub struct Collection {
    /// The same in every copy of one that was made or changed in the editor.
    pub id: Option<String>,
    /// Counts the changes to it, so that a later copy can be told from an earlier.
    pub revision: Option<u32>,
    /// Empty in the collection of one that a named level's code holds.
    pub title: String,
    pub author: String,
    /// Their texts are not checked yet, so that a fault can be shown with its level.
    pub levels: Vec<Found>,
    /// The files of its folder that hold no level, each with the reason.
    pub strays: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    id: Option<String>,
    revision: Option<u32>,
    collection: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    level: Vec<Level>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    game: toml::Spanned<String>,
    name: String,
    chapter: Option<String>,
    seed: Option<u64>,
    par: Option<u32>,
    advice: Option<String>,
    hint: Option<String>,
    second_par: Option<u32>,
    second_hint: Option<String>,
    text: Text,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "`text` is the level's lines, in a list or in one string")]
enum Text {
    Lines(Vec<String>),
    Whole(String),
}

impl Collection {
    pub fn read(games: Games, text: &str) -> Result<Self, Findings> {
        Self::parse(games, text)?
            .within_budget()
            .map_err(|why| Findings::one(Place::START, why, ""))
    }

    /// Refuses more tiles than a command may open. A maze's short rows are filled out with floor,
    /// so two kilobytes can stand for a million tiles.
    pub(crate) fn within_budget(self) -> Result<Self, &'static str> {
        let mut budget = Budget::COMMAND;
        for found in &self.levels {
            let Ok(opened) = found.game.open(&found.text, 0) else { continue };
            let tiles = Work::tiles(opened.level.level_text().len());
            budget.charge(tiles).map_err(|OverBudget| TOO_LARGE)?;
        }
        Ok(self)
    }

    pub(crate) fn parse(games: Games, text: &str) -> Result<Self, Findings> {
        let text = &unfenced(text);
        let file: File = read_toml(text, VERSION)?;
        if file.level.len() > MOST_IN_FOLDER {
            let why = format!("it holds more than {MOST_IN_FOLDER} levels");
            return Err(Findings::one(Place::START, why, ""));
        }
        let level = |level: Level| {
            let id = level.game.get_ref().trim().to_lowercase();
            let (id, rules) = split_version(&id);
            let game = game_named(games, id).and_then(|game| game.at_version(rules));
            let game = game.filter(|game| game.about().start != Start::Seed).ok_or_else(|| {
                let why =
                    format!("{} is not a game with levels here", quoted(level.game.get_ref()));
                Findings::one(Place::at_offset(text, level.game.span().start), why, "")
            })?;
            let Level { chapter, seed, par, advice, hint, second_par, second_hint, .. } = level;
            let lines = match level.text {
                Text::Lines(lines) => lines,
                Text::Whole(whole) => to_lines(&whole),
            };
            let found = Found::new(game, from_lines(&lines), &unwrapped(&level.name));
            let entry =
                Entry { chapter, seed, par, advice, hint, second_par, second_hint, ..found.entry };
            Ok(Found { entry, ..found })
        };
        let levels = file.level.into_iter().map(level).collect::<Result<_, Findings>>()?;
        let (id, revision) = (file.id.map(|id| printable(&id, MOST_NAME)), file.revision);
        Ok(Self { id, revision, ..Self::new(&file.collection, &file.author, levels) })
    }

    pub fn new(title: &str, author: &str, levels: Vec<Found>) -> Self {
        let [title, author] = [title, author].map(|text| printable(&unwrapped(text), MOST_NAME));
        Self { title, author, levels, ..Self::default() }
    }

    /// A level with its name, author, advice and hint.
    pub fn of_one(source: &Source, seed: Option<u64>) -> Self {
        let Source { game, start, name, author, advice, hint, second_hint, .. } = source.clone();
        let found = Found::new(game, start.level_text(), &name);
        let entry = Entry { seed, advice, hint, second_hint, ..found.entry };
        Self::new("", &author.unwrap_or_default(), vec![Found { entry, ..found }])
    }

    /// Its level, if it was made by [`Self::of_one`].
    pub fn only_level(&self) -> Option<Found> {
        self.credited().next().filter(|_| self.title.is_empty() && self.levels.len() == 1)
    }

    pub fn in_folder(games: Games, files: &dyn Folders, folder: &str) -> Result<Self, String> {
        let index = levels::folder_index(files, folder)?;
        let whole = files.whole_path(folder);
        let name = whole.split(['/', '\\']).rfind(|part| !matches!(*part, "" | "."));
        let title = index.title.as_deref().or(name).unwrap_or(folder);
        let mut collection = Self::new(title, &index.author.unwrap_or_default(), Vec::new());
        let (mut budget, links) = (Budget::COMMAND, files.links(folder));
        for link in links.iter().filter(|&link| index.levels.iter().all(|it| it.file != *link)) {
            let why = "it is a link, which is followed only if the index lists it";
            collection.strays.push((printable(link, MOST_NAME), why.into()));
        }
        for entry in index.levels {
            let is_link = links.contains(&entry.file);
            let text = files.read(&format!("{folder}/{}", entry.file));
            let tiles = Work::tiles(text.as_ref().map_or(0, String::len));
            budget.charge(tiles).map_err(|OverBudget| "it holds more than 64 MiB of text")?;
            let name = printable(&entry.name, MOST_NAME);
            let level = text.map_err(|error| error.to_string()).and_then(|text| {
                let found = Found { entry, ..Found::in_file(games, None, "", text) };
                let is_prose = !found.text.lines().any(|line| found.game.recognises(line));
                match found.open(None, 0) {
                    // A link may lead anywhere, so nothing but a level is ever shown of it.
                    Err(_) if is_link => Err("it is a link, and not to a level".into()),
                    Err(faults) if is_prose || FileKind::of(&found.text).is_some() => {
                        Err(faults.to_string())
                    }
                    _ => Ok(found),
                }
            });
            match level {
                Ok(found) => collection.levels.push(found),
                Err(why) => collection.strays.push((name, why)),
            }
        }
        let collection = collection.within_budget()?;
        if collection.levels.is_empty() { Err("it holds no level".into()) } else { Ok(collection) }
    }

    /// Its levels, each with the author's name.
    pub fn credited(&self) -> impl Iterator<Item = Found> {
        let author = Some(self.author.clone());
        self.levels.iter().map(move |found| Found { author: author.clone(), ..found.clone() })
    }

    /// Its levels as those of `list`, and the names and faults of those that do not open.
    pub fn keyed(&self, list: &List) -> (Vec<Keyed>, Vec<(String, String)>) {
        let (mut levels, mut faulty) = (Vec::new(), Vec::new());
        for found in self.credited() {
            match found.open(None, 0) {
                Ok(source) => {
                    levels.push((source.key, Found { list: Some(list.clone()), ..found }))
                }
                Err(faults) => {
                    faulty.push((printable(&found.entry.name, MOST_NAME), faults.to_string()))
                }
            }
        }
        (levels, faulty)
    }

    pub fn byline(&self) -> String {
        byline(&self.title, &self.author)
    }

    /// A name for its file, which must not pass for a folder's index.
    pub fn file_name(&self) -> String {
        let named = slug(&self.title).map(|stem| stem + ".toml");
        named.filter(|name| name != INDEX_FILE).unwrap_or("collection.toml".into())
    }

    pub fn write(&self) -> String {
        let level = |found: &Found| {
            let Entry { name, chapter, seed, par, advice, hint, second_par, second_hint, .. } =
                found.entry.clone();
            let clean = found.open(None, 0).map(|source| source.start.level_text());
            let text = Text::Lines(to_lines(clean.as_ref().unwrap_or(&found.text)));
            // TOML leaves some control characters as they are, and `share --text` prints this.
            let safe = |words: String| printable(&unwrapped(&words), usize::MAX);
            let [chapter, advice, hint, second_hint] =
                [chapter, advice, hint, second_hint].map(|words| words.map(safe));
            let name = safe(name);
            let game = toml::Spanned::new(0..0, found.game.about().versioned_id());
            Level { game, name, chapter, seed, par, advice, hint, second_par, second_hint, text }
        };
        let file = File {
            version: if self.id.is_some() { VERSION } else { 1 },
            id: self.id.clone(),
            revision: self.revision,
            collection: self.title.clone(),
            author: self.author.clone(),
            level: self.levels.iter().map(level).collect(),
        };
        write_toml("A Tilekeep collection. Play it with `tilekeep FILE`.", &file)
    }
}
