//! A round.

use std::sync::Arc;

use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::random::Dice;

use crate::maze::{Maze, Monster};
use crate::piece::Kind;
use crate::tile_set::TileSet;

/// The letter that waits a round, in a hunt.
pub const WAIT: char = 'r';

pub const HUNTER_STEPS: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    WalkedIntoMonster,
    Caught,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Waited,
    /// The player's step was stopped, which is as good as waiting.
    Stopped,
    PlayerStepped {
        from: Pos,
        to: Pos,
    },
    BoulderPushed {
        from: Pos,
        to: Pos,
    },
    /// A hunter's two steps are one event.
    MonsterMoved {
        kind: Kind,
        from: Pos,
        to: Pos,
    },
    ChestDestroyed {
        at: Pos,
    },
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

    /// Plays one round, in the order that docs/labyrinth.md gives. With no `step` the player waits.
    pub fn play_round(&mut self, step: Option<Direction>, events: &mut impl FnMut(Event)) {
        self.move_player(step, events);
        let player = self.maze.player;
        self.fate = self.fate_on(player).or_else(|| self.move_monsters(Some(player), events));
    }

    pub fn move_player(&mut self, step: Option<Direction>, events: &mut impl FnMut(Event)) {
        let Some(direction) = step else { return events(Event::Waited) };
        let maze = &mut self.maze;
        if maze.stops_player(direction) {
            return events(Event::Stopped);
        }
        let (from, to) = (maze.player, maze.player.step(direction));
        maze.player = to;
        events(Event::PlayerStepped { from, to });
        if let Ok(boulder) = maze.boulders.binary_search(&to) {
            maze.boulders[boulder] = to.step(direction);
            maze.boulders.sort_unstable();
            events(Event::BoulderPushed { from: to, to: to.step(direction) });
        }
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
        let build = || TileSet::new(maze.size(), maze.monster_tiles());
        let occupied = self.occupied.0.get_or_insert_with(build);
        let mut fate = None;
        for index in 0..maze.monsters.len() {
            let Monster { at: from, kind } = maze.monsters[index];
            let can_enter = |pos| maze.admits(kind, pos) && !occupied.contains(pos);
            maze.monsters[index] = match kind {
                Kind::Wanderer => wander(from, &mut self.dice, can_enter),
                Kind::Hunter => hunt(from, maze.player, can_enter),
                Kind::Sentry(way) => patrol(from, way, can_enter),
            };
            let to = maze.monsters[index].at;
            if to == from {
                continue;
            }
            occupied.remove(from);
            occupied.insert(to);
            events(Event::MonsterMoved { kind, from, to });
            if maze.chests.contains(to) {
                Arc::make_mut(&mut maze.chests).remove(to);
                events(Event::ChestDestroyed { at: to });
            }
            if player == Some(to) {
                fate = Some(Fate::Caught);
                break;
            }
        }
        maze.monsters.sort_unstable_by_key(|monster| (monster.at.row << 16) | monster.at.col);
        fate
    }

    /// Replaces the monsters without allocating. They come in reading order.
    pub fn set_monsters(&mut self, monsters: impl Iterator<Item = Monster>) {
        if let Some(occupied) = &mut self.occupied.0 {
            self.maze.monster_tiles().for_each(|pos| occupied.remove(pos));
        }
        self.maze.monsters.clear();
        self.maze.monsters.extend(monsters);
        if let Some(occupied) = &mut self.occupied.0 {
            self.maze.monster_tiles().for_each(|pos| _ = occupied.insert(pos));
        }
    }
}

fn wander(from: Pos, dice: &mut Dice, can_enter: impl Fn(Pos) -> bool) -> Monster {
    let ahead = from.step(Direction::ALL[dice.below(4) as usize]);
    Monster { at: if can_enter(ahead) { ahead } else { from }, kind: Kind::Wanderer }
}

/// Each step is across if that brings it nearer, and otherwise up or down.
fn hunt(mut at: Pos, player: Pos, can_enter: impl Fn(Pos) -> bool) -> Monster {
    let towards = |from: i32, to: i32| from + (to - from).signum();
    for _ in 0..HUNTER_STEPS {
        let across = Pos::new(at.row, towards(at.col, player.col));
        let up_or_down = Pos::new(towards(at.row, player.row), at.col);
        at = [across, up_or_down].into_iter().find(|&to| to != at && can_enter(to)).unwrap_or(at);
    }
    Monster { at, kind: Kind::Hunter }
}

fn patrol(from: Pos, way: Direction, can_enter: impl Fn(Pos) -> bool) -> Monster {
    if can_enter(from.step(way)) {
        Monster { at: from.step(way), kind: Kind::Sentry(way) }
    } else {
        Monster { at: from, kind: Kind::Sentry(way.opposite()) }
    }
}
