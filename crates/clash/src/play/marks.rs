//! What is drawn over the board, and what the pointer and the buttons can ask for.

use tilekeep_engine::grid::Direction;
use tilekeep_engine::play::Click;
use tilekeep_engine::scene::{Mark, Overlay, Threat};

use super::has_choice_of_troops;
use crate::event::Event;
use crate::loot::Ware;
use crate::moves::Move;
use crate::raid::Raid;
use crate::state::{Outcome, Shield};
use crate::tiles::Spot;
use crate::troop::{ABILITY_LEVEL, ARCHER_RANGE, CHAIN_LEVEL, Troop};

pub fn marks(raid: &Raid) -> Vec<(Spot, Mark)> {
    let state = &raid.state;
    match raid.outcome() {
        Some(Outcome::Won) => return Vec::new(),
        Some(Outcome::Lost) => {
            return raid.ledger.attackers.into_iter().map(|at| (at, Mark::Killer)).collect();
        }
        None => {}
    }
    let mut marks = Vec::new();
    if has_choice_of_troops(state) {
        marks.push((state.active().at, Mark::InCommand));
    }
    if state.shield == Shield::Raised {
        marks.push((state.barbarian().at, Mark::Shield));
    }
    marks.extend(aim(raid).map(|at| (at, Mark::Aim)));
    for choice in Direction::ALL.map(Move::Step).into_iter().chain([Move::Rest]) {
        for event in foresee(raid, choice) {
            if let Event::Pushed { troop, from, to, .. } = event
                && troop == state.extras.active
            {
                let way = Direction::ALL.into_iter().find(|&way| from.step(way) == Some(to));
                marks.extend(way.map(|way| (from, Mark::Arrow(way))));
                marks.extend((to != state.active().at).then_some((to, Mark::Link)));
            }
        }
    }
    marks
}

fn foresee(raid: &Raid, choice: Move) -> Vec<Event> {
    let mut events = Vec::new();
    let _ = { raid.state }.play(&raid.level, choice, &mut |event| events.push(event));
    events
}

/// The building that the Archer would shoot, while she is in command.
fn aim(raid: &Raid) -> Option<Spot> {
    foresee(raid, Move::Shoot).into_iter().find_map(|event| match event {
        Event::Struck { troop: Troop::Archer, at, .. } => Some(at),
        _ => None,
    })
}

pub fn click(raid: &Raid, at: Spot) -> Click {
    let Raid { state, level, .. } = raid;
    let (active, here) = (state.extras.active, state.active().at);
    let in_range = active == Troop::Archer
        && (here.within(ARCHER_RANGE) & state.buildings(level)).has(at)
        && here.pos().steps_to(at.pos()) > 1;
    match state.troop_at(at) {
        Some(troop) if troop != active && troop.takes_orders() => {
            Click::Move(Move::Call(troop).letter())
        }
        _ if aim(raid) == Some(at) => Click::Move(Move::Shoot.letter()),
        _ if in_range => {
            Click::Refused("The Archer shoots only the building in her sights.".into())
        }
        _ => Click::Walk,
    }
}

pub fn has_command(raid: &Raid, choice: Move) -> bool {
    let setup = raid.level.setup();
    let sells = |troop| Ware::of(troop).and_then(|ware| setup.price(ware)).is_some();
    match choice {
        Move::Step(_) | Move::Rest => true,
        Move::Shield | Move::King => can_reach(raid, ABILITY_LEVEL),
        Move::Buy => setup.price(Ware::Upgrade).is_some(),
        Move::Shoot => sells(Troop::Archer),
        Move::Call(Troop::Barbarian) => sells(Troop::Archer) || sells(Troop::Giant),
        Move::Call(troop) => sells(troop),
    }
}

/// Whether the Barbarian could have `level`, if he spent all of the raid's loot on it.
fn can_reach(raid: &Raid, level: u8) -> bool {
    let setup = raid.level.setup();
    let bought = setup.price(Ware::Upgrade).map_or(0, |price| {
        let loot = setup.pieces().filter_map(|(_, piece)| piece.loot());
        let found = loot.filter(|loot| loot.resource == price.resource).map(|loot| loot.amount);
        let all: u32 = found.chain([setup.purse()[price.resource]]).map(u32::from).sum();
        all.checked_div(price.amount.into()).unwrap_or(level.into())
    });
    u32::from(setup.barbarian_level()) + bought >= level.into()
}

pub fn overlays(raid: &Raid) -> Vec<(Overlay, &'static str)> {
    use crate::piece::Kind::{GustTower, Mortar, Wizard};
    let has = |kind| !raid.level.tiles_of(kind).is_empty();
    let offers = |choice| has_command(raid, choice);
    let threats = [
        (true, Threat::Damage(15), "Ending the next turn here costs this much."),
        (has(Wizard), Threat::Fire(12), "The same, where Fire is about to be lit."),
        (has(Mortar) || has(GustTower), Threat::Reach, "A Mortar or a gust would find you here."),
    ];
    let marks = [
        (
            can_reach(raid, CHAIN_LEVEL),
            Mark::Hit(2),
            "An attack would hit this, second in its chain.",
        ),
        (offers(Move::Shield), Mark::Shield, "The shield is up."),
        (offers(Move::Call(Troop::Barbarian)), Mark::InCommand, "The troop in command."),
        (offers(Move::Shoot), Mark::Aim, "The Archer has this in her sights."),
        (has(GustTower), Mark::Arrow(Direction::Right), "A gust would push you on from here."),
        (has(GustTower), Mark::Link, "It would put you here."),
        (true, Mark::Killer, "It hit the Barbarian in the turn that he fell."),
    ];
    let threats = threats.map(|(shown, threat, text)| (shown, Overlay::Threat(threat), text));
    let marks = marks.map(|(shown, mark, text)| (shown, Overlay::Mark(mark), text));
    let all = threats.into_iter().chain(marks);
    all.filter_map(|(shown, overlay, text)| shown.then_some((overlay, text))).collect()
}
