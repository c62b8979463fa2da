//! How a bot did, for people and for scripts.

use std::fmt;

use serde::Serialize;
use tilekeep_engine::game::{About, Scoring};
use tilekeep_engine::text::counted;
use tilekeep_judge::{hanging, paragraph, shell};

use super::episode::{Ending, Episode};
use super::program::Fault;

/// The most episodes that the plain report lists.
const MOST_LISTED: usize = 20;
const MOST_NAME: usize = 24;

#[derive(Serialize)]
pub struct Results {
    /// The version of the JSON format.
    version: u32,
    game: &'static str,
    seed: u64,
    games: u32,
    not_played: u32,
    won: u32,
    at_par: u32,
    /// In all, over the wins on levels that have a par.
    turns_over_par: u64,
    mean_score: f64,
    pub failure: Option<Fault>,
    episodes: Vec<Episode>,
    #[serde(skip)]
    about: &'static About,
    #[serde(skip)]
    total_score: u64,
    /// Whether the levels are known by their names, and not by their seeds.
    #[serde(skip)]
    are_named: bool,
}

impl Results {
    /// Before the first of `count` episodes.
    pub fn new(about: &'static About, seed: u64, count: u32, are_named: bool) -> Self {
        Self {
            version: 1,
            game: about.id,
            seed,
            games: 0,
            not_played: count,
            won: 0,
            at_par: 0,
            turns_over_par: 0,
            mean_score: 0.0,
            failure: None,
            episodes: Vec::new(),
            about,
            total_score: 0,
            are_named,
        }
    }

    pub fn add(&mut self, episode: Episode) {
        self.games += 1;
        self.not_played -= 1;
        self.won += u32::from(episode.won);
        self.at_par += u32::from(episode.turns_over_par() == Some(0));
        self.turns_over_par += u64::from(episode.turns_over_par().unwrap_or(0));
        self.total_score += u64::from(episode.score);
        self.mean_score = self.total_score as f64 / f64::from(self.games);
        self.episodes.push(episode);
    }

    /// All of a short run, and of a long one the worst: those most worth a look.
    fn listed(&self) -> Vec<&Episode> {
        let mut listed = Vec::from_iter(&self.episodes);
        listed.sort_by_key(|it| {
            let was_played_out = matches!(it.ending, Ending::Won | Ending::Lost);
            let over_par = std::cmp::Reverse(it.turns_over_par());
            (it.ending != Ending::BotFailed, was_played_out, it.won, over_par, it.score)
        });
        listed.truncate(MOST_LISTED);
        listed.sort_by_key(|it| it.episode);
        listed
    }

    fn write_table(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let listed = self.listed();
        let name = |it: &Episode| match self.are_named {
            true => String::from_iter(it.level.chars().take(MOST_NAME)),
            false => format!("seed {}", it.seed),
        };
        let width = listed.iter().map(|it| name(it).chars().count()).fold(5, usize::max);
        let row = |[number, name, turns, figure]: [&str; 4]| {
            format!("{number:>7}  {name:<width$}  {turns:>6}  {figure:>5}  ")
        };
        let figure = match self.about.scoring {
            Scoring::Par => "par",
            Scoring::Points { unit } => unit,
        };
        let turns = format!("{}s", self.about.turn);
        writeln!(out, "{}result", row(["episode", "level", &turns, figure]))?;
        for it in listed {
            let figure = match self.about.scoring {
                Scoring::Par => it.par.map_or("-".into(), |par| par.to_string()),
                Scoring::Points { .. } => it.score.to_string(),
            };
            let result = match it.turns_over_par() {
                Some(0) => "won at par".into(),
                Some(over) => format!("won, {over} over par"),
                None if it.won => "won".into(),
                None => format!("lost: {}", it.message),
            };
            let start = row([&it.episode.to_string(), &name(it), &it.turns.to_string(), &figure]);
            writeln!(out, "{}", hanging(&start, &" ".repeat(start.chars().count()), &result))?;
        }
        if self.episodes.len() > MOST_LISTED {
            writeln!(out, "These are the worst {MOST_LISTED} episodes. --json lists them all.")?;
        }
        writeln!(out)
    }

    fn totals(&self) -> String {
        let games = counted(self.games, "game");
        let won = format!("Won {} of {games}, from seed {}.", self.won, self.seed);
        let measured = self.episodes.iter().filter_map(Episode::turns_over_par).count();
        match self.about.scoring {
            Scoring::Points { unit } => {
                let best = self.episodes.iter().map(|it| it.score).max().unwrap_or(0);
                format!("{won}\nMean score: {:.1} {unit}. Best: {best}.", self.mean_score)
            }
            Scoring::Par if measured == 0 => won,
            Scoring::Par => format!(
                "{won}\nAt par: {}. Over par: {} in all, {:.1} a win.",
                self.at_par,
                counted(self.turns_over_par, self.about.turn),
                self.turns_over_par as f64 / measured as f64
            ),
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.episodes.is_empty() {
            self.write_table(out)?;
        }
        writeln!(out, "{}", self.totals())?;
        if let Some(fault) = &self.failure {
            writeln!(out, "{}", paragraph("", &fault.message))?;
        }
        if self.not_played > 0 {
            writeln!(out, "The run stopped with {} to go.", counted(self.not_played, "game"))?;
        }
        let went_wrong = self.listed().into_iter().find(|it| !it.won);
        match went_wrong.or(self.episodes.first()).and_then(|it| it.replay.as_ref()) {
            Some(file) => writeln!(out, "To watch one: tilekeep replay {}", shell::word(file)),
            None => Ok(()),
        }
    }
}
