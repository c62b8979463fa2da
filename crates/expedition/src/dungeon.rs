//! What the seed decides: the rooms behind the doors, and what is on offer in them.
//!
//! Each has dice of its own, so two players with one seed who take the same door meet the same room.

use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::Digest;

use crate::boon::Boon;
use crate::fight::{Fight, Ground};
use crate::hero::Hero;
use crate::item::Item;
use crate::monster::Kind::{self, *};
use crate::monster::Monster;
use crate::prize::Prize;
use crate::ruleset::Ruleset;
use crate::square::{Square, Squares};

pub const FLOORS: u8 = 5;
pub const ROOMS: u8 = 3;
pub const ENTRANCE: Square = Square::new(7, 4);
/// The places for doors in the north wall. Stairs take the middle one.
pub const DOORS: [Square; 3] = [Square::new(0, 2), Square::new(0, 4), Square::new(0, 6)];
const MOST_FOES: usize = 8;

/// Monsters that work together. They are taken in turn until the room's budget is spent.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    /// Its name in observations.
    pub id: &'static str,
    first_floor: u8,
    kinds: &'static [Kind],
}

/// The last is the lair's.
#[rustfmt::skip]
pub static GROUPS: [Group; 11] = [
    Group { id: "goblins", first_floor: 1, kinds: &[Goblin, Skeleton, Goblin, Bat] },
    Group { id: "bats", first_floor: 1, kinds: &[Skeleton, Bat, Bat, Goblin] },
    Group { id: "boar_goblin", first_floor: 1, kinds: &[Boar, Goblin, Bat] },
    Group { id: "skeletons", first_floor: 1, kinds: &[Snake, Skeleton, Goblin, Skeleton] },
    Group { id: "imp_goblin", first_floor: 2, kinds: &[Imp, Goblin, Snake, Bat] },
    Group { id: "boars", first_floor: 2, kinds: &[Boar, Snake, Boar, Skeleton] },
    Group { id: "troll_skeleton", first_floor: 2, kinds: &[Troll, Skeleton, Bat, Goblin] },
    Group { id: "wraith_skeleton", first_floor: 3, kinds: &[Wraith, Skeleton, Snake, Bat] },
    Group { id: "troll_imp", first_floor: 3, kinds: &[Troll, Imp, Snake, Goblin] },
    Group { id: "wraith_boar", first_floor: 4, kinds: &[Wraith, Boar, Imp, Goblin] },
    Group { id: "lair", first_floor: FLOORS, kinds: &[Dragon, Skeleton, Goblin, Wraith, Snake, Imp] },
];
const LAIR: usize = GROUPS.len() - 1;

/// A kind of room, and how many it has of each feature.
#[derive(Debug, PartialEq, Eq)]
pub struct Terrain {
    pub name: &'static str,
    pillars: u8,
    pits: u8,
    spikes: u8,
    kegs: u8,
}

pub static TERRAINS: [Terrain; 4] = [
    Terrain { name: "hall of pillars", pillars: 6, pits: 2, spikes: 1, kegs: 0 },
    Terrain { name: "chasm", pillars: 1, pits: 7, spikes: 0, kegs: 0 },
    Terrain { name: "spiked cellar", pillars: 2, pits: 1, spikes: 6, kegs: 0 },
    Terrain { name: "powder store", pillars: 3, pits: 1, spikes: 1, kegs: 3 },
];

/// How far a run has come. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth {
    pub floor: u8,
    pub room: u8,
}

impl Depth {
    pub const FIRST: Self = Self { floor: 1, room: 1 };
    pub const LAST: Self = Self { floor: FLOORS, room: ROOMS };

    pub fn next(self) -> Self {
        match self.room {
            ROOMS => Self { floor: self.floor + 1, room: 1 },
            room => Self { room: room + 1, ..self },
        }
    }

    /// The rooms that come before it.
    pub fn index(self) -> u8 {
        (self.floor - 1) * ROOMS + self.room - 1
    }

    /// The worths of a room's monsters add up to this.
    fn budget(self) -> u8 {
        6 * self.floor + self.room - 2
    }

    /// The health and damage that monsters have beyond their breed's.
    fn toughness(self) -> u8 {
        self.floor.saturating_sub(2)
    }

    /// The dice for one `purpose` at this depth: 0 for the doors, 1 to 3 for the rooms behind them,
    /// 4 and 5 for a [`Giver`], and 6 for the Pedlar's item.
    fn dice(self, seed: u64, purpose: u8) -> Dice {
        let mut digest = Digest(seed);
        digest.add([self.floor, self.room, purpose]);
        Dice::new(digest.0)
    }
}

/// All that a door tells of the room behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub prize: Prize,
    /// Its place in [`TERRAINS`].
    pub terrain: u8,
    /// Its place in [`GROUPS`].
    pub group: u8,
    budget: u8,
    /// Which of [`DOORS`] leads to it.
    pub door: u8,
}

impl Plan {
    /// The rooms at `depth`, by their doors. A floor's first room and the lair have no others.
    pub fn all(rules: &Ruleset, seed: u64, depth: Depth) -> [Option<Self>; 3] {
        let dice = &mut depth.dice(seed, 0);
        let gold = 20 + 10 * u16::from(depth.floor);
        let item = Prize::Item(Item::ALL[dice.below(Item::ALL.len() as u32) as usize]);
        let (shrine, pedlar) = match depth.floor % 2 {
            0 => (Prize::Shrine, Prize::Healing),
            _ => (Prize::Heart, Prize::Pedlar),
        };
        // One door makes the hero stronger, one helps in a pinch, and one is for the score.
        let mut prizes = match depth.room {
            1 if depth == Depth::FIRST && rules.starts_with_shrine => {
                [None, Some(Prize::Shrine), None]
            }
            1 => [None, Some(Prize::Gold(gold)), None],
            _ if depth == Depth::LAST => [None, Some(Prize::Hoard(500)), None],
            2 => [shrine, item, Prize::Gold(2 * gold)].map(Some),
            _ => [pedlar, item, Prize::Hoard(4 * gold)].map(Some),
        };
        if prizes[0].is_some() {
            dice.shuffle(&mut prizes);
        }
        let mut groups: [u8; LAIR] = std::array::from_fn(|place| place as u8);
        let mut terrains: [u8; TERRAINS.len()] = std::array::from_fn(|place| place as u8);
        let met = GROUPS[..LAIR].partition_point(|group| group.first_floor <= depth.floor);
        dice.shuffle(&mut groups[..met]);
        dice.shuffle(&mut terrains);
        std::array::from_fn(|door| {
            let prize = prizes[door]?;
            let group = if depth == Depth::LAST { LAIR as u8 } else { groups[door] };
            let extra = rules.extra_worth + if prize.is_guarded() { 4 } else { 0 };
            let budget = depth.budget() + if depth == Depth::FIRST { 0 } else { extra };
            Some(Self { prize, terrain: terrains[door], group, budget, door: door as u8 })
        })
    }

    pub fn terrain(self) -> &'static Terrain {
        &TERRAINS[usize::from(self.terrain)]
    }

    pub fn foes(self) -> impl Iterator<Item = Kind> {
        let mut left = self.budget;
        let in_turn =
            GROUPS[usize::from(self.group)].kinds.iter().copied().cycle().take(4 * MOST_FOES);
        let is_afforded = move |kind: &Kind| {
            left.checked_sub(kind.breed().worth).inspect(|&rest| left = rest).is_some()
        };
        let is_repeat = |&(index, kind): &(usize, Kind)| kind == Dragon && index > 0;
        let once = in_turn.enumerate().filter(move |it| !is_repeat(it)).map(|(_, kind)| kind);
        once.filter(is_afforded).take(MOST_FOES)
    }

    /// The room with the hero at its entrance, and where its prize lies.
    pub fn build(
        self,
        rules: &'static Ruleset,
        seed: u64,
        depth: Depth,
        hero: Hero,
    ) -> (Fight, Square) {
        let dice = &mut depth.dice(seed, 1 + self.door);
        let mut site = Site { plain: Squares::INSIDE };
        let Terrain { pillars, pits, spikes, kegs, .. } = *self.terrain();
        let ground = Ground {
            pits: site.take(pits, 60, dice),
            pillars: site.take(pillars, 0, dice),
            spikes: site.take(spikes, 35, dice),
        };
        let mut fight = Fight::new(rules, ground, Hero { at: ENTRANCE, ..hero });
        site.take(kegs, 0, dice).iter().for_each(|at| fight.add(Monster::new(Keg, at)));
        let mut free = site.plain - ENTRANCE.within(3);
        let prize = (free - thresholds()).pick(dice).unwrap_or(ENTRANCE);
        free = free - prize.into();
        let health = depth.toughness() + rules.extra_health;
        let damage = depth.toughness() + rules.extra_damage;
        for kind in self.foes() {
            let Some(at) = free.pick(dice) else { break };
            fight.add(Monster::new(kind, at).toughened(health, damage));
            free = free - at.into();
        }
        if rules.monsters_start_aiming {
            fight.move_and_aim(&mut |_| {});
        }
        (fight, prize)
    }
}

/// The squares in front of the doors.
fn thresholds() -> Squares {
    DOORS.into_iter().map(|door| Square::new(1, door.pos().col as u8)).collect()
}

/// A room being furnished. Its plain floor stays connected, and every feature lies beside it.
struct Site {
    plain: Squares,
}

impl Site {
    /// Squares for a feature. `clustering` is the chance in a hundred that one adjoins another.
    fn take(&mut self, count: u8, clustering: u32, dice: &mut Dice) -> Squares {
        let (mut taken, mut refused) = (Squares::NONE, thresholds() | ENTRANCE.within(1));
        let mut left = count;
        while left > 0 {
            let allowed = self.plain - refused;
            let near = (taken.spread() & allowed).pick(dice).filter(|_| dice.percent(clustering));
            let Some(at) = near.or_else(|| allowed.pick(dice)) else { break };
            let plain = self.plain - at.into();
            let is_whole = Squares::from(ENTRANCE).flood(plain).last() == Some(plain);
            if is_whole && plain.spread() == Squares::INSIDE {
                (self.plain, left) = (plain, left - 1);
                taken |= at.into();
            } else {
                refused |= at.into();
            }
        }
        taken
    }
}

/// Where boons are offered.
#[derive(Clone, Copy)]
pub enum Giver {
    Room = 4,
    Stairs = 5,
}

/// Three boons that the hero can learn.
pub fn boons(seed: u64, depth: Depth, giver: Giver, hero: &Hero) -> [Option<Prize>; 3] {
    let mut all = Boon::ALL;
    depth.dice(seed, giver as u8).shuffle(&mut all);
    let mut new = all.into_iter().filter(|&boon| hero.can_learn(boon));
    [(); 3].map(|()| new.next().map(Prize::Boon))
}

/// What the Pedlar has.
pub fn wares(seed: u64, depth: Depth, hero: &Hero) -> [Option<Prize>; 3] {
    let item = depth.dice(seed, 6).pick(&Item::ALL).map(Prize::Item);
    [Some(Prize::Healing), item, boons(seed, depth, Giver::Room, hero)[0]]
}
