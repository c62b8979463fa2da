//! A player who strays from the par plan gets an answer quickly: a win, or a proof that he has lost.

use std::collections::HashSet;

use tilekeep_clash::moves::Move;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::solve::Search;
use tilekeep_clash::text::read;
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Verdict};
use tilekeep_levels::campaign;

const BUDGET: u64 = 300_000;
const MOST_STRAY_MOVES: usize = 3;

fn after(raid: &Raid, letter: char) -> Option<Raid> {
    let mut next = raid.clone();
    next.make(Move::from_letter(letter)?).ok()?;
    next.outcome().is_none().then_some(next)
}

/// Each position within a few moves of the par plan, with the moves that lead to it.
fn positions(start: &Raid) -> Vec<(String, Raid)> {
    let Verdict::Win { moves, .. } = Search::new(start, BUDGET, "").finish() else {
        panic!("no win in\n{}", start.level.setup());
    };
    let mut found = vec![(String::new(), start.clone())];
    for (count, letter) in moves.char_indices() {
        let next = after(&found[count].1, letter);
        found.extend(next.map(|raid| (moves[..=count].to_owned(), raid)));
    }
    let mut seen = HashSet::<_>::from_iter(found.iter().map(|(_, raid)| raid.state));
    let mut done = 0;
    for _ in 0..MOST_STRAY_MOVES {
        for number in std::mem::replace(&mut done, found.len())..found.len() {
            for letter in start.level.moves().iter().map(|choice| choice.letter()) {
                let (moves, raid) = &found[number];
                let next = after(raid, letter).filter(|next| seen.insert(next.state));
                found.extend(next.map(|next| (format!("{moves}{letter}"), next)));
            }
        }
    }
    found
}

fn is_answered(raid: &Raid) -> bool {
    !matches!(Search::new(raid, BUDGET, "").finish(), Verdict::Unknown { .. })
}

/// Tries up to `most` positions of each built-in raid, and names those that get no answer.
fn unanswered(most: usize) -> Vec<String> {
    let (mut dice, mut found, mut tried) = (Dice::new(0), Vec::new(), 0);
    for (entry, text) in campaign("clash") {
        let mut positions = positions(&Raid::new(read(text).unwrap().level));
        dice.shuffle(&mut positions);
        positions.truncate(most);
        tried += positions.len();
        let failures = positions.into_iter().filter(|(_, raid)| !is_answered(raid));
        found.extend(failures.map(|(moves, _)| format!("{} {moves}", entry.stem())));
    }
    println!("{} of {tried} positions get no answer", found.len());
    found.sort();
    found
}

#[test]
fn a_few_positions_of_each_raid_are_answered() {
    assert_eq!(unanswered(3), [""; 0]);
}

#[test]
fn the_positions_that_need_the_greedy_search_or_the_proof_are_answered() {
    let hard = [("big-friend", "a3a"), ("checkerboard", "wwddaw"), ("full-muster", "waaadww4w3ra")];
    for (name, moves) in hard {
        let (_, text) = campaign("clash").into_iter().find(|(it, _)| it.stem() == name).unwrap();
        let start = Raid::new(read(text).unwrap().level);
        let raid = moves.chars().fold(start, |raid, letter| after(&raid, letter).unwrap());
        assert!(is_answered(&raid), "{name} {moves}");
    }
}

/// In these five the Giant is deployed early and is already hurt. The two troops have millions of
/// states between them, and no dominance is known for a second troop. A player who asks for a hint
/// there gets the longer search, or else the last position that has a win.
#[test]
#[ignore = "takes minutes"]
fn every_position_is_answered_but_five_of_big_friend() {
    let left = ["dwwa3d", "dwwaa3", "dwwdd3", "dwwdr3", "dwww3rr"];
    assert_eq!(unanswered(usize::MAX), left.map(|moves| format!("big-friend {moves}")));
}
