use proptest::prelude::*;
use tilekeep_engine::files::MemoryFiles;
use tilekeep_engine::game::Game;
use tilekeep_engine::line::{Transcript, transcribe};
use tilekeep_engine::random::Dice;
use tilekeep_labyrinth::Labyrinth;

use crate::support::{cases, rolling};

const CROWD: &str = "@#       \n##  M  M \n##  M   *\n";

fn run_with(files: &mut MemoryFiles, maze: Option<&str>, seed: u64, input: &str) -> Transcript {
    transcribe(input.as_bytes(), files, |console| Labyrinth.line_mode(maze, seed, console)).unwrap()
}

fn run(maze: &str, seed: u64, input: &str) -> Transcript {
    run_with(&mut MemoryFiles::default(), Some(maze), seed, input)
}

fn one_file(path: &str, text: &str) -> MemoryFiles {
    MemoryFiles([(path.into(), text.into())].into())
}

#[test]
fn with_no_file_the_default_field_is_printed() {
    assert_eq!(
        run_with(&mut MemoryFiles::default(), None, 0, "").out,
        "############\n#*         #\n#       M  #\n#   M    @ #\n############\n\n"
    );
}

#[test]
fn each_letter_of_a_run_in_either_case_is_a_round_printed_at_full_width() {
    assert_eq!(run("@\n# *", 0, "dA\n").out, "@  \n# *\n\n @ \n# *\n\n@  \n# *\n\n");
}

#[test]
fn r_waits_in_a_hunt_and_is_no_command_in_another_maze() {
    assert_eq!(run("@#> *", 0, "rR\n").out, "@#> *\n\n@# >*\n\n@# <*\n\n");
    assert_eq!(run("@ *", 0, "dr\n").out, "@ *\n\n");
}

#[test]
fn a_saved_hunt_goes_on_as_it_would_have() {
    let (hunt, files) = ("@O  #H \n    #*>\n", &mut MemoryFiles::default());
    let loaded = run_with(files, Some(hunt), 0, "d\nk\nr\nl\nsd\n").out;
    assert_eq!(loaded.rsplit("\n\n").nth(1), run(hunt, 1, "dsd\n").out.rsplit("\n\n").nth(1));
    assert_eq!(files.0["savegame.txt"], " @O #H \n    #*<\n");
}

#[test]
fn a_win_ends_the_run_and_the_program() {
    assert_eq!(run("@* ", 0, "dd\nk\n").out, "@* \n\n @ \n\nYou win: the treasure is yours!\n");
}

#[test]
fn a_loss_shows_the_monster_over_the_player() {
    assert_eq!(run("@M", rolling("a"), "w").out, "@M\n\nM \n\nYou lose: a monster got you.\n");
}

#[test]
fn x_exits() {
    assert_eq!(run("@*", 0, "x\nd\n"), Transcript { out: "@*\n\n".into(), errors: String::new() });
}

#[test]
fn any_other_line_gets_one_line_of_complaint_and_changes_nothing() {
    for line in ["", "q", "ddq", "d d", "x y", "kk", "\x1b[2J"] {
        let played = run(CROWD, 5, &format!("w\n{line}\nw\n"));
        assert_eq!(played.out, run(CROWD, 5, "ww").out, "{line}");
        assert_eq!(played.errors.lines().count(), 1, "{line}");
        assert!(!played.errors.contains('\x1b'));
    }
}

#[test]
fn a_save_is_exactly_the_rows_on_the_screen() {
    let mut files = MemoryFiles::default();
    let played = run_with(&mut files, Some("P..\n-$"), 0, "k\nd\nk my game.txt\n");
    assert_eq!(
        played.out,
        "@  \n#* \n\nSaved to savegame.txt.\n @ \n#* \n\nSaved to my game.txt.\n"
    );
    assert_eq!(files.0["savegame.txt"], "@  \n#* \n");
    assert_eq!(files.0["my game.txt"], " @ \n#* \n");
}

#[test]
fn a_save_rolls_no_dice() {
    let saved = run(CROWD, 5, "w\nk\nwww").out.replace("Saved to savegame.txt.\n", "");
    assert_eq!(saved, run(CROWD, 5, "wwww").out);
}

#[test]
fn a_save_replaces_a_maze_and_nothing_else() {
    for (old, new, errors) in [("#@#\n", "@*\n", 0), ("Dear diary\n", "Dear diary\n", 1)] {
        let mut files = one_file("a", old);
        let played = run_with(&mut files, Some("@*"), 0, "k a");
        assert_eq!((&*files.0["a"], played.errors.lines().count()), (new, errors));
    }
}

#[test]
fn a_load_starts_a_new_game_seeded_from_the_next_random_number() {
    let played = run_with(&mut one_file("savegame.txt", CROWD), Some("@*"), 9, "l\nwww");
    assert_eq!(played.out, format!("@*\n\n{}", run(CROWD, Dice::new(9).next_u64(), "www").out));
}

#[test]
fn a_load_takes_any_maze_and_shows_its_warnings() {
    let played = run_with(&mut one_file("m", "Title\r\nS.F\r\n"), Some("@*"), 0, "l m");
    assert_eq!(played.out, "@*\n\n@ *\n\n");
    assert!(played.errors.starts_with("warning: m: line 1, column 1: `Title`"));
}

#[test]
fn a_failed_load_changes_nothing_not_even_the_dice() {
    let played = run_with(&mut one_file("bad", "@@"), Some(CROWD), 5, "w\nl\nl bad\nwww");
    assert_eq!(played.out, run(CROWD, 5, "wwww").out);
    assert!(played.errors.starts_with("cannot load savegame.txt: it does not exist\n"));
    assert_eq!(played.errors.lines().count(), 2);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_input_changes_the_walls_or_the_number_of_monsters(
        input in "([wasdWD]{1,5}\n|[kl]( [ab])?\n|.{0,4}\n){0,20}",
        seed: u64,
    ) {
        let out = run(CROWD, seed, &input).out;
        let rows: Vec<_> = out.lines().filter(|line| line.contains('#')).collect();
        prop_assert!(!rows.is_empty());
        for maze in rows.chunks(3).map(|rows| rows.concat()) {
            let count = |glyph| maze.matches(glyph).count();
            prop_assert_eq!((maze.len(), count('#'), count('M'), count('@')), (27, 5, 3, 1));
        }
    }
}
