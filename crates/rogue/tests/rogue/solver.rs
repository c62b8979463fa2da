//! The solver and the survey.

use tilekeep_engine::search::{Job, Search, Solver, Verdict};

use crate::{after, level, open, par, solve, survey};

/// Rooms 3 to 6, each with a door and nothing else.
const REST: &str = "1X1 de1 / 1X1 de1 / 1X1 de1 / 1X1 de1";

#[test]
fn the_nearest_stairs_win_up_or_down() {
    let verdict = solve(&*open(&level("1X6 a0,0 h0,2 z0,5")));
    assert_eq!(verdict, Verdict::Win { moves: "aa".into(), turns: 2, optimal: true });
}

#[test]
fn a_search_starts_from_where_the_hero_is() {
    let verdict = solve(&*after(open(&level("1X6 a0,0 h0,2 z0,5")), "dd"));
    assert_eq!(verdict, Verdict::Win { moves: "d".into(), turns: 1, optimal: true });
}

#[test]
fn stairs_behind_a_monster_are_proven_out_of_reach() {
    assert_eq!(par(&level("1X3 h0,0 m0,1 z0,2")), None);
}

#[test]
fn a_spent_budget_gives_a_lower_bound_and_never_unwinnable() {
    let mut solver = Solver::new(&*open(&level("1X9 h0,0 z0,8")), Some(5)).unwrap();
    assert_eq!((solver.finish(), solver.states()), (Verdict::Unknown { at_least: 5 }, 5));
}

#[test]
fn a_long_search_comes_in_slices() {
    let mut solver = Solver::new(&*open(&level("200X200 h0,0 z199,199")), None).unwrap();
    assert_eq!(solver.advance(), None);
    assert!(matches!(solver.finish(), Verdict::Win { turns: 398, .. }));
}

#[test]
fn the_survey_names_gold_behind_monsters_or_stairs_and_rooms_with_no_door() {
    let expected = [
        "line 1, column 9: the gold at 0,0 in room 1 cannot be reached (no way leads to it)",
        "line 1, column 29: the gold at 0,4 in room 1 cannot be reached (no way leads to it)",
        "line 2, column 1: room 2 cannot be reached (it has no door)",
    ];
    assert_eq!(
        survey(&level(&format!("1X5 dn3 g0,0 m0,1 h0,2 z0,3 G0,4 / 1X1 / {REST}"))),
        expected
    );
}

#[test]
fn the_survey_names_a_door_that_leaves_the_hero_unable_to_move() {
    let found = survey(&level(&format!("1X2 dw1 h0,0 / 1X1 dn1 m0,0 / {REST}")));
    let trap = "line 1, column 5: room 1's west door traps the hero \
                (he arrives on room 2's north door and cannot move)";
    assert_eq!(found[0], trap);
    assert_eq!(
        found[1],
        "line 3, column 1: room 3 cannot be reached (no door in reach leads here)"
    );
}

#[test]
fn the_survey_names_a_door_beyond_which_the_stairs_are_lost() {
    let found = survey(&level(&format!("1X4 dw1 dn3 m0,1 h0,2 z0,3 / 1X1 de1 / {REST}")));
    let trap = "line 1, column 9: room 1's north door traps the hero \
                (no stairs can be reached from room 2's east door)";
    assert_eq!(found, [trap]);
}
