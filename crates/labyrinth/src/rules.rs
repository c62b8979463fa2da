//! A round.

use std::hint::select_unpredictable;

use tilekeep_engine::grid::Direction::{self, Down, Left, Right, Up};
use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use crate::blocked::{Blocked, Obstacles};
use crate::maze::{Maze, Monster};
use crate::piece::Kind;
use crate::tile_set::has;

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
        Self { maze, dice: Dice::new(seed), fate: None, blocked: Blocked::default() }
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
        let is_wall = has(maze.walls().words(), blocked.number(ahead));
        let to = select_unpredictable(step.is_some() & !is_wall, ahead, from);
        // One test spares most steps a search of the boulders and the monsters.
        let is_clear = !blocked.has(to);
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
            self.blocked.of(maze).shift(to, to.step(direction));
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
        self.maze.chests.contains(pos).then_some(Fate::Won)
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
        let place = |at: Pos| (at.row << 16) | at.col;
        let (mut fate, mut last, mut is_sorted) = (None, -1, true);
        for monster in &mut maze.monsters {
            let Monster { at: from, kind } = *monster;
            let moved = match kind {
                Kind::Wanderer => wander(from, &mut self.dice, &blocked, maze.chests.words()),
                Kind::Hunter => hunt(from, maze.player, &blocked, maze.chests.words()),
                Kind::Sentry(way) => patrol(from, way, &blocked, maze.chests.words()),
            };
            let to = moved.at;
            *monster = moved;
            is_sorted &= std::mem::replace(&mut last, place(to)) < place(to);
            blocked.shift(from, to);
            if to != from {
                events(Event::MonsterMoved { kind, from, to });
            }
            if kind.treads_on_chests() && maze.chests.contains(to) {
                maze.chests.remove(to);
                events(Event::ChestDestroyed { at: to });
            }
            if player.map(place) == Some(place(to)) {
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
        maze.monster_and_boulder_tiles().for_each(|pos| blocked.toggle(pos));
        maze.monsters.iter_mut().zip(monsters).for_each(|(old, new)| *old = new);
        maze.boulders.iter_mut().zip(boulders).for_each(|(old, new)| *old = new);
        maze.monster_and_boulder_tiles().for_each(|pos| blocked.toggle(pos));
    }
}

#[inline(always)]
fn wander(from: Pos, dice: &mut Dice, blocked: &Obstacles, chests: &[u64]) -> Monster {
    let ahead = blocked.ahead(from, Direction::ALL[dice.below(4) as usize]);
    Monster {
        at: select_unpredictable(
            blocked.admits(Kind::Wanderer, blocked.number(ahead), chests),
            ahead,
            from,
        ),
        kind: Kind::Wanderer,
    }
}

/// Each step is across if that brings it nearer, and otherwise up or down.
#[inline(always)]
fn hunt(mut at: Pos, player: Pos, blocked: &Obstacles, chests: &[u64]) -> Monster {
    let mut number = blocked.number(at);
    for _ in 0..HUNTER_STEPS {
        let (rows, cols) = ((player.row - at.row).signum(), (player.col - at.col).signum());
        let (across, up_or_down) = (number + cols, number + blocked.number(Pos::new(rows, 0)));
        // It blocks its own tile, but not the one that its first step reached.
        let goes_across = (cols != 0) & blocked.admits(Kind::Hunter, across, chests);
        let goes_up_or_down = !goes_across & blocked.admits(Kind::Hunter, up_or_down, chests);
        at.col += select_unpredictable(goes_across, cols, 0);
        at.row += select_unpredictable(goes_up_or_down, rows, 0);
        let otherwise = select_unpredictable(goes_up_or_down, up_or_down, number);
        number = select_unpredictable(goes_across, across, otherwise);
    }
    Monster { at, kind: Kind::Hunter }
}

#[inline(always)]
fn patrol(from: Pos, way: Direction, blocked: &Obstacles, chests: &[u64]) -> Monster {
    let ahead = blocked.ahead(from, way);
    let is_open = blocked.admits(Kind::Sentry(way), blocked.number(ahead), chests);
    let (at, way) = select_unpredictable(is_open, (ahead, way), (from, way.opposite()));
    Monster { at, kind: Kind::Sentry(way) }
}
