//! Three players of the expedition. They go by the rules alone, and see only observations.

use tilekeep_engine::game::Game;
use tilekeep_engine::grid::{Direction, Pos, distances};
use tilekeep_engine::observation::Observation;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::{Moves, Outcome};
use tilekeep_rogue::Expedition;

/// A run that lasts this long is counted as lost.
const MOST_MOVES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Steps at random.
    Random,
    /// Attacks every monster, gathers everything, and uses nothing.
    Reckless,
    /// Does the same, but takes the best gear, drinks, dodges and waits for the first blow.
    Careful,
}

pub struct Record {
    pub outcome: Option<Outcome>,
    pub moves: String,
    /// What the bot saw at the end.
    pub seen: Observation,
}

impl Bot {
    pub fn run(self, seed: u64) -> Record {
        let mut play = Expedition.open("", seed).expect("a generated run opens").level;
        let mut seen = Observation::new(Expedition.about().observation, None);
        let (mut dice, mut moves) = (Dice::new(seed), String::new());
        play.observe(&mut seen);
        for _ in 0..MOST_MOVES {
            if play.outcome().is_some() {
                break;
            }
            let letter = match self {
                Self::Random => Direction::ALL[dice.below(4) as usize].letter(),
                Self::Reckless => Sight::new(&seen).advance(),
                Self::Careful => {
                    let sight = Sight::new(&seen);
                    sight.precaution(play.legal_moves()).unwrap_or_else(|| sight.advance())
                }
            };
            if play.advance(letter) {
                moves.push(letter);
                play.observe(&mut seen);
            }
        }
        Record { outcome: play.outcome(), moves, seen }
    }
}

/// What is in and around the hero's room.
struct Sight<'a> {
    seen: &'a Observation,
    hero: Pos,
    /// The room's other floor tiles, and its doors.
    room: Vec<Pos>,
}

impl<'a> Sight<'a> {
    fn new(seen: &'a Observation) -> Self {
        let hero = seen.tiles().find(|&pos| seen.kind("thing", pos) == "hero").unwrap_or_default();
        let inside = |pos| matches!(seen.kind("cell", pos), "floor" | "door");
        let steps = distances(seen.size(), [hero], inside);
        let room = seen.tiles().filter(|&pos| steps[pos].is_some() && pos != hero).collect();
        Self { seen, hero, room }
    }

    fn find(&self, wanted: impl Fn(Pos) -> bool) -> Vec<Pos> {
        self.room.iter().copied().filter(|&pos| wanted(pos)).collect()
    }

    fn awake(&self) -> Vec<Pos> {
        self.find(|pos| !matches!(self.seen.kind("mood", pos), "none" | "asleep"))
    }

    fn has_stairs(&self, pos: Pos) -> bool {
        matches!(self.seen.kind("thing", pos), "stairs_up" | "stairs_down")
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.seen.kind("cell", pos) == "floor"
            && self.seen.kind("monster", pos) == "none"
            && !self.has_stairs(pos)
    }

    /// The first step of a shortest walk to any of `goals`.
    fn towards(&self, goals: Vec<Pos>) -> Option<char> {
        goals.first()?;
        let steps = distances(self.seen.size(), goals, |pos| self.is_open(pos));
        let left = |way: Direction| Some(((*steps.get(self.hero.step(way))?)?, way.letter()));
        Direction::ALL.into_iter().filter_map(left).min().map(|(_, letter)| letter)
    }

    /// Monsters, then loot, then the next room, and the stairs once all is seen.
    fn advance(&self) -> char {
        let seen = self.seen;
        let wishes = [
            self.awake(),
            self.find(|pos| seen.kind("mood", pos) == "asleep"),
            self.find(|pos| seen.kind("thing", pos) != "none" && self.is_open(pos)),
            self.find(|pos| self.has_stairs(pos) && seen.number("rooms_seen") == 6),
            self.find(|pos| seen.kind("cell", pos) == "door"),
        ];
        wishes.into_iter().find_map(|goals| self.towards(goals)).unwrap_or('r')
    }

    fn precaution(&self, legal: Moves) -> Option<char> {
        let Self { seen, hero, .. } = *self;
        let (health, full) = (seen.number("health"), seen.number("full_health"));
        let awake = self.awake();
        let nearest = awake.iter().map(|pos| pos.steps_to(hero)).min();
        let danger = |at: Pos| u32::from(seen.value("danger", at));
        let offered = |letter: char, wanted: bool| (wanted && legal.has(letter)).then_some(letter);

        let dodge = || {
            let ways = Direction::ALL.into_iter().filter(|&way| self.is_open(hero.step(way)));
            let safest = ways.min_by_key(|&way| danger(hero.step(way)))?;
            let helps = seen.value("marked", hero) == 1 && danger(hero.step(safest)) < danger(hero);
            helps.then(|| safest.letter())
        };
        let dragon = awake.iter().any(|&pos| seen.kind("monster", pos) == "dragon");
        let hard_fight = (dragon || awake.len() >= 3) && nearest == Some(1);
        let first_blow = || {
            let unharmed = danger(hero) == 0 && seen.number("poison") == 0;
            let comes = |&pos: &Pos| {
                matches!(seen.kind("monster", pos), "goblin" | "snake" | "wraith" | "dragon")
                    && pos.steps_to(hero) == 2
            };
            offered('r', unharmed && nearest == Some(2) && awake.iter().any(comes))
        };
        dodge()
            .or_else(|| offered('1', health * 3 < full || health <= danger(hero)))
            .or_else(|| offered('3', hard_fight && health * 2 < full))
            .or_else(|| offered('2', hard_fight && seen.number("fury_blows") == 0))
            .or_else(|| self.better_gear().filter(|_| awake.is_empty()))
            .or_else(first_blow)
    }

    /// The key of a spare weapon or armour that is better than the one in use.
    fn better_gear(&self) -> Option<char> {
        const WEAPONS: [Gear; 3] = [('4', "dagger", 3), ('5', "sword", 5), ('6', "axe", 4)];
        const ARMOUR: [Gear; 2] = [('7', "leather", 1), ('8', "mail", 2)];
        /// Its key, its pocket, and its worth with no plus.
        type Gear = (char, &'static str, u32);

        let worth = |&(_, pocket, base): &Gear| {
            self.seen.number(pocket).checked_sub(1).map(|plus| base + plus)
        };
        let better = |all: &[Gear], used: Option<u32>| {
            let used = used.and_then(|index| worth(&all[index as usize]));
            all.iter().find(|gear| worth(gear) > used).map(|gear| gear.0)
        };
        better(&WEAPONS, Some(self.seen.number("weapon")))
            .or_else(|| better(&ARMOUR, self.seen.number("armour").checked_sub(1)))
    }
}
