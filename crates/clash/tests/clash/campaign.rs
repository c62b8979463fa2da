//! The built-in levels: their pars and order, that each puzzle is tight, and that each lesson
//! needs the classic ideas that it teaches. raids.rs takes away the ideas of the extension.
//!
//! The puzzles were found by hill climbing towards one trick each, then chosen and ordered by a model.

use std::collections::HashSet;

use tilekeep_clash::event::Event;
use tilekeep_clash::level::Level;
use tilekeep_clash::loot::Ware;
use tilekeep_clash::measure;
use tilekeep_clash::moves::Move;
use tilekeep_clash::piece::Kind;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::solve::Search;
use tilekeep_clash::text::read;
use tilekeep_clash::troop::{CHAIN_LEVEL, Troop};
use tilekeep_engine::search::{Job, Verdict};
use tilekeep_engine::sliced::Sliced;
use tilekeep_levels::{Entry, campaign};

/// About half a second's search, which is as long as a hint should take.
const BUDGET: u64 = 150_000;
/// The ideas of the classic rules.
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

/// The levels that teach nothing, and are there to be puzzled over.
fn puzzles() -> impl Iterator<Item = (Entry, Raid)> {
    levels().skip(1).filter(|(entry, _)| entry.teaches.is_empty())
}

#[test]
fn every_level_is_clean_and_has_advice_or_a_hint_that_fits_the_screen() {
    for (entry, text) in campaign("clash") {
        assert_eq!(read(text).unwrap().warnings.to_string(), "", "{}", entry.name);
        assert!(entry.advice.is_some() || entry.hint.is_some(), "{}", entry.name);
        for (line, most) in [(&entry.advice, 75), (&entry.hint, 100)] {
            assert!(line.iter().all(|it| it.is_ascii() && it.len() <= most), "{}", entry.name);
        }
    }
}

#[test]
fn forty_levels_or_more_are_tight_puzzles_each_with_a_hint_of_its_own_and_no_advice() {
    let mut hints = HashSet::new();
    for (entry, raid) in puzzles() {
        let is_tight = measure::is_tight(raid.level.setup(), entry.par.unwrap(), BUDGET);
        assert_eq!(Sliced::new(is_tight).finish(), Some(true), "{}", entry.name);
        assert!(entry.advice.is_none() && hints.insert(entry.hint.unwrap()), "{}", entry.name);
    }
    assert!(hints.len() >= 40);
}

#[test]
fn the_levels_are_in_chapters_and_a_puzzle_comes_in_the_first() {
    let starts = Vec::from_iter(levels().map(|(entry, _)| entry.chapter.is_some()));
    let lengths = Vec::from_iter(starts.chunk_by(|_, starts| !starts).map(<[_]>::len));
    assert!(starts[0] && lengths.iter().all(|length| (5..=13).contains(length)), "{lengths:?}");
    let first = puzzles().next().unwrap().0.name;
    assert!(levels().take(lengths[0]).any(|(entry, _)| entry.name == first));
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
fn no_level_rests_on_a_rule_before_advice_has_taught_it() {
    let pieces = [
        (Kind::Cannon, "cannons"),
        (Kind::ArcherTower, "archers"),
        (Kind::Bomb, "bombs"),
        (Kind::BombTower, "bomb-towers"),
        (Kind::Wizard, "fire"),
        (Kind::Mortar, "mortar"),
        (Kind::BeamTower, "beam-tower"),
        (Kind::GustTower, "gust-tower"),
    ];
    let mut taught = HashSet::new();
    for (entry, raid) in levels() {
        if entry.advice.is_some() {
            taught.extend(entry.teaches);
        }
        let name = &entry.name;
        for (kind, idea) in pieces {
            assert!(
                taught.contains(idea) || raid.level.tiles_of(kind).is_empty(),
                "{name}: {idea}"
            );
        }
        for (ware, _) in raid.level.setup().offers() {
            assert!(taught.contains(&ware.name().to_lowercase()), "{name}: {ware:?}");
        }
        for idea in ["shield", "jump", "chains", "king"] {
            assert!(taught.contains(idea) || !is_needed(idea, &raid), "{name}: {idea}");
        }
    }
    assert!(IDEAS.iter().all(|&idea| taught.contains(idea)));
}

#[test]
fn the_first_level_is_short_cannot_be_lost_and_needs_no_idea() {
    let (entry, raid) = levels().next().unwrap();
    assert!(entry.par < Some(10) && raid.level.setup().pieces().all(|(_, p)| p.attack() == 0));
    assert!(!IDEAS.iter().any(|idea| is_needed(idea, &raid)));
}
