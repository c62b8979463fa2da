//! Events as sentences for the log and effects to animate.

use tilekeep_engine::grid::Direction;
use tilekeep_engine::report::{Effect, Report};
use tilekeep_engine::scene::Ink;

use tilekeep_engine::text::counted;

use crate::event::{Event, Hit};
use crate::piece::Kind;
use crate::raid::Raid;
use crate::troop::{LONGEST_JUMP, Troop};

/// `active` is in command after the events. The Barbarian is "you" only if he was throughout.
pub fn report(events: &[Event], active: Troop) -> Report {
    let fell = |event: &Event| matches!(event, Event::Left { troop, .. } if troop.takes_orders());
    let you = active == Troop::Barbarian && !events.iter().any(fell);
    let mut report = Report::default();
    for &event in events {
        show(event, &mut report);
        if let Some((ink, text)) = sentence(event, you) {
            report.say(ink, text);
        }
    }
    report
}

fn sentence(event: Event, you: bool) -> Option<(Ink, String)> {
    let object = |troop: Troop| if you && troop == Troop::Barbarian { "you" } else { troop.name() };
    Some(match event {
        Event::Jumped { .. } => (Ink::Player, "You jump the Wall.".into()),
        Event::JumpFailed { walls, .. } if walls > LONGEST_JUMP => {
            (Ink::Plain, format!("{walls} Walls are too many to jump."))
        }
        Event::JumpFailed { .. } => (Ink::Plain, "There is no empty tile to land on.".into()),
        Event::Struck { kind: Kind::Wall, link: 0, .. } => {
            (Ink::Faint, "You strike the Wall.".into())
        }
        Event::Struck { troop, kind, amount: amount @ 1.., link, .. } => {
            let who = match (troop, link) {
                (Troop::Barbarian, 0) => "You hit".into(),
                (Troop::Barbarian, _) => "Chain hits".into(),
                _ => format!("{} hits", troop.name()),
            };
            (Ink::Plain, format!("{who} {} for {amount}.", kind.name()))
        }
        Event::Destroyed { kind, .. } => (Ink::Good, format!("The {} falls.", kind.name())),
        Event::CaughtFire { troop, .. } => (Ink::Fire, format!("Fire catches {}.", object(troop))),
        Event::Hurt(Hit { troop, by: Kind::Fire, amount, .. }) => {
            (Ink::Fire, format!("Fire burns {} for {amount}.", object(troop)))
        }
        Event::Hurt(Hit { troop, by, amount, .. }) => {
            (Ink::Enemy, format!("{} hits {} for {amount}.", by.name(), object(troop)))
        }
        Event::Shielded(Hit { by: Kind::Fire, .. }) => {
            (Ink::Good, "The shield puts off the burn.".into())
        }
        Event::Shielded(Hit { by, amount, .. }) => {
            (Ink::Good, format!("Shield stops {}'s {amount}.", by.name()))
        }
        Event::Slain(Hit { troop, .. }) => (Ink::Enemy, format!("The {} is slain.", troop.name())),
        Event::Lit { wizard: None, .. } => (Ink::Fire, "His trail bursts into Fire.".into()),
        Event::ShieldRaised if you => (Ink::Player, "You raise the shield.".into()),
        Event::ShieldRaised => (Ink::Player, "The Barbarian raises the shield.".into()),
        Event::KingCalled { healed, .. } if you => {
            (Ink::Ally, format!("You heal {healed} and call the Angry Barbarian."))
        }
        Event::KingCalled { healed, .. } => {
            (Ink::Ally, format!("The Barbarian heals {healed} and calls the Angry Barbarian."))
        }
        Event::Switched { troop } => (Ink::Player, format!("The {} is in command.", troop.name())),
        Event::Deployed { troop, price, .. } => {
            (Ink::Ally, format!("{} deployed for {price}.", troop.name()))
        }
        Event::Upgraded { troop, level, .. } => {
            (Ink::Good, format!("The {} reaches level {level}.", troop.name()))
        }
        Event::Looted { troop, loot, .. } => {
            (Ink::Goal, format!("The {} takes {loot}.", troop.name()))
        }
        Event::Breached { walls, .. } => {
            (Ink::Ally, format!("The Sapper blows up {}.", counted(walls.len(), "Wall")))
        }
        Event::Pushed { troop, .. } => {
            (Ink::Magic, format!("A gust pushes {} back.", object(troop)))
        }
        Event::Marked { .. } => (Ink::Enemy, "Mortar marks a tile.".into()),
        _ => return None,
    })
}

fn show(event: Event, report: &mut Report) {
    match event {
        Event::Stepped { from, to, .. }
        | Event::Jumped { from, to }
        | Event::Pushed { from, to, .. } => {
            report.show(Effect::Step { from: from.pos(), to: to.pos() });
        }
        Event::Struck { troop, from, at, amount, .. } => {
            let (from, to) = (from.pos(), at.pos());
            report.show(if troop == Troop::Archer {
                Effect::Shot { from, to }
            } else {
                Effect::Strike { from, to }
            });
            if amount > 0 {
                report.show(Effect::Damage { at: at.pos(), amount: amount.into() });
            }
        }
        Event::Destroyed { at, .. } | Event::Left { at, .. } => {
            report.show(Effect::Destroyed { at: at.pos() });
        }
        Event::Exploded { at, kind } => {
            report.show(Effect::Blast { at: at.pos(), range: kind.range().into() });
        }
        Event::Lit { anew, .. } => {
            anew.into_iter().for_each(|at| report.show(Effect::Flame { at: at.pos() }));
        }
        Event::Hurt(hit) | Event::Shielded(hit) => {
            if matches!(hit.by, Kind::Cannon | Kind::ArcherTower | Kind::BeamTower) {
                report.show(Effect::Shot { from: hit.from.pos(), to: hit.at.pos() });
            }
            if matches!(event, Event::Hurt(_)) {
                report.show(Effect::Damage { at: hit.at.pos(), amount: hit.amount.into() });
            }
        }
        Event::KingCalled { at, healed } => {
            let below = at.pos().step(Direction::Down);
            report.show(Effect::Gain { at: below, amount: healed.into() });
        }
        Event::Deployed { at, .. } | Event::Upgraded { at, .. } => {
            report.show(Effect::Gain { at: at.pos(), amount: 0 })
        }
        Event::Looted { at, loot, .. } => {
            report.show(Effect::Gain { at: at.pos(), amount: loot.amount.into() })
        }
        Event::Breached { at, .. } => report.show(Effect::Blast { at: at.pos(), range: 1 }),
        Event::ShellLanded { mortar, at } => {
            report.show(Effect::Shot { from: mortar.pos(), to: at.pos() });
            report.show(Effect::Blast { at: at.pos(), range: 0 });
        }
        _ => {}
    }
}

/// Why a raid that is over ended. The board marks where the hit came from.
pub fn summary(raid: &Raid) -> String {
    let Some(Hit { by, amount, .. }) = raid.ledger.fatal else {
        return format!(
            "The Town Hall fell, with {} health to spare.",
            raid.state.barbarian().health
        );
    };
    let cause = match (by, raid.ledger.burn_owner) {
        (Kind::Fire, Some(_)) => "Fire from the Wizard".into(),
        (Kind::Fire, None) => "Fire from the Angry Barbarian's trail".into(),
        (Kind::BombTower, _) => "The blast of the Bomb Tower".into(),
        _ => format!("The {}", by.name()),
    };
    let victim = if raid.state.extras.active == Troop::Barbarian { "you" } else { "the Barbarian" };
    format!("{cause} slew {victim} with a hit of {amount}.")
}
