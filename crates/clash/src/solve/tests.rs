//! The passes that a search reaches only on large levels, held to each other on small ones.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use super::*;
use crate::level::Level;
use crate::piece::{Kind, Piece};
use crate::setup::Setup;
use crate::tiles::Spot;

/// A crowded corner, where a Barbarian who has his abilities needs them.
fn crowded(dice: &mut Dice) -> Option<Raid> {
    let side = dice.between(4..=6);
    let spot = |dice: &mut Dice| {
        Spot::new(Pos::new(dice.between(0..=side - 1), dice.between(0..=side - 1)))
    };
    let mut setup = Setup::new(spot(dice)?);
    setup.set_barbarian_level(dice.between(5..=10) as u8);
    setup
        .place(spot(dice)?, Piece { kind: Kind::TownHall, level: dice.between(8..=18) as u8 })
        .ok()?;
    for _ in 0..2 * side {
        let kind = Kind::from_letter(dice.pick(&['c', 'a', 'a', 'B', 'Z', 'Z', 'w', 'b'])?)?;
        // A tile that is drawn twice keeps its first piece.
        let _ = setup.place(spot(dice)?, Piece { kind, level: dice.between(1..=8) as u8 });
    }
    Level::new(setup).map(Raid::new)
}

/// The turns of a pass's first win, `Some(None)` if it finds none, or `None` if it takes long.
fn run(problem: &Rc<Problem>, aim: Aim, lenient: bool) -> Option<Option<usize>> {
    let mut pass = Pass::new(problem.clone(), aim, lenient);
    for _ in 0..3000 {
        if pass.at_least().is_none() {
            return Some(None);
        }
        if let Some(plan) = pass.expand() {
            assert!(lenient || problem.replay(&plan).is_some());
            return Some(Some(
                plan.iter().filter(|&&order| problem.orders[order as usize].is_turn()).count(),
            ));
        }
    }
    None
}

#[test]
fn every_aim_agrees_on_whether_there_is_a_win_and_lenient_rules_are_never_harder() {
    let mut dice = Dice::new(1);
    let mut seen = [0; 2];
    for raid in (0..150).filter_map(|_| crowded(&mut dice)) {
        let problem = Rc::new(Problem::new(&raid, ""));
        let Some(exact) = run(&problem, Aim::Shortest, false) else { continue };
        let level = raid.level.setup();
        seen[usize::from(exact.is_some())] += 1;
        for aim in [Aim::AnyWin, Aim::NoWin] {
            let other = run(&problem, aim, false);
            assert!(other.is_none_or(|other| other.is_some() == exact.is_some()), "{level}");
        }
        if let Some(par) = exact {
            assert_ne!(run(&problem, Aim::NoWin, true), Some(None), "{level}");
            let lenient = run(&problem, Aim::Shortest, true);
            assert!(lenient.is_none_or(|win| win.is_some_and(|turns| turns <= par)), "{level}");
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}
