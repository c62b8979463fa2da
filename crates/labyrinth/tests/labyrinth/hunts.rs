//! The rules of hunters, sentries and boulders.

use tilekeep_engine::rules::Chance;

use crate::support::{open, play, shown, won};

/// The maze after `moves`, with `.` for floor.
fn after(maze: &str, moves: &str) -> String {
    shown(&*play(maze, moves, "")).replace(' ', ".")
}

#[test]
fn only_a_hunt_has_a_move_that_waits() {
    for hunt in ["@#H", "@#O", "@#<", "@#>", "@#^", "@#v"] {
        assert_eq!(play(hunt, "r", "").turns(), 1);
    }
    assert!(open("@#M", 0).play('r').is_err());
}

#[test]
fn a_boulder_is_pushed_only_onto_a_free_tile() {
    assert_eq!(after("@O..", "dd"), "..@O");
    for stuck in ["@O", "@O#", "@OO.", "@O*", "@OH"] {
        assert_eq!(after(stuck, "d"), stuck);
    }
}

#[test]
fn a_boulder_stops_every_monster() {
    assert_eq!(after("@OH", "r"), "@OH");
    assert_eq!(after("@O<", "r"), "@O>");
    assert_eq!(shown(&*play("@OM", "r", "a")), "@OM");
}

#[test]
fn a_hunter_takes_two_steps_across_before_any_up_or_down() {
    assert_eq!(after("...H/..../@...", "r"), ".H../..../@...");
    assert_eq!(after(".H/../../@.", "r"), "../H./../@.");
}

#[test]
fn a_hunter_that_cannot_step_across_steps_towards_the_players_row() {
    assert_eq!(after(".#H/.../@..", "r"), ".#./.H./@..");
    assert_eq!(after("@#H/...", "r"), "@#H/...");
    assert_eq!(after("H./#./@.", "r"), "H./#./@.");
}

#[test]
fn a_chest_stops_a_hunter_and_turns_a_sentry() {
    assert_eq!(after("@*H", "r"), "@*H");
    assert_eq!(after("@*<", "r"), "@*>");
}

#[test]
fn a_sentry_takes_a_round_to_turn() {
    let rounds = ["r", "rr", "rrr"].map(|moves| after("@#v/##.", moves));
    assert_eq!(rounds, ["@#./##v", "@#./##^", "@#^/##."]);
}

#[test]
fn monsters_move_in_reading_order_and_block_each_other() {
    assert_eq!(after("@#>>.", "r"), "@#<.>");
    assert_eq!(after("@#.<<", "r"), "@#<<.");
    assert_eq!(after("HH...@", "r"), "H..H.@");
}

#[test]
fn meeting_a_hunter_or_a_sentry_loses_and_no_other_monster_moves() {
    for (maze, moves, end) in [
        ("H@.<", "r", ".H.<"),
        ("H.@.<", "r", "..H.<"),
        (">@.H", "r", ".>.H"),
        ("@^H.", "d", ".^H."),
    ] {
        assert_eq!((after(maze, moves), won(&*play(maze, moves, ""))), (end.into(), Some(false)));
    }
    assert_eq!(play("H@", "r", "").summary(), "A hunter stepped onto you at 0,1.");
}

#[test]
fn reaching_the_chest_wins_before_the_hunter_moves() {
    assert_eq!(won(&*play("@*H", "d", "")), Some(true));
}

#[test]
fn only_wanderers_roll_dice() {
    assert_eq!(shown(&*play("@#H#>.#.M.", "rr", "dd")), "@#H# <#  M");
    assert_eq!(shown(&*play("@#H#>.#.M.", "rr", "da")), "@#H# <# M ");
    assert_eq!([open("@H", 0).chance(), open("@HM", 0).chance()], [Chance::None, Chance::Outcome]);
    assert_eq!(open("@.H", 1).digest(), open("@.H", 2).digest());
}

#[test]
fn the_way_that_a_sentry_faces_is_in_the_digest() {
    assert_ne!(open("@#>", 0).digest(), play("@#>", "r", "").digest());
}
