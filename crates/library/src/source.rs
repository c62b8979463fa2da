//! A level that is ready to play, with what is known about it.

use tilekeep_engine::findings::{Checked, Findings};
use tilekeep_engine::game::{Game, Scoring};
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Chance;
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::{printable, unwrapped};

use crate::levels::List;

/// The longest name or advice that is kept from a file.
pub const MOST_NAME: usize = 60;
pub const MOST_ADVICE: usize = 160;

/// A name or advice that its author has just typed. One that is too long is refused, never cut.
pub fn typed_text(text: &str, most: usize) -> Result<String, String> {
    match text.chars().count() {
        length if length > most => {
            Err(format!("it has {length} characters, and the most is {most}"))
        }
        _ => Ok(printable(text, most)),
    }
}

#[derive(Clone)]
pub struct Source {
    pub game: &'static dyn Game,
    pub seed: u64,
    /// The game before its first move.
    pub start: Box<dyn Play>,
    pub warnings: Findings,
    pub name: String,
    /// Set for a level from a collection or a named code, and empty if that names nobody.
    pub author: Option<String>,
    pub par: Option<u32>,
    pub advice: Option<String>,
    /// The level's idea, which the first hint gives.
    pub hint: Option<String>,
    /// The par and the hint of [`Goal::Second`].
    pub second_par: Option<u32>,
    pub second_hint: Option<String>,
    /// Whether the seed was given and not drawn, so that the game shows what its dice will do.
    pub has_fixed_seed: bool,
    /// What results are kept under: a built-in level's name, a date, or the level's content.
    pub key: String,
    /// The list that it was started from.
    pub list: Option<List>,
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
        let (id, level) = (game.about().versioned_id(), start.level_text());
        let key = match level.is_empty() {
            true => id,
            false => format!("{id}#{:08x}", crc32fast::hash(level.as_bytes())),
        };
        let name = printable(name, MOST_NAME);
        Self {
            game,
            seed,
            start,
            warnings,
            name,
            author: None,
            par: None,
            advice: None,
            hint: None,
            second_par: None,
            second_hint: None,
            has_fixed_seed: false,
            key,
            list: None,
        }
    }

    /// A run of a game that is made from its seed alone.
    pub fn run(game: &'static dyn Game, seed: u64) -> Result<Self, String> {
        Self::open(game, "", seed, "Run").map_err(|faults| faults.to_string())
    }

    pub fn advised(self, advice: Option<&str>) -> Self {
        Self { advice: advice.map(|line| printable(&unwrapped(line), MOST_ADVICE)), ..self }
    }

    pub fn annotate(&mut self, author: Option<&str>, hint: Option<&str>, second: Option<&str>) {
        let shown = |hint| printable(&unwrapped(hint), MOST_ADVICE);
        (self.hint, self.second_hint) = (hint.map(shown), second.map(shown));
        self.author = author.map(|author| printable(author, MOST_NAME));
    }

    /// Takes what a list says of this level from `listed`, which is the same level.
    pub fn take_listing(&mut self, listed: &Self) {
        let Self { author, hint, second_hint, second_par, list, .. } = listed.clone();
        (self.author, self.hint, self.second_hint, self.list) = (author, hint, second_hint, list);
        self.second_par = second_par.or(self.second_par);
    }

    pub fn with_fixed_seed(mut self) -> Self {
        self.start.reveal_dice();
        Self { has_fixed_seed: true, ..self }
    }

    pub fn par_of(&self, goal: Goal) -> Option<u32> {
        if goal == Goal::Win { self.par } else { self.second_par }
    }

    /// Whether it is played for a score, with undo counted as help.
    pub fn is_scored(&self) -> bool {
        self.game.about().scoring != Scoring::Par
    }

    /// Whether the seed can change the shortest win.
    pub fn depends_on_luck(&self) -> bool {
        self.start.chance() == Chance::Outcome && self.start.solver().is_some()
    }

    /// Whether that is so in this very level, which it is not with no monster in it.
    pub fn par_needs_seed(&self) -> bool {
        let draft = self.game.editor().and_then(|edit| edit.draft(&self.start.level_text()).ok());
        self.depends_on_luck()
            && draft.is_none_or(|it| it.level.unopposed().text() != it.level.text())
    }

    /// The seed, if it makes a difference.
    pub fn seed_in_use(&self) -> Option<u64> {
        (self.start.chance() != Chance::None).then_some(self.seed)
    }

    pub fn subtitle(&self) -> String {
        let byline = byline(&self.name, self.author.as_deref().unwrap_or_default());
        match self.seed_in_use() {
            Some(seed) => format!("{byline} (seed {seed})"),
            None => byline,
        }
    }

    /// The name as the stem of a file's name.
    pub fn slug(&self) -> String {
        slug(&self.name).unwrap_or(self.game.about().id.into())
    }
}

/// `name` as the stem of a file's name, if it has a letter or a digit.
pub fn slug(name: &str) -> Option<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Some(Vec::from_iter(words).join("-").to_lowercase()).filter(|slug| !slug.is_empty())
}

/// What the results of `goal` are kept under, for the level that has this key.
pub fn goal_key(key: &str, goal: Goal) -> String {
    if goal == Goal::Win { key.into() } else { format!("second/{key}") }
}

/// "TITLE, by AUTHOR", or the title alone.
pub fn byline(title: &str, author: &str) -> String {
    if author.is_empty() { title.into() } else { format!("{title}, by {author}") }
}
