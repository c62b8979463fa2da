//! Each shape of attack: where it is aimed from, what it reaches, and what it does.

use tilekeep_engine::grid::Direction;

use super::Fight;
use crate::boon::Boon;
use crate::event::{Cause, Event, Events};
use crate::monster::{Attack, Kind, Monster};
use crate::square::{Square, Squares};

const BREATH_LENGTH: usize = 4;

impl Fight {
    /// The squares in a line, as far as a pillar or the wall.
    pub(super) fn sight(
        &self,
        from: Square,
        way: Direction,
    ) -> impl Iterator<Item = Square> + use<> {
        let pillars = self.ground.pillars;
        from.line(way).take_while(move |&at| !pillars.has(at))
    }

    /// The same, up to and including the first of `stops`.
    #[inline(always)]
    fn ray(&self, from: Square, way: Direction, stops: Squares) -> Squares {
        from.ray(way, stops | self.ground.pillars) - self.ground.pillars
    }

    /// The rays from the hero in every direction.
    pub(super) fn in_line(&self, stops: Squares) -> Squares {
        let (hero, [up, right, down, left]) = (self.hero.at, Direction::ALL);
        let upright = self.ray(hero, up, stops) | self.ray(hero, down, stops);
        upright | self.ray(hero, left, stops) | self.ray(hero, right, stops)
    }

    fn hazards(&self) -> Squares {
        self.ground.pits | self.ground.spikes
    }

    /// The squares from which `monster` would aim at the hero.
    #[inline(always)]
    pub(super) fn aiming_squares(&self, monster: Monster) -> Squares {
        let (hero, others) = (self.hero.at, self.occupied - monster.at.into());
        match monster.kind.breed().attack {
            Attack::Stab | Attack::Sweep => hero.beside(),
            Attack::Spin => hero.around(),
            Attack::Arrow => self.in_line(others) - hero.beside(),
            Attack::Charge => self.in_line(others | self.hazards()),
            Attack::Lob => hero.within(4) - hero.within(2),
            Attack::Breath => self.in_line(Squares::NONE) & hero.within(BREATH_LENGTH as u8),
            Attack::Burst => Squares::NONE,
            Attack::Fuse => Squares::INSIDE,
        }
    }

    /// The squares that an attack covers, when `bodies` stand in its way.
    #[inline(always)]
    pub(super) fn reach(&self, monster: Monster, way: Direction, bodies: Squares) -> Squares {
        let (from, ahead) = (monster.at, monster.at.step(way));
        let abreast = || [way.clockwise(), way.clockwise().opposite()].map(|it| ahead.step(it));
        let reach = match monster.kind.breed().attack {
            Attack::Spin | Attack::Fuse => from.around(),
            Attack::Lob | Attack::Burst => Squares::NONE,
            _ if !Squares::INSIDE.has(ahead) => Squares::NONE,
            Attack::Stab => ahead.into(),
            Attack::Sweep => abreast().into_iter().chain([ahead]).collect(),
            Attack::Arrow => self.ray(from, way, bodies),
            Attack::Charge => self.ray(from, way, bodies | self.hazards()),
            Attack::Breath => self.cone(from, way, abreast()),
        };
        reach & self.ground.open()
    }

    #[cold]
    fn cone(&self, from: Square, way: Direction, flanks: [Square; 2]) -> Squares {
        let flanks = flanks.into_iter().flat_map(|at| self.sight(at, way).take(BREATH_LENGTH - 1));
        self.sight(from, way).take(BREATH_LENGTH).chain(flanks).collect()
    }

    /// `stood` is where the hero was when the attack was aimed.
    pub(super) fn attack(
        &mut self,
        index: usize,
        way: Direction,
        stood: Square,
        events: &mut impl Events,
    ) {
        let monster @ Monster { kind, at: from, damage, .. } = self.monsters[index];
        let mut reach = self.reach(monster, way, self.bodies());
        match kind.breed().attack {
            Attack::Stab | Attack::Sweep => events(Event::Struck { from, to: from.step(way) }),
            Attack::Spin => events(Event::Blast { at: from }),
            Attack::Arrow => {
                self.monsters[index].is_rooted = self.rules.archers_stand;
                let to = from.line(way).take_while(|&at| reach.has(at)).last();
                events(Event::Shot { from, to: to.unwrap_or(from.step(way)) });
            }
            Attack::Breath => {
                reach.iter().for_each(|at| events(Event::Flame { at }));
                if self.hero.has(Boon::Fireproof) {
                    reach = reach - self.hero.at.into();
                }
            }
            Attack::Charge => return self.charge(index, way, events),
            Attack::Lob if self.rules.lobs_are_aimed => return self.lob(monster, stood, events),
            Attack::Lob => return self.lob_beside_hero(monster, events),
            Attack::Burst | Attack::Fuse => return self.slay(index, Cause::Blast, events),
        }
        for at in (reach & self.bodies()).iter() {
            self.harm(at, damage, Cause::Monster(kind), events);
        }
    }

    fn charge(&mut self, index: usize, way: Direction, events: &mut impl Events) {
        let Monster { kind, at: from, damage, .. } = self.monsters[index];
        let (to, obstacle) = self.slide(index, way, u8::MAX);
        events(Event::Moved { from, to });
        match obstacle {
            None => self.land(index, events),
            Some(at) if self.bodies().has(at) => {
                events(Event::Struck { from: to, to: at });
                self.harm(at, damage, Cause::Monster(kind), events);
            }
            Some(_) => self.stun(to, events),
        }
    }

    /// The Bomb lands on the free square beside the hero that is nearest to the thrower.
    fn lob_beside_hero(&mut self, thrower: Monster, events: &mut impl Events) {
        let free = (self.hero.at.beside() & self.ground.plain()) - self.occupied;
        if let Some(to) = free.iter().min_by_key(|at| at.pos().steps_to(thrower.at.pos())) {
            self.lob(thrower, to, events);
        }
    }

    /// A Bomb that lands on someone bursts at once, and hurts nobody else.
    fn lob(&mut self, thrower: Monster, to: Square, events: &mut impl Events) {
        let bomb = Monster::new(Kind::Bomb, to);
        events(Event::Lobbed { kind: thrower.kind, from: thrower.at, to });
        if self.bodies().has(to) {
            self.harm(to, bomb.damage, Cause::Blast, events);
        } else {
            self.add(bomb);
        }
    }
}
