//! A test for each rule in rules.md. Most fix the luck, so that a case reads exactly.

mod forecasts;
mod hero;
mod monsters;
mod runs;

use tilekeep_engine::grid::Pos;
use tilekeep_engine::play::{Play, Presentation};
use tilekeep_engine::rules::Rules;
use tilekeep_rogue::read::read;

use super::luck::Luck;
use super::monster::{Kind, Monster, Mood};
use super::run::Run;

/// A run in a 7X9 room with these doors and things. A door leads to a room with a Bat.
fn arena(words: &str, luck: Luck) -> Run {
    let text = format!("7X9 {words}\n3X3 dw2 m1,2\n1X1\n1X1\n1X1\n1X1");
    Run { luck, ..Run::new(Some(read(&text).unwrap().level.level), 0) }
}

/// A floor tile of the arena.
fn tile(row: i32, col: i32) -> Pos {
    Pos::new(row + 1, col + 1)
}

impl Run {
    fn with_sleeping(mut self, kind: Kind, row: i32, col: i32) -> Self {
        self.floor.monsters.insert(tile(row, col), Monster::new(kind, 1));
        self
    }

    fn with(self, kind: Kind, row: i32, col: i32) -> Self {
        let mut run = self.with_sleeping(kind, row, col);
        run.change_monster(row, col, |monster| monster.mood = Mood::Hunting);
        run
    }

    fn change_monster(&mut self, row: i32, col: i32, change: impl FnOnce(&mut Monster)) {
        let mut monster = self.floor.monsters.remove(tile(row, col)).unwrap();
        change(&mut monster);
        self.floor.monsters.insert(tile(row, col), monster);
    }

    /// Plays `moves`, and returns what the log says of them.
    fn log(&mut self, moves: &str) -> String {
        let remarks = moves.chars().flat_map(|letter| self.play(letter).unwrap().log);
        Vec::from_iter(remarks.map(|remark| remark.text)).join(" ")
    }

    fn monster_tiles(&self) -> Vec<Pos> {
        self.monsters_here().map(|(pos, _)| pos).collect()
    }
}
