//! What changes outside the app while it runs, and how it differs in a browser.

use std::cell::Cell;
use std::time::Duration;

use tilekeep_app::input::Input;
use tilekeep_app::schedule::Scheduler;
use tilekeep_app::{Browser, Opening};

use crate::player::{MAZE, Machine, Player, RAID, WIN};

thread_local!(static SECONDS: Cell<u64> = const { Cell::new(0) });

/// A player at the first menu, ten seconds before the end of 2026-12-25.
fn before_midnight() -> Player {
    SECONDS.set(20_813 * 86_400 - 10);
    let mut player = Machine::default().start();
    player.0.follow_clock(|| Duration::from_secs(SECONDS.get()));
    player
}

fn open(player: &mut Player, text: &str) {
    player.give(Input::Open { name: "dropped".into(), bytes: text.into() });
}

#[test]
fn an_idle_menu_wakes_at_midnight_and_shows_the_new_day() {
    let (mut player, mut scheduler) = (before_midnight(), Scheduler::default());
    scheduler.advance(&mut player.0, Duration::ZERO);
    let midnight = Duration::from_secs(10);
    assert_eq!(scheduler.next_due(&player.0), Some(midnight));
    player.sees("2026-12-25");
    SECONDS.set(SECONDS.get() + 10);
    scheduler.advance(&mut player.0, midnight);
    assert!(scheduler.take_due_frame(midnight));
    player.sees("2026-12-26").misses("2026-12-25");
}

#[test]
fn a_computer_that_slept_past_midnight_has_the_new_daily_at_the_first_key() {
    let mut player = before_midnight();
    SECONDS.set(SECONDS.get() + 3 * 86_400);
    player.choose("Daily").sees("28 December 2026");
}

#[test]
fn a_menu_shows_what_another_copy_stored_when_it_comes_back_to_the_top() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.choose("Settings");
    let mut other = machine.start();
    open(&mut other, include_str!("../samples/v1.backup"));
    other.choose("Merge it");
    player.keys("\x1b").sees("Clash 1/");
}

#[test]
fn a_refresh_does_not_change_which_save_an_open_question_is_about() {
    let machine = Machine::default();
    machine.play(RAID).keys("d");
    let mut player = machine.start();
    player.give(Input::Key(tilekeep_app::input::Key::Delete)).sees("Delete the save?");
    machine.play(MAZE).keys("d");
    player.0.refresh();
    player.keys("y").choose("Continue").sees("Labyrinth").misses("Clash");
}

#[test]
fn a_file_that_cannot_be_opened_leaves_a_dialog_as_it_was() {
    let mut player = Machine::default().start();
    player.choose("Open").keys("half");
    open(&mut player, " ");
    player.sees("it is empty").sees("half");
    open(&mut player, MAZE);
    player.misses("half").sees("Labyrinth");
}

#[test]
fn a_page_shares_links_and_cannot_be_quit() {
    let mut player = Machine::default().start();
    player.0.run_in(Browser {
        address: "https://example.org/tk/".into(),
        choose_file: || {},
        download: |_, _| {},
    });
    let no_quit = |player: &mut Player| assert!(!player.text().to_lowercase().contains("quit"));
    no_quit(&mut player);
    no_quit(player.keys("?"));
    player.keys("\x1b").choose("Settings").choose("Keys").misses("settings.toml");
    player.choose("Keys").choose("Keys");
    open(&mut player, RAID);
    no_quit(player.keys("?"));
    no_quit(player.keys("\x1b").keys(WIN));
    player.keys("S");
    let link = player.0.take_clipboard().unwrap();
    assert!(link.starts_with("https://example.org/tk/#tk1-clash-"), "{link}");
    player.keys("\x1bq").sees("Turn-based games");
    assert!(!player.0.has_quit());
    player.0.open(Opening::Code(link));
    player.sees("Shared level");
}

#[test]
fn the_daily_screen_says_how_long_it_is_to_the_next() {
    let mut player = before_midnight();
    player.choose("Daily").sees("Next daily in under 1 minute ").keys("\x1b");
    SECONDS.set(SECONDS.get() + 10 + 90 * 60);
    player.choose("Daily").sees("Next daily in under 23 hours");
}
