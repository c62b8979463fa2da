use proptest::prelude::*;
use tilekeep_engine::edit::{Change, Draft, Edit};
use tilekeep_engine::game::Game;
use tilekeep_engine::grid::Pos;
use tilekeep_labyrinth::Labyrinth;

use crate::support::{cases, open, par, small_maze};

fn draft(maze: &str) -> Box<dyn Draft> {
    Labyrinth.draft(&maze.replace('/', "\n")).unwrap().level
}

fn edited(maze: &str, change: Change) -> Result<String, String> {
    let mut draft = draft(maze);
    draft.apply(change)?;
    Ok(draft.text().trim_end_matches('\n').replace('\n', "/"))
}

fn place(glyph: &str, col: i32) -> Change {
    let look = Labyrinth.palette().iter().find(|look| look.ascii == glyph).unwrap();
    Change::Place { at: Pos::new(0, col), kind: look.kind }
}

fn carry(from: i32, to: i32) -> Change {
    Change::Move { from: Pos::new(0, from), to: Pos::new(0, to) }
}

fn resize(rows: i32, cols: i32) -> Change {
    Change::Resize { at: Pos::new(0, 0), rows, cols }
}

#[test]
fn the_blank_maze_can_be_won() {
    assert!(Labyrinth.recognises(&Labyrinth.blank()));
    assert!(par(&*open(&Labyrinth.blank(), 0)).is_some());
}

#[test]
fn a_piece_takes_the_place_of_what_was_there() {
    assert_eq!(edited("@#M", place("M", 1)).unwrap(), "@MM");
    assert_eq!(edited("@#M", place("*", 2)).unwrap(), "@#*");
    assert_eq!(edited("@O>", place("H", 1)).unwrap(), "@H>");
    assert_eq!(edited("@O>", place("v", 2)).unwrap(), "@Ov");
    assert_eq!(edited("@O>", carry(1, 2)).unwrap(), "@ O");
    assert_eq!(edited("@#M", carry(2, 1)).unwrap(), "@M ");
    assert_eq!(edited("@#M", Change::Erase { at: Pos::new(0, 1) }).unwrap(), "@ M");
}

#[test]
fn the_player_can_be_moved_but_not_lost() {
    assert_eq!(edited("@#M", place("@", 2)).unwrap(), " #@");
    assert_eq!(edited("@#M", carry(0, 1)).unwrap(), " @M");
    for change in [place("#", 1), carry(0, 1), Change::Erase { at: Pos::new(0, 1) }, resize(0, -1)]
    {
        assert!(edited("M@", change).is_err(), "{change:?}");
    }
}

#[test]
fn a_border_moves_with_the_edge() {
    assert_eq!(edited("####/#@*#/####", resize(1, 1)).unwrap(), "#####/#@* #/#   #/#####");
    assert_eq!(edited("####/#@*#/####", resize(0, -1)).unwrap(), "###/#@#/###");
    assert_eq!(edited("@*/M#", resize(1, 1)).unwrap(), "@* /M# /   ");
}

#[test]
fn a_maze_cannot_be_resized_past_the_limits() {
    assert!(edited("@*", resize(999, 998)).is_ok());
    for change in [resize(1000, 0), resize(0, 999), resize(-1, 0), resize(i32::MAX, i32::MIN)] {
        assert!(edited("@*", change).is_err(), "{change:?}");
    }
}

#[test]
fn a_heading_counts_as_a_comment() {
    assert!(Labyrinth.has_comments("My maze\n@*") && !Labyrinth.has_comments("\n@*\n"));
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_draft_saves_and_opens_as_itself_after_any_changes(
        maze in small_maze(),
        changes in prop::collection::vec((0..13usize, 0..8, 0..8, -2..3, -2..3), 0..30),
    ) {
        let mut edited = draft(&maze);
        for (kind, row, col, rows, cols) in changes {
            let (size, before) = (edited.size(), edited.text());
            let at = size.clamp(Pos::new(row, col));
            let change = match kind {
                10 => Change::Erase { at },
                11 => Change::Move { from: at, to: size.clamp(Pos::new(row + rows, col + cols)) },
                12 => Change::Resize { at, rows, cols },
                _ => Change::Place { at, kind: Labyrinth.palette()[kind].kind },
            };
            if edited.apply(change).is_err() {
                prop_assert_eq!(edited.text(), before);
            }
            let reopened = draft(&edited.text());
            prop_assert_eq!((reopened.size(), reopened.focus()), (edited.size(), edited.focus()));
            prop_assert!(edited.size().positions().all(|at| reopened.tile(at) == edited.tile(at)));
        }
    }
}
