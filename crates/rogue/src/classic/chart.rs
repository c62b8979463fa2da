//! A level laid out tile by tile, so that a step or an observation need not search its rooms.

use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::observation::Observation;

use super::visit::SCHEMA;
use crate::level::Level;
use crate::observe::{self, DOOR, FLOOR};
use crate::room::Thing;

/// The planes of the first observation, without the hero.
pub struct Chart(Observation);

impl Chart {
    pub fn of(level: &Level) -> Self {
        let mut seen = Observation::new(&SCHEMA, None);
        seen.begin(level.size(), Pos::default(), [0, 0]);
        (0..level.rooms.len()).for_each(|room| observe::cells(level, room, &mut seen));
        let things = level.things().filter(|&(_, thing)| thing != Thing::Hero);
        things.for_each(|(pos, thing)| observe::thing(pos, thing, &mut seen));
        Self(seen)
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    pub fn thing(&self, pos: Pos) -> Option<Thing> {
        Some(Thing::ALL[usize::from(self.value(1, pos).checked_sub(1)?)])
    }

    /// Whether [`Level::step`] can go onto `pos`.
    pub fn is_open(&self, pos: Pos) -> bool {
        matches!(self.value(0, pos).into(), FLOOR | DOOR)
            && !self.thing(pos).is_some_and(Thing::is_monster)
    }

    /// Fills both planes.
    pub fn draw(&self, seen: &mut Observation) {
        (0..2).for_each(|plane| seen.fill(plane, self.plane(plane)));
    }

    fn plane(&self, plane: usize) -> &[u8] {
        &self.0.bytes()[plane * self.size().area()..][..self.size().area()]
    }

    fn value(&self, plane: usize, pos: Pos) -> u8 {
        let offset = self.size().contains(pos).then(|| pos.row * self.size().cols + pos.col);
        offset.map_or(0, |offset| self.plane(plane)[offset as usize])
    }
}
