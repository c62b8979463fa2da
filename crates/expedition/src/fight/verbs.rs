//! What the hero may do, and what it does.

use tilekeep_engine::grid::Direction;

use super::{Deed, Fight, Verb};
use crate::boon::Boon;
use crate::event::{Cause, Event, Events, Refusal};
use crate::item::Item;
use crate::monster::{Intent, Kind, Monster};
use crate::square::{Square, Squares};

const PUNCH: u8 = 1;
const SHOVE_TILES: u8 = 2;

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Fight {
    #[inline(always)]
    pub fn allows(&self, deed: Deed) -> Result<(), Refusal> {
        let hero = &self.hero;
        match deed {
            Deed::Step(way) if self.steps().has(hero.at.step(way)) => Ok(()),
            Deed::Step(way) => Err(match self.holder() {
                _ if !self.ground.open().has(hero.at.step(way)) => Refusal::Blocked,
                Some(holder) if !self.ground.pits.has(hero.at.step(way)) => {
                    Refusal::Held(holder.kind)
                }
                _ => Refusal::Pit,
            }),
            Deed::Aimed(verb, way) => {
                self.readiness(verb)?;
                self.target(verb, way).map(drop).ok_or(Refusal::NoTarget(verb))
            }
            Deed::Recall => {
                require(hero.has(Boon::Recall) && hero.spear.is_some(), Refusal::NoSuchMove)
            }
            Deed::Wait => Ok(()),
            Deed::Use(item) => {
                require(hero.pack[item as usize] > 0, Refusal::NotCarried(item))?;
                let helps = match item {
                    Item::Flash => self.foes().any(Monster::can_be_stunned),
                    Item::Firepot => !(hero.at.around() & self.occupied).is_empty(),
                    Item::Tonic => hero.shove_in > 0 || hero.leap_in > 0 || hero.spear.is_some(),
                };
                require(helps, Refusal::NoNeed)
            }
        }
    }

    /// Where the hero could step or strike, if it were beside him.
    #[inline(always)]
    fn steps(&self) -> Squares {
        let floor = self.ground.open() - self.ground.pits;
        self.occupied | if self.holder().is_some() { Squares::NONE } else { floor }
    }

    #[inline(always)]
    pub fn readiness(&self, verb: Verb) -> Result<(), Refusal> {
        let charged = |turns| require(turns == 0, Refusal::Recharging(verb, turns));
        match verb {
            Verb::Shove => charged(self.hero.shove_in),
            Verb::Leap => charged(self.hero.leap_in),
            Verb::Throw if self.hero.class.spear.is_none() => Err(Refusal::Spearless),
            Verb::Throw => require(self.hero.spear.is_none(), Refusal::NoSpear),
        }
    }

    /// The square that a verb would be aimed at: what is shoved or hit, or where a leap lands.
    #[inline(always)]
    pub fn target(&self, verb: Verb, way: Direction) -> Option<Square> {
        (self.targets(verb) & self.hero.at.ray(way, Squares::NONE)).iter().next()
    }

    /// The targets in every direction.
    #[inline(always)]
    pub fn targets(&self, verb: Verb) -> Squares {
        let (from, open) = (self.hero.at, self.ground.open());
        match verb {
            Verb::Shove => from.beside() & self.occupied,
            Verb::Leap => {
                let beyond = (from.beside() & open).spread() - from.around();
                (beyond & open) - self.bodies() - self.ground.pits
            }
            Verb::Throw => self.in_line(self.occupied) & self.occupied,
        }
    }

    pub(super) fn act_hero(&mut self, deed: Deed, events: &mut impl Events) {
        match deed {
            Deed::Step(way) if self.occupied.has(self.hero.at.step(way)) => {
                self.strike(way, events);
            }
            Deed::Step(way) => self.arrive(self.hero.at.step(way), way, events),
            Deed::Aimed(Verb::Shove, way) => self.shove(way, events),
            Deed::Aimed(Verb::Leap, way) => self.leap(way, events),
            Deed::Aimed(Verb::Throw, way) => self.throw(way, events),
            Deed::Recall => {
                self.hero.spear = None;
                events(Event::SpearBack);
            }
            Deed::Wait if self.hero.has(Boon::Patience) => {
                (self.hero.shove_in, self.hero.leap_in) = (0, 0);
            }
            Deed::Wait | Deed::Use(_) => {}
        }
    }

    fn has_foe(&self, at: Square) -> bool {
        self.monster_at(at).is_some_and(|it| it.kind.is_foe())
    }

    fn arrive(&mut self, to: Square, way: Direction, events: &mut impl Events) {
        events(Event::Moved { from: self.hero.at, to });
        self.hero.at = to;
        if self.hero.spear.take_if(|spear| *spear == to).is_some() {
            events(Event::SpearBack);
        }
        if self.ground.spikes.has(to) {
            self.hurt_by_spikes(to, events);
        }
        if self.hero.has(Boon::Lunge) && self.has_foe(to.step(way)) {
            self.strike(way, events);
        }
    }

    fn strike(&mut self, way: Direction, events: &mut impl Events) {
        let (from, to) = (self.hero.at, self.hero.at.step(way));
        events(Event::Struck { from, to });
        let Some(spear) = self.hero.weapon() else {
            let brawls = self.hero.has(Boon::Brawler);
            self.harm(to, PUNCH + u8::from(brawls), Cause::Fist, events);
            // A slam would stun, and then punching could keep a monster stunned for ever.
            if brawls && (self.ground.open() - self.occupied).has(to.step(way)) {
                self.push(to, way, 1, events);
            }
            return;
        };
        self.harm(to, spear.strike, Cause::Spear, events);
        if self.hero.has(Boon::Skewer) {
            self.harm(to.step(way), spear.strike, Cause::Spear, events);
        }
        if self.hero.has(Boon::Cleave) {
            for at in (from.around() - to.into()).iter() {
                if self.has_foe(at) {
                    self.harm(at, 1, Cause::Spear, events);
                }
            }
        }
    }

    fn shove(&mut self, way: Direction, events: &mut impl Events) {
        self.hero.shove_in = self.hero.class.shove_recharge + self.rules.extra_recharge;
        let from = self.hero.at;
        events(Event::Struck { from, to: from.step(way) });
        let tiles = if self.hero.has(Boon::Ram) { u8::MAX } else { SHOVE_TILES };
        for other in Direction::ALL {
            if other == way || self.hero.has(Boon::Whirl) {
                self.push(from.step(other), other, tiles, events);
            }
        }
    }

    fn leap(&mut self, way: Direction, events: &mut impl Events) {
        self.hero.leap_in = self.hero.class.leap_recharge + self.rules.extra_recharge;
        let (from, over) = (self.hero.at, self.hero.at.step(way));
        let to = over.step(way);
        self.arrive(to, way, events);
        if self.has_foe(over) {
            let stomps = self.hero.has(Boon::Stomp);
            self.harm(over, 1 + u8::from(stomps), Cause::Kick, events);
            if stomps {
                self.stun(over, events);
            }
        }
        if self.hero.has(Boon::Quake) {
            Direction::ALL.into_iter().for_each(|way| self.push(to.step(way), way, 1, events));
        }
        if self.hero.has(Boon::Caltrops) {
            self.ground.spikes |= from.into();
        }
        if self.hero.has(Boon::Grenadier) && !self.occupied.has(from) {
            self.add(Monster::new(Kind::Bomb, from));
        }
    }

    fn throw(&mut self, way: Direction, events: &mut impl Events) {
        let (from, spear) = (self.hero.at, self.hero.weapon().expect("a throw needs the spear"));
        let most = if self.hero.has(Boon::Skewer) { usize::MAX } else { 1 };
        let in_line = || self.sight(from, way).filter(|&at| self.occupied.has(at)).take(most);
        let (hit, to) = (Squares::from_iter(in_line()), in_line().last().unwrap_or(from));
        // Over a pit, it drops on the last ground that it passed.
        let back = [to].into_iter().chain(to.line(way.opposite()));
        self.hero.spear = { back }.find(|&at| !self.ground.pits.has(at)).filter(|&at| at != from);
        events(Event::Shot { from, to });
        hit.iter().for_each(|at| self.harm(at, spear.throw, Cause::Spear, events));
        if self.hero.has(Boon::Thunder) {
            (to.around() | to.into()).iter().for_each(|at| self.stun(at, events));
        }
    }

    pub(super) fn use_item(&mut self, item: Item, events: &mut impl Events) {
        self.hero.pack[item as usize] -= 1;
        events(Event::Used(item));
        match item {
            Item::Flash => {
                let awake = |it: &&mut Monster| it.can_be_stunned();
                self.monsters
                    .iter_mut()
                    .filter(awake)
                    .for_each(|it| it.intent = Intent::Stunned(1));
            }
            Item::Firepot => self.blast(self.hero.at, Kind::Bomb.breed().damage, events),
            Item::Tonic => self.hero.refresh(),
        }
    }
}
