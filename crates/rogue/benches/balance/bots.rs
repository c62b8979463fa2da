//! Three players of the expedition. They see only what the screen shows.

use tilekeep_engine::game::{Game, Play};
use tilekeep_engine::grid::{Direction, Grid, Pos, distances};
use tilekeep_engine::random::Dice;
use tilekeep_engine::scene::{Look, Risk, Threat};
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
    pub play: Box<dyn Play>,
    pub moves: String,
}

impl Bot {
    pub fn run(self, seed: u64) -> Record {
        let mut play = Expedition.open("", seed).expect("a generated run opens").level;
        let (mut dice, mut moves) = (Dice::new(seed), String::new());
        for _ in 0..MOST_MOVES {
            if play.ending().is_some() {
                break;
            }
            let letter = match self {
                Self::Random => Direction::ALL[dice.below(4) as usize].letter(),
                Self::Reckless => Sight::new(&*play).advance(),
                Self::Careful => {
                    let sight = Sight::new(&*play);
                    sight.precaution().unwrap_or_else(|| sight.advance())
                }
            };
            if play.play(letter).is_ok() {
                moves.push(letter);
            }
        }
        Record { play, moves }
    }
}

/// The value of one of the figures, or nothing.
pub fn figure(play: &dyn Play, label: &str) -> String {
    play.figures().into_iter().find(|it| it.label == label).map(|it| it.value).unwrap_or_default()
}

/// The number that `text` begins with.
pub fn number(text: &str) -> u32 {
    text.split(|c: char| !c.is_ascii_digit()).next().and_then(|it| it.parse().ok()).unwrap_or(0)
}

/// What is in and around the hero's room.
struct Sight<'a> {
    play: &'a dyn Play,
    hero: Pos,
    things: Vec<(Pos, &'static Look)>,
}

impl<'a> Sight<'a> {
    fn new(play: &'a dyn Play) -> Self {
        let hero = play.focus();
        let inside = |pos: Pos| play.tile(pos).top().is_some_and(|look| !look.is_wall());
        let room: Grid<_> = distances(play.size(), [hero], inside);
        let tiles = room.iter().filter(|(_, steps)| steps.is_some_and(|steps| steps > 0));
        let things = tiles.filter_map(|(pos, _)| Some((pos, play.tile(pos).top()?))).collect();
        Self { play, hero, things }
    }

    fn find(&self, glyphs: &str) -> Vec<Pos> {
        self.things.iter().filter(|(_, it)| glyphs.contains(it.ascii)).map(|it| it.0).collect()
    }

    fn has_come_full_circle(&self) -> bool {
        let doors = self.find("+").into_iter().chain([self.hero]);
        doors.filter_map(|door| self.play.leads_to(door)).next().is_some()
    }

    /// The first step of a shortest walk to any of `goals`.
    fn towards(&self, goals: Vec<Pos>) -> Option<char> {
        goals.first()?;
        let steps = distances(self.play.size(), goals, |pos| self.play.is_open(pos));
        let left = |way: Direction| Some(((*steps.get(self.hero.step(way))?)?, way.letter()));
        Direction::ALL.into_iter().filter_map(left).min().map(|(_, letter)| letter)
    }

    /// Monsters, then loot, then the next room, and the stairs once all is seen.
    fn advance(&self) -> char {
        let stairs = if self.has_come_full_circle() { "<>" } else { "" };
        let wishes = ["BGSKTWD", "bgsktd", "*8)(]!^", stairs, "+"];
        wishes.into_iter().find_map(|glyphs| self.towards(self.find(glyphs))).unwrap_or('r')
    }

    fn precaution(&self) -> Option<char> {
        let play = self.play;
        let health = play.figures()[0].gauge?;
        let awake = self.find("BGSKTWD");
        let nearest = awake.iter().map(|pos| pos.steps_to(self.hero)).min();
        let threats = play.threats();
        let danger = |at: Pos| match threats.iter().find(|(pos, _)| *pos == at) {
            Some(&(_, Threat::Damage(harm) | Threat::Fire(harm))) => harm,
            _ => 0,
        };
        let offered =
            |letter: char, wanted: bool| (wanted && play.offers(letter)).then_some(letter);

        let dodge = || {
            let marked = play.tile(self.hero).thing.is_some_and(|look| look.ascii == "^");
            let ways = Direction::ALL.into_iter().filter(|&way| play.is_open(self.hero.step(way)));
            let safest = ways.min_by_key(|&way| danger(self.hero.step(way)))?;
            (marked && danger(self.hero.step(safest)) < danger(self.hero)).then(|| safest.letter())
        };
        let hard_fight = !self.find("D").is_empty() || awake.len() >= 3;
        let first_blow = || {
            let unharmed =
                play.forecasts().iter().all(|it| it.letter != 'r' || it.risk == Risk::Safe);
            let comes = |pos: &Pos| pos.steps_to(self.hero) == 2;
            offered('r', unharmed && nearest == Some(2) && self.find("GSWD").iter().any(comes))
        };
        dodge()
            .or_else(|| {
                offered('1', health.now * 3 < health.full || health.now <= danger(self.hero))
            })
            .or_else(|| {
                offered('3', hard_fight && nearest == Some(1) && health.now * 2 < health.full)
            })
            .or_else(|| {
                offered('2', hard_fight && nearest == Some(1) && figure(play, "Fury").is_empty())
            })
            .or_else(|| self.better_gear().filter(|_| awake.is_empty()))
            .or_else(first_blow)
    }

    /// The key of a spare weapon or armour that is better than the one in use.
    fn better_gear(&self) -> Option<char> {
        let worth = |entry: &str| {
            let kinds = [("Dagger", 3), ("Sword", 5), ("Axe", 4), ("Leather", 1), ("Mail", 2)];
            let base = kinds.iter().find(|(name, _)| entry.contains(name)).map_or(0, |it| it.1);
            base + entry.split_once('+').map_or(0, |(_, plus)| number(plus))
        };
        let spare = figure(self.play, "Spare");
        spare.split_whitespace().find_map(|entry| {
            let key = entry.chars().next()?;
            let used = figure(self.play, if key < '7' { "Weapon" } else { "Armour" });
            (worth(entry) > worth(&used)).then_some(key)
        })
    }
}
