//! New levels, by climbing: rebuild one room at a time until some tile is far enough away.
//!
//! The par is drawn first, and the stairs go on a tile at exactly that distance. The level stays
//! within the exercise's limits, and has none of the flaws that `survey` looks for.

use std::ops::RangeInclusive;

use tilekeep_engine::generate::{Difficulty, Generate, Generated, Generation, Style};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::random::Dice;
use tilekeep_engine::sliced::{Sliced, pause};

use crate::Rogue;
use crate::level::{Level, ROOMS};
use crate::room::{Cell, Door, Room, Thing, Wall};
use crate::routes::{leading_to, reach};
use crate::survey::flaws;

/// The rooms tried in about a millisecond.
const SLICE: u32 = 12;
/// One try in so many is kept however bad, which shakes a climb that is stuck.
const PATIENCE: u32 = 600;

/// The shapes that rooms may take.
pub struct Shape {
    pub rows: RangeInclusive<i32>,
    pub cols: RangeInclusive<i32>,
    pub doors: RangeInclusive<i32>,
}

impl Shape {
    /// An empty room, with its doors in different walls.
    pub fn build(&self, dice: &mut Dice) -> Room {
        let floor = Size::new(dice.between(self.rows.clone()), dice.between(self.cols.clone()));
        let mut walls = Wall::CLOCKWISE;
        dice.shuffle(&mut walls);
        let walls = &walls[..dice.between(self.doors.clone()) as usize];
        let door = |&wall: &Wall| Door { wall, position: dice.between(1..=wall.length(floor)) };
        Room { doors: walls.iter().map(door).collect(), ..Room::bare(floor) }
    }
}

struct Recipe {
    shape: Shape,
    /// The chance in a hundred that a room is fenced in two.
    fences: u32,
    par: RangeInclusive<i32>,
}

const fn recipe(difficulty: Difficulty) -> Recipe {
    match difficulty {
        Difficulty::Easy => Recipe {
            shape: Shape { rows: 3..=6, cols: 4..=5, doors: 1..=3 },
            fences: 25,
            par: 14..=20,
        },
        Difficulty::Normal => Recipe {
            shape: Shape { rows: 4..=7, cols: 5..=8, doors: 2..=4 },
            fences: 55,
            par: 28..=38,
        },
        Difficulty::Hard => Recipe {
            shape: Shape { rows: 5..=7, cols: 6..=11, doors: 3..=4 },
            fences: 85,
            par: 55..=70,
        },
    }
}

impl Recipe {
    /// A room with its monsters, and the hero if it is the first.
    fn room(&self, index: usize, dice: &mut Dice) -> Room {
        let mut room = self.shape.build(dice);
        let monsters = if dice.percent(self.fences) {
            fence(room.floor, dice)
        } else {
            let guardable: Vec<_> = room.doors.iter().map(|it| it.threshold(room.floor)).collect();
            dice.pick(&guardable).filter(|_| dice.percent(50)).into_iter().collect()
        };
        let kind = if dice.percent(50) { Thing::WeakMonster } else { Thing::StrongMonster };
        room.things.extend(monsters.into_iter().map(|tile| (tile, kind)));
        if index == 0 {
            let free: Vec<_> = room.free_tiles().collect();
            room.things.extend(dice.pick(&free).map(|tile| (tile, Thing::Hero)));
        }
        room
    }
}

/// A line of tiles, straight or slanted, from the north wall or the south to another wall.
fn fence(floor: Size, dice: &mut Dice) -> Vec<Pos> {
    let (col, slant) = (dice.between(1..=floor.cols - 2), dice.between(-1..=1));
    let (first, way) = if dice.percent(50) { (0, 1) } else { (floor.rows - 1, -1) };
    let line = (0..floor.rows).map(|along| Pos::new(first + way * along, col + slant * along));
    line.filter(|&tile| floor.contains(tile)).collect()
}

/// The steps to the farthest tile, if they are at least `least`, every room is in reach, and the
/// start can always be regained. The cheapest test comes first.
fn depth(level: &Level, least: u32) -> Option<u32> {
    let (reach, start) = (reach(level), level.start());
    let farthest = reach.last().map(|&(_, steps)| steps).filter(|&steps| steps >= least)?;
    let entered = |room| reach.iter().any(|&(pos, _)| level.locate(pos).room == room);
    let returns = (0..ROOMS).all(entered).then(|| leading_to(level, &reach, |pos| pos == start))?;
    reach.iter().all(|&(pos, _)| returns(pos)).then_some(farthest)
}

struct Climb {
    recipe: Recipe,
    dice: Dice,
    par: u32,
    level: Level,
    depth: Option<u32>,
    tries: u32,
}

impl Climb {
    fn new(recipe: Recipe, mut dice: Dice) -> Self {
        let par = dice.between(recipe.par.clone()) as u32;
        let level = Level { rooms: std::array::from_fn(|index| recipe.room(index, &mut dice)) };
        Self { depth: depth(&level, 0), recipe, dice, par, level, tries: 0 }
    }

    fn rebuild_a_room(&mut self) {
        let index = self.dice.below(ROOMS as u32) as usize;
        let room = self.recipe.room(index, &mut self.dice);
        let old = std::mem::replace(&mut self.level.rooms[index], room);
        self.tries += 1;
        let to_match = self.depth.filter(|_| !self.tries.is_multiple_of(PATIENCE));
        let depth = depth(&self.level, to_match.unwrap_or(0));
        if depth >= to_match {
            self.depth = depth;
        } else {
            self.level.rooms[index] = old;
        }
    }

    /// Adds stairs at par and loot within reach, unless the stairs would cut something off.
    fn furnish(&mut self) -> Option<Level> {
        let mut level = self.level.clone();
        let is_free = |level: &Level, pos| {
            level.cell(pos) == Some(Cell::Floor)
                && level.thing(pos).is_none()
                && level.rooms[level.locate(pos).room].things.len() < Room::USUAL_THINGS
        };
        let at_par = |&(pos, steps): &(Pos, u32)| steps == self.par && is_free(&level, pos);
        let (stairs, _) =
            self.dice.pick(&Vec::from_iter(reach(&level).into_iter().filter(at_par)))?;
        level.put(stairs, Thing::StairsDown);

        // Loot goes only where the start can be regained, so one game can gather all of it.
        let (mut tiles, start) = (reach(&level), level.start());
        let returns = leading_to(&level, &tiles, |pos| pos == start);
        self.dice.shuffle(&mut tiles);
        let tiles = tiles.into_iter().map(|(pos, _)| pos).filter(|&pos| returns(pos));
        let mut loot = "GgggGgpwgeWg".chars().filter_map(Thing::from_letter);
        for pos in tiles {
            if is_free(&level, pos) {
                let Some(thing) = loot.next() else { break };
                level.put(pos, thing);
            }
        }
        (loot.next().is_none() && flaws(&level).is_empty()).then_some(level)
    }
}

async fn generate(seed: u64, difficulty: Difficulty) -> Generated {
    let mut climb = Climb::new(recipe(difficulty), Dice::new(seed));
    loop {
        for _ in 0..SLICE {
            climb.rebuild_a_room();
            if climb.depth >= Some(climb.par)
                && let Some(level) = climb.furnish()
            {
                return Generated { text: level.to_string(), par: climb.par };
            }
        }
        pause().await;
    }
}

impl Generate for Rogue {
    fn generate(&self, seed: u64, difficulty: Difficulty) -> Generation {
        Box::new(Sliced::new(generate(seed, difficulty)))
    }

    fn largest_board(&self, _style: Style, difficulty: Difficulty) -> Option<Size> {
        let Shape { rows, cols, .. } = recipe(difficulty).shape;
        let largest = Room::bare(Size::new(*rows.end(), *cols.end()));
        Some(Level { rooms: std::array::from_fn(|_| largest.clone()) }.size())
    }
}
