//! The line of JSON that tells a bot a position. docs/bots.md lists its fields.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use tilekeep_engine::game::Start;
use tilekeep_engine::observation::{Field, Observation};
use tilekeep_engine::play::Play;
use tilekeep_library::source::Source;

use super::episode::Ending;

const VERSION: u32 = 1;

/// The positions of one episode.
pub struct Positions<'a> {
    episode: u32,
    source: &'a Source,
    /// The level's text, until the first line has taken it.
    level: Option<String>,
    /// Each row of each plane, as it was last sent. Few change in a move.
    rows: Vec<(Vec<i16>, Box<RawValue>)>,
}

#[derive(Serialize)]
struct Position<'a> {
    version: u32,
    game: &'static str,
    rules: u32,
    episode: u32,
    turn: u32,
    legal: String,
    done: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    par: Option<u32>,
    score: u32,
    player: Tile,
    numbers: Named<Value>,
    planes: Named<Vec<&'a RawValue>>,
}

#[derive(Serialize)]
struct Tile {
    row: i32,
    col: i32,
}

/// An object whose keys keep their order.
struct Named<T>(Vec<(&'static str, T)>);

struct Row<'a>(&'static Field, &'a [i16]);

/// A kind by its name, or else an amount.
struct Value(&'static Field, i32);

impl<'a> Positions<'a> {
    pub fn new(episode: u32, source: &'a Source) -> Self {
        let about = source.game.about();
        // A game that is made from its seed hides what lies ahead.
        let level = (about.start != Start::Seed).then(|| source.start.level_text());
        Self { episode, source, level, rows: Vec::new() }
    }

    /// With its line end.
    pub fn line(&mut self, play: &dyn Play, ending: Option<Ending>) -> io::Result<Vec<u8>> {
        let (about, size, player) = (self.source.game.about(), play.size(), play.focus());
        let seen = Observation::of(play, about.observation, None);
        let numbers = about.observation.numbers.iter().zip(&seen.numbers);
        let numbers = numbers.filter(|(field, _)| field.for_bots);
        let rows = seen.planes.chunks(size.cols.max(1) as usize);
        if self.rows.len() != rows.len() {
            self.rows.clear();
        }
        self.rows.resize_with(rows.len(), Default::default);
        for (index, (values, sent)) in rows.zip(&mut self.rows).enumerate() {
            if sent.0 != values {
                let field = &about.observation.planes[index / size.rows as usize];
                *sent = (values.to_vec(), to_raw_value(&Row(field, values))?);
            }
        }
        let mut rows = self.rows.iter().map(|(_, json)| &**json);
        let plane = |it: &Field| (it.name, rows.by_ref().take(size.rows as usize).collect());
        let mut line = serde_json::to_vec(&Position {
            version: VERSION,
            game: about.id,
            rules: about.rules_version,
            episode: self.episode,
            turn: play.turns(),
            legal: if ending.is_some() {
                String::new()
            } else {
                play.legal_moves().iter().collect()
            },
            done: ending.is_some(),
            won: ending.map(|ending| ending == Ending::Won),
            ending,
            level: self.level.take(),
            par: self.source.par,
            score: play.score(),
            player: Tile { row: player.row, col: player.col },
            numbers: Named(numbers.map(|(field, &it)| (field.name, Value(field, it))).collect()),
            planes: Named(about.observation.planes.iter().map(plane).collect()),
        })?;
        line.push(b'\n');
        Ok(line)
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.1.iter().map(|&value| Value(self.0, value.into())))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.kinds.get(self.1 as usize) {
            Some(kind) => out.serialize_str(kind),
            None => out.serialize_i32(self.1),
        }
    }
}
