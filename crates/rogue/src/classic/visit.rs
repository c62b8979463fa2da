//! One game of a classic level.

use std::rc::Rc;

use tilekeep_engine::findings::Findings;
use tilekeep_engine::game::{Ending, Play};
use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::random::Dice;
use tilekeep_engine::report::{Effect, Report};
use tilekeep_engine::scene::{Figure, Forecast, Ink, Scene, Sprite, Tile};
use tilekeep_engine::search::{Search, Solve};

use crate::level::{Level, Step};
use crate::read::Source;
use crate::room::{Cell, Thing};
use crate::routes::Escape;
use crate::{looks, survey};

/// What does not change during a game.
struct Setting {
    source: Source,
    /// Each piece of loot with its worth in gold, sorted by tile.
    loot: Vec<(Pos, u32)>,
    piles: u32,
}

#[derive(Clone)]
pub struct Visit {
    setting: Rc<Setting>,
    hero: Pos,
    steps: u32,
    gold: u32,
    /// One bit for each piece of loot.
    taken: Rc<Vec<u64>>,
    /// How many have been taken of each thing.
    pack: [u32; Thing::ALL.len()],
}

impl Visit {
    pub fn new(source: Source, seed: u64) -> Self {
        // Values go by room and reading order, so the order of words in the file cannot matter.
        let mut dice = Dice::new(seed);
        let mut value = |thing: Thing| thing.worth().map_or(0, |worth| dice.between(worth) as u32);
        let things = source.level.things().filter(|(_, thing)| thing.is_loot());
        let mut loot: Vec<_> = things.map(|(pos, thing)| (pos, value(thing))).collect();
        loot.sort_unstable();
        let piles = loot.iter().filter(|&&(_, value)| value > 0).count() as u32;
        Self {
            hero: source.level.start(),
            steps: 0,
            gold: 0,
            taken: Rc::new(vec![0; loot.len().div_ceil(64)]),
            pack: Default::default(),
            setting: Rc::new(Setting { source, loot, piles }),
        }
    }

    pub fn gold(&self) -> u32 {
        self.gold
    }

    pub fn parting(&self) -> String {
        format!("You leave with {} gold.", self.gold)
    }

    fn level(&self) -> &Level {
        &self.setting.source.level
    }

    /// The number of the loot that still lies at `pos`.
    fn loot_at(&self, pos: Pos) -> Option<usize> {
        let index = self.setting.loot.binary_search_by_key(&pos, |&(at, _)| at).ok()?;
        (self.taken[index / 64] >> (index % 64) & 1 == 0).then_some(index)
    }

    /// What lies or stands at `pos` now, the hero aside.
    fn thing(&self, pos: Pos) -> Option<Thing> {
        let stays = |thing: Thing| thing.is_monster() || thing.is_stairs();
        self.level().thing(pos).filter(|&thing| stays(thing) || self.loot_at(pos).is_some())
    }

    fn pick_up(&mut self, report: &mut Report) {
        let at = self.hero;
        let Some((index, thing)) = self.loot_at(at).zip(self.thing(at)) else { return };
        let amount = self.setting.loot[index].1;
        Rc::make_mut(&mut self.taken)[index / 64] |= 1 << (index % 64);
        self.pack[thing as usize] += 1;
        self.gold += amount;
        report.show(Effect::Gain { at, amount });
        match amount {
            0 => report.say(Ink::Ally, format!("You pack the {}.", name(thing))),
            _ => report.say(Ink::Goal, format!("You pick up {amount} gold.")),
        }
    }

    fn forecast(&self, direction: Direction, Step { onto, lands }: Step) -> Option<Forecast> {
        let text = if onto != lands {
            format!("to {}", self.level().door_name(lands)?)
        } else {
            self.level().has_stairs(onto).then(|| "take the stairs".into())?
        };
        Some(Forecast { letter: direction.letter(), text, ..Forecast::default() })
    }
}

fn name(thing: Thing) -> String {
    thing.look().name.to_lowercase()
}

impl Scene for Visit {
    fn size(&self) -> Size {
        self.level().size()
    }

    fn tile(&self, pos: Pos) -> Tile {
        let tile = self.level().tile_with(pos, self.thing(pos));
        if pos == self.hero {
            Tile { actor: Some(&looks::HERO), badge: None, ..tile }
        } else {
            tile
        }
    }

    fn focus(&self) -> Pos {
        self.hero
    }

    fn outside(&self) -> Option<Sprite> {
        Some(crate::looks::OUTSIDE)
    }

    fn describe(&self, pos: Pos) -> Vec<String> {
        self.level().describe(pos, self.tile(pos).top())
    }

    fn leads_to(&self, pos: Pos) -> Option<Pos> {
        self.level().beyond(pos, |pos| self.level().has_monster(pos))
    }
}

impl Play for Visit {
    fn copy(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }

    fn level_text(&self) -> String {
        self.level().to_string()
    }

    fn play(&mut self, letter: char) -> Result<Report, String> {
        let direction = Direction::from_letter(letter).ok_or("That is not a move.")?;
        let step = self.level().step(self.hero, direction).map_err(|stop| stop.refusal())?;
        let (from, to) = (self.hero, step.lands);
        self.hero = to;
        self.steps += 1;

        let mut report = Report::default();
        if step.onto == to {
            report.show(Effect::Step { from, to });
        } else {
            report.show(Effect::Teleport { from: step.onto, to });
            let door = self.level().door_name(to).unwrap_or_default();
            report.say(Ink::Magic, format!("You arrive on {door}."));
        }
        self.pick_up(&mut report);
        Ok(report)
    }

    fn turns(&self) -> u32 {
        self.steps
    }

    fn ending(&self) -> Option<Ending> {
        let left = self.level().has_stairs(self.hero);
        left.then(|| Ending { won: true, reason: self.parting(), score: None })
    }

    fn figures(&self) -> Vec<Figure> {
        let count = |thing: Thing| self.pack[thing as usize];
        let mut figures = vec![Figure::new("Gold", self.gold)];
        if self.setting.piles > 0 {
            let found = count(Thing::SmallGold) + count(Thing::BigGold);
            figures.push(Figure::new("Piles", format!("{found} of {}", self.setting.piles)));
        }
        figures.push(Figure::new("Room", self.level().spot(self.hero).room + 1));
        let packed = Thing::ALL.into_iter().filter(|&it| it.worth().is_none() && count(it) > 0);
        let pack: Vec<_> = packed.map(|it| format!("{}x{}", it.look().ascii, count(it))).collect();
        if !pack.is_empty() {
            figures.push(Figure::new("Pack", pack.join(" ")));
        }
        figures
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.level().cell(pos) == Some(Cell::Floor) && self.thing(pos).is_none_or(Thing::is_loot)
    }

    fn forecasts(&self) -> Vec<Forecast> {
        self.level().steps(self.hero).filter_map(|(way, step)| self.forecast(way, step)).collect()
    }

    fn farewell(&self) -> Option<String> {
        Some(self.parting())
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(self)
    }
}

impl Solve for Visit {
    fn search(&self, budget: u64) -> Box<dyn Search> {
        Box::new(Escape::new(Rc::clone(&self.setting.source.level), self.hero, budget))
    }

    /// Memory goes by the level's tiles and not by the states, so no budget is too large.
    fn default_budget(&self) -> u64 {
        u32::MAX.into()
    }

    fn survey(&self) -> Findings {
        survey::survey(&self.setting.source)
    }
}
