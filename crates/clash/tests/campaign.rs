//! The built-in levels: their pars, and that each needs the classic ideas that it teaches.
//! raids.rs takes away the ideas of the extension.

use tilekeep_clash::event::Event;
use tilekeep_clash::level::Level;
use tilekeep_clash::loot::Ware;
use tilekeep_clash::moves::Move;
use tilekeep_clash::piece::Kind;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::solve::Search;
use tilekeep_clash::text::read;
use tilekeep_clash::troop::{CHAIN_LEVEL, Troop};
use tilekeep_engine::search::{Job, Verdict};
use tilekeep_levels::{Entry, campaign};

/// About half a second's search, which is as long as a hint should take.
const BUDGET: u64 = 150_000;
/// In the order that the campaign brings them in.
const IDEAS: [&str; 10] = [
    "cannons",
    "archers",
    "bombs",
    "bomb-towers",
    "shield",
    "jump",
    "chains",
    "fire",
    "rest",
    "king",
];

fn levels() -> impl Iterator<Item = (Entry, Raid)> {
    campaign("clash").into_iter().map(|(entry, text)| (entry, Raid::new(read(text).unwrap().level)))
}

/// The turns and the moves of a shortest win, if there is any win.
fn solve(raid: &Raid, forbidden: &str) -> Option<(u32, String)> {
    match Search::new(raid, BUDGET, forbidden).finish() {
        Verdict::Win { turns, moves, optimal: true } => Some((turns, moves)),
        Verdict::Unwinnable => None,
        verdict => panic!("{verdict:?} without `{forbidden}` in\n{}", raid.level.setup()),
    }
}

/// The par, where a level that cannot be won has the longest of all.
fn par(raid: &Raid, forbidden: &str) -> u32 {
    solve(raid, forbidden).map_or(u32::MAX, |(turns, _)| turns)
}

fn play(mut raid: Raid, moves: &str) -> Vec<Event> {
    moves.chars().flat_map(|c| raid.make(Move::from_letter(c).unwrap()).unwrap()).collect()
}

/// Whether `idea` changes the answer. An ability must shorten the win or make it possible.
fn is_needed(idea: &str, raid: &Raid) -> bool {
    let (turns, moves) = solve(raid, "").unwrap();
    let events = play(raid.clone(), &moves);
    let jumps = events.iter().any(|event| matches!(event, Event::Jumped { .. }));
    let chains = events.iter().any(|event| matches!(event, Event::Struck { link: 1.., .. }));
    // A threat must lengthen it by the harm that it does, not only by the room that it takes.
    let threatens = |kind| par(&without(kind, raid), "") < turns && par(&hardy(raid), "") < turns;
    match idea {
        "cannons" => threatens(Kind::Cannon),
        "archers" => threatens(Kind::ArcherTower),
        "bombs" => threatens(Kind::Bomb),
        "bomb-towers" => threatens(Kind::BombTower),
        "fire" => threatens(Kind::Wizard),
        "shield" => !jumps && par(raid, "x") > turns,
        "jump" => jumps && par(raid, "x") > turns,
        "chains" => chains && par(&unchained(raid), "") > turns,
        "rest" => par(raid, "r") > turns,
        "king" => par(raid, "K") > turns,
        _ => panic!("{idea} is not a classic idea"),
    }
}

fn without(kind: Kind, raid: &Raid) -> Raid {
    let mut setup = raid.level.setup().clone();
    for at in raid.level.tiles_of(kind) {
        setup.remove(at);
    }
    Raid::new(Level::new(setup).unwrap())
}

/// The raid with a Barbarian of about twice the greatest health.
fn hardy(raid: &Raid) -> Raid {
    let mut raid = raid.clone();
    raid.state[Troop::Barbarian].health = 500;
    raid
}

/// The raid with a Barbarian just too low to chain, but with the same health, and with buildings
/// that take him as many hits as before.
fn unchained(raid: &Raid) -> Raid {
    let mut raid = raid.clone();
    let level = std::mem::replace(&mut raid.state[Troop::Barbarian].level, CHAIN_LEVEL - 1);
    let [strong, weak] = [level, CHAIN_LEVEL - 1].map(|level| Troop::Barbarian.attack(level));
    for at in raid.level.buildings() {
        let health = &mut raid.state.base.health[at];
        *health = u8::try_from(u16::from(*health).div_ceil(strong) * weak).unwrap_or(u8::MAX);
    }
    raid
}

#[test]
fn there_are_forty_levels_or_more_each_clean_and_with_a_line_of_advice() {
    assert!(campaign("clash").len() >= 40);
    for (entry, text) in campaign("clash") {
        assert_eq!(read(text).unwrap().warnings.to_string(), "", "{}", entry.name);
        let fits = |line: &String| line.is_ascii() && line.len() < 76;
        assert!(entry.advice.as_ref().is_some_and(fits), "{}", entry.name);
    }
}

#[test]
fn every_level_is_won_at_its_par_and_no_sooner() {
    for (entry, raid) in levels() {
        assert_eq!(Some(par(&raid, "")), entry.par, "{}", entry.name);
    }
}

#[test]
fn every_level_needs_what_it_teaches() {
    let names = Ware::ALL.map(Ware::name).into_iter().chain(Kind::ALL.map(Kind::name));
    let extension = Vec::from_iter(names.map(|name| name.to_lowercase().replace(' ', "-")));
    for (entry, raid) in levels() {
        let is_classic =
            |idea: &&String| raid.level.setup().is_classic() || !extension.contains(idea);
        for idea in entry.teaches.iter().filter(is_classic) {
            assert!(is_needed(idea, &raid), "{} does without {idea}", entry.name);
        }
    }
}

#[test]
fn the_classic_ideas_come_in_order_and_before_the_extension() {
    let mut taught = Vec::new();
    for (entry, raid) in levels().take_while(|(_, raid)| raid.level.setup().is_classic()) {
        for idea in entry.teaches {
            if !taught.contains(&idea) {
                taught.push(idea);
            }
        }
        if !taught.iter().any(|idea| idea == "king") {
            assert_eq!(Some(par(&raid, "K")), entry.par, "{} needs the King", entry.name);
        }
    }
    assert_eq!(taught, IDEAS);
}

#[test]
fn the_first_level_is_short_cannot_be_lost_and_needs_no_idea() {
    let (entry, raid) = levels().next().unwrap();
    assert!(entry.par < Some(10) && raid.level.setup().pieces().all(|(_, p)| p.attack() == 0));
    assert!(!IDEAS.iter().any(|idea| is_needed(idea, &raid)));
}
