//! A game in progress, as the engine sees it.

use std::rc::Rc;

use tilekeep_engine::game::{Ending, Picture, Play};
use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::report::{Effect, Report};
use tilekeep_engine::scene::{Figure, Forecast, Ink, Risk, Scene, Sprite, Threat, Tile};
use tilekeep_engine::search::Solve;

use crate::maze::Maze;
use crate::rules::{Event, Fate, State};
use crate::tile_set::TileSet;

#[derive(Clone)]
pub struct Hunt {
    start: Rc<Maze>,
    state: State,
    rounds: u32,
}

impl Hunt {
    pub fn new(maze: Maze, seed: u64) -> Self {
        Self { start: Rc::new(maze.clone()), state: State::new(maze, seed), rounds: 0 }
    }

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

impl Scene for Hunt {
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

impl Play for Hunt {
    fn copy(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }

    fn level_text(&self) -> String {
        self.start.picture()
    }

    fn play(&mut self, letter: char) -> Result<Report, String> {
        let direction = Direction::from_letter(letter).ok_or("That is not a move in Labyrinth.")?;
        let mut report = Report::default();
        let mut destroyed = Vec::new();
        let before = self.focus();
        self.rounds += 1;
        self.state.play_round(direction, &mut |event| match event {
            Event::PlayerStepped { from, to } | Event::MonsterStepped { from, to } => {
                report.show(Effect::Step { from, to });
            }
            Event::ChestDestroyed { at } => {
                report.show(Effect::Destroyed { at });
                destroyed.push(at);
            }
        });

        let at = self.focus();
        if at == before {
            report.say(Ink::Faint, "The way is shut, so you wait.");
        }
        self.log_chests(&destroyed, &mut report);
        if let Some(Ending { won, reason, .. }) = self.ending() {
            report.show(if won {
                Effect::Gain { at, amount: 0 }
            } else {
                Effect::Destroyed { at }
            });
            report.say(if won { Ink::Good } else { Ink::Enemy }, reason);
        }
        Ok(report)
    }

    fn turns(&self) -> u32 {
        self.rounds
    }

    fn ending(&self) -> Option<Ending> {
        let (fate, at) = (self.state.fate?, self.focus());
        let reason = match fate {
            Fate::Won => "The treasure is yours!".into(),
            Fate::WalkedIntoMonster => format!("You walked into the monster at {at}."),
            Fate::Caught => format!("A monster stepped onto you at {at}."),
        };
        Some(Ending { won: fate == Fate::Won, reason, score: None })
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

    fn picture(&self) -> Option<Picture> {
        let mut dice = self.state.dice;
        Some(Picture { text: self.state.maze.picture(), next_seed: dice.next_u64() })
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(&self.state)
    }
}
