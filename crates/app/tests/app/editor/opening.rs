//! Seeds, drafts, the file browser and the page's own levels.

use std::cell::Cell;

use tilekeep_app::input::Input;
use tilekeep_app::{App, Browser, Host};
use tilekeep_library::GAMES;
use tilekeep_library::store::{MemoryStore, Store};
use tilekeep_library::stored::my_levels::PlainFiles;

use super::{HALL, edit, with};
use crate::player::{MAZE, Machine, Player, RAID};

fn reopen(machine: &Machine, path: &str) -> Player {
    let mut player = machine.start();
    player.choose("Editor").choose("A file").keys(path).keys("\n");
    player
}

#[test]
fn a_generated_maze_keeps_its_seed_and_par_and_its_file_stays_plain() {
    let machine = Machine::default();
    let text =
        machine.start().choose("Editor").choose("generated Labyrinth level").keys("k\n").text();
    let line = |start| text.lines().find(|line| line.starts_with(start)).unwrap();
    let seed = line("my-level.txt").rsplit(' ').next().unwrap();
    reopen(&machine, "my-level.txt").sees(line("my-level.txt")).sees(line("Can be won"));
    machine.start().choose("Open").keys("my-level.txt\n").sees(&format!("(seed {seed})"));
    assert!(machine.file("my-level.txt").chars().all(|c| "#@*M \n".contains(c)));
}

#[test]
fn a_new_seed_is_unsaved_work_and_joins_an_index_without_disturbing_it() {
    let index = "# Mine\nversion = 1\n\n[[level]]\nfile = \"maze\" # first\nname = \"Den\"\n";
    let machine = with(MAZE);
    machine.put("index.toml", index);
    edit(&machine)
        .keys("Dx\n")
        .sees("not a whole number")
        .keys("\x1bD41\n")
        .sees("not saved")
        .keys("k");
    assert_eq!(machine.file("index.toml"), format!("{index}seed = 41\n"));
}

#[test]
fn an_index_that_is_not_ours_is_left_alone_and_the_seed_stays_unsaved() {
    let machine = with(MAZE);
    machine.put("index.toml", "title = 'A website'\n");
    edit(&machine).keys("D41\nk").sees("cannot keep the seed").sees("not saved");
    assert_eq!(machine.file("index.toml"), "title = 'A website'\n");
}

#[test]
fn a_seed_that_cannot_be_read_is_warned_of_in_the_editor_and_in_play() {
    let machine = with(MAZE);
    machine.put("index.toml", "version = 1\n[[level]]\nfile = 'maze'\nseed = 4\n");
    reopen(&machine, "maze").sees("index.toml is not used");
    machine.start().choose("Open").keys("maze\n").sees("index.toml is not used");
}

#[test]
fn a_level_without_luck_gets_no_index() {
    for level in [HALL, RAID] {
        let machine = with(level);
        edit(&machine).keys("s k").sees("Saved");
        assert_eq!(machine.files.borrow().0.len(), 1);
    }
}

#[test]
fn drafts_can_be_left_and_kept_and_each_has_a_name_of_its_own() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.choose("Editor");
    for _ in 0..2 {
        player.choose("empty Clash").keys("w \x1b\n");
    }
    player.choose("built-in Clash").choose("Crossfire").keys("|\x1b\n\x1b");
    player.choose("Unsaved: Clash level 1").keys("\x1b").sees("keep a draft").keys("\n");
    for name in ["Clash level 1", "Clash level 2", "Crossfire"] {
        player.sees(&format!("Unsaved: {name} 10x10"));
    }
    assert_eq!(machine.store.list("drafts").len(), 3);
}

#[test]
fn files_that_were_opened_or_saved_are_listed_as_recent_while_they_last() {
    let machine = Machine::default();
    machine.put("set/walk.txt", HALL);
    reopen(&machine, "set/walk.txt").keys("Fcopy.txt\n");
    let mut player = machine.start();
    player.choose("Open").sees("Recent").sees("copy.txt").choose("walk.txt").sees("Rounds 0");
    machine.files.borrow_mut().0.remove("copy.txt");
    machine.start().choose("Open").sees("walk.txt").misses("copy.txt");
}

#[test]
fn a_drop_or_a_paste_in_the_editor_is_edited_and_not_played() {
    let dropped = || Input::Open { name: "walk.txt".into(), bytes: HALL.into() };
    Machine::default().start().choose("Editor").give(dropped()).sees("Labyrinth editor");
    edit(&with(RAID)).give(dropped()).sees("Labyrinth editor").keys("\x1b").sees("Clash editor");
    Machine::default()
        .start()
        .choose("Editor")
        .give(Input::Paste(HALL.into()))
        .sees("Labyrinth editor");
}

thread_local!(static CHOOSERS: Cell<u32> = const { Cell::new(0) });

fn on_the_page(store: &MemoryStore) -> Player {
    let files = Box::new(PlainFiles(store.clone()));
    let host = Host { seed: store.list("files").len() as u64, ..Host::default() };
    let mut app = App::new(GAMES, Box::new(store.clone()), files, host);
    app.run_in(Browser {
        address: String::new(),
        choose_file: || CHOOSERS.set(CHOOSERS.get() + 1),
        download: |name, _| assert_ne!(name, "index.toml", "nobody asked to download that"),
    });
    Player(app)
}

#[test]
fn on_the_page_a_chosen_file_is_saved_among_my_levels_to_open_rename_and_delete() {
    let store = MemoryStore::default();
    let mut player = on_the_page(&store);
    player.choose("Editor").misses("My levels").choose("A file");
    assert_eq!(CHOOSERS.get(), 1);
    player
        .give(Input::Open { name: "den.txt".into(), bytes: MAZE.into() })
        .keys("D7\nkden.txt\nFcopy.txt\n");

    let mut player = on_the_page(&store);
    player.choose("Editor").choose("My levels").misses("index.toml").choose("den.txt");
    player.choose("Rename").keys("lair.txt\n").misses("den.txt");
    player.choose("lair.txt").choose("Edit").sees("lair.txt, seed 7");
    player.keys("d k").sees("Saved to lair.txt, and in My levels").keys("\x1b");
    player.choose("Delete").keys("y").sees("copy.txt").misses("lair.txt");
}

#[test]
fn on_the_page_a_name_is_only_a_label() {
    let store = MemoryStore::default();
    let dropped = |text: &str| Input::Open { name: "den.txt".into(), bytes: text.into() };
    let mut player = on_the_page(&store);
    player.choose("Editor").give(dropped(MAZE)).keys("D7\nkden.txt\n\x1b\x1b");
    player.give(dropped(HALL)).misses("seed 7").keys("Eden.txt\nkden.txt\n").sees("Saved to");
    let mut player = on_the_page(&store);
    player.choose("Editor").sees("My levels 2 levels").choose("My levels");
    player.give(Input::Scroll(1)).keys("\n").choose("Edit").sees("den.txt, seed 7");
}

#[test]
fn one_of_my_levels_is_saved_there_on_a_disk_too_and_makes_no_file() {
    let machine = Machine::default();
    let dropped = Input::Open { name: "den.txt".into(), bytes: MAZE.into() };
    on_the_page(&machine.store).choose("Editor").give(dropped).keys("kden.txt\n");
    let edit = |player: &mut Player| {
        player.choose("Editor").choose("My levels").choose("den.txt").choose("Edit").glyphs()
    };
    let mut player = machine.start();
    let before = edit(&mut player);
    let after = player.keys("d k").sees("Saved in My levels.").glyphs();
    assert!(before != after && edit(&mut machine.start()) == after);
    assert!(machine.files.borrow().0.is_empty());
}

fn watch(edit: impl FnOnce(String) -> String) -> Player {
    let machine = Machine::default();
    machine.play(RAID).keys("ddE\n");
    machine.put("level.replay", &edit(machine.file("level.replay")));
    let mut viewer = machine.start();
    viewer.choose("Open").keys("level.replay\n");
    viewer
}

#[test]
fn a_replay_that_is_taken_over_says_so_and_claims_no_hint() {
    let mut viewer = watch(|replay| replay);
    viewer.misses("no longer ends").sees("take over").keys("dd\nddddd").sees("You win");
    viewer.sees("from a replay").sees("This time 7 turns").misses("turns, hint");
}

#[test]
fn a_replay_that_ends_otherwise_than_recorded_warns_all_the_way_through() {
    let mut viewer = watch(|replay| replay.replace("moves = \"dd\"", "moves = \"d\""));
    viewer
        .sees("no longer ends as recorded: it was unfinished after 2 turns")
        .keys("d")
        .sees("no longer");
}

#[test]
fn deleting_a_maze_whose_seed_was_kept_leaves_its_folder_playable() {
    let machine = with(MAZE);
    edit(&machine).keys("Fset/one.txt\nFset/two.txt\n");
    machine.files.borrow_mut().0.remove("set/one.txt");
    machine.start().choose("Open").keys("set\n").sees("1. two");
}

#[test]
fn with_the_pages_storage_full_a_level_is_not_said_to_be_in_my_levels() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.0.run_in(Browser { address: String::new(), choose_file: || {}, download: |_, _| {} });
    machine.full.set(true);
    player
        .choose("Editor")
        .choose("empty Clash")
        .keys("w k\n")
        .sees("but not in My levels")
        .sees("not saved");
    machine.full.set(false);
    player.keys("\n").sees("and in My levels").keys("\x1b").sees("My levels 1 level");
}

#[test]
fn saving_changes_only_its_own_entry_in_the_index_and_leaves_no_stale_par() {
    let machine = Machine::default();
    let index = "version = 1\n[[level]]\nfile = 'maze.txt'\nname = 'Den'\nseed = 4\npar = 9\n";
    machine.put("set/maze.txt", MAZE);
    machine.put("set/index.toml", index);
    let mut maker = reopen(&machine, "set/maze.txt");
    maker.keys("D7\nFset/Maze.txt\n").sees("Saved");
    assert!(machine.file("set/index.toml").starts_with(index));
    reopen(&machine, "set/maze.txt").keys("s k").sees("Saved");
    assert!(!machine.file("set/index.toml").contains("par"));
}
