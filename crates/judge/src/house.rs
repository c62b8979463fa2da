//! When a house rule might decide the output, and which part of it.
//!
//! A move that a house rule could decide is the last of its case. The fixed part of its answer is
//! still compared, as are `p` and reports on buildings after it, except for the Barbarian's Health
//! and each Damage. If another reading could kill either Barbarian, or change which lines are
//! printed, the case ends before the move. A rule that only changes the wording of one answer lets
//! the case go on.
//!
//! These read only the state and the events of our own rules, and say yes when in doubt.

use tilekeep_clash::event::{Event, Hit};
use tilekeep_clash::moves::Refusal;
use tilekeep_clash::piece::{Kind, Piece, TOP_LEVEL};
use tilekeep_clash::raid::Raid;
use tilekeep_clash::state::{BEATS, Outcome, Shield};
use tilekeep_clash::tiles::{Spot, Tiles};
use tilekeep_clash::troop::{Burn, CHAIN_LEVEL, Fighter, Troop};

use crate::leeway::Leeway;
use crate::rule::Rule;
use crate::turn::Turn;

/// The house rules that might decide what `turn` or any later command prints.
pub fn at_stake(turn: &Turn) -> impl Iterator<Item = Rule> {
    let conditions = [
        (Rule::HouseVictory, turn.wins_with_more_to_happen()),
        // A worked example shows the line for a Bomb, so that one is fixed.
        (Rule::HouseArticle, turn.after.ledger.fatal.is_some_and(|hit| hit.by != Kind::Bomb)),
        (Rule::HouseDefeat, turn.loses_with_more_to_happen()),
        (Rule::HouseIdle, turn.idles_near_fire()),
        (Rule::HouseBeat, turn.wizards_could_drift_apart()),
        (Rule::HouseFallenWizard, turn.fallen_wizard_would_cast()),
        (Rule::HouseLoneFire, turn.fire_goes_out_with_no_wizard()),
        (Rule::HouseRelitTrail, turn.trail_relights_fire()),
        (Rule::HouseKingEdge, turn.calls_king_off_the_board()),
        (Rule::HouseSharedTile, turn.steps_on_the_angry()),
        (Rule::HouseAngryOrder, turn.angry_could_act_too_late()),
        (Rule::HouseAngryChain, turn.angry_could_chain()),
        (Rule::HouseShots, turn.angry_dies_among_shots()),
    ];
    conditions.into_iter().filter_map(|(rule, holds)| holds.then_some(rule))
}

/// What may differ in the output of `turn` under another reading of `rule`. `None` if that could
/// change which lines are printed, so that nothing can be compared.
pub fn leeway_in_turn(rule: Rule, turn: &Turn) -> Option<Vec<Leeway>> {
    let Raid { state, level, ledger } = &turn.after;
    let barbarian = Tiles::of(turn.barbarian());
    // With the Angry Barbarian or a chain cut short or let run, only these stay where they are.
    let unsettled = || {
        let fixed = level.tiles_of(Kind::Wall) | Tiles::of(level.hall()) | barbarian;
        let is_open = turn.angry().is_some() || turn.chains_past_the_hall();
        if is_open { vec![Leeway::Tiles(Tiles::ALL - fixed), Leeway::DESTROYED] } else { vec![] }
    };
    let jumps = turn.any(|event| matches!(event, Event::Jumped { .. } | Event::JumpFailed { .. }));
    let mut leeway = match rule {
        Rule::HouseArticle => {
            return Some(vec![Leeway::Line { marker: "Slain by", keep: ledger.fatal?.by.name() }]);
        }
        Rule::HouseDefeat => return Some([unsettled(), vec![Leeway::SLAYER]].concat()),
        Rule::HouseVictory => unsettled(),
        Rule::HouseBeat | Rule::HouseFallenWizard | Rule::HouseLoneFire if jumps => return None,
        Rule::HouseIdle | Rule::HouseBeat | Rule::HouseFallenWizard | Rule::HouseLoneFire
            if turn.angry().is_none() =>
        {
            vec![Leeway::Tiles(state.bare(level) - barbarian)]
        }
        Rule::HouseAngryOrder if turn.angry_surely_lives() => vec![],
        Rule::HouseShots | Rule::HouseRelitTrail => vec![],
        _ => return None,
    };
    leeway.push(Leeway::HEALTH);
    turn.barbarian_surely_lives().then_some(leeway)
}

/// The rows of the report on `at` that a house rule decides.
pub fn leeway_in_report(raid: &Raid, at: Spot) -> Vec<(Rule, Leeway)> {
    if raid.state.fighter(Troop::Angry).is_some_and(|angry| angry.at == at) {
        let mut rows = vec![(Rule::HouseAngryName, Leeway::any_value("Type"))];
        // If the defences acted before him, this Bomb would hurt him a turn later.
        if raid.level.tiles_of(Kind::Bomb).has(at) {
            rows.push((Rule::HouseAngryOrder, Leeway::HEALTH));
        }
        return rows;
    }
    match raid.state.piece(raid.level.setup(), at).map(|piece| piece.kind) {
        Some(Kind::Rubble) => {
            ["Type", "Level"].map(|row| (Rule::HouseRubble, Leeway::any_value(row))).into()
        }
        Some(Kind::Fire) => vec![(Rule::HouseFireReport, Leeway::DAMAGE)],
        _ => Vec::new(),
    }
}

impl Turn<'_> {
    fn wins_with_more_to_happen(&self) -> bool {
        self.after.outcome() == Some(Outcome::Won)
            && (self.chains_past_the_hall()
                || self.angry().is_some()
                || !self.aimed_at(self.barbarian()).is_empty()
                || self.barbarian_burns())
    }

    fn chains_past_the_hall(&self) -> bool {
        let hall = self.after.level.hall();
        let fells_it = |event: &&Event| matches!(event, Event::Destroyed { at, .. } if *at == hall);
        let mut later = self.events.iter().skip_while(|event| !fells_it(event));
        later.any(|event| matches!(event, Event::Struck { amount: 1.., .. }))
    }

    /// Whether he outlives every defence that could hit him this turn, and the worst burn.
    fn barbarian_surely_lives(&self) -> bool {
        let Raid { state, level, .. } = self.before;
        let towers = self.felled_by(Troop::Angry) & level.tiles_of(Kind::BombTower);
        let can_burn = state.king_used || !level.tiles_of(Kind::Wizard).is_empty();
        let worst_fire = Piece { kind: Kind::Wizard, level: TOP_LEVEL }.attack();
        let burn = if can_burn { Burn::new(worst_fire).due() } else { 0 };
        let worst = self.attack_of(self.aimed_at(self.barbarian()) | towers) + burn;
        state.shield == Shield::Raised || state.barbarian().health > worst
    }

    /// Whether he outlives the defences, be they aimed at where he stood or at where he goes.
    fn angry_surely_lives(&self) -> bool {
        self.angry().is_some_and(|angry| {
            let to = self.after.state.fighter(Troop::Angry).unwrap_or(angry).at;
            let aimed = self.aimed_at(angry.at) | self.aimed_at(to);
            !self.angry_dies() && angry.health > self.attack_of(aimed)
        })
    }

    fn attack_of(&self, defences: Tiles) -> u16 {
        defences.into_iter().map(|at| self.before.level.attack(at)).sum()
    }

    fn loses_with_more_to_happen(&self) -> bool {
        self.after.ledger.fatal.is_some_and(|fatal| {
            let mut later = self.hits_if_he_lived().skip_while(|&hit| hit != fatal);
            self.angry().is_some() || later.any(|hit| hit.by != fatal.by)
        })
    }

    /// The hits that the rules give the Barbarian this turn, in order, if none can slay him.
    fn hits_if_he_lived(&self) -> impl Iterator<Item = Hit> {
        let mut raid = self.before.clone();
        raid.state[Troop::Barbarian].health = u16::MAX;
        Turn::new(&raid, self.choice).events.into_iter().filter_map(|event| match event {
            Event::Hurt(hit) if hit.troop == Troop::Barbarian => Some(hit),
            _ => None,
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

    fn fire_goes_out_with_no_wizard(&self) -> bool {
        let gone = self.before.state.fire.tiles() - self.after.state.fire.tiles();
        !gone.is_empty() && self.before.level.tiles_of(Kind::Wizard).is_empty()
    }

    fn trail_relights_fire(&self) -> bool {
        self.any(
            |event| matches!(event, Event::Lit { wizard: None, tiles, anew, .. } if tiles != anew),
        )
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
                self.angry_dies() || aimed != self.aimed_at(to) - level.tiles_of(Kind::Bomb)
            }
            Event::Struck { troop: Troop::Angry, .. } => self.angry_dies(),
            Event::Destroyed { troop: Troop::Angry, at, kind } => {
                self.attack_of(aimed) >= angry.health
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

    fn barbarian_burns(&self) -> bool {
        let state = &self.after.state;
        state.fire.tiles().has(self.barbarian()) || state.barbarian().burn.due() > 0
    }
}
