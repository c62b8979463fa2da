//! What LEVEL means on the command line: a file, a built-in level's name or a share code.

use std::path::Path;

use tilekeep_app::library::{self, Found};
use tilekeep_app::source::Source;
use tilekeep_app::{Games, share};
use tilekeep_engine::game::{Game, Start};
use tilekeep_engine::text::printable;

use crate::disk;
use crate::failure::{self, Failure};

/// The games, and the one that `--game` named.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub games: Games,
    pub chosen: Option<&'static dyn Game>,
}

pub struct Level {
    /// What messages call it.
    pub name: String,
    pub found: Found,
}

impl Shelf {
    /// For a command that names its game, which `--game` must not contradict.
    pub fn choose(self, game: &'static dyn Game) -> Result<Self, String> {
        match self.chosen.map(|chosen| chosen.about().id).filter(|&id| id != game.about().id) {
            Some(other) => Err(format!("--game {other} does not go with {}", game.about().id)),
            None => Ok(Self { chosen: Some(game), ..self }),
        }
    }

    pub fn find(self, level: &Path) -> Result<Level, String> {
        let given = level.to_string_lossy();
        let name = printable(&given, 200);
        let (name, found) = match disk::read(level) {
            Ok(text) => (name, Found::in_file(self.games, self.chosen, &given, text)),
            Err(error) => {
                match library::built_in(self.games, &given).filter(|_| !level.is_file()) {
                    Some(found) => (name, found),
                    None if share::is_code(&given) && !level.exists() => {
                        let found = Found::in_code(self.games, &given)
                            .map_err(|error| error.to_string())?;
                        (printable(&given, 24), found)
                    }
                    None => return Err(format!("cannot read {name}: {error}")),
                }
            }
        };
        let (is, wanted) = (found.game.about(), self.chosen.unwrap_or(found.game).about());
        if is.id != wanted.id && is.start != Start::RunOf(wanted.id) {
            return Err(format!("{name} is a level of {}, not of {}", is.title, wanted.title));
        }
        Ok(Level { name, found })
    }
}

impl Level {
    /// Opens it with `seed`, else its own, else `otherwise`, and shows its warnings.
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
