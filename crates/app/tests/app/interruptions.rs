//! Quitting, reloading, exporting and importing change nothing.

use tilekeep_app::Opening;
use tilekeep_app::input::Input;
use tilekeep_engine::random::Dice;
use tilekeep_library::GAMES;
use tilekeep_library::levels::built_in;
use tilekeep_library::store::Store;

use crate::player::{MAZE, Machine, Player, RAID, WIN};

fn playing(machine: &Machine, level: &str) -> Player {
    let mut player = machine.start();
    player.give(Input::Paste(level.into()));
    player
}

fn export(machine: &Machine, file: &str) -> Input {
    machine.start().choose("Settings").choose("Export").keys(file).keys("\n").sees("Wrote");
    Input::Open { name: file.into(), bytes: machine.file(file).into() }
}

/// The board, the figures and the end screen. A hint may name another move that is as good.
fn standing(player: &Player) -> String {
    let view = player.0.view();
    let ending = view.dialog.filter(|it| it.beside_board && it.title.text != "No way to win");
    let ending = ending.map(|it| format!("{:?} {:?}", it.title, it.lines));
    format!("{} {:?} {ending:?}", player.glyphs(), view.panel[0].lines)
}

#[test]
fn a_game_that_is_interrupted_at_random_goes_as_one_that_is_not() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let level = ["first-raid", &built_ins("labyrinth"), &built_ins("rogue")].map(String::from);
        let level = &level[seed as usize % 3];
        let (calm, mut machine) = (Machine::default(), Machine::default());
        let (mut steady, mut player) = (playing(&calm, level), playing(&machine, level));
        let mut typed = String::new();
        for step in 0..30 {
            let key = b"wwwasddduuURhhH\t"[dice.below(16) as usize] as char;
            typed.push(key);
            for player in [&mut steady, &mut player] {
                player.keys(&key.to_string());
                // The offer to go back after a hint is a question, which nothing stores.
                if player.text().contains("Esc cancel") {
                    player.keys("\x1b");
                }
            }
            let places = player.0.places();
            match dice.below(8) {
                _ if places.is_empty() => {}
                0 => player = machine.start(),
                1 => {
                    let (backup, other) = (export(&machine, &format!("{step}")), machine.other());
                    other.start().give(backup).choose("Merge it");
                    (player, machine) = (other.start(), other);
                }
                2 => {
                    player = machine.start();
                    player.0.return_to(places);
                }
                _ => {}
            }
            if player.0.depth() == 0 {
                player.choose("Continue");
            }
            player.give(Input::Hover(None));
            assert_eq!(standing(&player), standing(&steady), "{level}, after {typed}");
        }
    }
}

fn built_ins(game: &str) -> String {
    let game = tilekeep_library::levels::game_named(GAMES, game).unwrap();
    tilekeep_library::levels::built_ins(game)[0].entry.stem().into()
}

#[test]
fn a_win_of_ones_own_counts_though_the_solution_was_watched_before_a_restart() {
    let machine = Machine::default();
    playing(&machine, "first-raid").keys("HRddq");
    let mut player = machine.start();
    player.choose("Continue").follow_hints().sees("You win").misses("Solution seen");
    player.keys("\x1b").sees("First Raid").keys("\x1b").sees("Clash 1/");
}

#[test]
fn a_reload_keeps_the_way_back() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.choose("Clash").choose("First Raid").keys("w");
    let mut reloaded = machine.start();
    reloaded.0.return_to(player.0.places());
    reloaded.sees("Turns 1").keys("\x1b").sees("half played").keys("\x1b").sees("Turn-based");
}

#[test]
fn an_old_backup_neither_takes_a_game_back_nor_brings_back_a_won_one() {
    let machine = Machine::default();
    machine.play(RAID).keys("wuddd");
    let backup = export(&machine, "old");
    machine.start().choose("Continue").keys("d");
    machine.start().give(backup.clone()).choose("Merge it").choose("Continue").sees("Turns 4");
    machine.start().choose("Continue").keys("ddd").sees("You win").keys("q");
    machine.start().give(backup).choose("Merge it").misses("Continue");
}

#[test]
fn a_later_copy_of_a_game_takes_the_place_of_an_earlier() {
    let (machine, other) = (Machine::default(), Machine::default());
    machine.play(RAID).keys("d");
    other.start().give(export(&machine, "first")).choose("Merge it");
    machine.start().choose("Continue").keys("d");
    other.start().give(export(&machine, "second")).choose("Merge it");
    other.start().misses("Saved games").choose("Continue").sees("Turns 2");
}

#[test]
fn a_win_on_a_full_disk_is_kept_once_there_is_room_and_its_save_stays_until_then() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.0.open(Opening::Levels(GAMES[0]));
    let raid = built_in(GAMES, "first-raid").unwrap();
    player.choose(&raid.entry.name).keys("hh");
    machine.full.set(true);
    player.follow_hints().keys("\x1b\x1b").sees("Not saved").misses("Continue");
    assert_eq!(machine.list("saves").len(), 1);
    machine.full.set(false);
    player.keys("s").misses("Not saved");
    machine.start().sees("Clash 1/").misses("Continue");
}

#[test]
fn an_export_holds_a_win_that_the_disk_has_refused() {
    let machine = Machine::default();
    let mut player = machine.start();
    machine.full.set(true);
    player.give(Input::Paste(RAID.into())).keys(WIN).keys("\x1b").choose("Settings");
    player.choose("Export").keys("\n").sees("Cannot write");
    machine.full.set(false);
    player.keys("\n").sees("results to");
}

#[test]
fn a_friend_who_wins_the_daily_from_its_link_has_won_the_daily() {
    let mut sender = Machine::default().start();
    let code = sender.choose("Daily").choose("Rogue").keys("S").0.take_clipboard().unwrap();
    let friend = Machine::default();
    playing(&friend, &code)
        .sees("Daily 2026-12-25")
        .follow_hints()
        .sees("Tilekeep Rogue 2026-12-25");
    friend.start().sees("streak: 1 day");

    let easy = tilekeep_library::share::encode(&crate::player::source(RAID), Some(20_261_224));
    playing(&friend, &easy).sees("Shared level").keys(WIN).sees("You win");
    friend.start().sees("streak: 1 day");
}

#[test]
fn the_link_to_a_daily_run_is_the_daily_run() {
    let mut sender = Machine::default().start();
    let code = sender.choose("Daily").choose("Expedition").keys("S").0.take_clipboard().unwrap();
    playing(&Machine::default(), &code).sees("Daily 2026-12-25");
}

#[test]
fn rogues_second_goal_outlasts_a_quit() {
    let machine = Machine::default();
    playing(&machine, &built_ins("rogue")).keys("\tdq");
    machine.start().choose("Continue").sees("Goal all gold");
}

#[test]
fn an_export_reports_what_it_wrote_and_not_what_was_stored_since() {
    let machine = Machine::default();
    machine.play(MAZE).keys("d");
    machine.put("old", "Mine.");
    let mut player = machine.start();
    player.choose("Settings").choose("Export").keys("old\n");
    machine.play(RAID).keys("d");
    player.keys("y").sees("Wrote 1 saved game to old.");
}

#[test]
fn a_write_whose_question_was_pasted_away_is_forgotten() {
    let machine = Machine::default();
    machine.put("old", "Mine.");
    let mut player = machine.start();
    player.choose("Settings").choose("Export").keys("old\n").sees("Replace the file?");
    player.give(Input::Paste("no\nlevel".into())).choose("Export").keys("new\n").sees("to new.");
    assert_eq!(machine.file("old"), "Mine.");
}
