//! The defences that only extended raids have: Gust Towers, Mortars and Beam Towers.

use std::ops::ControlFlow::Continue;

use tilekeep_engine::grid::Direction;

use super::{Referee, TurnFlow};
use crate::event::{Event, Events};
use crate::piece::Kind;
use crate::state::Beam;
use crate::tiles::Spot;
use crate::troop::Troop;

impl<E: Events> Referee<'_, E> {
    /// Each troop is pushed once at most, by the first tower that can move it.
    pub(super) fn blow_gusts(&mut self) {
        let towers = self.state.standing(self.level, Kind::GustTower);
        for &troop in self.level.roster() {
            let Some(from) = self.state.fighter(troop).map(|fighter| fighter.at) else { continue };
            if matches!(troop, Troop::Giant | Troop::Angry) || self.position().is_shielded(troop) {
                continue;
            }
            let near = towers & from.within(Kind::GustTower.range());
            let is_clear =
                |to| !(self.state.solid(self.level) | self.position().occupied()).has(to);
            let mut pushes = near.into_iter().filter_map(|tower| Some((tower, away(tower, from)?)));
            if let Some((tower, to)) = pushes.find(|&(_, to)| is_clear(to)) {
                self.state[troop].at = to;
                self.report(Event::Pushed { troop, tower, from, to });
                self.pick_up(troop);
            }
        }
    }

    pub(super) fn fire_mortars(&mut self) -> TurnFlow {
        let kind = Kind::Mortar;
        for (number, mortar) in self.level.tiles_of(kind).into_iter().enumerate() {
            let mark = self.state.extras.marks[number].take();
            if !self.state.base.standing.has(mortar) {
                continue;
            }
            if let Some(at) = mark {
                self.report(Event::ShellLanded { mortar, at });
                self.hurt_all(at.within(0), kind, mortar)?;
            }
            if let Some(troop) = self.target_among(mortar.within(kind.range()) - mortar.within(1)) {
                let at = self.state[troop].at;
                self.state.extras.marks[number] = Some(at);
                self.report(Event::Marked { mortar, at });
            }
        }
        Continue(())
    }

    pub(super) fn hold_beams(&mut self) -> TurnFlow {
        let kind = Kind::BeamTower;
        for (number, tower) in self.level.tiles_of(kind).into_iter().enumerate() {
            let last = self.state.extras.beams[number].take();
            if !self.state.base.standing.has(tower) {
                continue;
            }
            let range = tower.within(kind.range());
            let held = last.filter(|beam| self.position_among(beam.troop, range).is_some());
            let beam = held.map(Beam::grown).or_else(|| self.target_among(range).map(Beam::new));
            self.state.extras.beams[number] = beam;
            if let Some(beam) = beam {
                self.hurt(
                    beam.troop,
                    kind,
                    tower,
                    self.level.attack(tower) * u16::from(beam.power),
                )?;
            }
        }
        Continue(())
    }
}

/// Each push that a Gust Tower could give, as the tiles that it is from and to.
pub fn gusts(tower: Spot) -> impl Iterator<Item = (Spot, Spot)> {
    let near = tower.within(Kind::GustTower.range());
    near.into_iter().filter_map(move |from| Some((from, away(tower, from)?)))
}

/// The next tile straight away from `tower`, for a troop in its row or its column.
fn away(tower: Spot, troop: Spot) -> Option<Spot> {
    use std::cmp::Ordering::{Equal, Greater, Less};
    troop.step(match (troop.row().cmp(&tower.row()), troop.col().cmp(&tower.col())) {
        (Less, Equal) => Direction::Up,
        (Equal, Greater) => Direction::Right,
        (Greater, Equal) => Direction::Down,
        (Equal, Less) => Direction::Left,
        _ => return None,
    })
}
