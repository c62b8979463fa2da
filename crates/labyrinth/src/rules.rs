//! A round.

use std::sync::Arc;

use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::random::Dice;

use crate::maze::Maze;
use crate::tile_set::TileSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    WalkedIntoMonster,
    Caught,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Waited,
    PlayerStepped { from: Pos, to: Pos },
    MonsterStepped { from: Pos, to: Pos },
    ChestDestroyed { at: Pos },
}

#[derive(Clone, Debug)]
pub struct State {
    pub maze: Maze,
    pub dice: Dice,
    pub fate: Option<Fate>,
    occupied: Occupied,
}

/// The monsters' tiles as a set, built on the first round and kept up to date after it. A copy
/// starts without it, because in a large maze it is most of the state.
#[derive(Debug, Default)]
struct Occupied(Option<TileSet>);

impl Clone for Occupied {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl State {
    pub fn new(maze: Maze, seed: u64) -> Self {
        Self { maze, dice: Dice::new(seed), fate: None, occupied: Occupied::default() }
    }

    /// Plays one round, in the order that docs/labyrinth.md gives.
    pub fn play_round(&mut self, direction: Direction, events: &mut impl FnMut(Event)) {
        let from = self.maze.player;
        let to = self.maze.step(from, direction);
        self.maze.player = to;
        events(if to == from { Event::Waited } else { Event::PlayerStepped { from, to } });
        self.fate = self.fate_on(to).or_else(|| self.move_monsters(Some(to), events));
    }

    /// How the game ends for a player who steps on `pos`, if it does.
    pub fn fate_on(&self, pos: Pos) -> Option<Fate> {
        if self.maze.has_monster(pos) {
            Some(Fate::WalkedIntoMonster)
        } else {
            self.maze.chests.contains(pos).then_some(Fate::Won)
        }
    }

    /// Moves each monster in turn, until one steps on `player`.
    pub fn move_monsters(
        &mut self,
        player: Option<Pos>,
        events: &mut impl FnMut(Event),
    ) -> Option<Fate> {
        let maze = &mut self.maze;
        let build = || TileSet::new(maze.size(), maze.monsters.iter().copied());
        let occupied = self.occupied.0.get_or_insert_with(build);
        let mut fate = None;
        for monster in 0..maze.monsters.len() {
            let from = maze.monsters[monster];
            let to = maze.step(from, Direction::ALL[self.dice.below(4) as usize]);
            if !occupied.insert(to) {
                continue;
            }
            occupied.remove(from);
            maze.monsters[monster] = to;
            events(Event::MonsterStepped { from, to });
            if maze.chests.contains(to) {
                Arc::make_mut(&mut maze.chests).remove(to);
                events(Event::ChestDestroyed { at: to });
            }
            if player == Some(to) {
                fate = Some(Fate::Caught);
                break;
            }
        }
        maze.monsters.sort_unstable_by_key(|pos| (pos.row << 16) | pos.col);
        fate
    }
}
