//! A win as steps that a person can follow.

use tilekeep_engine::grid::{Direction, Pos};

use crate::source::Source;

pub struct Step {
    pub letter: char,
    /// The move in a word: `left`, `shield`.
    pub name: &'static str,
    /// Where the player is afterwards.
    pub at: Pos,
    /// What the log says of it.
    pub log: Vec<String>,
}

pub fn steps(source: &Source, plan: &str) -> Vec<Step> {
    let mut play = source.start.copy();
    let step = |letter| {
        let log = play.play(letter).ok()?.log.into_iter().map(|remark| remark.text).collect();
        let command = source.game.about().commands.iter().find(|it| it.letter == letter);
        let name =
            Direction::from_letter(letter).map(Direction::name).or(command.map(|it| it.name));
        Some(Step { letter, name: name?, at: play.focus(), log })
    };
    plan.chars().map_while(step).collect()
}
