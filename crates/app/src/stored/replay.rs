//! Replays: a level, a seed, the moves and how they ended, as TOML.

use serde::{Deserialize, Serialize};
use tilekeep_engine::findings::{Findings, Place};
use tilekeep_engine::game::Play;
use tilekeep_engine::text::{counted, printable, quoted};

use super::{from_lines, read_toml, to_lines, write_toml};
use crate::Games;
use crate::library::game_named;
use crate::session::Session;
use crate::source::Source;

const VERSION: u32 = 1;

/// The part that a replay and a save have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub game: String,
    rules: u32,
    pub name: String,
    seed: u64,
    par: Option<u32>,
    /// Only a save keeps these two, to credit the result and show the advice again.
    key: Option<String>,
    advice: Option<String>,
    level: Vec<String>,
    moves: Option<String>,
    ending: Option<Landing>,
}

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landing {
    result: String,
    turns: u32,
    /// A checksum of every tile.
    board: String,
}

impl Landing {
    pub fn of(play: &dyn Play) -> Self {
        let mut sum = crc32fast::Hasher::new();
        for tile in play.size().positions().map(|pos| play.tile(pos)) {
            // Glyphs are part of the rules, while sprite keys and the ground may change with the art.
            sum.update(tile.actor.or(tile.thing).map_or(" ", |look| look.ascii).as_bytes());
            sum.update(&tile.health.map_or(0, |health| health.now).to_be_bytes());
        }
        let ending = play.ending();
        sum.update(play.farewell().unwrap_or_default().as_bytes());
        sum.update(&ending.as_ref().and_then(|ending| ending.score).unwrap_or(0).to_be_bytes());
        let result = ending.map_or("unfinished", |ending| if ending.won { "won" } else { "lost" });
        Self {
            result: result.into(),
            turns: play.turns(),
            board: format!("{:08x}", sum.finalize()),
        }
    }

    pub fn describe(&self, turn: &str) -> String {
        format!("{} after {}", printable(&self.result, 20), counted(self.turns, turn))
    }
}

impl Record {
    pub(super) fn for_save(source: &Source) -> Self {
        let about = source.game.about();
        Self {
            version: VERSION,
            game: about.id.into(),
            rules: about.rules_version,
            name: source.name.clone(),
            seed: source.seed,
            par: source.par,
            key: Some(source.key.clone()),
            advice: source.advice.clone(),
            level: to_lines(&source.start.level_text()),
            moves: None,
            ending: None,
        }
    }

    pub(super) fn read(text: &str) -> Result<Self, Findings> {
        read_toml(text, VERSION)
    }

    /// Opens the level. `text` is what the record was read from, to place a fault.
    pub(super) fn source(&self, games: Games, text: &str) -> Result<Source, Findings> {
        let game = game_named(games, &self.game).ok_or_else(|| {
            fault(text, "game", format!("{} is not a game here", quoted(&self.game)))
        })?;
        let known = game.about().rules_version;
        if self.rules != known {
            let why = format!("it needs version {} of the rules, and this is {known}", self.rules);
            return Err(fault(text, "rules", why));
        }
        let source = Source::open(game, &from_lines(&self.level), self.seed, &self.name)
            .map_err(|faults| fault(text, "level", format!("in its level, {faults}")))?;
        let key = self.key.as_ref().map_or_else(|| source.key.clone(), |key| printable(key, 200));
        Ok(Source { par: self.par, key, ..source }.advised(self.advice.as_deref()))
    }
}

/// A fault at the line that sets `key`.
fn fault(text: &str, key: &str, message: String) -> Findings {
    let line = text.lines().position(|line| line.trim_start().starts_with(key)).unwrap_or(0);
    Findings::one(Place::new(line + 1, 1, key.len()), message, "")
}

pub struct Replay {
    pub source: Source,
    pub moves: String,
    recorded: Landing,
}

impl Replay {
    /// Whether `text` is meant as a replay rather than a level.
    pub fn is_one(text: &str) -> bool {
        let sets =
            |key| text.lines().any(|line| line.split('=').next().map(str::trim) == Some(key));
        sets("version") && sets("moves")
    }

    pub fn read(games: Games, text: &str) -> Result<Self, Findings> {
        // One copied from a chat may have its code fence still around it.
        let text = &format!("\n{text}").replace("\n```", "\n#``")[1..];
        let record = Record { key: None, ..Record::read(text)? };
        let source = record.source(games, text)?;
        let missing = |key| Findings::one(Place::START, format!("missing field `{key}`"), "");
        let moves = record.moves.ok_or_else(|| missing("moves"))?.split_whitespace().collect();
        Ok(Self { source, moves, recorded: record.ending.ok_or_else(|| missing("ending"))? })
    }

    /// The game so far as a replay.
    pub fn write(session: &Session) -> String {
        let record = Record {
            key: None,
            advice: None,
            moves: Some(session.past().iter().collect()),
            ending: Some(Landing::of(session.now())),
            ..Record::for_save(&session.source)
        };
        write_toml("A Tilekeep replay. Watch it with `tilekeep replay FILE`.", &record)
    }

    /// The game with every move made.
    pub fn play(&self) -> Result<Session, String> {
        Session::replay(self.source.clone(), self.moves.chars())
    }

    /// How the game ends if that is as recorded, or else how it differs.
    pub fn verify(&self) -> Result<String, String> {
        let landing = Landing::of(self.play()?.now());
        let turn = self.source.game.about().turn;
        match (landing.describe(turn), self.recorded.describe(turn)) {
            (now, _) if landing == self.recorded => Ok(now),
            (now, then) if now == then => {
                Err(format!("it is {now}, but on board {}", landing.board))
            }
            (now, then) => Err(format!("it was {then}, and is now {now}")),
        }
    }
}
