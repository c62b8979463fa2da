//! One move played by the real rules, and which of them it used.

use tilekeep_clash::event::{Event, Hit};
use tilekeep_clash::moves::{Move, Refusal};
use tilekeep_clash::piece::Kind;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::tiles::Spot;
use tilekeep_clash::troop::Troop;

use crate::house;
use crate::rule::{Rule, Scope};

pub struct Turn<'a> {
    pub before: &'a Raid,
    pub after: Raid,
    pub choice: Move,
    pub refusal: Option<Refusal>,
    pub events: Vec<Event>,
}

impl<'a> Turn<'a> {
    pub fn new(before: &'a Raid, choice: Move) -> Self {
        let mut after = before.clone();
        let made = after.make(choice);
        let refusal = made.as_ref().err().copied();
        Self { before, after, choice, refusal, events: made.unwrap_or_default() }
    }

    pub fn barbarian(&self) -> Spot {
        self.after.state.barbarian().at
    }

    /// The rules that it uses, or `None` if `scope` does not allow it.
    pub fn rules(&self, scope: Scope) -> Option<Vec<Rule>> {
        let mut rules: Vec<_> =
            self.events.iter().filter_map(|&event| self.rule_of(event)).collect();
        rules.extend(self.refusal.map(|_| match self.choice {
            Move::Shield => Rule::ShieldRefused,
            Move::King => Rule::KingRefused,
            _ => Rule::Blocked,
        }));
        rules.extend(house::at_stake(self));
        if !rules.iter().all(|&rule| scope.includes(rule)) {
            return None;
        }
        rules.extend(self.bystanders().filter(|&rule| scope.includes(rule)));
        Some(rules)
    }

    fn rule_of(&self, event: Event) -> Option<Rule> {
        Some(match event {
            Event::Waited { troop: Troop::Angry } | Event::Stepped { troop: Troop::Angry, .. } => {
                Rule::AngryWalk
            }
            Event::Struck { troop: Troop::Angry, .. } => Rule::AngryAttack,
            Event::Hurt(Hit { troop: Troop::Angry, .. }) => Rule::AngryTarget,
            Event::Waited { .. } => Rule::Rest,
            Event::Stepped { .. } => Rule::Step,
            Event::Jumped { .. } | Event::JumpFailed { .. } => Rule::Jump,
            Event::Struck { kind: Kind::Wall, .. } | Event::Struck { link: 1.., .. } => Rule::Chain,
            Event::Struck { .. } => Rule::Attack,
            Event::Destroyed { kind: Kind::TownHall, .. } => Rule::Victory,
            Event::Destroyed { .. } => Rule::Rubble,
            Event::Shielded(Hit { by: Kind::Fire, .. }) => Rule::PutOff,
            Event::Exploded { kind: by, .. }
            | Event::Hurt(Hit { by, .. })
            | Event::Shielded(Hit { by, .. }) => defence(by)?,
            Event::Slain(Hit { troop: Troop::Barbarian, .. }) => Rule::Defeat,
            Event::ShieldRaised => Rule::Shield,
            Event::Lit { wizard: None, .. } => Rule::Trail,
            Event::Lit { tiles, anew, .. } if tiles != anew => Rule::Relight,
            Event::Lit { .. } => Rule::Rings,
            Event::KingCalled { .. } => Rule::King,
            _ => return None,
        })
    }

    /// The rules of the defences near the Barbarian. Not firing is also a test of a defence's rule.
    fn bystanders(&self) -> impl Iterator<Item = Rule> {
        let Raid { state, level, .. } = &self.after;
        let is_near = |&kind: &Kind| state.standing(level, kind).meets(self.barbarian().within(3));
        let kinds = [Kind::Bomb, Kind::Cannon, Kind::ArcherTower, Kind::BombTower];
        kinds.into_iter().filter(is_near).filter_map(defence)
    }
}

fn defence(kind: Kind) -> Option<Rule> {
    match kind {
        Kind::Bomb => Some(Rule::Bomb),
        Kind::Cannon => Some(Rule::Cannon),
        Kind::ArcherTower => Some(Rule::Archer),
        Kind::BombTower => Some(Rule::BombTower),
        Kind::Fire => Some(Rule::Burn),
        _ => None,
    }
}
