//! A round.

use std::hint::select_unpredictable;

use tilekeep_engine::grid::Direction::{self, Down, Left, Right, Up};
use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use crate::blocked::{Blocked, Obstacles};
use crate::maze::{Maze, Monster};
use crate::piece::Kind;
use crate::tile_set::{has, number};

/// The letter that waits a round, in a hunt.
pub const WAIT: char = 'r';

/// A wait, and the four steps.
pub const MOVES: [Option<Direction>; 5] = [None, Some(Up), Some(Right), Some(Down), Some(Left)];

pub const fn letter_of(step: Option<Direction>) -> char {
    match step {
        Some(way) => way.letter(),
        None => WAIT,
    }
}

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
    blocked: Blocked,
}

impl State {
    pub fn new(maze: Maze, seed: u64) -> Self {
        Self { blocked: Blocked::new(&maze), maze, dice: Dice::new(seed), fate: None }
    }

    /// Plays one round, in the order that docs/labyrinth.md gives. With no `step` the player waits.
    #[inline(always)]
    pub fn play_round(&mut self, step: Option<Direction>, events: &mut impl FnMut(Event)) {
        let is_clear = self.move_player(step, events);
        let player = self.maze.player;
        self.fate = if is_clear { self.win_on(player) } else { self.fate_on(player) };
        if self.fate.is_none() {
            self.fate = self.move_monsters(Some(player), events);
        }
    }

    /// Gives whether he is now sure to be on a tile that no monster is on.
    #[inline(always)]
    pub fn move_player(&mut self, step: Option<Direction>, events: &mut impl FnMut(Event)) -> bool {
        let (maze, direction) = (&mut self.maze, step.unwrap_or(Up));
        let (from, blocked) = (maze.player, self.blocked.of(maze));
        let ahead = blocked.ahead(from, direction);
        let goes = step.is_some() & !has(maze.walls().words(), blocked.number(ahead));
        let to = select_unpredictable(goes, ahead, from);
        // One test spares most steps a search of the boulders and the monsters.
        let is_clear = !select_unpredictable(goes, blocked.has(ahead), false);
        if !is_clear && maze.stops_player(direction) {
            events(Event::Stopped);
            return true;
        }
        maze.player = to;
        events(match step {
            None => Event::Waited,
            Some(_) if to == from => Event::Stopped,
            Some(_) => Event::PlayerStepped { from, to },
        });
        if !is_clear && let Ok(boulder) = maze.boulders.binary_search(&to) {
            self.blocked.of(maze).toggle_all([to, to.step(direction)]);
            maze.boulders[boulder] = to.step(direction);
            maze.boulders.sort_unstable();
            events(Event::BoulderPushed { from: to, to: to.step(direction) });
        }
        is_clear
    }

    /// How the game ends for a player who steps on `pos`, if it does.
    #[inline(always)]
    pub fn fate_on(&self, pos: Pos) -> Option<Fate> {
        if self.maze.has_monster(pos) { Some(Fate::WalkedIntoMonster) } else { self.win_on(pos) }
    }

    #[inline(always)]
    fn win_on(&self, pos: Pos) -> Option<Fate> {
        has(self.maze.chests.words(), number(self.maze.size(), pos)).then_some(Fate::Won)
    }

    /// Moves each monster in turn, until one steps on `player`.
    #[inline(always)]
    pub fn move_monsters(
        &mut self,
        player: Option<Pos>,
        events: &mut impl FnMut(Event),
    ) -> Option<Fate> {
        let maze = &mut self.maze;
        let mut blocked = self.blocked.of(maze);
        let size = maze.size();
        let place = |at: Pos| number(size, at);
        let (mut fate, mut last, mut is_sorted) = (None, -1, true);
        for monster in &mut maze.monsters {
            let Monster { at: from, kind } = *monster;
            let (moved, number) = match kind {
                Kind::Wanderer => wander(from, &mut self.dice, &blocked, maze.chests.words()),
                Kind::Hunter => hunt(from, maze.player, &blocked, maze.chests.words()),
                Kind::Sentry(way) => patrol(from, way, &blocked, maze.chests.words()),
            };
            let to = moved.at;
            *monster = moved;
            is_sorted &= std::mem::replace(&mut last, number) < number;
            blocked.toggle(place(from));
            blocked.toggle(number);
            if to != from {
                events(Event::MonsterMoved { kind, from, to });
            }
            if kind.treads_on_chests() && maze.chests.contains(to) {
                maze.chests.remove(to);
                events(Event::ChestDestroyed { at: to });
            }
            if player.map(place) == Some(number) {
                fate = Some(Fate::Caught);
                break;
            }
        }
        if fate.is_some() || !is_sorted {
            maze.monsters.sort_unstable_by_key(|monster| place(monster.at));
        }
        fate
    }

    /// Puts every monster and boulder somewhere else. They come in reading order.
    pub fn set_pieces(
        &mut self,
        monsters: impl Iterator<Item = Monster>,
        boulders: impl Iterator<Item = Pos>,
    ) {
        let maze = &mut self.maze;
        let mut blocked = self.blocked.of(maze);
        blocked.toggle_all(maze.monster_and_boulder_tiles());
        maze.monsters.iter_mut().zip(monsters).for_each(|(old, new)| *old = new);
        maze.boulders.iter_mut().zip(boulders).for_each(|(old, new)| *old = new);
        blocked.toggle_all(maze.monster_and_boulder_tiles());
    }
}

/// A monster after its move, and the number of its tile.
type Moved = (Monster, i32);

#[inline(always)]
fn wander(from: Pos, dice: &mut Dice, blocked: &Obstacles, chests: &[u64]) -> Moved {
    let ahead = blocked.ahead(from, Direction::ALL[dice.below(4) as usize]);
    let is_open = blocked.admits(Kind::Wanderer, blocked.number(ahead), chests);
    let at = select_unpredictable(is_open, ahead, from);
    (Monster { at, kind: Kind::Wanderer }, blocked.number(at))
}

/// Each step is across if that brings it nearer, and otherwise up or down.
#[inline(always)]
fn hunt(mut at: Pos, player: Pos, blocked: &Obstacles, chests: &[u64]) -> Moved {
    let (start, [rows, cols]) = (blocked.number(at), [player.row - at.row, player.col - at.col]);
    let (rows, cols) = (rows >> 31 | 1, cols >> 31 | 1);
    let (mut number, down) = (start, blocked.number(Pos::new(rows, 0)));
    for _ in 0..HUNTER_STEPS {
        // Once level with him it tries the tile that it came from, which it still blocks.
        let across = select_unpredictable(at.col == player.col, start, number + cols);
        let up_or_down = select_unpredictable(at.row == player.row, start, number + down);
        let (sideways, upright) =
            (Pos::new(at.row, at.col + cols), Pos::new(at.row + rows, at.col));
        for (to, place) in [(upright, up_or_down), (sideways, across)] {
            let is_open = blocked.admits(Kind::Hunter, place, chests);
            at.row = select_unpredictable(is_open, to.row, at.row);
            at.col = select_unpredictable(is_open, to.col, at.col);
            number = select_unpredictable(is_open, place, number);
        }
    }
    (Monster { at, kind: Kind::Hunter }, number)
}

#[inline(always)]
fn patrol(from: Pos, way: Direction, blocked: &Obstacles, chests: &[u64]) -> Moved {
    let ahead = blocked.ahead(from, way);
    let is_open = blocked.admits(Kind::Sentry(way), blocked.number(ahead), chests);
    let (at, way) = select_unpredictable(is_open, (ahead, way), (from, way.opposite()));
    (Monster { at, kind: Kind::Sentry(way) }, blocked.number(at))
}
