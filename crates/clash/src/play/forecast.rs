//! What the next turn would bring, found by playing it on a copy.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::scene::{Forecast, Risk, Threat};

use crate::event::{Event, Events};
use crate::moves::Move;
use crate::piece::Kind;
use crate::raid::Raid;
use crate::state::Outcome;
use crate::tiles::Tiles;
use crate::troop::{Burn, Fighter, Troop};

/// What a turn meant for one troop.
struct Summary {
    troop: Troop,
    hits: Vec<Pos>,
    /// The buildings that it struck, and those that fell.
    struck: Vec<Kind>,
    felled: Vec<Kind>,
    jumped: Option<bool>,
    taken: u32,
    lit: Tiles,
}

impl Summary {
    fn new(troop: Troop) -> Self {
        let (hits, struck, felled) = Default::default();
        Self { troop, hits, struck, felled, jumped: None, taken: 0, lit: Tiles::NONE }
    }

    fn deed(&self) -> Option<String> {
        let name = |kinds: &[Kind]| match kinds {
            [kind] => kind.name().into(),
            _ => kinds.len().to_string(),
        };
        match self.jumped {
            Some(true) => Some("jump".into()),
            Some(false) => Some("jump fails".into()),
            None if !self.felled.is_empty() => Some(format!("fell {}", name(&self.felled))),
            None if !self.struck.is_empty() => Some(format!("hit {}", name(&self.struck))),
            None => (!self.hits.is_empty()).then(|| "hit only Walls".into()),
        }
    }
}

impl Events for Summary {
    fn report(&mut self, event: Event) {
        match event {
            Event::Struck { troop, at, kind, .. } if troop == self.troop => {
                self.hits.push(at.pos());
                self.struck.extend(kind.is_building().then_some(kind));
            }
            Event::Destroyed { troop, kind, .. } if troop == self.troop => self.felled.push(kind),
            Event::Jumped { .. } => self.jumped = Some(true),
            Event::JumpFailed { .. } => self.jumped = Some(false),
            Event::Hurt(hit) if hit.troop == self.troop => self.taken += u32::from(hit.amount),
            Event::Lit { tiles, .. } => self.lit |= tiles,
            _ => {}
        }
    }
}

pub fn forecasts(raid: &Raid) -> Vec<Forecast> {
    let turns = Move::CLASSIC.into_iter().filter(|choice| choice.is_turn());
    turns.filter(|_| raid.outcome().is_none()).filter_map(|choice| forecast(raid, choice)).collect()
}

fn forecast(raid: &Raid, choice: Move) -> Option<Forecast> {
    let troop = Troop::Barbarian;
    let (mut after, mut summary) = (raid.state, Summary::new(troop));
    after.play(&raid.level, choice, &mut summary).ok()?;
    let owed = after[troop].burn.owed();
    let (risk, cost) = match (after.outcome(&raid.level), summary.taken) {
        (Some(Outcome::Won), _) => (Risk::Safe, Some("win".into())),
        (Some(Outcome::Lost), taken) => (Risk::Kills, Some(format!("die of {taken}"))),
        (None, 0) if owed == 0 => (Risk::Safe, None),
        (None, taken) if owed == 0 => (Risk::Hurts, Some(format!("take {taken}"))),
        (None, taken) => (Risk::Hurts, Some(format!("take {taken}, burn {owed}"))),
    };
    let parts: Vec<_> = summary.deed().into_iter().chain(cost).collect();
    let (letter, text) = (choice.letter(), parts.join(", "));
    (!parts.is_empty()).then_some(Forecast { letter, text, risk, hits: summary.hits })
}

/// What resting on each tile would cost, leaving out a burn that is already owed.
pub fn threats(raid: &Raid) -> Vec<(Pos, Threat)> {
    let troop = Troop::Barbarian;
    let open = Tiles::ALL - raid.state.solid(&raid.level);
    let tiles = open.into_iter().filter(|_| raid.outcome().is_none());
    let threats = tiles.filter_map(|at| {
        let (mut after, mut summary) = (raid.state, Summary::new(troop));
        // With health to spare, no hit is cut off by his death.
        after[troop] = Fighter { at, health: u16::MAX, burn: Burn::default(), ..after[troop] };
        after.play(&raid.level, Move::Rest, &mut summary).ok()?;
        match summary.taken {
            taken if summary.lit.has(at) => Some((at.pos(), Threat::Fire(taken))),
            0 => None,
            taken => Some((at.pos(), Threat::Damage(taken))),
        }
    });
    threats.collect()
}
