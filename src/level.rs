//! LEVEL arguments: resolved against the real disk and `--game`, then opened.

use std::io::{self, Write};
use std::path::Path;

use tilekeep_engine::game::{Game, Start};
use tilekeep_engine::text::{TextError, printable};
use tilekeep_library::Games;
use tilekeep_library::collection::Collection;
use tilekeep_library::levels::Found;
use tilekeep_library::resolve::{self, Form, ResolveError, resolve};
use tilekeep_library::source::Source;
use tilekeep_library::stored::seeds;

use crate::disk::{self, Disk};
use crate::failure::{self, Failure};

/// Finds LEVEL arguments among `games`. `chosen` is the game that the command line names.
#[derive(Clone, Copy)]
pub struct Resolver {
    pub games: Games,
    pub chosen: Option<&'static dyn Game>,
}

pub struct Level {
    /// What messages call it.
    pub name: String,
    pub found: Found,
}

/// What LEVEL names, where it may be a collection too.
pub enum Named {
    Level(Box<Level>),
    /// With LEVEL as it was meant.
    Collection(Collection, String),
}

impl Resolver {
    /// Chooses the game that a subcommand names. It is an error if `--game` names another.
    pub fn choose(self, game: &'static dyn Game) -> Result<Self, String> {
        match self.chosen.map(|chosen| chosen.about().id).filter(|&id| id != game.about().id) {
            Some(other) => Err(format!("--game {other} does not go with {}", game.about().id)),
            None => Ok(Self { chosen: Some(game), ..self }),
        }
    }

    pub fn find(self, level: &Path) -> Result<Level, String> {
        let level = disk::meant(level);
        let given = level.to_string_lossy();
        self.accept(&given, self.resolve(&given, disk::read(&level)))
    }

    /// What `given` names. `file` is the result of reading it.
    pub fn resolve(
        self,
        given: &str,
        file: Result<String, TextError>,
    ) -> Result<(Found, Form), ResolveError> {
        resolve(self.games, self.chosen, given, file, Some(&Disk))
    }

    pub fn find_any(self, level: &Path) -> Result<Named, Failure> {
        let level = disk::meant(level);
        let (given, file) = (level.to_string_lossy(), disk::read(&level));
        Ok(match self.collection(&given, &file)? {
            Some(collection) => Named::Collection(collection, given.into()),
            None => Named::Level(self.accept(&given, self.resolve(&given, file))?.into()),
        })
    }

    /// The collection that `given` names, if it names one. `file` is the result of reading it.
    pub fn collection(
        self,
        given: &str,
        file: &Result<String, TextError>,
    ) -> Result<Option<Collection>, Failure> {
        resolve::collection(self.games, &Disk, given, file).map_err(|error| match error {
            ResolveError::Collection(text, faults) => Failure::faults(given, &text, &faults),
            error => error.message(&format!("cannot read {}", printable(given, 200))).into(),
        })
    }

    /// Names a resolved level for messages, and refuses one of another game than the chosen one.
    pub fn accept(
        self,
        given: &str,
        resolved: Result<(Found, Form), ResolveError>,
    ) -> Result<Level, String> {
        let prefix = format!("cannot read {}", printable(given, 200));
        let (mut found, form) =
            resolved.map_err(|error| error.suggesting(self.games, given, &prefix))?;
        if form == Form::File
            && let Some(warning) = seeds::warning(&Disk, given)
        {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        let name = printable(given, if form == Form::Code { 24 } else { 200 });
        if let Some(wanted) = self.chosen.filter(|it| it.about().id != found.game.about().id) {
            // A game with no levels of its own may be able to begin on another's.
            if wanted.about().start != Start::Seed || wanted.open(&found.text, 0).is_err() {
                let [is, wanted] = [found.game, wanted].map(|game| game.about().title);
                return Err(format!("{name} is a level of {is}, not of {wanted}"));
            }
            let Found { text, entry, .. } = found;
            found = Found::new(wanted, text, &entry.name);
            found.entry.seed = entry.seed;
        }
        Ok(Level { name, found })
    }
}

impl Level {
    /// The levels of the collection that `given` named. Messages call each by its file, if it has one.
    pub fn all_in(collection: &Collection, given: &str) -> Vec<Self> {
        let given = Path::new(given);
        let folder = if given.is_dir() { Some(given) } else { given.parent() };
        let level = |(found, number): (Found, usize)| {
            let name = match folder.filter(|_| !found.entry.file.is_empty()) {
                Some(folder) => folder.join(&found.entry.file).display().to_string(),
                None => format!("{}, {number}. {}", collection.title, found.entry.name),
            };
            Self { name: printable(&name, 200), found }
        };
        collection.credited().zip(1..).map(level).collect()
    }

    /// Refuses it if `--rules` asked for other rules than its own.
    pub fn check_rules(&self, asked: Option<u32>) -> Result<(), String> {
        let own = self.found.game.about().rules_version;
        match asked {
            Some(rules) if rules != own => {
                Err(format!("{} is for rules {own}, not {rules}", self.name))
            }
            _ => Ok(()),
        }
    }

    /// Opens it and prints its warnings. The seed is `seed`, else its own, else `otherwise`.
    pub fn open(&self, seed: Option<u64>, otherwise: u64) -> Result<Source, Failure> {
        let source = self.open_quietly(seed, otherwise)?;
        failure::warn(&self.name, &self.found.text, &source.warnings);
        Ok(source)
    }

    pub fn open_quietly(&self, seed: Option<u64>, otherwise: u64) -> Result<Source, Failure> {
        let faults = |faults| Failure::faults(&self.name, &self.found.text, &faults);
        self.found.open(seed, otherwise).map_err(faults)
    }
}

pub fn refuse_seed(seed: Option<u64>) -> Result<(), String> {
    let why = "--seed does not go with a collection, whose levels have their own";
    seed.map_or(Ok(()), |_| Err(why.into()))
}

/// Names the files of a collection's folder that are left out.
pub fn warn_of_strays(collection: &Collection) {
    for (name, why) in &collection.strays {
        failure::complain(&format!("warning: {name} is left out: {}\n", printable(why, 200)));
    }
}
