//! Lighting Fire.

use std::hint::select_unpredictable;

use super::Referee;
use crate::event::{Event, Events};
use crate::fire::RING_LIVES;
use crate::piece::Kind;
use crate::tiles::{Spot, Tiles};
use crate::troop::Troop;

impl<E: Events> Referee<'_, E> {
    pub(super) fn cast_rings(&mut self) {
        let beat = self.state.beat;
        let wizards = self.state.standing(self.level, Kind::Wizard);
        for wizard in select_unpredictable(matches!(beat, 1 | 2), wizards, Tiles::NONE) {
            self.light(Some(wizard), wizard.ring(beat), self.level.attack(wizard), RING_LIVES);
        }
    }

    /// Lights those of `tiles` that can burn.
    pub(super) fn light(&mut self, wizard: Option<Spot>, tiles: Tiles, attack: u16, lives: u8) {
        let angry =
            self.state.fighter(Troop::Angry).map_or(Tiles::NONE, |angry| Tiles::of(angry.at));
        let tiles = (tiles & self.state.bare(self.level)) - angry;
        let anew = tiles - self.state.fire.tiles();
        self.state.fire.light(tiles, attack, lives);
        self.report(Event::Lit { wizard, attack, tiles, anew });
    }
}
