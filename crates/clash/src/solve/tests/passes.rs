//! The aims of a pass, and its relaxed rules, checked against the plain A*.

use std::rc::Rc;

use tilekeep_engine::random::Dice;

use super::{crowded, raid};
use crate::solve::pass::{Aim, Pass};
use crate::solve::problem::Problem;
use crate::troop::Troop;

/// The turns of a pass's first win, `Some(None)` if it finds none, or `None` if it takes long.
fn first_win(problem: &Rc<Problem>, aim: Aim, relaxed: bool) -> Option<Option<usize>> {
    let mut pass = Pass::new(problem.clone(), aim, relaxed);
    for _ in 0..3000 {
        if pass.at_least().is_none() {
            return Some(None);
        }
        if let Some(plan) = pass.expand() {
            assert!(relaxed || problem.replay(&plan).is_some());
            return Some(Some(
                plan.iter().filter(|&&order| problem.orders[order as usize].is_turn()).count(),
            ));
        }
    }
    None
}

#[test]
fn every_aim_agrees_on_whether_there_is_a_win_and_relaxed_rules_are_never_harder() {
    let mut dice = Dice::new(1);
    let mut seen = [0; 2];
    for raid in (0..150).filter_map(|_| crowded(&mut dice)) {
        let problem = Rc::new(Problem::new(&raid, ""));
        let Some(exact) = first_win(&problem, Aim::Shortest, false) else { continue };
        let level = raid.level.setup();
        seen[usize::from(exact.is_some())] += 1;
        for aim in [Aim::AnyWin, Aim::NoWin] {
            let other = first_win(&problem, aim, false);
            assert!(other.is_none_or(|other| other.is_some() == exact.is_some()), "{level}");
        }
        if let Some(par) = exact {
            assert_ne!(first_win(&problem, Aim::NoWin, true), Some(None), "{level}");
            let relaxed = first_win(&problem, Aim::Shortest, true);
            assert!(relaxed.is_none_or(|win| win.is_some_and(|turns| turns <= par)), "{level}");
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn a_proof_that_compares_damage_agrees_with_a_star() {
    let (mut dice, mut seen) = (Dice::new(3), [0; 2]);
    for mut raid in (0..150).filter_map(|_| crowded(&mut dice)) {
        raid.state[Troop::Barbarian].health /= 2;
        let problem = Rc::new(Problem::new(&raid, "K"));
        let [exact, proof] = [Aim::Shortest, Aim::NoWin].map(|aim| first_win(&problem, aim, false));
        if let (true, Some(exact), Some(proof)) = (problem.damage_never_harms(), exact, proof) {
            assert_eq!(exact.is_some(), proof.is_some(), "{}", raid.level.setup());
            seen[usize::from(exact.is_some())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn a_proof_does_not_try_every_way_to_dent_harmless_buildings() {
    let stores = "G 0 2  u 0 2 9  G 2 0  u 2 0 9  G 2 2  u 2 2 9";
    let raid = raid(&format!("0 0  W 3 1 h 3  W 2 3 v 3  {stores}  b 3 0  u 3 0 17  t 5 5"));
    let problem = Rc::new(Problem::new(&raid, ""));
    assert_eq!(first_win(&problem, Aim::Shortest, false), None);
    assert_eq!(first_win(&problem, Aim::NoWin, false), Some(None));
}

#[test]
fn a_pass_that_wins_from_its_last_node_has_not_ruled_out_every_win() {
    let problem = Rc::new(Problem::new(&raid("0 0  U 13  t 1 0"), ""));
    let mut pass = Pass::new(problem, Aim::AnyWin, false);
    assert!(pass.expand().is_some());
    assert_eq!(pass.at_least(), Some(0));
}
