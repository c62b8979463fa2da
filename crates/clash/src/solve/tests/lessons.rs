//! Searches that build on each other's lessons, checked against searches that know nothing.

use std::cell::Cell;

use tilekeep_engine::play::Play;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::Rules;
use tilekeep_engine::search::{Clues, Solve, Verdict};

use super::bounds::extended_setup;
use super::crowded;
use crate::level::Level;
use crate::raid::Raid;

const BUDGET: u64 = 1500;

/// The turns of the shortest win, `Some(None)` if there is none, or `None` if it is undecided.
fn answer(verdict: Verdict) -> Option<Option<u32>> {
    if verdict == Verdict::Unwinnable { Some(None) } else { verdict.par().map(Some) }
}

/// Solves positions near the start and near a plan, and counts the states with and without notes.
fn compare(start: &Raid, dice: &mut Dice, states: &mut [u64; 2]) {
    let (notes, mut raid) = (Cell::new(None), start.clone());
    for _ in 0..20 {
        let mut alone = raid.search(BUDGET);
        let verdict = alone.finish();
        let mut taught =
            raid.search_with(BUDGET, &|| Clues { notes: notes.take(), ..Clues::default() });
        let (Some(expected), Some(found)) = (answer(verdict.clone()), answer(taught.finish()))
        else {
            return;
        };
        assert_eq!(found, expected, "{}\n{:?}", raid.level.setup(), raid.state);
        *states = [states[0] + taught.states(), states[1] + alone.states()];
        notes.set(taught.into_notes());

        let any = dice.pick(&Vec::from_iter(raid.legal_moves().iter()));
        let letter = match verdict {
            Verdict::Win { moves, .. } if dice.percent(40) => moves.chars().next(),
            _ => any,
        };
        assert!(raid.advance(letter.unwrap()));
        if raid.outcome().is_some() || expected.is_none() && dice.percent(50) {
            raid = start.clone();
        }
    }
}

#[test]
fn lessons_change_no_answer_and_spare_most_states_in_a_classic_raid() {
    let (mut dice, mut states) = (Dice::new(1), [0; 2]);
    for _ in 0..120 {
        crowded(&mut dice).inspect(|raid| compare(raid, &mut dice, &mut states));
    }
    assert!(states[0] > 5000 && 2 * states[0] < states[1], "{states:?}");
}

#[test]
fn so_they_do_in_an_extended_raid() {
    let (mut dice, mut states) = (Dice::new(2), [0; 2]);
    for _ in 0..120 {
        let raid = extended_setup(&mut dice).and_then(Level::new).map(Raid::new);
        raid.inspect(|raid| compare(raid, &mut dice, &mut states));
    }
    assert!(states[0] > 5000 && 2 * states[0] < states[1], "{states:?}");
}
