use tilekeep_app::store::Store;

use crate::player::{MAZE, Machine, RAID, WIN};

#[test]
fn two_presses_of_enter_start_the_first_level_and_a_win_leads_on() {
    let machine = Machine::default();
    let mut player = machine.start();
    player
        .keys("\n\n")
        .sees("First Raid")
        .keys("H")
        .sees("next level")
        .keys("\n")
        .misses("First Raid");
    player.keys("\x1b\n").sees("Crossfire");
    machine.start().sees("Clash 1/").choose("Clash").sees(", hint Some(3)");
}

#[test]
fn the_daily_level_is_the_same_for_everyone_and_gives_a_result_line() {
    for game in ["Clash", "Labyrinth", "Rogue"] {
        let machine = Machine::default();
        let (mut first, mut second) = (machine.start(), machine.start());
        assert_eq!(
            first.choose("Daily").choose(game).glyphs(),
            second.choose("Daily").choose(game).glyphs()
        );
        let line = first.keys("HS").0.take_clipboard().unwrap();
        assert!(line.starts_with(&format!("Tilekeep {game} 2026-12-25: ")), "{line}");
        assert!(line.ends_with("3/3 stars, with a hint"), "{line}");
    }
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
    player.choose("a.in").keys(WIN);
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
    first.choose("Clash").keys("\nH");
    second.choose("Labyrinth").keys("\nH");
    machine.start().sees("Clash 1/").sees("Labyrinth 1/");
}

#[test]
fn the_menu_shows_the_best_run() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.choose("Expedition");
    let mut dice = tilekeep_engine::random::Dice::new(3);
    while !player.text().contains("You lose") {
        player.keys(dice.pick(&["w", "a", "s", "d"]).unwrap());
    }
    machine.start().sees("Expedition best: died with");
}
