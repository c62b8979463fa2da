//! The monsters' half of a turn: first the attacks that were aimed, then moves and new aims.

use std::hint::select_unpredictable;

use tilekeep_engine::grid::Direction::{self, Down, Left, Right, Up};

use super::{Fight, slots};
use crate::event::{Event, Events};
use crate::monster::{Attack, Intent, Monster};
use crate::square::{BOARD, Square, Squares};

impl Fight {
    /// Calls `act` for each monster in the slots `among` that `is_due` at the start and is still
    /// alive, in reading order of where they began.
    fn each_monster(
        &mut self,
        among: u16,
        is_due: impl Fn(Monster) -> bool,
        mut act: impl FnMut(&mut Self, usize),
    ) {
        let (mut slot_at, mut due) = ([0; BOARD.area()], Squares::NONE);
        for index in slots(among) {
            let monster = self.monsters[index];
            slot_at[usize::from(monster.at.index())] = index as u8;
            due |= select_unpredictable(is_due(monster), monster.at.into(), Squares::NONE);
        }
        for at in due.iter() {
            let index = usize::from(slot_at[usize::from(at.index())]);
            if self.monsters[index].health > 0 && self.hero.health > 0 && !self.is_won() {
                act(self, index);
            }
        }
    }

    /// `stood` is where the hero was before his move.
    pub(super) fn make_attacks(&mut self, stood: Square, events: &mut impl Events) {
        self.each_monster(self.aiming, Monster::is_aiming, |fight, index| {
            let monster = &mut fight.monsters[index];
            if let Intent::Aim(way) = monster.intent {
                monster.intent = match monster.kind.breed().effort {
                    0 => Intent::Approach,
                    turns => Intent::Stunned(turns),
                };
                fight.attack(index, way, stood, events);
            }
        });
    }

    /// All move before any aims, so that none walks into a friend's line of fire.
    pub(crate) fn move_and_aim(&mut self, events: &mut impl Events) {
        if self.hero.health == 0 || self.is_won() {
            return;
        }
        let moves = |it: Monster| !it.is_stunned() & !it.is_rooted;
        self.each_monster(self.hostile, moves, |fight, index| fight.approach(index, events));
        // No aim depends on another, so any order will do. A Keg never aims.
        self.aiming = 0;
        for index in slots(self.taken & !self.kegs) {
            let monster = self.monsters[index];
            self.monsters[index].is_rooted = false;
            self.monsters[index].intent = match monster.intent {
                Intent::Stunned(1) => Intent::Approach,
                Intent::Stunned(turns) => Intent::Stunned(turns - 1),
                _ => self.aim(monster).map_or(Intent::Approach, Intent::Aim),
            };
            self.aiming |= u16::from(self.monsters[index].is_aiming()) << index;
        }
    }

    /// It aims at the hero if it can. Otherwise it aims at a tile that he might step to, unless a
    /// miss would cost it turns or carry it away, or it would hit another monster.
    #[inline(always)]
    fn aim(&self, monster: Monster) -> Option<Direction> {
        let breed = monster.kind.breed();
        let is_costly = breed.effort > 0 || breed.attack == Attack::Charge;
        if self.aiming_squares(monster).has(monster.at) {
            return Some(monster.at.way_to(self.hero.at));
        } else if let Some(keg) = self.barring_keg(monster) {
            return Some(monster.at.way_to(keg));
        } else if is_costly || monster.at.beside().has(self.hero.at) {
            return None;
        }
        let escapes = self.hero.at.beside() & self.ground.plain();
        let is_long = matches!(breed.attack, Attack::Arrow | Attack::Breath);
        if !is_long && (monster.at.around() & escapes).is_empty() {
            return None;
        }
        for way in Direction::ALL {
            let reach = self.reach(monster, way, self.occupied);
            if !(reach & escapes).is_empty() & (reach & self.occupied).is_empty() {
                return Some(way);
            }
        }
        None
    }

    fn kegs(&self) -> Squares {
        slots(self.kegs).map(|index| self.monsters[index].at).collect()
    }

    fn footing(&self, monster: Monster) -> Squares {
        if monster.kind.breed().flies { self.ground.open() } else { self.ground.plain() }
    }

    /// A Keg beside `monster`, if Kegs bar its every way to the hero. An Imp lobs over them.
    fn barring_keg(&self, monster: Monster) -> Option<Square> {
        let strikes = monster.kind.is_foe() && monster.kind.breed().attack != Attack::Lob;
        let near = monster.at.beside() & self.occupied;
        if !self.rules.monsters_pass_kegs || !strikes || near.is_empty() {
            return None;
        }
        let (kegs, footing) = (self.kegs(), self.footing(monster));
        let keg = (near & kegs).iter().next()?;
        let reaches = |open| Squares::from(self.hero.at).flood(open).any(|it| it.has(monster.at));
        (!reaches(footing - kegs) && reaches(footing)).then_some(keg)
    }

    fn approach(&mut self, index: usize, events: &mut impl Events) {
        let monster @ Monster { kind, at: from, .. } = self.monsters[index];
        let (aiming_squares, mut to) = (self.aiming_squares(monster), from);
        for _ in 0..kind.breed().pace {
            if !aiming_squares.has(to) {
                to = self.step_towards(Monster { at: to, ..monster }, aiming_squares).unwrap_or(to);
                self.relocate(index, to);
            }
        }
        if to != from {
            events(Event::Moved { from, to });
        }
    }

    /// The first step towards the nearest free square that it could aim from. If it can reach none,
    /// it closes in behind the other monsters.
    #[inline(always)]
    fn step_towards(&self, monster: Monster, aiming_squares: Squares) -> Option<Square> {
        let footing = self.footing(monster);
        let (free, beside) = (footing - self.bodies(), monster.at.beside());
        let nearest = |goals: Squares, open: Squares| {
            (goals & open).flood(open).map(|near| near & beside).find(|steps| !steps.is_empty())
        };
        let hero = self.hero.at.into();
        let round_kegs =
            || self.rules.monsters_pass_kegs.then(|| nearest(hero, footing - self.kegs()))?;
        let steps =
            nearest(aiming_squares, free).or_else(round_kegs).or_else(|| nearest(hero, footing))?;
        let steps = steps & free;
        let (from, hero) = (monster.at.pos(), self.hero.at.pos());
        let rank = |way: Direction| {
            let rank = 4 * from.step(way).range_to(hero) + way as u32;
            select_unpredictable(steps.has(monster.at.step(way)), rank, u32::MAX)
        };
        let best = rank(Up).min(rank(Right)).min(rank(Down)).min(rank(Left));
        (!steps.is_empty()).then(|| monster.at.step(Direction::ALL[best as usize % 4]))
    }
}
