//! What a game must provide. Everything else (menus, undo, saves, front ends) is written on this.

use std::io;

use crate::edit::Edit;
use crate::findings::Reading;
use crate::generate::Generate;
use crate::grid::Pos;
use crate::line::{self, Console};
use crate::report::Report;
use crate::scene::{Figure, Forecast, Look, Scene, Threat};
use crate::search::Solve;

/// A kind of game. It holds no state.
pub trait Game: Sync {
    fn about(&self) -> &'static About;

    /// Whether `text` looks like one of this game's levels. The last game listed is asked first.
    fn recognises(&self, text: &str) -> bool;

    /// Reads a level and starts a game of it. `text` comes from [`crate::text::decode`].
    fn open(&self, text: &str, seed: u64) -> Reading<Box<dyn Play>>;

    /// Plays through plain text. `level` is one that opens; its warnings are already shown.
    fn line_mode(&self, level: Option<&str>, seed: u64, console: &mut Console) -> io::Result<()> {
        match self.open(level.unwrap_or_default(), seed) {
            Ok(opened) => line::play_plainly(opened.level, console),
            Err(faults) => Err(io::Error::other(faults.to_string())),
        }
    }

    fn generator(&self) -> Option<&dyn Generate> {
        None
    }

    fn editor(&self) -> Option<&dyn Edit> {
        None
    }
}

/// The facts about a game that do not change.
#[derive(Debug)]
pub struct About {
    /// Its name on the command line and in stored files: `clash`.
    pub id: &'static str,
    pub title: &'static str,
    /// One line for the menu.
    pub tagline: &'static str,
    /// Stored games carry this, and are not opened by rules with another number.
    pub rules_version: u32,
    /// What par counts, in the singular: `turn`.
    pub turn: &'static str,
    /// The ending of its level files: `txt`.
    pub extension: &'static str,
    /// Whether the seed changes the game.
    pub uses_seed: bool,
    /// The rules for the help page, in short paragraphs.
    pub rules: &'static [&'static str],
    /// Everything that its tiles can show.
    pub legend: &'static [&'static Look],
    /// Every move besides `w a s d`.
    pub commands: &'static [Command],
    pub start: Start,
    /// The file offered for a [`Picture`], in a game that saves them.
    pub picture_file: Option<&'static str>,
}

impl About {
    /// The usual answers, for `..About::USUAL`.
    pub const USUAL: Self = Self {
        id: "",
        title: "",
        tagline: "",
        rules_version: 1,
        turn: "turn",
        extension: "txt",
        uses_seed: false,
        rules: &[],
        legend: &[],
        commands: &[],
        start: Start::List,
        picture_file: None,
    };
}

/// What a game does when no level is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// It lists its levels; line mode plays the first.
    List,
    /// It lists its levels; line mode reads one from its input.
    ListOrSetup,
    /// It plays this level.
    Level(&'static str),
    /// It is a mode of the game with this id, where a run comes from the seed and an empty level.
    /// A run has a score in place of a par, and undo marks it as assisted.
    RunOf(&'static str),
}

/// A move, named by the letter that line mode, saves and plans use for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    pub letter: char,
    /// A word or two for its button: `shield`.
    pub name: &'static str,
    pub about: &'static str,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub won: bool,
    /// A sentence: "A Cannon at 3,4 dealt the last 15."
    pub reason: String,
    /// The gold that a run came out with or died with.
    pub score: Option<u32>,
}

/// A save that is only the board as it stands, which is also a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub text: String,
    /// The seed of a game loaded at this point.
    pub next_seed: u64,
}

/// A game in progress: a shared level and a small state. It reads no clock and no file.
pub trait Play: Scene {
    fn copy(&self) -> Box<dyn Play>;

    /// The level that this game began with, as a clean file that opens to the same game.
    fn level_text(&self) -> String;

    /// Makes a move, or says why not and changes nothing. It is not called after the end.
    fn play(&mut self, letter: char) -> Result<Report, String>;

    /// The turns taken so far, as par counts them.
    fn turns(&self) -> u32;

    fn ending(&self) -> Option<Ending>;

    /// The player's numbers, the most important first. The turns are shown for every game.
    fn figures(&self) -> Vec<Figure> {
        Vec::new()
    }

    /// Whether one of [`About::commands`] deserves a button now.
    fn offers(&self, _letter: char) -> bool {
        true
    }

    /// Whether a walk to somewhere else may cross `pos`. Tiles that end the game are not open.
    fn is_open(&self, pos: Pos) -> bool {
        let tile = self.tile(pos);
        tile.ground.is_some() && tile.thing.is_none() && tile.actor.is_none()
    }

    /// What each move worth a remark would bring. A step that is left out is safe.
    fn forecasts(&self) -> Vec<Forecast> {
        Vec::new()
    }

    fn threats(&self) -> Vec<(Pos, Threat)> {
        Vec::new()
    }

    fn picture(&self) -> Option<Picture> {
        None
    }

    /// A line to print on leaving. A game with one, opened from the command line, has no end screen.
    fn farewell(&self) -> Option<String> {
        None
    }

    fn solver(&self) -> Option<&dyn Solve> {
        None
    }
}

impl Clone for Box<dyn Play> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
