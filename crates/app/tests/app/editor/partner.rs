//! The solver's findings, walk-through and suggestions.

use tilekeep_app::view::Mark;
use tilekeep_engine::grid::Pos;

use super::{HALL, edit, with};
use crate::player::Player;

fn editing(level: &str) -> Player {
    edit(&with(&level.replace('/', "\n")))
}

#[test]
fn the_panel_gives_the_unopposed_par_and_marks_what_is_idle() {
    let mut player = editing("5 0/t 5 3/b 0 9/e");
    player.sees("1 idle").keys("i").sees("Unopposed 7 turns").sees("Bomb at 0,9");
    assert_eq!(Vec::from_iter(player.board().marks), [(Pos::new(0, 9), Mark::Link)]);
    editing("5 0/U 4/W 9 2 v 10/t 5 4/e").sees("Needs shield to win.");
}

#[test]
fn cannot_be_won_says_why() {
    let rooms = |first: &str| format!("{first}/1X1/1X1/1X1/1X1/1X1");
    for (level, why) in [
        ("#@ #/####", "There is no chest."),
        ("@#*", "Every chest is walled off."),
        ("@O*", "Boulders jam"),
        ("@ H*", "The monsters stop you"),
        (&rooms("1X3 h0,0"), "There are no stairs."),
        (&rooms("1X3 h0,0 m0,1 z0,2"), "Monsters block every way"),
        ("1X3 h0,0 de1/1X1 dw1/1X1 z0,0/1X1/1X1/1X1", "room 3 has no door"),
        ("5 0/W 9 2 v 10/t 5 4/e", "The Town Hall is walled off."),
        ("0 0/t 0 3/a 1 2/u 1 2 9/e", "Too much damage"),
    ] {
        editing(level).sees("Cannot be won").sees(why);
    }
    editing("0 0/t 0 3/a 1 2/u 1 2 9/e").sees("he wins.");
}

#[test]
fn a_maze_that_only_its_seed_loses_says_which_seed_wins() {
    let mut player = editing("@   *M");
    let loses = (0..40).any(|seed| player.keys(&format!("D{seed}\n")).text().contains("loses it"));
    assert!(loses);
    let text = player.text();
    let winner = text.split_once("but seed ").unwrap().1.split(' ').next().unwrap();
    player.keys(&format!("D{winner}\n")).sees("Can be won").sees(&format!("seed {winner}"));
}

#[test]
fn the_solution_is_walked_a_numbered_step_at_a_time_and_changes_nothing() {
    let mut player = edit(&with(HALL));
    assert_eq!(player.keys("Hddda").sees("2 of 4: right").sees("4. right").at(), (1, 3));
    assert_eq!(player.keys("\x1b").misses("not saved").at(), (1, 1));
    editing("@#*").keys("H").sees("No win has been found");
}

#[test]
fn a_suggestion_raises_the_par_by_what_it_says_and_can_be_refused_or_undone() {
    for level in [HALL, "5 0/t 5 3/c 4 2/e", "3X5 h1,0 z1,4/1X1/1X1/1X1/1X1/1X1"] {
        let mut player = editing(level);
        let (before, text) = (player.glyphs(), player.keys("g").text());
        let pars = text.split_once("goes from ").unwrap().1.split_once('.').unwrap().0;
        let (old, new) = pars.split_once(" to ").unwrap();
        assert!(new.parse::<u32>().unwrap() > old.parse().unwrap());
        assert_eq!(player.keys("\x1b").glyphs(), before);
        player.keys("g\n").sees(&format!("Can be won in {new} "));
        player.keys("u").sees(&format!("Can be won in {old} "));
    }
    editing("#######/#@   *#/#     #/#   O #/#######").keys("g").sees(", facing ");
    editing("@*").keys("g").sees("No single change");
    editing("@#*").keys("g").sees("needs a par");
}

#[test]
fn an_arrow_shows_a_wanderers_next_step_in_the_editor_and_in_its_play_test() {
    let mut player = editing("@      /       /   M   /       /      *");
    for seed in 0..4 {
        let marks = player.keys(&format!("D{seed}\n")).board().marks;
        let Some(&(from, Mark::Arrow(way))) = marks.first() else { panic!("{marks:?}") };
        assert_eq!(player.keys("p").board().marks, marks);
        let stepped_to = player.keys("d").board().scene.tile(from.step(way)).top();
        assert_eq!(stepped_to.map(|look| look.ascii.trim()), Some("M"));
        player.keys("\x1b");
    }
}
