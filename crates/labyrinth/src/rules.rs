//! A round.

use std::hint::select_unpredictable;

use tilekeep_engine::grid::Direction::{self, Down, Left, Right, Up};
use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use crate::blocked::{BODY, Blocked, CHEST, Obstacles, WALL};
use crate::maze::{Maze, Monster};
use crate::piece::Kind;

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

#[derive(Debug)]
pub struct State {
    pub maze: Maze,
    pub dice: Dice,
    pub fate: Option<Fate>,
    blocked: Blocked,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { maze: self.maze.clone(), blocked: self.blocked.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, Self { maze, dice, fate, blocked }: &Self) {
        (self.maze, self.dice, self.fate) = (maze.clone(), *dice, *fate);
        self.blocked.clone_from(blocked);
    }
}

impl State {
    pub fn new(maze: Maze, seed: u64) -> Self {
        Self { blocked: Blocked::new(&maze), maze, dice: Dice::new(seed), fate: None }
    }

    /// Plays one round, in the order that docs/labyrinth.md gives. With no `step` the player waits.
    #[inline(always)]
    pub fn play_round(&mut self, step: Option<Direction>, events: &mut impl FnMut(Event)) {
        let has_met = self.move_player(step, events);
        let player = self.maze.player;
        self.fate = if has_met { self.fate_on(player) } else { None };
        if self.fate.is_none() {
            self.fate = self.move_monsters(Some(player), events);
        }
    }

    /// Gives whether he has stepped on a tile that held anything.
    #[inline(always)]
    pub fn move_player(&mut self, step: Option<Direction>, events: &mut impl FnMut(Event)) -> bool {
        let (maze, direction) = (&mut self.maze, step.unwrap_or(Up));
        let (from, blocked) = (maze.player, self.blocked.of(maze));
        let stride = select_unpredictable(step.is_some(), blocked.stride(direction), 0);
        let ahead = blocked.at(blocked.number(from) + stride);
        let goes = step.is_some() & (ahead != WALL);
        let to = select_unpredictable(goes, from.step(direction), from);
        // One test spares most steps a search of the boulders and the monsters.
        let has_met = ahead & (BODY | CHEST) != 0;
        if has_met && maze.stops_player(direction) {
            events(Event::Stopped);
            return false;
        }
        maze.player = to;
        events(match step {
            None => Event::Waited,
            Some(_) if !goes => Event::Stopped,
            Some(_) => Event::PlayerStepped { from, to },
        });
        if has_met && let Ok(boulder) = maze.boulders.binary_search(&to) {
            self.blocked.of(maze).toggle_all(BODY, [to, to.step(direction)]);
            maze.boulders[boulder] = to.step(direction);
            maze.boulders.sort_unstable();
            events(Event::BoulderPushed { from: to, to: to.step(direction) });
        }
        has_met
    }

    /// How the game ends for a player who steps on `pos`, if it does.
    #[inline(always)]
    pub fn fate_on(&self, pos: Pos) -> Option<Fate> {
        let win = || self.maze.chests.contains(pos).then_some(Fate::Won);
        if self.maze.has_monster(pos) { Some(Fate::WalkedIntoMonster) } else { win() }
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
        let player = player.map(|at| blocked.number(at));
        let (mut fate, mut last, mut is_sorted) = (None, -1, true);
        for monster in &mut maze.monsters {
            let Monster { at: from, kind } = *monster;
            let start = blocked.number(from);
            let (moved, end) = match kind {
                Kind::Wanderer => wander(from, &mut self.dice, &blocked),
                Kind::Hunter => hunt(from, maze.player, &blocked),
                Kind::Sentry(way) => patrol(from, way, &blocked),
            };
            let to = moved.at;
            *monster = moved;
            is_sorted &= std::mem::replace(&mut last, end) < end;
            let is_on_chest = blocked.at(end) & CHEST != 0;
            blocked.toggle(BODY, start);
            blocked.toggle(BODY, end);
            if to != from {
                events(Event::MonsterMoved { kind, from, to });
            }
            if is_on_chest {
                maze.chests.remove(to);
                blocked.toggle(CHEST, end);
                events(Event::ChestDestroyed { at: to });
            }
            if player == Some(end) {
                fate = Some(Fate::Caught);
                break;
            }
        }
        if fate.is_some() || !is_sorted {
            maze.monsters.sort_unstable_by_key(|monster| blocked.number(monster.at));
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
        blocked.toggle_all(BODY, maze.monster_and_boulder_tiles());
        maze.monsters.iter_mut().zip(monsters).for_each(|(old, new)| *old = new);
        maze.boulders.iter_mut().zip(boulders).for_each(|(old, new)| *old = new);
        blocked.toggle_all(BODY, maze.monster_and_boulder_tiles());
    }

    /// Puts a chest back where it began, or takes it away.
    pub fn set_chest(&mut self, at: Pos, stands: bool) {
        if self.maze.chests.contains(at) != stands {
            self.blocked.of(&self.maze).toggle_all(CHEST, [at]);
            if stands { _ = self.maze.chests.insert(at) } else { self.maze.chests.remove(at) }
        }
    }
}

/// A monster after its move, and the number of its tile.
type Moved = (Monster, i32);

/// Where a monster is after it tries a step, and whether it took it.
#[inline(always)]
fn try_step(kind: Kind, from: Pos, way: Direction, blocked: &Obstacles) -> (Pos, i32, bool) {
    let (start, end) = (blocked.number(from), blocked.number(from) + blocked.stride(way));
    let is_open = blocked.admits(kind, end);
    let row = select_unpredictable(is_open, from.step(way).row, from.row);
    let col = select_unpredictable(is_open, from.step(way).col, from.col);
    (Pos::new(row, col), select_unpredictable(is_open, end, start), is_open)
}

#[inline(always)]
fn wander(from: Pos, dice: &mut Dice, blocked: &Obstacles) -> Moved {
    let (kind, way) = (Kind::Wanderer, Direction::ALL[dice.below(4) as usize]);
    let (at, number, _) = try_step(kind, from, way, blocked);
    (Monster { at, kind }, number)
}

#[inline(always)]
fn patrol(from: Pos, way: Direction, blocked: &Obstacles) -> Moved {
    let (at, number, is_open) = try_step(Kind::Sentry(way), from, way, blocked);
    (Monster { at, kind: Kind::Sentry(select_unpredictable(is_open, way, way.opposite())) }, number)
}

/// Each step is across if that brings it nearer, and otherwise up or down.
#[inline(always)]
fn hunt(mut at: Pos, player: Pos, blocked: &Obstacles) -> Moved {
    let towards = |to: i32, from: i32| if to < from { -1 } else { 1 };
    let (rows, cols) = (towards(player.row, at.row), towards(player.col, at.col));
    let start = blocked.number(at);
    let mut number = start;
    for _ in 0..HUNTER_STEPS {
        // Once level with him it tries the tile where it began, which it still blocks.
        let across = select_unpredictable(at.col == player.col, start, number + cols);
        let upright = number + rows * blocked.stride(Down);
        let upright = select_unpredictable(at.row == player.row, start, upright);
        // If both are open, the later wins.
        let tries = [(at.row + rows, at.col, upright), (at.row, at.col + cols, across)];
        for (row, col, place) in tries {
            let is_open = blocked.admits(Kind::Hunter, place);
            at.row = select_unpredictable(is_open, row, at.row);
            at.col = select_unpredictable(is_open, col, at.col);
            number = select_unpredictable(is_open, place, number);
        }
    }
    (Monster { at, kind: Kind::Hunter }, number)
}
