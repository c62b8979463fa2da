//! A whole run: fights, and the loot, doors, stairs and choices between them.

use tilekeep_engine::grid::Direction;
use tilekeep_engine::observer::Observer;
use tilekeep_engine::rules::{Chance, Digest, Moves, Outcome, Rules};

use crate::dungeon::{self, DOORS, Depth, ENTRANCE, Giver, Plan, ROOMS};
use crate::event::{Event, Events, Refusal};
use crate::fight::{Deed, Fight, Verb};
use crate::hero::Hero;
use crate::moves::Move;
use crate::prize::Prize;
use crate::ruleset::Ruleset;
use crate::square::{Square, Squares};

/// The gold, for each floor of depth, for winning a room unhurt.
const UNHURT_GOLD: u32 = 10;

/// What the next letter is taken as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Free,
    /// A direction completes this verb.
    Aiming(Verb),
    Doors,
    Shop,
    /// A boon must be picked, at a shrine.
    Shrine,
    /// A boon must be picked, on the way to the next floor.
    Stairs,
    /// A hero must be picked, before the first turn.
    Heroes,
    Ranks,
}

/// A move that is allowed, as what it will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Do(Deed),
    Switch(Mode),
    Fetch(Square),
    Leave(usize),
    Take(usize, Prize),
    PickHero(usize),
    PickRank(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub(crate) seed: u64,
    pub depth: Depth,
    pub plan: Plan,
    pub fight: Fight,
    pub mode: Mode,
    /// Where the room's prize lies, until it is taken. The Pedlar stays.
    pub(crate) prize_at: Option<Square>,
    /// Whether the Pedlar has shown his wares.
    pub(crate) browsed: bool,
    /// The boons or the wares on offer.
    pub offers: [Option<Prize>; 3],
    /// The rooms behind the doors. A room with none has stairs.
    pub doors: [Option<Plan>; 3],
    pub(crate) turns: u32,
    pub(crate) escaped: bool,
}

impl Run {
    pub fn new(rules: &'static Ruleset, seed: u64) -> Self {
        let mode = if rules.has_heroes() { Mode::Heroes } else { Mode::Free };
        Self { mode, ..Self::starting(rules, seed, 0) }
    }

    fn starting(rules: &'static Ruleset, seed: u64, class: usize) -> Self {
        Self::entering(rules, seed, Depth::FIRST, 1, Hero::new(&rules.classes[class], ENTRANCE), 0)
    }

    fn entering(
        rules: &'static Ruleset,
        seed: u64,
        depth: Depth,
        door: usize,
        hero: Hero,
        turns: u32,
    ) -> Self {
        let plan = Plan::all(rules, seed, depth)[door].expect("a door that is taken has a room");
        let (fight, prize_at) = plan.build(rules, seed, depth, hero);
        Self {
            seed,
            depth,
            plan,
            fight,
            mode: Mode::Free,
            prize_at: Some(prize_at),
            browsed: false,
            offers: [None; 3],
            doors: if depth.room == ROOMS {
                [None; 3]
            } else {
                Plan::all(rules, seed, depth.next())
            },
            turns,
            escaped: false,
        }
    }

    pub fn has_stairs(&self) -> bool {
        self.depth.room == ROOMS
    }

    /// The number of the door or stairs at `at`.
    pub fn exit_at(&self, at: Square) -> Option<usize> {
        let door = DOORS.iter().position(|&door| door == at)?;
        (self.doors[door].is_some() || self.has_stairs() && door == 1).then_some(door)
    }

    pub fn has_choice_of_doors(&self) -> bool {
        self.doors[0].is_some()
    }

    /// Where the prize is, if it is to be seen.
    pub fn prize_at(&self) -> Option<Square> {
        self.prize_at.filter(|_| !self.plan.prize.comes_late() || self.fight.is_won())
    }

    /// What a letter would do, or why it is refused.
    #[inline(always)]
    pub(crate) fn order(&self, letter: char) -> Result<Order, Refusal> {
        let asked = Move::of(letter).ok_or(Refusal::NoSuchMove)?;
        if self.is_fighting() {
            self.order_in_fight(asked)
        } else {
            self.order_between_fights(asked)
        }
    }

    fn is_fighting(&self) -> bool {
        matches!(self.mode, Mode::Free | Mode::Aiming(_)) && !self.fight.is_won()
    }

    #[inline(always)]
    fn order_between_fights(&self, asked: Move) -> Result<Order, Refusal> {
        match (self.mode, asked) {
            (Mode::Heroes, Move::Option(index)) => Ok(Order::PickHero(index)),
            (Mode::Heroes, Move::Go) => Ok(Order::Switch(Mode::Ranks)),
            (Mode::Heroes, _) => Err(Refusal::MustChoose),
            (Mode::Ranks, Move::Go) => Ok(Order::Switch(Mode::Heroes)),
            (Mode::Ranks, _) => {
                let mut ranks = self.fight.rules.ranks().iter();
                let rank = ranks.position(|it| it.letter() == asked.letter());
                rank.map(Order::PickRank).ok_or(Refusal::MustChoose)
            }
            (Mode::Shop | Mode::Shrine | Mode::Stairs, Move::Option(index)) => {
                let prize = self.offers[index].ok_or(Refusal::NoSuchOption)?;
                let hero = &self.fight.hero;
                match (self.mode, prize) {
                    (Mode::Shop, _) if prize.price() > hero.gold => {
                        Err(Refusal::TooDear(prize.price()))
                    }
                    (_, Prize::Healing) if hero.health == hero.full_health => Err(Refusal::NoNeed),
                    _ => Ok(Order::Take(index, prize)),
                }
            }
            (Mode::Shop | Mode::Doors, Move::Go) => Ok(Order::Switch(Mode::Free)),
            (Mode::Doors, Move::Option(door)) => Ok(Order::Leave(door)),
            (Mode::Shop | Mode::Doors | Mode::Shrine | Mode::Stairs, _) => Err(Refusal::MustChoose),
            (Mode::Free | Mode::Aiming(_), _) => self.order_at_peace(asked),
        }
    }

    #[inline(always)]
    fn order_in_fight(&self, asked: Move) -> Result<Order, Refusal> {
        let fight = &self.fight;
        let deed = match (asked, self.mode) {
            (Move::Way(way), Mode::Aiming(verb)) => Deed::Aimed(verb, way),
            (Move::Way(way), _) => Deed::Step(way),
            (Move::Verb(verb), mode) if mode == Mode::Aiming(verb) => {
                return Ok(Order::Switch(Mode::Free));
            }
            (Move::Verb(Verb::Throw), _) if fight.allows(Deed::Recall).is_ok() => Deed::Recall,
            (Move::Verb(verb), _) => {
                fight.readiness(verb)?;
                let aim = Order::Switch(Mode::Aiming(verb));
                let has_target = !fight.targets(verb).is_empty();
                return has_target.then_some(aim).ok_or(Refusal::NoTarget(verb));
            }
            (Move::Wait, _) => Deed::Wait,
            (Move::Use(item), _) => Deed::Use(item),
            (Move::Go | Move::Option(_), _) => return Err(Refusal::MonstersAbout),
        };
        fight.allows(deed).map(|()| Order::Do(deed)).map_err(|refusal| match deed {
            Deed::Step(way) if self.exit_at(fight.hero.at.step(way)).is_some() => Refusal::Barred,
            _ => refusal,
        })
    }

    #[inline(always)]
    fn order_at_peace(&self, asked: Move) -> Result<Order, Refusal> {
        match asked {
            Move::Way(way) => match self.exit_at(self.fight.hero.at.step(way)) {
                Some(door) => Ok(Order::Leave(door)),
                None => self.fight.allows(Deed::Step(way)).map(|()| Order::Do(Deed::Step(way))),
            },
            Move::Go => Ok(match self.prize_at.filter(|_| !self.browsed) {
                Some(at) => Order::Fetch(at),
                None if self.has_choice_of_doors() => Order::Switch(Mode::Doors),
                None => Order::Leave(1),
            }),
            // While loot lies waiting, a stray digit must not leave it behind.
            Move::Option(door) if self.has_choice_of_doors() && self.prize_at.is_none() => {
                Ok(Order::Leave(door))
            }
            Move::Option(_) => Err(Refusal::NoSuchOption),
            Move::Verb(_) | Move::Wait | Move::Use(_) => Err(Refusal::NoMonsters),
        }
    }

    pub(crate) fn play_deed(
        &mut self,
        deed: Deed,
        events: &mut impl Events,
    ) -> Result<(), Refusal> {
        let was_won = self.fight.is_won();
        let mut has_fled = false;
        self.fight.play(deed, &mut |event| {
            has_fled |= matches!(event, Event::Fled { .. });
            events(event);
        })?;
        self.fight.hero.tally.hurt_in |= u16::from(self.fight.bloodied) << self.depth.index();
        self.mode = Mode::Free;
        self.turns += u32::from(!matches!(deed, Deed::Use(_)));
        if self.fight.hero.health == 0 {
            return Ok(());
        }
        if has_fled {
            self.steal_gold(events);
        }
        if self.fight.is_won() && !was_won {
            let unhurt = u32::from(!self.fight.bloodied);
            let gold = unhurt * UNHURT_GOLD * u32::from(self.depth.floor);
            self.fight.hero.gold += gold;
            self.fight.tidy();
            events(Event::Cleared { gold });
        }
        self.collect(events);
        Ok(())
    }

    /// A monster that flees takes the room's gold, unless the hero has got to it.
    fn steal_gold(&mut self, events: &mut impl Events) {
        let (prize, hero) = (self.plan.prize, self.fight.hero.at);
        if self.prize_at.take_if(|at| prize.is_gold() && *at != hero).is_some() {
            events(Event::Stolen(prize));
        }
    }

    /// Takes the prize, if the hero stands on it.
    fn collect(&mut self, events: &mut impl Events) {
        if self.prize_at() != Some(self.fight.hero.at) {
            return;
        }
        let (seed, depth, hero) = (self.seed, self.depth, self.fight.hero);
        match self.plan.prize {
            Prize::Pedlar => {
                if !std::mem::replace(&mut self.browsed, true) {
                    self.offers = dungeon::wares(seed, depth, &hero);
                }
                self.mode = Mode::Shop;
                return;
            }
            Prize::Shrine => {
                self.offers = dungeon::boons(seed, depth, Giver::Room, &hero);
                self.mode = Mode::Shrine;
            }
            prize => {
                prize.give(&mut self.fight.hero);
                events(Event::Gained(prize));
            }
        }
        self.prize_at = None;
    }

    /// Walks the shortest way in a room that is won. Each step counts as a turn.
    fn walk_to(&mut self, to: Square) {
        let from = std::mem::replace(&mut self.fight.hero.at, to);
        let short = Squares::from(from).flood(self.fight.ground.plain());
        self.turns += short.take_while(|near| !near.has(to)).count() as u32;
    }

    fn leave(&mut self, door: usize, events: &mut impl Events) {
        self.walk_to(DOORS[door].step(Direction::Down));
        self.turns += 1;
        if self.depth == Depth::LAST {
            self.escaped = true;
        } else if self.has_stairs() {
            let hero = &mut self.fight.hero;
            events(Event::Healed(hero.heal(self.fight.rules.stairs_healing)));
            self.offers = dungeon::boons(self.seed, self.depth, Giver::Stairs, hero);
            self.mode = Mode::Stairs;
        } else {
            self.enter(door, events);
        }
    }

    fn enter(&mut self, door: usize, events: &mut impl Events) {
        let Fight { rules, hero, .. } = self.fight;
        *self = Self::entering(rules, self.seed, self.depth.next(), door, hero, self.turns);
        events(Event::Entered);
    }

    fn take(&mut self, index: usize, prize: Prize, events: &mut impl Events) {
        let hero = &mut self.fight.hero;
        prize.give(hero);
        events(Event::Gained(prize));
        match self.mode {
            Mode::Shop => {
                hero.gold -= prize.price();
                hero.tally.spent += prize.price();
                self.offers[index] = None;
                events(Event::Paid(prize.price()));
            }
            Mode::Stairs => self.enter(1, events),
            _ => (self.mode, self.offers) = (Mode::Free, [None; 3]),
        }
    }
}

impl Rules for Run {
    type Event = Event;
    type Refusal = Refusal;

    #[inline(always)]
    fn legal_moves(&self) -> Moves {
        // Written out, so that each test is compiled for its one move.
        macro_rules! legal {
            ($order:ident) => { legal!($order: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14) };
            ($order:ident: $($place:literal)*) => {
                Moves::default()
                    $(.with(Move::ALL[$place].letter(), self.$order(Move::ALL[$place]).is_ok()))*
            };
        }
        if self.is_fighting() { legal!(order_in_fight) } else { legal!(order_between_fights) }
    }

    fn step(&mut self, letter: char, events: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        match self.order(letter)? {
            Order::Do(deed) => self.play_deed(deed, events)?,
            Order::Switch(mode) => self.mode = mode,
            Order::Fetch(to) => {
                events(Event::Moved { from: self.fight.hero.at, to });
                self.walk_to(to);
                self.collect(events);
            }
            Order::Leave(door) => self.leave(door, events),
            Order::Take(index, prize) => self.take(index, prize, events),
            Order::PickHero(class) => {
                *self = Self::starting(self.fight.rules, self.seed, class);
                events(Event::Entered);
            }
            Order::PickRank(rank) => *self = Self::new(&self.fight.rules.ranks()[rank], self.seed),
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.fight.hero.health == 0)
            .then_some(Outcome::Lost)
            .or(self.escaped.then_some(Outcome::Won))
    }

    fn turns(&self) -> u32 {
        self.turns
    }

    fn score(&self) -> u32 {
        self.fight.hero.gold
    }

    fn chance(&self) -> Chance {
        Chance::Outcome
    }

    fn digest(&self) -> Digest {
        crate::digest::digest(self)
    }

    #[inline(always)]
    fn observe(&self, seen: &mut Observer) {
        crate::observe::observe(self, seen);
    }
}

impl Mode {
    pub const IDS: [&str; 10] =
        ["free", "shove", "leap", "throw", "doors", "shop", "shrine", "stairs", "heroes", "ranks"];

    /// Its place in [`Self::IDS`].
    pub fn index(self) -> usize {
        // A sum, since a processor cannot predict a branch on the mode.
        let verb = if let Self::Aiming(verb) = self { verb as usize } else { 0 };
        verb + match self {
            Self::Free => 0,
            Self::Aiming(_) => 1,
            Self::Doors => 4,
            Self::Shop => 5,
            Self::Shrine => 6,
            Self::Stairs => 7,
            Self::Heroes => 8,
            Self::Ranks => 9,
        }
    }
}
