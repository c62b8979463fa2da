//! A quest as the full-screen game shows it.

use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::play::{Presentation, Snapshot};
use tilekeep_engine::report::{Effect, Report};
use tilekeep_engine::scene::{Figure, Forecast, Ink, Risk, Scene, Sprite, Threat, Tile};

use crate::quest::Quest;
use crate::rules::{Event, Fate};
use crate::tile_set::TileSet;

impl Quest {
    /// The chance in a hundred that a monster steps on `pos` this round. It reads no dice.
    fn danger(&self, pos: Pos) -> u32 {
        let beside = pos.neighbours().into_iter().filter(|&pos| self.state.maze.has_monster(pos));
        let beside = beside.count() as u32;
        100 - (100 * 3u32.pow(beside) + 4u32.pow(beside) / 2) / 4u32.pow(beside)
    }

    fn forecast(&self, direction: Direction) -> Option<Forecast> {
        let maze = &self.state.maze;
        let to = maze.step(maze.player, direction);
        let wait = if to == maze.player { "wait, " } else { "" };
        let (text, risk) = match (self.state.fate_on(to), self.danger(to)) {
            (Some(Fate::Won), _) => ("take the chest and win".into(), Risk::Safe),
            (Some(_), _) => ("walk into a monster".into(), Risk::Kills),
            (None, 0) => return None,
            (None, chance) => (format!("{wait}{chance}% to be caught"), Risk::Hurts),
        };
        Some(Forecast { letter: direction.letter(), text, risk, hits: Vec::new() })
    }

    fn log_chests(&self, destroyed: &[Pos], report: &mut Report) {
        match destroyed {
            [] => return,
            [at] => report.say(Ink::Enemy, format!("A monster destroys the chest at {at}.")),
            _ => report.say(Ink::Enemy, format!("Monsters destroy {} chests.", destroyed.len())),
        }
        if self.state.maze.chests.len() == 0 {
            report.say(Ink::Enemy, "No chest is left.");
        }
    }
}

impl Scene for Quest {
    fn size(&self) -> Size {
        self.state.maze.size()
    }

    fn tile(&self, pos: Pos) -> Tile {
        self.state.maze.tile(pos)
    }

    fn focus(&self) -> Pos {
        self.state.maze.player
    }

    fn outside(&self) -> Option<Sprite> {
        Some(crate::scene::OUTSIDE)
    }

    fn describe(&self, pos: Pos) -> Vec<String> {
        let maze = &self.state.maze;
        let mut lines = maze.describe(pos);
        let chance = self.danger(pos);
        if chance > 0
            && self.state.fate.is_none()
            && maze.is_walkable(pos)
            && !maze.has_monster(pos)
        {
            lines.push(format!("{chance}% that a monster steps here."));
        }
        lines
    }
}

impl Presentation for Quest {
    fn narrate(&self, events: &[Event]) -> Report {
        let (mut report, mut destroyed) = (Report::default(), Vec::new());
        for &event in events {
            match event {
                Event::Waited => report.say(Ink::Faint, "The way is shut, so you wait."),
                Event::PlayerStepped { from, to } | Event::MonsterStepped { from, to } => {
                    report.show(Effect::Step { from, to });
                }
                Event::ChestDestroyed { at } => {
                    report.show(Effect::Destroyed { at });
                    destroyed.push(at);
                }
            }
        }
        self.log_chests(&destroyed, &mut report);
        let at = self.focus();
        let (ink, effect) = match self.state.fate {
            None => return report,
            Some(Fate::Won) => (Ink::Good, Effect::Gain { at, amount: 0 }),
            Some(_) => (Ink::Enemy, Effect::Destroyed { at }),
        };
        report.show(effect);
        report.say(ink, self.summary());
        report
    }

    fn summary(&self) -> String {
        let at = self.focus();
        match self.state.fate {
            Some(Fate::Won) => "The treasure is yours!".into(),
            Some(Fate::WalkedIntoMonster) => format!("You walked into the monster at {at}."),
            Some(Fate::Caught) => format!("A monster stepped onto you at {at}."),
            None => String::new(),
        }
    }

    fn level_text(&self) -> String {
        self.start.text()
    }

    fn figures(&self) -> Vec<Figure> {
        let maze = &self.state.maze;
        vec![Figure::new("Chests", maze.chests.len()), Figure::new("Monsters", maze.monsters.len())]
    }

    fn forecasts(&self) -> Vec<Forecast> {
        Direction::ALL.into_iter().filter_map(|direction| self.forecast(direction)).collect()
    }

    fn threats(&self) -> Vec<(Pos, Threat)> {
        let maze = &self.state.maze;
        let mut seen = TileSet::new(maze.size(), maze.monsters.iter().copied());
        let beside =
            maze.monsters.iter().flat_map(|&at| Direction::ALL.map(|to| maze.step(at, to)));
        beside.filter(|&pos| seen.insert(pos)).map(|pos| (pos, Threat::Reach)).collect()
    }

    fn snapshot(&self) -> Option<Snapshot> {
        let mut dice = self.state.dice;
        Some(Snapshot { text: self.state.maze.text(), next_seed: dice.next_u64() })
    }
}
