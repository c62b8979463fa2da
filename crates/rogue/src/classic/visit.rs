//! One game of a classic level.

use std::sync::{Arc, OnceLock};

use tilekeep_engine::budget::Work;
use tilekeep_engine::findings::Findings;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::observation::{Field, Schema};
use tilekeep_engine::observer::Observer;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::{Chance, Digest, Moves, Outcome, Rules};
use tilekeep_engine::search::{Search, SecondGoal, Solve};

use super::all_gold::{self, AllGold};
use super::chart::{Chart, Tile};
use crate::level::{Level, Step};
use crate::read::LevelFile;
use crate::room::Thing;
use crate::routes::Escape;
use crate::{observe, survey};

pub static SCHEMA: Schema = Schema {
    planes: &[observe::CELL, observe::THING],
    numbers: &[Field::amount("gold"), Field::amount("room")],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Stepped { from: Pos, to: Pos },
    Passed(Step),
    PickedUp { thing: Thing, gold: u32 },
}

/// What does not change during a game.
struct Setting {
    file: LevelFile,
    /// Each piece of loot with its worth in gold, sorted by tile.
    loot: Vec<(Pos, u32)>,
    piles: u32,
    most_piles: OnceLock<u32>,
    chart: Chart,
}

#[derive(Clone)]
pub struct Visit {
    setting: Arc<Setting>,
    pub hero: Pos,
    /// The tile that he stands on.
    tile: Tile,
    steps: u32,
    gold: u32,
    picked_up: u32,
    /// One bit for each piece of loot.
    taken: Arc<[u64]>,
    /// How many have been taken of each thing.
    pub pack: [u32; Thing::ALL.len()],
}

impl Visit {
    pub fn new(file: LevelFile, seed: u64) -> Self {
        // Values go by room and reading order, so the order of words in the file cannot matter.
        let mut dice = Dice::new(seed);
        let mut value = |thing: Thing| thing.worth().map_or(0, |worth| dice.between(worth) as u32);
        let things = file.level.things().filter(|(_, thing)| thing.is_loot());
        let mut loot: Vec<_> = things.map(|(pos, thing)| (pos, value(thing))).collect();
        loot.sort_unstable();
        let piles = loot.iter().filter(|&&(_, value)| value > 0).count() as u32;
        let (hero, chart) = (file.level.start(), Chart::of(&file.level));
        Self {
            hero,
            tile: chart.tile(hero),
            steps: 0,
            gold: 0,
            picked_up: 0,
            taken: vec![0; loot.len().div_ceil(64)].into(),
            pack: Default::default(),
            setting: Arc::new(Setting { chart, file, loot, piles, most_piles: OnceLock::new() }),
        }
    }

    /// How many piles of gold the level began with.
    pub fn piles(&self) -> u32 {
        self.setting.piles
    }

    pub fn piles_taken(&self) -> u32 {
        self.pack[Thing::SmallGold as usize] + self.pack[Thing::BigGold as usize]
    }

    /// How many of them one visit can gather and still leave.
    pub fn most_piles(&self) -> u32 {
        *self.setting.most_piles.get_or_init(|| all_gold::most_piles(self.level()))
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.setting.file.level
    }

    /// The number of the loot that still lies at `pos`.
    fn loot_at(&self, pos: Pos) -> Option<usize> {
        let index = self.setting.loot.binary_search_by_key(&pos, |&(at, _)| at).ok()?;
        (self.taken[index / 64] >> (index % 64) & 1 == 0).then_some(index)
    }

    /// What lies or stands at `pos` now, the hero aside.
    pub fn thing(&self, pos: Pos) -> Option<Thing> {
        let stays = |thing: Thing| thing.is_monster() || thing.is_stairs();
        self.setting
            .chart
            .tile(pos)
            .thing
            .filter(|&thing| stays(thing) || self.loot_at(pos).is_some())
    }

    fn pick_up(&mut self, thing: Thing) -> Option<Event> {
        let index = self.loot_at(self.hero)?;
        let gold = self.setting.loot[index].1;
        Arc::make_mut(&mut self.taken)[index / 64] |= 1 << (index % 64);
        self.pack[thing as usize] += 1;
        self.picked_up += 1;
        self.gold += gold;
        Some(Event::PickedUp { thing, gold })
    }
}

impl Rules for Visit {
    type Event = Event;
    type Refusal = &'static str;

    #[inline(always)]
    fn legal_moves(&self) -> Moves {
        Moves::steps(|way| self.tile.leads(way))
    }

    #[inline(always)]
    fn step(&mut self, letter: char, events: &mut impl FnMut(Event)) -> Result<(), &'static str> {
        let direction = Direction::from_letter(letter).ok_or("That is not a move.")?;
        let (from, onto) = (self.hero, self.hero.step(direction));
        if !self.tile.leads(direction) {
            return Err(self.setting.chart.obstacle(onto).refusal());
        }
        let (step @ Step { lands: to, .. }, tile) = self.setting.chart.step_onto(onto);
        (self.hero, self.tile) = (to, tile);
        self.steps += 1;
        events(if step.onto == to { Event::Stepped { from, to } } else { Event::Passed(step) });
        tile.thing.and_then(|thing| self.pick_up(thing)).into_iter().for_each(events);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.tile.thing.is_some_and(Thing::is_stairs).then_some(Outcome::Won)
    }

    fn turns(&self) -> u32 {
        self.steps
    }

    fn score(&self) -> u32 {
        self.gold
    }

    fn chance(&self) -> Chance {
        Chance::Score
    }

    fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        digest.add([self.hero.row, self.hero.col]);
        digest.add(self.taken.iter().copied().chain([self.gold.into()]));
        digest
    }

    #[inline(always)]
    fn observe(&self, seen: &mut Observer) {
        let Setting { loot, chart, .. } = &*self.setting;
        seen.numbers(0, [self.gold, u32::from(self.tile.room) + 1]);
        let mut planes = seen.planes(chart.size(), self.hero, self.picked_up, |planes| {
            planes.fill(chart.size(), &chart.backdrop);
            for (first, &(mut taken)) in (0..).step_by(64).zip(&*self.taken) {
                while taken != 0 {
                    planes.set(1, loot[first + taken.trailing_zeros() as usize].0, 0);
                    taken &= taken - 1;
                }
            }
        });
        planes.set(1, self.hero, observe::code(Thing::Hero));
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(self)
    }
}

impl Solve for Visit {
    fn search(&self, budget: u64) -> Box<dyn Search> {
        Box::new(Escape::new(Arc::clone(self.level()), self.hero, budget))
    }

    /// Memory goes by the level's tiles and not by the states, so no budget is too large.
    fn default_budget(&self) -> u64 {
        u32::MAX.into()
    }

    /// A state is only a tile, with four steps to try.
    fn state_work(&self) -> Work {
        Work::tiles(4)
    }

    /// Loot opens and shuts no way.
    fn key(&self) -> Option<Digest> {
        let mut key = Digest::default();
        key.add([self.hero.row, self.hero.col]);
        Some(key)
    }

    fn second_goal(&self) -> Option<Box<dyn SecondGoal>> {
        Some(Box::new(AllGold(self.clone())))
    }

    fn survey(&self) -> Findings {
        survey::survey(&self.setting.file)
    }
}
