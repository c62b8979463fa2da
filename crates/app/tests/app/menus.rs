use tilekeep_library::store::Store;

use crate::player::{MAZE, Machine, RAID, WIN};

const FIRST_RAID: &str = "ddwwwwww";

#[test]
fn two_presses_of_enter_start_the_first_level_and_a_win_leads_on() {
    let machine = Machine::default();
    let mut player = machine.start();
    player
        .keys("\n\n")
        .sees("First Raid")
        .keys(FIRST_RAID)
        .sees("next level")
        .keys("\n")
        .misses("First Raid");
    player.keys("\x1b\n").misses("First Raid").sees("Turns 0");
    machine.start().sees("Clash 1/").choose("Clash").sees("First Raid 8 turns Some(3)");
}

#[test]
fn a_folder_opens_as_a_pack_and_keeps_progress() {
    let machine = Machine::default();
    machine.put("pack/a.in", RAID);
    machine.put("pack/b.txt", MAZE);
    machine.put("pack/README", "Two levels.");
    machine.put(
        "pack/index.toml",
        "version = 1\n[[level]]\nfile = \"b.txt\"\nname = \"Hall\\u001b[2J\"",
    );
    let mut player = machine.start();
    player.choose("Open").keys("pack\n").sees("Hall\\u{1b}[2J").sees("README not a level");
    player.choose("a.in").keys(WIN).keys("\x1b");
    machine.start().choose("Open").keys("pack\n").sees("a.in 7 turns Some(3)");
}

#[test]
fn an_index_cannot_reach_outside_its_folder() {
    let machine = Machine::default();
    machine.put("secret.in", RAID);
    machine.put("pack/index.toml", "version = 1\n[[level]]\nfile = \"../secret.in\"\nname = \"x\"");
    machine.start().choose("Open").keys("pack\n").sees("../secret.in is not a file in this folder");
}

#[test]
fn results_from_two_programs_and_after_a_damaged_line_all_count() {
    let mut machine = Machine::default();
    machine.store.write("progress.tsv", "1\tclash/first-ra").unwrap();
    let (mut first, mut second) = (machine.start(), machine.start());
    first.choose("Clash").keys("\n").keys(FIRST_RAID);
    second.choose("Labyrinth").keys("\n").follow_hints();
    machine.start().sees("Clash 1/").sees("Labyrinth 1/");
}

#[test]
fn the_menu_shows_the_best_run() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.choose("Expedition").keys("1");
    let mut dice = tilekeep_engine::random::Dice::new(3);
    while !player.text().contains("You lose") {
        player.keys(dice.pick(&["wy", "ay", "sy", "dy"]).unwrap());
    }
    machine.start().sees("Expedition best: died with");
}

#[test]
fn the_first_menu_says_what_each_game_is_for() {
    let mut player = Machine::default().start();
    player.sees("tactics puzzles").sees("chase puzzles").sees("route puzzles");
    player.sees("Expedition the one to replay");
}

#[test]
fn an_author_that_is_too_long_is_refused_and_left_in_its_field_to_shorten() {
    let mut maker = Machine::default().start();
    maker.choose("Editor").choose("A collection").choose("A new collection").keys("Walks\n");
    maker.choose("Author").keys(&"a".repeat(59)).keys("bc\n").sees("the most is 60");
    maker.keys("d\n").sees("has 62 characters");
}
