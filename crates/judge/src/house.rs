//! When a house rule might decide the output. docs/judge.md lists the same conditions.
//!
//! These read only the state and the events of our own rules, and say yes when in doubt.

use tilekeep_clash::event::{Event, Hit};
use tilekeep_clash::moves::Refusal;
use tilekeep_clash::piece::Kind;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::state::{BEATS, Outcome};
use tilekeep_clash::tiles::{Spot, Tiles};
use tilekeep_clash::troop::{CHAIN_LEVEL, Fighter, Troop};

use crate::rule::Rule;
use crate::turn::Turn;

/// The house rules that might decide what `turn` or any later command prints.
pub fn at_stake(turn: &Turn) -> impl Iterator<Item = Rule> {
    let conditions = [
        (Rule::HouseVictory, turn.wins_with_more_to_happen()),
        (Rule::HouseDefeat, turn.loses_with_more_to_happen()),
        (Rule::HouseIdle, turn.idles_near_fire()),
        (Rule::HouseBeat, turn.wizards_could_drift_apart()),
        (Rule::HouseFallenWizard, turn.fallen_wizard_would_cast()),
        (Rule::HouseKingEdge, turn.calls_king_off_the_board()),
        (Rule::HouseSharedTile, turn.steps_on_the_angry()),
        (Rule::HouseAngryOrder, turn.angry_could_act_too_late()),
        (Rule::HouseAngryChain, turn.angry_could_chain()),
        (Rule::HouseShots, turn.angry_dies_among_shots()),
    ];
    conditions.into_iter().filter_map(|(rule, holds)| holds.then_some(rule))
}

/// A house rule that decides only how one command's output is worded, and nothing after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    /// The line that holds `marker` need only hold `keep`.
    Line { marker: &'static str, keep: &'static str },
    /// The final board, and all after it, may be anything.
    FinalBoard,
}

const fn any_value(label: &'static str) -> Leeway {
    Leeway::Line { marker: label, keep: label }
}

pub fn leeway_in_report(raid: &Raid, at: Spot) -> Vec<(Rule, Leeway)> {
    if raid.state.fighter(Troop::Angry).is_some_and(|angry| angry.at == at) {
        return vec![(Rule::HouseAngryName, any_value("Type"))];
    }
    match raid.state.piece(raid.level.setup(), at).map(|piece| piece.kind) {
        Some(Kind::Rubble) => {
            ["Type", "Level"].map(|row| (Rule::HouseRubble, any_value(row))).into()
        }
        Some(Kind::Fire) => vec![(Rule::HouseFireReport, any_value("Damage"))],
        _ => Vec::new(),
    }
}

pub fn leeway_in_turn(turn: &Turn) -> Vec<(Rule, Leeway)> {
    match turn.after.ledger.fatal {
        // A worked example shows the line for a Bomb, so that one is compared exactly.
        Some(Hit { by, .. }) if by != Kind::Bomb => {
            vec![(Rule::HouseArticle, Leeway::Line { marker: "Slain by", keep: by.name() })]
        }
        _ if turn.felled_by(Troop::Angry).has(turn.after.level.hall()) => {
            vec![(Rule::HouseVictory, Leeway::FinalBoard)]
        }
        _ => Vec::new(),
    }
}

/// The order in which things hurt the Barbarian.
const HURT_ORDER: [Kind; 5] =
    [Kind::Bomb, Kind::BombTower, Kind::Cannon, Kind::ArcherTower, Kind::Fire];

impl Turn<'_> {
    fn wins_with_more_to_happen(&self) -> bool {
        let hall = self.after.level.hall();
        let after_the_hall = self
            .events
            .iter()
            .skip_while(|event| !matches!(event, Event::Destroyed { at, .. } if *at == hall));
        let mut blows =
            after_the_hall.filter(|event| matches!(event, Event::Struck { amount: 1.., .. }));
        self.after.outcome() == Some(Outcome::Won)
            && (blows.next().is_some()
                || self.angry().is_some() && self.felled_by(Troop::Barbarian).has(hall)
                || HURT_ORDER.into_iter().any(|kind| self.would_hurt_barbarian(kind)))
    }

    fn loses_with_more_to_happen(&self) -> bool {
        self.after.ledger.fatal.is_some_and(|fatal| {
            let mut later = HURT_ORDER.into_iter().skip_while(|&kind| kind != fatal.by).skip(1);
            self.angry().is_some() || later.any(|kind| self.would_hurt_barbarian(kind))
        })
    }

    fn idles_near_fire(&self) -> bool {
        let Raid { state, level, .. } = self.before;
        let fire_or_wizard = state.fire.tiles() | state.standing(level, Kind::Wizard);
        !fire_or_wizard.is_empty()
            && self.any(|event| {
                matches!(
                    event,
                    Event::Waited { troop: Troop::Barbarian } | Event::JumpFailed { .. }
                )
            })
    }

    /// The worked examples show a lone Wizard's cycle, and all Wizards start theirs together. So
    /// only several Wizards, after the first cycle, need a house rule.
    fn wizards_could_drift_apart(&self) -> bool {
        self.after.level.tiles_of(Kind::Wizard).len() > 1 && self.after.ledger.moves > BEATS.into()
    }

    fn fallen_wizard_would_cast(&self) -> bool {
        let Raid { state, level, .. } = self.before;
        self.any(|event| event == Event::TurnBegan)
            && matches!(self.after.state.beat, 1 | 2)
            && state.standing(level, Kind::Wizard) != level.tiles_of(Kind::Wizard)
    }

    fn calls_king_off_the_board(&self) -> bool {
        self.refusal == Some(Refusal::NoRoomAbove) && self.barbarian().row() == 0
    }

    fn steps_on_the_angry(&self) -> bool {
        self.angry().is_some_and(|angry| angry.at == self.barbarian())
    }

    /// Whether the output could differ if the defences acted before the Angry Barbarian.
    fn angry_could_act_too_late(&self) -> bool {
        let Some(angry) = self.angry() else { return false };
        let Raid { state, level, .. } = self.before;
        let aimed = self.aimed_at(angry.at);
        let on_trail = state.trail.has(self.barbarian());
        self.any(|event| match event {
            Event::Stepped { troop: Troop::Angry, to, .. } => {
                self.angry_dies()
                    || aimed != self.aimed_at(to)
                    || state.standing(level, Kind::Bomb).has(to)
            }
            Event::Struck { troop: Troop::Angry, .. } => self.angry_dies(),
            Event::Destroyed { troop: Troop::Angry, at, kind } => {
                aimed.into_iter().map(|at| level.attack(at)).sum::<u16>() >= angry.health
                    || aimed.meets(self.aimed_at(self.barbarian()))
                    || kind == Kind::BombTower && at.within(2).has(self.barbarian())
            }
            Event::Left { troop: Troop::Angry, .. } => on_trail,
            _ => false,
        })
    }

    fn angry_could_chain(&self) -> bool {
        let solid = self.before.state.solid(&self.before.level);
        self.angry().is_some_and(|angry| angry.level >= CHAIN_LEVEL)
            && self.any(|event| match event {
                Event::Struck { troop: Troop::Angry, at, .. } => {
                    Tiles::of(at).beside().meets(solid)
                }
                _ => false,
            })
    }

    fn angry_dies_among_shots(&self) -> bool {
        self.any(|event| match event {
            Event::Slain(Hit { troop: Troop::Angry, at, from, .. }) => {
                !(self.aimed_at(at) - Tiles::of(from)).is_empty()
            }
            _ => false,
        })
    }

    fn any(&self, test: impl Fn(Event) -> bool) -> bool {
        self.events.iter().copied().any(test)
    }

    /// The Angry Barbarian at the start of the turn.
    fn angry(&self) -> Option<Fighter> {
        self.before.state.fighter(Troop::Angry)
    }

    fn angry_dies(&self) -> bool {
        self.any(|event| matches!(event, Event::Slain(Hit { troop: Troop::Angry, .. })))
    }

    fn felled_by(&self, by: Troop) -> Tiles {
        let felled = self.events.iter().filter_map(|&event| match event {
            Event::Destroyed { troop, at, .. } if troop == by => Some(at),
            _ => None,
        });
        felled.collect()
    }

    /// The defences that would hit a troop on `target` if they acted right after the Barbarian.
    fn aimed_at(&self, target: Spot) -> Tiles {
        let Raid { state, level, .. } = self.before;
        let felled = self.felled_by(Troop::Barbarian);
        let armed = |kind| match kind {
            Kind::BombTower => level.tiles_of(kind) & felled,
            _ => state.standing(level, kind) - felled,
        };
        let kinds = [Kind::Bomb, Kind::BombTower, Kind::Cannon, Kind::ArcherTower];
        kinds.into_iter().flat_map(|kind| armed(kind) & target.within(kind.range())).collect()
    }

    fn would_hurt_barbarian(&self, kind: Kind) -> bool {
        let Raid { state, level, .. } = &self.after;
        let at = self.barbarian();
        match kind {
            Kind::Fire => state.fire.tiles().has(at) || state.barbarian().burn.due() > 0,
            _ => self.aimed_at(at).meets(level.tiles_of(kind)),
        }
    }
}
