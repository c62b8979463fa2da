//! A level that is ready to play, with what is known about it.

use tilekeep_engine::findings::{Checked, Findings};
use tilekeep_engine::game::{Game, Play, Start};
use tilekeep_engine::text::printable;

/// The longest name or advice that is kept from a file.
pub(crate) const MOST_NAME: usize = 60;
pub(crate) const MOST_ADVICE: usize = 160;

#[derive(Clone)]
pub struct Source {
    pub game: &'static dyn Game,
    pub seed: u64,
    /// The game before its first move.
    pub start: Box<dyn Play>,
    pub warnings: Findings,
    pub name: String,
    pub par: Option<u32>,
    pub advice: Option<String>,
    /// What results are kept under: a built-in level's name, a date, or the level's content.
    pub key: String,
}

impl Source {
    pub fn open(
        game: &'static dyn Game,
        text: &str,
        seed: u64,
        name: &str,
    ) -> Result<Self, Findings> {
        game.open(text, seed).map(|opened| Self::new(game, opened, seed, name))
    }

    pub fn new(
        game: &'static dyn Game,
        opened: Checked<Box<dyn Play>>,
        seed: u64,
        name: &str,
    ) -> Self {
        let Checked { level: start, warnings } = opened;
        let about = game.about();
        let level = start.level_text();
        let key = match level.is_empty() {
            true => about.id.into(),
            false => format!("{}#{:08x}", about.id, crc32fast::hash(level.as_bytes())),
        };
        let name = printable(name, MOST_NAME);
        Self { game, seed, start, warnings, name, par: None, advice: None, key }
    }

    pub fn advised(self, advice: Option<&str>) -> Self {
        Self { advice: advice.map(|line| printable(line, MOST_ADVICE)), ..self }
    }

    /// Whether it is played for a score, with undo counted as help.
    pub fn is_run(&self) -> bool {
        matches!(self.game.about().start, Start::RunOf(_))
    }

    /// Whether the seed can change the shortest win.
    pub fn depends_on_luck(&self) -> bool {
        self.start.solver().is_some_and(|solve| solve.best_case().is_some())
    }

    /// The seed, if it makes a difference.
    pub fn telling_seed(&self) -> Option<u64> {
        self.game.about().uses_seed.then_some(self.seed)
    }

    pub fn subtitle(&self) -> String {
        match self.telling_seed() {
            Some(seed) => format!("{} (seed {seed})", self.name),
            None => self.name.clone(),
        }
    }

    /// The name as the stem of a file's name.
    pub fn slug(&self) -> String {
        let words = self.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let slug = words.collect::<Vec<_>>().join("-").to_lowercase();
        if slug.is_empty() { self.game.about().id.into() } else { slug }
    }
}
