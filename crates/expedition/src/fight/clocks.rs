//! What counts down in a fight: the verbs' recharge, the torch and the last monster's stand.

use super::{Deed, Fight};
use crate::event::{Cause, Event, Events};
use crate::monster::Monster;

const DARK_DAMAGE: u8 = 1;

impl Fight {
    /// Counts off the turn that `deed` is about to take.
    pub(super) fn run_clocks(&mut self, deed: Deed) {
        if deed != Deed::Wait || self.rules.waiting_recharges {
            self.hero.shove_in = self.hero.shove_in.saturating_sub(1);
            self.hero.leap_in = self.hero.leap_in.saturating_sub(1);
        }
        if !self.is_won() {
            self.torch = self.torch.map(|turns| turns.saturating_sub(1));
        }
        self.last_stand = self.last_stand.map(|turns| turns.saturating_sub(1));
    }

    pub fn is_dark(&self) -> bool {
        self.torch == Some(0)
    }

    pub(super) fn relight_torch(&mut self) {
        self.torch = self.rules.torch;
    }

    /// The dark hurts only after a whole turn in it, so the player is always warned.
    pub(super) fn feel_dark(&mut self, was_dark: bool, events: &mut impl Events) {
        if !self.is_dark() || self.is_won() || self.hero.health == 0 {
            return;
        }
        if was_dark {
            self.harm(self.hero.at, DARK_DAMAGE, Cause::Dark, events);
        } else {
            events(Event::TorchOut);
        }
    }

    /// Begins the last stand, if one monster has just been left alone.
    pub(super) fn shake_last_monster(&mut self, events: &mut impl Events) {
        let is_due = self.rules.last_stand.is_some() && self.last_stand.is_none();
        if is_due && self.hero.health > 0 && self.foe_count() == 1 {
            self.last_stand = self.rules.last_stand;
            self.foes().for_each(|last| events(Event::Shaken(last.kind)));
        }
    }

    /// The turns until `monster` flees, if it is going to.
    pub fn flees_in(&self, monster: Monster) -> Option<u8> {
        self.last_stand.filter(|_| monster.kind.is_foe() && !monster.kind.breed().tireless)
    }

    pub(super) fn end_last_stand(&mut self, events: &mut impl Events) {
        if self.last_stand != Some(0) || self.hero.health == 0 {
            return;
        }
        let flees = |&it: &Monster| it.health > 0 && self.flees_in(it).is_some();
        if let Some(index) = self.monsters.iter().position(flees) {
            let Monster { kind, at, .. } = self.monsters[index];
            self.remove(index);
            events(Event::Fled { kind, at });
        }
    }
}
