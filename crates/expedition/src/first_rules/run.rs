//! A run in progress, and the hero's half of a turn.

use std::sync::Arc;

use smallvec::SmallVec;
use tilekeep_engine::budget::Work;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::observer::Observer;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::{Chance, Digest, Moves, Outcome, Rules};
use tilekeep_rogue::level::{Level, Obstacle, Step};

use super::digest::digest;
use super::event::Event;
use super::floor::{FLOORS, Floor};
use super::hero::Hero;
use super::item::{Item, Loot, Potion, Weapon};
use super::luck::Luck;
use super::monster::{Kind, Monster, Mood};
use super::observe;

pub const WAIT: char = 'r';
/// The gold for a weapon or armour that is no better than the one in the pack.
const SCRAP: u32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Escaped,
    Slain(Kind),
    Poisoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Wait,
    Use(Item),
    Strike(Pos),
    Walk(Pos),
    Pass(Step),
    TakeStairs(Pos),
}

#[derive(Clone, Debug)]
pub struct Run {
    pub seed: u64,
    /// The first floor, if it came from a file.
    pub given: Option<Arc<Level>>,
    pub floor: Floor,
    pub hero: Hero,
    pub luck: Luck,
    pub turns: u32,
    pub fate: Option<Fate>,
}

impl Run {
    pub fn new(given: Option<Arc<Level>>, seed: u64) -> Self {
        let floor = match &given {
            Some(level) => Floor::given(Arc::clone(level), seed),
            None => Floor::generate(seed, 1),
        };
        let hero = Hero::new(floor.level.start());
        let luck = Luck::Rolled(Dice::new(!seed));
        Self { seed, given, floor, hero, luck, turns: 0, fate: None }
    }

    /// The monsters of the hero's room, in reading order.
    pub fn monsters_here(&self) -> impl Iterator<Item = (Pos, &Monster)> {
        let room = self.floor.room_of(self.hero.pos);
        self.floor.monsters.iter().filter(move |&(pos, _)| self.floor.room_of(pos) == room)
    }

    /// What a letter would do, or why it would do nothing.
    pub fn action(&self, letter: char) -> Result<Action, &'static str> {
        if letter == WAIT {
            return Ok(Action::Wait);
        } else if let Some(item) = Item::from_letter(letter) {
            return self.can_use(item).map(|()| Action::Use(item));
        }
        let (floor, from) = (&self.floor, self.hero.pos);
        let direction = Direction::from_letter(letter).ok_or("That is not a move.")?;
        match floor.level.step_among(from, direction, |pos| floor.has_monster(pos)) {
            Err(Obstacle::Monster) => Ok(Action::Strike(from.step(direction))),
            Err(obstacle) => Err(obstacle.refusal()),
            Ok(step) if step.onto != step.lands => Ok(Action::Pass(step)),
            Ok(step) if !floor.level.has_stairs(step.onto) => Ok(Action::Walk(step.onto)),
            Ok(_) if floor.is_barred() => Err("The way out is barred while the Dragon lives."),
            Ok(step) => Ok(Action::TakeStairs(step.onto)),
        }
    }

    fn can_use(&self, item: Item) -> Result<(), &'static str> {
        let hero = &self.hero;
        let unhurt = hero.health == hero.full_health() && hero.poison == 0;
        let sleeps = |(_, monster): (Pos, &Monster)| monster.kind != Kind::Wraith;
        match item {
            _ if hero.pack.get(item).is_none() => Err("That is not in your pack."),
            _ if hero.is_using(item) => Err("You are using that already."),
            Item::Potion(Potion::Healing) if unhurt => Err("You are not hurt."),
            Item::Potion(Potion::Slumber) if !self.monsters_here().any(sleeps) => {
                Err("Nothing here can be put to sleep.")
            }
            _ => Ok(()),
        }
    }

    /// Plays one turn, in the order that rules.md gives.
    pub fn take_turn(&mut self, action: Action, events: &mut impl FnMut(Event)) {
        self.turns += 1;
        match action {
            Action::Wait => {}
            Action::Use(item) => self.use_item(item, events),
            Action::Strike(target) => self.strike(target, events),
            Action::Walk(to) => self.walk(to, events),
            Action::Pass(step) => self.pass(step, events),
            Action::TakeStairs(at) => return self.take_stairs(at, events),
        }
        self.suffer_poison(events);
        if !matches!(action, Action::Pass(_)) {
            self.move_monsters(events);
        }
    }

    fn walk(&mut self, to: Pos, events: &mut impl FnMut(Event)) {
        events(Event::Stepped { from: self.hero.pos, to });
        self.hero.pos = to;
        let Some(&loot) = self.floor.loot.get(&to) else { return };
        Arc::make_mut(&mut self.floor.loot).remove(&to);
        match loot {
            Loot::Gold(gold) => {
                self.hero.gold += gold;
                events(Event::FoundGold(gold));
            }
            Loot::Item { item, plus } if self.hero.pack.add(item, plus) => {
                events(Event::Packed { item, plus, in_use: self.hero.is_using(item) });
            }
            Loot::Item { item, plus } => {
                self.hero.gold += SCRAP;
                events(Event::Scrapped { item, plus, gold: SCRAP });
            }
        }
    }

    fn pass(&mut self, Step { onto, lands }: Step, events: &mut impl FnMut(Event)) {
        self.hero.pos = lands;
        self.floor.seen[self.floor.room_of(lands)] = true;
        events(Event::Entered { from: onto });
    }

    fn take_stairs(&mut self, at: Pos, events: &mut impl FnMut(Event)) {
        if self.floor.depth == FLOORS {
            events(Event::Stepped { from: self.hero.pos, to: at });
            self.hero.pos = at;
            self.fate = Some(Fate::Escaped);
        } else {
            self.floor = Floor::generate(self.seed, self.floor.depth + 1);
            self.hero.pos = self.floor.level.start();
            self.hero.poison = 0;
            events(Event::Descended);
            self.heal(self.hero.full_health() / 3, events);
        }
    }

    fn heal(&mut self, amount: u32, events: &mut impl FnMut(Event)) {
        if let gain @ 1.. = self.hero.heal(amount) {
            events(Event::Healed(gain));
        }
    }

    fn use_item(&mut self, item: Item, events: &mut impl FnMut(Event)) {
        events(Event::Used(item));
        match item {
            Item::Weapon(weapon) => self.hero.weapon = weapon,
            Item::Armour(armour) => self.hero.armour = Some(armour),
            Item::Potion(potion) => self.drink(potion, events),
        }
    }

    fn drink(&mut self, potion: Potion, events: &mut impl FnMut(Event)) {
        self.hero.pack.use_up(potion);
        match potion {
            Potion::Healing => {
                self.hero.poison = 0;
                self.heal(self.hero.full_health() / 2, events);
            }
            Potion::Fury => self.hero.fury += Potion::FURY_BLOWS,
            Potion::Slumber => {
                for (pos, mut monster) in self.copy_monsters_here() {
                    monster.fall_asleep(Potion::SLUMBER_TURNS);
                    self.floor.monsters.insert(pos, monster);
                }
            }
        }
    }

    /// A generated room holds at most four, so this seldom allocates.
    pub fn copy_monsters_here(&self) -> SmallVec<[(Pos, Monster); 8]> {
        self.monsters_here().map(|(pos, &monster)| (pos, monster)).collect()
    }

    fn strike(&mut self, target: Pos, events: &mut impl FnMut(Event)) {
        let hero = self.hero;
        let swept = |pos: Pos| hero.weapon == Weapon::Axe && pos.range_to(hero.pos) == 1;
        let mut struck = self.copy_monsters_here();
        struck.retain(|&mut (pos, _)| pos == target || swept(pos));
        for (at, mut monster) in struck {
            let (blow, kind) = (hero.blow_against(&monster), monster.kind);
            if !self.luck.favours(blow.chance) {
                events(Event::Missed { kind, at });
                continue;
            }
            let amount = self.luck.dealt(blow.roll) * blow.times;
            monster.health = monster.health.saturating_sub(amount);
            events(Event::Struck { monster, at, amount });
            if monster.is_asleep() {
                monster.mood = Mood::Hunting;
            }
            if monster.health > 0 {
                self.floor.monsters.insert(at, monster);
            } else {
                self.floor.monsters.remove(at);
                self.reward_kill(&monster, events);
            }
        }
        self.hero.fury = hero.fury.saturating_sub(1);
    }

    fn reward_kill(&mut self, slain: &Monster, events: &mut impl FnMut(Event)) {
        if slain.stolen > 0 {
            self.hero.gold += slain.stolen;
            events(Event::GoldRecovered(slain.stolen));
        }
        self.hero.experience += slain.experience();
        while self.hero.experience >= self.hero.next_level_at() {
            self.hero.experience -= self.hero.next_level_at();
            self.hero.level += 1;
            events(Event::LevelledUp(self.hero.level));
            self.heal(2 * Hero::HEALTH_PER_LEVEL, events);
        }
    }

    fn suffer_poison(&mut self, events: &mut impl FnMut(Event)) {
        if self.hero.poison > 0 {
            self.hero.poison -= 1;
            events(Event::HurtByPoison);
            self.hurt(1, Fate::Poisoned);
        }
    }

    pub fn hurt(&mut self, amount: u32, fate: Fate) {
        self.hero.health = self.hero.health.saturating_sub(amount);
        if self.hero.health == 0 {
            self.fate = Some(fate);
        }
    }
}

impl Rules for Run {
    type Event = Event;
    type Refusal = &'static str;

    fn legal_moves(&self) -> Moves {
        let items = Item::ALL.map(|item| item.command().letter);
        let letters = Direction::ALL.map(Direction::letter).into_iter().chain([WAIT]).chain(items);
        letters.filter(|&letter| self.action(letter).is_ok()).collect()
    }

    fn step(&mut self, letter: char, events: &mut impl FnMut(Event)) -> Result<(), &'static str> {
        self.take_turn(self.action(letter)?, events);
        Ok(())
    }

    /// Later floors hold few monsters. Each is taken out of a sorted list and put back every turn.
    fn move_work(&self) -> Work {
        Work::MOVE + Work(16).times(self.floor.monsters.iter().count() as u64)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.fate.map(|fate| if fate == Fate::Escaped { Outcome::Won } else { Outcome::Lost })
    }

    fn turns(&self) -> u32 {
        self.turns
    }

    fn score(&self) -> u32 {
        self.hero.gold
    }

    fn chance(&self) -> Chance {
        Chance::Outcome
    }

    fn digest(&self) -> Digest {
        digest(self)
    }

    fn observe(&self, seen: &mut Observer) {
        observe::observe(self, seen);
    }
}
