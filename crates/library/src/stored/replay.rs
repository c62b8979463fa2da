//! Replays: a level, a seed, the moves and how they ended, as TOML.

use serde::{Deserialize, Serialize};
use tilekeep_engine::budget::{Budget, Work};
use tilekeep_engine::findings::{Findings, Place};
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Outcome;
use tilekeep_engine::text::{counted, printable, quoted, unfenced};

use super::board_checksum::board_checksum;
use super::{from_lines, read_toml, to_lines, write_toml};
use crate::Games;
use crate::file_kind::FileKind;
use crate::levels::game_named;
use crate::session::{Session, refused_move};
use crate::source::Source;

const REPLAY_VERSION: u32 = 2;
const COPY_AGAIN: &str = "copy all of it again";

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
    /// Set for a level of luck whose seed was given. A par implies it.
    fixed_seed: Option<bool>,
    level: Vec<String>,
    moves: Option<String>,
    ending: Option<FinalState>,
}

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct FinalState {
    result: String,
    turns: u32,
    /// The rules' digest.
    digest: Option<String>,
    /// What version 1 has in place of the digest.
    board: Option<String>,
}

impl FinalState {
    fn of(play: &dyn Play) -> Self {
        let (result, digest) = (Replay::result_of(play), Some(play.digest().to_string()));
        Self { result: result.into(), turns: play.turns(), digest, board: None }
    }

    fn describe(&self, turn: &str) -> String {
        format!("{} after {}", printable(&self.result, 20), counted(self.turns, turn))
    }
}

impl Record {
    pub(super) fn for_save(source: &Source, version: u32) -> Self {
        let about = source.game.about();
        Self {
            version,
            game: about.id.into(),
            rules: about.rules_version,
            name: source.name.clone(),
            seed: source.seed,
            par: source.par,
            key: Some(source.key.clone()),
            advice: source.advice.clone(),
            fixed_seed: (source.has_fixed_seed && source.depends_on_luck()).then_some(true),
            level: to_lines(&source.start.level_text()),
            moves: None,
            ending: None,
        }
    }

    pub(super) fn read(text: &str, newest: u32) -> Result<Self, Findings> {
        read_toml(text, newest)
    }

    /// Opens the level. `text` is what the record was read from, to place a fault.
    pub(super) fn source(&self, games: Games, text: &str) -> Result<Source, Findings> {
        let game = game_named(games, &self.game).ok_or_else(|| {
            fault(text, "game", format!("{} is not a game here", quoted(&self.game)))
        })?;
        let game = game.at_version(self.rules).ok_or_else(|| {
            let (needed, newest) = (self.rules, game.about().rules_version);
            let why = format!("it needs version {needed} of the rules, and this is {newest}");
            fault(text, "rules", why)
        })?;
        let source = Source::open(game, &from_lines(&self.level), self.seed, &self.name)
            .map_err(|faults| fault(text, "level", format!("in its level, {faults}")))?;
        let key = self.key.as_ref().map_or_else(|| source.key.clone(), |key| printable(key, 200));
        let is_fixed = self.fixed_seed == Some(true) || self.par.is_some();
        let source = if is_fixed { source.with_fixed_seed() } else { source };
        Ok(Source { par: self.par, key, ..source }.advised(self.advice.as_deref()))
    }
}

/// A fault at the line that sets `key`.
fn fault(text: &str, key: &str, message: String) -> Findings {
    let line = text.lines().position(|line| line.trim_start().starts_with(key)).unwrap_or(0);
    Findings::one(Place::new(line + 1, 1, key.len()), message, "")
}

/// Whether `text` begins as a replay of a known version, and stops before its last line is whole.
fn is_cut(text: &str) -> bool {
    let lines = || text.lines().map(str::trim);
    let is_last = |line: &str| {
        (line.starts_with("digest") || line.starts_with("board")) && line.matches('"').count() == 2
    };
    let version = |line: &str| line.strip_prefix("version = ")?.parse().ok();
    Replay::is_one(text)
        && !lines().any(is_last)
        && lines().find_map(version) <= Some(REPLAY_VERSION)
}

/// Refuses `moves` if a command's budget does not cover `each` for every one of them.
fn afford(moves: &str, each: Work, how: &str) -> Result<(), String> {
    let (count, most) = (moves.chars().count() as u64, Budget::COMMAND.room_for(each));
    if count <= most {
        return Ok(());
    }
    let moves = counted(count, "move");
    Err(format!("it has {moves}, and on a level so large or crowded at most {most} can be {how}"))
}

/// Where a replay's moves lead.
pub struct Followed {
    pub end: Box<dyn Play>,
    /// The moves before the first that the rules refuse.
    pub moves: String,
    /// How the game ends if that is as recorded, or else how it differs.
    pub verdict: Result<String, String>,
}

pub struct Replay {
    pub source: Source,
    pub moves: String,
    recorded: FinalState,
}

impl Replay {
    /// Whether `text` is meant as a replay rather than a level.
    pub fn is_one(text: &str) -> bool {
        FileKind::of(text) == Some(FileKind::Replay)
    }

    pub fn read(games: Games, text: &str) -> Result<Self, Findings> {
        let text = &unfenced(text);
        let end = Place::at_offset(text, text.trim_end().len());
        let cut = |faults| match is_cut(text) {
            true => Findings::one(end, "the replay is cut short", COPY_AGAIN),
            false => faults,
        };
        let record = Record { key: None, ..Record::read(text, REPLAY_VERSION).map_err(cut)? };
        let source = record.source(games, text)?;
        let missing = |key| {
            let message = format!("the replay is cut short: missing field `{key}`");
            Findings::one(end, message, COPY_AGAIN)
        };
        let moves = record.moves.ok_or_else(|| missing("moves"))?;
        let moves: String = moves.split_whitespace().collect();
        afford(&moves, source.start.move_work(), "played")
            .map_err(|why| fault(text, "moves", why))?;
        let recorded = record.ending.ok_or_else(|| missing("ending"))?;
        match (record.version, &recorded) {
            (..=1, FinalState { board: None, .. }) => Err(missing("board")),
            (2.., FinalState { digest: None, .. }) => Err(missing("digest")),
            _ => Ok(Self { source, moves, recorded }),
        }
    }

    /// How a game stands, in the word that a replay records.
    pub fn result_of(play: &dyn Play) -> &'static str {
        match play.outcome() {
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost) => "lost",
            None => "unfinished",
        }
    }

    /// The game so far as a replay.
    pub fn write(session: &Session) -> String {
        let record = Record {
            key: None,
            advice: None,
            fixed_seed: None,
            moves: Some(session.past().iter().collect()),
            ending: Some(FinalState::of(session.now())),
            ..Record::for_save(&session.source, REPLAY_VERSION)
        };
        write_toml("A Tilekeep replay. Watch it with `tilekeep replay FILE`.", &record)
    }

    /// The game with every move made, to be watched.
    pub fn play(&self) -> Result<Session, String> {
        afford(&self.moves, Session::work_of_move(&self.source), "shown")?;
        Session::replay(self.source.clone(), self.moves.chars())
    }

    /// The same, for a viewer that will print the whole board after every move.
    pub fn play_to_print(&self) -> Result<Session, String> {
        let board = Work::tiles(self.source.start.size().area());
        afford(&self.moves, Session::work_of_move(&self.source) + board, "printed")?;
        self.play()
    }

    /// Plays by the rules alone: a session's log and undo would take memory for every move.
    pub fn follow(&self) -> Followed {
        let mut end = self.source.start.clone();
        let moves: String = self.moves.chars().take_while(|&letter| end.advance(letter)).collect();
        let verdict = match self.moves[moves.len()..].chars().next() {
            Some(refused) => {
                let why = end.play(refused).err().unwrap_or_default();
                Err(refused_move(moves.len(), refused, &why))
            }
            None => self.compare(&*end),
        };
        Followed { end, moves, verdict }
    }

    pub fn verify(&self) -> Result<String, String> {
        self.follow().verdict
    }

    /// How `play` ends if that is as recorded, or else how it differs.
    pub fn compare(&self, play: &dyn Play) -> Result<String, String> {
        let (reached, about) = (FinalState::of(play), self.source.game.about());
        let (recorded, board) = match &self.recorded.digest {
            Some(_) => (&self.recorded.digest, play.digest().to_string()),
            None => (&self.recorded.board, board_checksum(about, play)),
        };
        match (reached.describe(about.turn), self.recorded.describe(about.turn)) {
            (now, then) if now != then => Err(format!("it was {then}, and is now {now}")),
            (now, _) if recorded.as_ref() != Some(&board) => {
                Err(format!("it is {now}, but on board {board}"))
            }
            (now, _) => Ok(now),
        }
    }
}
