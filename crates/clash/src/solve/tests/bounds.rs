//! Neither lower bound ever overestimates.
//!
//! Each test plays every move from a position, by the rules alone, until it has seen enough states.
//! Every win among them is a real one, so no bound may ask for more than that win took.

use hashbrown::HashMap;
use tilekeep_engine::random::Dice;

use super::{raid, scatter, tile_in_corner};
use crate::level::Level;
use crate::loot::Ware;
use crate::piece::{Kind, Piece};
use crate::raid::Raid;
use crate::setup::Setup;
use crate::solve::arsenal::Arsenal;
use crate::solve::bound::TurnBound;
use crate::solve::siege::is_doomed;
use crate::state::{Outcome, State};
use crate::tiles::Tiles;
use crate::troop::Troop;

const MOST_STATES: usize = 2000;
/// The moves to forbid, which are often none.
const BANS: [&str; 7] = ["", "", "", "x", "K", "xK", "2b"];

/// A state that can be won, and the best that any win from it was seen to do.
struct Winnable {
    state: State,
    fewest_turns: u16,
    /// The most health that the Barbarian ended with.
    health_left: u16,
}

/// Searches breadth first from the raid's position, then works back from every win.
fn winnable_states(raid: &Raid, forbidden: &str) -> Vec<Winnable> {
    let level = &raid.level;
    let mut states = vec![raid.state];
    let mut numbers: HashMap<State, usize> = HashMap::from([(raid.state, 0)]);
    let mut edges = Vec::new();
    for from in 0..MOST_STATES {
        let Some(&before) = states.get(from) else { break };
        let allowed = level.moves().iter().filter(|choice| !forbidden.contains(choice.letter()));
        for &choice in allowed.filter(|_| before.outcome(level).is_none()) {
            let mut after = before;
            if after.play(level, choice, &mut ()).is_ok() {
                let to = *numbers.entry(after).or_insert_with(|| {
                    states.push(after);
                    states.len() - 1
                });
                // The beat moves on with every turn, and with nothing else.
                edges.push((from, to, u16::from(after.beat != before.beat)));
            }
        }
    }
    let won = |state: &State| state.outcome(level) == Some(Outcome::Won);
    let mut best =
        Vec::from_iter(states.iter().map(|it| won(it).then(|| (0, it.barbarian().health))));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(from, to, cost) in edges.iter().rev() {
            let Some((turns, health)) = best[to] else { continue };
            let (old_turns, old_health) = best[from].unwrap_or((u16::MAX, 0));
            let new = Some((old_turns.min(turns + cost), old_health.max(health)));
            changed |= std::mem::replace(&mut best[from], new) != new;
        }
    }
    let playing = states.into_iter().zip(best).filter(|(state, _)| !won(state));
    playing
        .filter_map(|(state, best)| {
            best.map(|(fewest_turns, health_left)| Winnable { state, fewest_turns, health_left })
        })
        .collect()
}

/// A random level in a walled corner.
fn small_setup(dice: &mut Dice, letters: &str, barbarian_level: i32) -> Option<Setup> {
    let side = dice.between(3..=6);
    let mut setup = Setup::new(tile_in_corner(dice, side));
    setup.set_barbarian_level(barbarian_level as u8);
    let hall = Piece { kind: Kind::TownHall, level: dice.between(1..=barbarian_level) as u8 };
    setup.place(tile_in_corner(dice, side), hall).ok()?;
    let count = dice.between(1..=2 * side);
    scatter(&mut setup, dice, side, letters, count);
    for at in Tiles::ALL.into_iter().filter(|at| i32::from(at.row().max(at.col())) == side) {
        setup.place(at, Piece::new(Kind::Wall)).unwrap();
    }
    Some(setup)
}

/// The raid after a few random moves. Half the time the Barbarian starts wounded, so that the King
/// ability is within reach of a short search.
fn under_way(dice: &mut Dice, setup: Setup) -> Raid {
    let mut raid = Raid::new(Level::new(setup).unwrap());
    if dice.percent(50) {
        raid.state[Troop::Barbarian].health = raid.state.barbarian().health * 9 / 20;
    }
    for _ in 0..dice.below(6) {
        let mut next = raid.state;
        let played = next.play(&raid.level, dice.pick(raid.level.moves()).unwrap(), &mut ());
        if played.is_ok() && next.outcome(&raid.level).is_none() {
            raid.state = next;
        }
    }
    raid
}

/// Checks the bound on turns in every winnable state, and gives those in which it is exact.
fn check_turns(raid: &Raid, forbidden: &str) -> Vec<State> {
    let (level, arsenal) = (&raid.level, Arsenal::new(&raid.level, &raid.state, forbidden));
    let bound = TurnBound::new(level, &raid.state, &arsenal);
    let mut exact = Vec::new();
    for Winnable { state, fewest_turns, .. } in winnable_states(raid, forbidden) {
        let turns = bound.turns_left(level, &arsenal, &state);
        assert!(
            turns.is_some_and(|turns| turns <= fewest_turns) && !is_doomed(level, &arsenal, &state),
            "bound {turns:?}, won in {fewest_turns} without {forbidden:?}\n{}\n{state:?}",
            level.setup()
        );
        exact.extend((turns == Some(fewest_turns)).then_some(state));
    }
    exact
}

/// Checks the bound on damage likewise.
fn check_damage(raid: &Raid, forbidden: &str) -> Vec<State> {
    let mut exact = Vec::new();
    let (level, arsenal) = (&raid.level, Arsenal::new(&raid.level, &raid.state, forbidden));
    for Winnable { mut state, health_left, .. } in winnable_states(raid, forbidden) {
        // Without the King ability nothing heals him or depends on his health, so the same
        // moves win with one point more than the damage that they cost.
        if arsenal.has_king(&state) {
            continue;
        }
        let damage = state.barbarian().health - health_left;
        state[Troop::Barbarian].health = damage + 1;
        assert!(!is_doomed(level, &arsenal, &state), "{}\n{state:?}", level.setup());
        state[Troop::Barbarian].health = damage;
        exact.extend((damage > 0 && is_doomed(level, &arsenal, &state)).then_some(state));
    }
    exact
}

pub fn extended_setup(dice: &mut Dice) -> Option<Setup> {
    let barbarian_level = dice.between(1..=12);
    let mut setup = small_setup(dice, "caZwwwwbMLFFgvGVD", barbarian_level)?;
    setup.set_purse(dice.between(0..=3), dice.between(0..=3)).unwrap();
    for ware in Ware::ALL {
        if dice.percent(35) {
            setup.offer(ware, dice.between(1..=2)).unwrap();
        }
    }
    Some(setup)
}

/// A bound that is never exact would pass even if it grew by one.
fn assert_often_exact_with(troops: &[Troop], exact: &[State]) {
    for &troop in troops {
        let count = exact.iter().filter(|state| state.fighter(troop).is_some()).count();
        assert!(count >= 50, "exact in only {count} states with the {}", troop.name());
    }
}

#[test]
fn the_bound_on_turns_never_overestimates_in_a_classic_raid() {
    let (mut dice, mut exact) = (Dice::new(1), Vec::new());
    for _ in 0..200 {
        let barbarian_level = dice.between(1..=14);
        let Some(setup) = small_setup(&mut dice, "caBZwwwwb", barbarian_level) else { continue };
        exact.extend(check_turns(&under_way(&mut dice, setup), dice.pick(&BANS).unwrap()));
    }
    assert_often_exact_with(&[Troop::Barbarian, Troop::Angry], &exact);
}

#[test]
fn the_bound_on_turns_never_overestimates_in_an_extended_raid() {
    let (mut dice, mut exact) = (Dice::new(2), Vec::new());
    for _ in 0..200 {
        let Some(setup) = extended_setup(&mut dice) else { continue };
        exact.extend(check_turns(&under_way(&mut dice, setup), dice.pick(&BANS).unwrap()));
    }
    assert_often_exact_with(&Troop::ALL, &exact);
}

#[test]
fn the_bound_on_damage_never_overestimates() {
    let (mut dice, mut exact) = (Dice::new(3), Vec::new());
    for _ in 0..300 {
        let barbarian_level = dice.between(3..=11);
        let Some(setup) = small_setup(&mut dice, "ccaaaBwb", barbarian_level) else { continue };
        let raid = under_way(&mut dice, setup);
        let forbidden = dice.pick(&["", "", "x", "K"]).unwrap();
        exact.extend(check_damage(&raid, forbidden));
    }
    assert_often_exact_with(&[Troop::Barbarian, Troop::Angry], &exact);
}

#[test]
fn the_bound_on_turns_allows_for_a_troop_deployed_at_a_distant_camp() {
    let raid = raid("9 0  t 0 9  D 0 8  P 0 1  O 3 1");
    assert!(check_turns(&raid, "").contains(&raid.state));
}

#[test]
fn the_bound_on_damage_allows_for_a_jump_from_out_of_range_to_beside_a_tower() {
    let raid = raid("0 0  U 4  W 0 1 h 2  a 0 4  t 1 3  u 1 3 4  w 1 2  w 1 4  w 2 3");
    let exact = check_damage(&raid, "K");
    assert!(exact.iter().any(|state| state.barbarian().at == raid.state.barbarian().at));
}
