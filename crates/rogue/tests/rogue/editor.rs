//! Each change that the editor can make.

use tilekeep_engine::edit::{Change, Edit};
use tilekeep_engine::game::Game;
use tilekeep_engine::grid::Pos;
use tilekeep_rogue::Rogue;

use crate::{level, par, survey};

/// The first room after a change to it.
fn changed(room: &str, change: Change) -> Result<String, String> {
    let mut draft = Rogue.draft(&level(room)).unwrap().level;
    draft.apply(change).map(|()| draft.text().lines().next().unwrap().into())
}

fn place(glyph: &str, row: i32, col: i32) -> Change {
    let look = Rogue.palette().iter().find(|look| look.ascii == glyph).unwrap();
    Change::Place { at: Pos::new(row, col), kind: look.kind }
}

#[test]
fn the_blank_level_is_clean_and_can_be_won() {
    let blank = Rogue.blank();
    assert!(Rogue.open(&blank, 0).unwrap().warnings.is_empty());
    assert!(survey(&blank).is_empty() && par(&blank).is_some());
}

#[test]
fn things_go_on_the_floor_and_doors_in_the_walls() {
    assert_eq!(changed("2X2 h0,0 p1,1", place("8", 2, 2)).unwrap(), "2X2 h0,0 G1,1");
    assert_eq!(changed("2X2 h0,0", place("+", 2, 3)).unwrap(), "2X2 de2 h0,0");
    for refused in [place("8", 0, 1), place("+", 2, 2), place("+", 0, 0), place("+", 1, 4)] {
        assert!(changed("2X2 h0,0", refused).is_err(), "{refused:?}");
    }
}

#[test]
fn the_hero_can_be_moved_but_not_erased_or_covered() {
    assert_eq!(changed("2X2 h0,0", place("@", 2, 2)).unwrap(), "2X2 h1,1");
    assert!(changed("2X2 h0,0", place("*", 1, 1)).is_err());
    assert!(changed("2X2 h0,0", Change::Erase { at: Pos::new(1, 1) }).is_err());
}

#[test]
fn a_door_can_be_moved_to_another_wall_or_erased() {
    let (from, to) = (Pos::new(1, 3), Pos::new(3, 2));
    assert_eq!(changed("2X2 de1 h0,0", Change::Move { from, to }).unwrap(), "2X2 ds2 h0,0");
    assert_eq!(changed("2X2 de1 h0,0", Change::Erase { at: from }).unwrap(), "2X2 h0,0");
}

#[test]
fn raising_a_thing_gives_the_greater_of_its_pair() {
    let raise = Change::Raise { at: Pos::new(1, 2), by: 1 };
    assert_eq!(changed("1X2 h0,0 m0,1", raise).unwrap(), "1X2 h0,0 M0,1");
}

#[test]
fn a_shrinking_room_keeps_its_doors_and_its_hero() {
    let shrink = Change::Resize { at: Pos::new(1, 1), rows: -1, cols: -1 };
    assert_eq!(changed("3X3 de3 g0,0 p0,2 h2,2", shrink).unwrap(), "2X2 de2 g0,0 h1,1");
    assert!(changed("1X1 h0,0", shrink).is_err());
}

/// Otherwise it would be a step to undo that shows nothing, and would end what could be redone.
#[test]
fn placing_or_raising_what_is_there_already_is_refused() {
    let raise = |col, by| Change::Raise { at: Pos::new(1, col), by };
    for idle in [place("@", 1, 1), place("T", 1, 2), place("+", 1, 4), raise(2, 1), raise(3, -1)] {
        assert!(changed("1X3 de1 h0,0 M0,1 g0,2", idle).is_err(), "{idle:?}");
    }
}
