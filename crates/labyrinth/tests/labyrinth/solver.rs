use proptest::prelude::*;
use tilekeep_engine::search::{Job, Search, Solver, Verdict};

use crate::support::{cases, exhaust, open, par, play, rolling, small_hunt, small_maze, solve};

fn win(moves: &str) -> Verdict {
    Verdict::Win { moves: moves.into(), turns: moves.len() as u32, optimal: true }
}

#[test]
fn a_plan_waits_for_a_monster_to_leave_the_way() {
    assert_eq!(solve(&*open("#.#/@M*", rolling("www"))), win("wdd"));
}

#[test]
fn a_plan_goes_to_the_far_chest_when_the_near_one_falls() {
    assert_eq!(solve(&*open("*...@.*M", rolling("a"))), win("aaaa"));
}

#[test]
fn a_walled_off_doomed_or_guarded_chest_is_proven_unwinnable() {
    for (maze, rolls) in
        [("@#*", ""), ("@..", ""), ("@.*M", "a"), ("@...M...*", ""), ("@.*M#*", "a")]
    {
        assert_eq!(solve(&*open(maze, rolling(rolls))), Verdict::Unwinnable, "{maze}");
    }
}

#[test]
fn a_game_in_progress_is_solved_from_where_it_stands() {
    assert_eq!(solve(&*play("@..*", "d", "")), win("dd"));
    assert_eq!(solve(&*play("@*", "d", "")), win(""));
    assert_eq!(solve(&*play("*@M", "d", "")), Verdict::Unwinnable);
}

#[test]
fn the_best_case_is_the_walk_to_the_nearest_chest_whatever_the_monsters_do() {
    let best_case = |maze| open(maze, 0).solver().unwrap().best_case();
    assert_eq!(best_case("*...@M*"), Some(2));
    assert_eq!(best_case("@#*"), None);
}

#[test]
fn a_large_maze_is_searched_in_many_slices() {
    let rows = format!("@{}{}*", format!("{}/", ".".repeat(299)).repeat(299), ".".repeat(299));
    let mut solver = Solver::new(&*open(&rows, 0), None).unwrap();
    let mut slices = 1;
    let verdict = loop {
        match solver.advance() {
            Some(verdict) => break verdict,
            None => slices += 1,
        }
    };
    assert!(matches!(verdict, Verdict::Win { turns: 598, .. }) && slices > 5, "{slices}");
}

#[test]
fn a_hunt_is_solved_with_waits_or_proven_lost() {
    assert_eq!(solve(&*open("#..##/@<.*#/.#..#", 0)), win("srrwdwdsd"));
    assert_eq!(solve(&*open("@..H*", 0)), Verdict::Unwinnable);
    assert_eq!(solve(&*open("@O.*", 0)), Verdict::Unwinnable);
    assert_eq!(solve(&*open("@O#*M", 0)), Verdict::Unwinnable);
}

#[test]
fn a_yard_of_boulders_is_searched_in_slices_until_the_budget_ends() {
    let yard = "@......##/.O.O.O.##/.......O*/.O.O.O.##/.......##";
    let mut solver = Solver::new(&*open(yard, 0), Some(20_000)).unwrap();
    assert_eq!(solver.advance(), None);
    assert!(matches!(solver.finish(), Verdict::Unknown { at_least: 10.. }));
    assert!(solver.states() <= 20_000);
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn the_solver_agrees_with_exhaustive_search(maze in small_maze(), seed: u64) {
        let game = open(&maze, seed);
        let par = par(&*game);
        prop_assert_eq!(par, exhaust(&*game, par.unwrap_or(40), |_, _| true));
    }

    #[test]
    fn the_solver_agrees_with_exhaustive_search_on_hunts(maze in small_hunt("HHOO<>^v")) {
        let game = open(&maze, 0);
        prop_assert_eq!(par(&*game), exhaust(&*game, 1000, |_, _| true));
    }

    /// With dice no position comes twice, so only so many rounds can be tried.
    #[test]
    fn the_solver_agrees_on_hunts_with_wanderers(maze in small_hunt("MMHO>v"), seed: u64) {
        let game = open(&maze, seed);
        let exhausted = |most: u32| exhaust(&*game, most, |_, _| true);
        match Solver::new(&*game, Some(2000)).unwrap().finish() {
            Verdict::Win { turns, .. } => prop_assert_eq!(exhausted(turns), Some(turns)),
            Verdict::Unknown { at_least } => prop_assert_eq!(exhausted(at_least.min(12) - 1), None),
            Verdict::Unwinnable => prop_assert_eq!(exhausted(10), None),
        }
    }

    #[test]
    fn a_spent_budget_gives_a_true_lower_bound(
        maze in prop_oneof![small_maze(), small_hunt("HO>v")],
        seed: u64,
        budget in 0..30u64,
    ) {
        let game = open(&maze, seed);
        let mut solver = Solver::new(&*game, Some(budget)).unwrap();
        match solver.finish() {
            Verdict::Unknown { at_least } => prop_assert!(par(&*game).is_none_or(|p| p >= at_least)),
            decided => prop_assert_eq!(decided, solve(&*game)),
        }
        prop_assert!(solver.states() <= budget);
    }
}
