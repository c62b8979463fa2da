//! What the next turn would bring, found by playing it on a copy.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::scene::{Forecast, Risk, Threat};

use crate::event::{Event, Events};
use crate::loot::Loot;
use crate::moves::Move;
use crate::piece::Kind;
use crate::raid::Raid;
use crate::state::Outcome;
use crate::tiles::Tiles;
use crate::troop::{Burn, Fighter, Troop};

/// What a turn meant for one troop.
#[derive(Default)]
struct Summary {
    troop: Troop,
    is_turn: bool,
    hits: Vec<Pos>,
    /// The buildings that it struck, and those that fell.
    struck: Vec<Kind>,
    felled: Vec<Kind>,
    jumped: Option<bool>,
    loot: Option<Loot>,
    pushed: bool,
    /// Whether any troop came to harm, other than by a burn that it already owed.
    harmed: bool,
    taken: u32,
    /// What the player's other troops took, runners apart.
    others_took: u32,
    slain: Option<Troop>,
    lit: Tiles,
    marked: Tiles,
}

impl Summary {
    fn new(troop: Troop) -> Self {
        Self { troop, ..Self::default() }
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
            None if !self.hits.is_empty() => Some("hit only Walls".into()),
            None => self.loot.map(|loot| format!("get {loot}")),
        }
    }

    /// What a turn that does not end the game costs, with a burn of `owed` still to pay.
    fn costs(&self, owed: u16) -> Vec<String> {
        let costs = [
            self.pushed.then(|| "pushed".into()),
            (self.taken > 0).then(|| format!("take {}", self.taken)),
            (owed > 0).then(|| format!("burn {owed}")),
            match self.slain {
                Some(troop) => Some(format!("{} dies", troop.name())),
                None => (self.others_took > 0).then(|| format!("others {}", self.others_took)),
            },
        ];
        costs.into_iter().flatten().collect()
    }
}

impl Events for Summary {
    fn report(&mut self, event: Event) {
        self.harmed |= match event {
            Event::Hurt(hit) => hit.troop.takes_orders() && hit.by != Kind::Fire,
            Event::Slain(hit) => hit.troop.takes_orders(),
            Event::CaughtFire { troop, .. } => troop.takes_orders(),
            _ => false,
        };
        match event {
            Event::TurnBegan => self.is_turn = true,
            Event::Struck { troop, at, kind, .. } if troop == self.troop => {
                self.hits.push(at.pos());
                self.struck.extend(kind.is_building().then_some(kind));
            }
            Event::Destroyed { troop, kind, .. } if troop == self.troop => self.felled.push(kind),
            Event::Jumped { .. } => self.jumped = Some(true),
            Event::JumpFailed { .. } => self.jumped = Some(false),
            Event::Looted { troop, loot, .. } if troop == self.troop => self.loot = Some(loot),
            Event::Pushed { troop, .. } if troop == self.troop => self.pushed = true,
            Event::Hurt(hit) if hit.troop == self.troop => self.taken += u32::from(hit.amount),
            Event::Hurt(hit) if hit.troop.takes_orders() => {
                self.others_took += u32::from(hit.amount)
            }
            Event::Slain(hit) if hit.troop.takes_orders() => self.slain = Some(hit.troop),
            Event::Lit { tiles, .. } => self.lit |= tiles,
            Event::Marked { at, .. } => self.marked |= Tiles::of(at),
            _ => {}
        }
    }
}

pub fn forecasts(raid: &Raid) -> Vec<Forecast> {
    let moves = raid.level.moves().iter().filter(|_| raid.outcome().is_none());
    moves.filter_map(|&choice| forecast(raid, choice)).collect()
}

fn forecast(raid: &Raid, choice: Move) -> Option<Forecast> {
    let troop = raid.state.extras.active;
    let (mut after, mut summary) = (raid.state, Summary::new(troop));
    after.play(&raid.level, choice, &mut summary).ok().filter(|()| summary.is_turn)?;
    let (risk, costs) = match after.outcome(&raid.level) {
        Some(Outcome::Won) => (Risk::Safe, vec!["win".into()]),
        Some(Outcome::Lost) if troop == Troop::Barbarian => {
            (Risk::Kills, vec![format!("take {}, die", summary.taken)])
        }
        Some(Outcome::Lost) => (Risk::Kills, vec!["Barbarian dies".into()]),
        None => {
            let costs = summary.costs(after[troop].burn.owed());
            let risk = match summary.harmed || summary.pushed {
                _ if costs.is_empty() => Risk::Safe,
                true => Risk::Hurts,
                false => Risk::Owed,
            };
            (risk, costs)
        }
    };
    let parts: Vec<_> = summary.deed().into_iter().chain(costs).collect();
    let (letter, text) = (choice.letter(), parts.join(", "));
    (!parts.is_empty()).then_some(Forecast { letter, text, risk, hits: summary.hits })
}

/// What resting on each tile would cost the troop in command, besides a burn already owed.
pub fn threats(raid: &Raid) -> Vec<(Pos, Threat)> {
    let troop = raid.state.extras.active;
    let mut rested = raid.state;
    // With health to spare, no hit is cut off by a death that ends the turn.
    rested[Troop::Barbarian].health = u16::MAX;
    rested[troop] = Fighter { health: u16::MAX, burn: Burn::default(), ..rested[troop] };
    let open = Tiles::ALL - raid.state.solid(&raid.level);
    let tiles = open.into_iter().filter(|_| raid.outcome().is_none());
    let threats = tiles.filter_map(|at| {
        let (mut after, mut summary) = (rested, Summary::new(troop));
        after[troop].at = at;
        after.play(&raid.level, Move::Rest, &mut summary).ok()?;
        let threat = match summary.taken {
            taken if summary.lit.has(at) => Threat::Fire(taken),
            0 if summary.pushed || summary.marked.has(at) => Threat::Reach,
            0 => return None,
            taken => Threat::Damage(taken),
        };
        Some((at.pos(), threat))
    });
    threats.collect()
}
