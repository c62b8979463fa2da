//! A game in progress as a person meets it: words, looks and forecasts on top of the rules.

use std::any::Any;

use crate::game::Category;
use crate::grid::Pos;
use crate::history::Steps;
use crate::report::{Remark, Report};
use crate::rules::{Outcome, Rules};
use crate::scene::{Figure, Forecast, Look, Mark, Overlay, Scene, Threat};

/// Nothing here changes a game, and nothing that is stored depends on its wording.
pub trait Presentation: Rules + Scene {
    /// The log's lines and the animation for the move just made.
    fn narrate(&self, events: &[Self::Event]) -> Report
    where
        Self: Sized;

    /// A sentence on how the game ended: "The Cannon slew you." A game that finishes in
    /// [`crate::game::Finish::Shell`] also has one before the end.
    fn summary(&self) -> String;

    /// The level that this game began with, as a clean file that opens to the same game.
    fn level_text(&self) -> String;

    /// The board as it stands, in a game that has a [`crate::game::About::snapshot_file`].
    fn snapshot(&self) -> Option<Snapshot> {
        None
    }

    /// The player's numbers, the most important first. The turns are shown for every game.
    fn figures(&self) -> Vec<Figure> {
        Vec::new()
    }

    /// Whether a walk to somewhere else may cross `pos`. Tiles that end the game are not open.
    fn is_open(&self, pos: Pos) -> bool {
        let tile = self.tile(pos);
        tile.ground.is_some() && tile.thing.is_none() && tile.actor.is_none()
    }

    /// What each notable move would bring. A step that is left out is safe.
    fn forecasts(&self) -> Vec<Forecast> {
        Vec::new()
    }

    fn threats(&self) -> Vec<(Pos, Threat)> {
        Vec::new()
    }

    /// Where enemies go in answer to each move. It is drawn with the threats.
    fn replies(&self) -> Vec<(Pos, Mark)> {
        Vec::new()
    }

    /// Whether a move played on a copy would give away dice that the player must not know.
    fn hides_dice(&self) -> bool {
        false
    }

    /// Whether threats are shown without the player asking, because the game cannot be played
    /// without them.
    fn shows_threats(&self) -> bool {
        false
    }

    /// The command that waits for a direction, and a sentence that asks for one.
    fn pending(&self) -> Option<(char, String)> {
        None
    }

    /// A question that the next move must answer.
    fn choice(&self) -> Option<Choice> {
        None
    }

    /// How far the game has come, in one that has stages: "floor 3".
    fn stage(&self) -> Option<String> {
        None
    }

    /// How each stage has gone, in a few ASCII signs for a line to paste: "+++ +-x".
    fn trail(&self) -> Option<String> {
        None
    }

    /// Which of its game's [`crate::game::Game::categories`] this run is in.
    fn category(&self) -> Option<Category> {
        None
    }

    /// What the end screen tells of the whole game.
    fn recap(&self) -> Vec<Figure> {
        Vec::new()
    }

    /// What is always drawn over the board, such as where something is about to move.
    fn marks(&self) -> Vec<(Pos, Mark)> {
        Vec::new()
    }

    /// The threats and marks that this level can show, each with its meaning, for the help page.
    fn overlays(&self) -> Vec<(Overlay, &'static str)> {
        Vec::new()
    }

    /// Whether this paragraph of [`crate::game::About::rules`] can ever matter in this level.
    fn has_rule(&self, _rule: &str) -> bool {
        true
    }

    /// Whether a game that starts here can ever show this Look.
    fn has_look(&self, _look: &Look) -> bool {
        true
    }

    /// Whether the command with this letter gets a button: it does if this level could ever allow
    /// it.
    fn has_command(&self, _letter: char) -> bool {
        true
    }

    /// What a click on `pos`, which is on the board, asks for.
    fn click(&self, _pos: Pos) -> Click {
        Click::Walk
    }

    /// Shows what the dice will do, in a game whose seed is fixed. No rule changes.
    fn reveal_dice(&mut self) {}

    /// Why the game plainly cannot be won any more, though its rules let it go on.
    fn dead_end(&self) -> Option<String> {
        None
    }

    /// The idea behind `plan`, which wins from here, in a sentence or two that name no move.
    fn idea(&self, _plan: &str) -> Option<Remark> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Click {
    Walk,
    Move(char),
    /// It looks like a move that cannot be made, for this reason.
    Refused(String),
}

/// A question whose answers are moves: which boon, which door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub title: String,
    pub answers: Vec<Answer>,
    /// The move that declines them all, if one does.
    pub decline: Option<char>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub letter: char,
    /// A word or two for its button.
    pub name: String,
    pub about: String,
    pub offered: Offered,
}

/// When the screens offer an answer. The rules take it at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offered {
    Always,
    /// In any run but the daily one, which is the same for everyone.
    ExceptInDaily,
    /// The same, and only to a player who has won a run.
    AfterWin,
}

/// A save that is only the board as it stands, which is also a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub text: String,
    /// The seed of a game loaded at this point.
    pub next_seed: u64,
}

/// How a game ended, for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub won: bool,
    /// Its [`Presentation::summary`].
    pub reason: String,
}

/// Any game in progress, through `dyn`. A game gets this by implementing [`Rules`] and
/// [`Presentation`].
pub trait Play: Presentation + Any {
    fn copy(&self) -> Box<dyn Play>;

    /// Makes a move without putting it in words. False if it is refused, or the game is over.
    fn advance(&mut self, letter: char) -> bool;

    /// Makes a move and gives its log and animation, or says why not and changes nothing.
    fn play(&mut self, letter: char) -> Result<Report, String>;

    fn ending(&self) -> Option<Ending> {
        Some(Ending { won: self.outcome()? == Outcome::Won, reason: self.summary() })
    }

    /// Whether a move can be made now.
    fn offers(&self, letter: char) -> bool {
        self.outcome().is_none() && self.legal_moves().has(letter)
    }
}

impl<T: Presentation + Clone + 'static> Play for T {
    fn copy(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }

    #[inline(always)]
    fn advance(&mut self, letter: char) -> bool {
        self.outcome().is_none() && self.step(letter, &mut |_| {}).is_ok()
    }

    fn play(&mut self, letter: char) -> Result<Report, String> {
        if self.outcome().is_some() {
            return Err("The game is over.".into());
        }
        let mut events = Vec::new();
        self.step(letter, &mut |event| events.push(event)).map_err(|why| why.to_string())?;
        Ok(self.narrate(&events))
    }
}

impl Clone for Box<dyn Play> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

impl Steps for Box<dyn Play> {
    type Step = char;
    type Outcome = Report;

    fn take(&mut self, letter: &char) -> Result<Report, String> {
        self.play(*letter)
    }

    fn repeat(&mut self, letter: &char) -> bool {
        self.advance(*letter)
    }
}
