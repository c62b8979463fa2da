//! Exporting a player's data, and merging it into another copy.

use tilekeep_app::action::Action;
use tilekeep_app::input::Input;
use tilekeep_app::keymap::Keymap;
use tilekeep_app::portable_settings;
use tilekeep_engine::text::{MAX_FILE_BYTES, decode};
use tilekeep_library::GAMES;
use tilekeep_library::store::Store;
use tilekeep_library::stored::backup::{Backup, Export, MOST_FILES, MOST_LINES};
use tilekeep_library::stored::draft::{EditedLevel, Home};
use tilekeep_library::stored::settings::{Settings, Theme};

use crate::player::{MAZE, Machine, RAID, WIN, source};

const SAMPLE: &str = include_str!("../samples/v1.backup");

fn export(machine: &Machine) -> String {
    Export::of(machine).unwrap().text
}

/// Goes through the decoder, as any file of a person's does.
fn merge(text: &str, machine: &Machine) -> Result<String, String> {
    Backup::read(&decode(text.as_bytes()).unwrap()).unwrap().merge(
        &mut machine.clone(),
        GAMES,
        portable_settings,
    )
}

fn holding(name: &str, text: &str) -> Machine {
    let mut machine = Machine::default();
    machine.write(name, text).unwrap();
    machine
}

fn settings(machine: &Machine) -> Settings {
    let (settings, wrong) = Settings::load(machine);
    assert_eq!([wrong, Keymap::of(&settings, GAMES).1].concat(), [""; 0]);
    settings
}

fn key(machine: &Machine, action: Action) -> String {
    Keymap::of(&settings(machine), GAMES).0.key(action).name()
}

#[test]
fn version_1_opens_whole_through_the_menu() {
    let machine = Machine::default();
    machine.put("phone.backup", SAMPLE);
    let mut player = machine.start();
    player.choose("Settings").choose("Import").keys("phone.backup\n");
    let all = "2 results, 1 past run, 1 saved game, 1 unsaved level, 1 file and 2 settings";
    player.sees(&format!("holds {all}"));
    assert!(machine.list("saves").is_empty(), "nothing is merged before a yes");
    player.choose("Merge it").sees(&format!("Added {all}.")).sees("Theme dark");
    player.keys("\x1b").sees("Clash 1/").choose("Continue").sees("Turns 3");
    player.keys("y").sees("Turns 2");
    machine.start().choose("Editor").choose("Unsaved").sees("Can be won");
}

#[test]
fn the_menu_exports_to_a_new_file_only() {
    let machine = Machine::default();
    machine.play(MAZE).keys("d");
    let mut player = machine.start();
    player.choose("Settings").choose("Export").keys("\n");
    player.sees("Wrote 1 saved game to tilekeep-2026-12-25.backup.");
    let first = machine.file("tilekeep-2026-12-25.backup");
    machine.play(RAID).keys(WIN);
    player.choose("Export").keys("\n").sees("is there already");
    assert_eq!(machine.file("tilekeep-2026-12-25.backup"), first);
}

#[test]
fn a_dropped_backup_is_offered_even_over_a_dialog() {
    let mut player = Machine::default().play(RAID);
    let bytes = format!("\u{feff}```toml\n{SAMPLE}```\n").replace('\n', "\r\n").into();
    player.keys("E").give(Input::Open { name: "notes.txt".into(), bytes }).sees("Merge it");
    player.choose("Cancel").sees("Turns 0").misses("Write a replay");
}

#[test]
fn the_better_result_counts_whichever_way_two_copies_merge() {
    let (slow, quick) = (Machine::default(), Machine::default());
    slow.play(RAID).keys("ws").keys(WIN).keys("\n");
    quick.play(RAID).keys(WIN).keys("\n");
    let (of_slow, of_quick) = (export(&slow), export(&quick));
    merge(&of_quick, &slow).unwrap();
    merge(&of_slow, &quick).unwrap();
    for machine in [slow, quick] {
        machine.play(RAID).keys("wsws").keys(WIN).sees("Your best 7 turns");
    }
}

#[test]
fn merging_again_or_into_the_copy_that_exported_adds_nothing() {
    let machine = Machine::default();
    merge(SAMPLE, &machine).unwrap();
    machine.play(MAZE).keys("d");
    let before = export(&machine);
    machine.start().choose("Continue").keys("d");
    for text in [SAMPLE, &before, &export(&machine)] {
        assert_eq!(merge(text, &machine).unwrap(), "There is nothing in it that this copy lacks.");
    }
}

#[test]
fn saves_keep_their_order_and_any_character() {
    let (old, new) = (Machine::default(), Machine::default());
    for name in ["first", "a\u{a0}\"b\\ \u{1f3f0}"] {
        let mut player = old.start();
        let named = tilekeep_library::source::Source { name: name.into(), ..source(MAZE) };
        player.0.open(tilekeep_app::Opening::Play(named));
        player.keys("d");
    }
    assert_eq!(merge(&export(&old), &new).unwrap(), "Added 2 saved games.");
    assert_eq!(export(&new), export(&old));
    new.start().sees("Continue a\u{a0}\"b\\ \u{1f3f0}");
}

#[test]
fn this_copy_keeps_its_own_settings_keys_and_comments() {
    let theirs = "theme = 'dark'\nmouse = false\npack = 'contrast'\n[keys]\nundo = 'h'\nhint = 'u'";
    let theirs = export(&holding("settings.toml", theirs));
    let own = holding("settings.toml", "theme = 'light' # mine\n");
    assert_eq!(merge(&theirs, &own).unwrap(), "Added 4 settings.");
    let now = settings(&own);
    assert_eq!((now.theme, now.mouse, &*now.pack), (Theme::Light, false, "contrast"));
    assert_eq!(key(&own, Action::Undo), "h");
    assert!(own.read("settings.toml").unwrap().contains("# mine"));

    let clashing = holding("settings.toml", "undo = 'y'\nredo = 'u'\n");
    merge(&theirs, &clashing).unwrap();
    assert_eq!(key(&clashing, Action::Redo), "u");
}

#[test]
fn settings_with_a_no_break_space_travel_too() {
    let (old, new) = (holding("settings.toml", "theme =\u{a0}'dark'\n"), Machine::default());
    assert_eq!(merge(&export(&old), &new).unwrap(), "Added 1 setting.");
    assert_eq!(settings(&new).theme, Theme::Dark);
}

#[test]
fn a_merge_names_a_settings_file_that_does_not_parse_and_leaves_it() {
    let own = holding("settings.toml", "mouse = false\noops\n");
    assert!(merge(SAMPLE, &own).unwrap_err().contains("settings.toml: line 2"));
    assert_eq!(own.read("settings.toml").unwrap(), "mouse = false\noops\n");
    assert_eq!(own.list("saves").len(), 1);
}

#[test]
fn no_path_in_a_backup_is_kept() {
    let (home, name) = (Some(Home::File("../../.profile".into())), String::new());
    let draft =
        EditedLevel { game: GAMES[0], text: RAID.into(), name, seed: 0, home, opened: None };
    let mut old = holding("drafts/a.toml", &draft.write());
    old.write("settings.toml", "pack = '../../elsewhere'").unwrap();
    let new = Machine::default();
    assert_eq!(merge(&export(&old), &new).unwrap(), "Added 1 unsaved level.");
    assert!(export(&old).contains("../") && !export(&new).contains("../"));
}

#[test]
fn a_file_keeps_only_a_plain_name_and_replaces_none() {
    let odd =
        ["../up", "a/b", "a\\\\b", "C:x", ".hidden", "", "NUL.txt", "com1", "end.", "\\u001b[2J"];
    let table = |(text, name)| format!("{{ name = \"{name}\", lines = [\"{text}\"] }},");
    let tables: String = odd.into_iter().enumerate().map(table).collect();
    let backup = SAMPLE.replace("files = [", &format!("files = [{tables}"));
    let machine = holding("files/hall.txt", "mine");
    assert!(merge(&backup, &machine).unwrap().contains("11 files"));
    assert_eq!(machine.read("files/hall.txt").unwrap(), "mine");
    let names = machine.list("files");
    let after_sum = |name: &String| {
        name["files/".len()..].trim_start_matches(|c: char| c.is_ascii_hexdigit()).to_owned()
    };
    let mut rests: Vec<_> = names.iter().map(after_sum).collect();
    rests.dedup();
    assert_eq!(rests, [".txt", "-hall.txt", "hall.txt"]);
    assert!(merge(&backup, &machine).unwrap().starts_with("There is nothing"));
}

#[test]
fn what_is_damaged_or_too_new_is_set_aside_and_travels_on() {
    let mut old = holding("saves/a.save", "version = 99\n");
    old.write("progress.tsv", "99\tfrom the future").unwrap();
    let (new, third) = (Machine::default(), Machine::default());
    assert_eq!(merge(&export(&old), &new).unwrap(), "Added 2 set-aside files.");
    new.start().misses("skipped").misses("Continue");
    merge(&export(&new), &third).unwrap();
    assert!(["version = 99", "from the future"].iter().all(|kept| export(&third).contains(kept)));
}

/// A save on a level of 10,000 monsters, with checks that hold for moves never played.
fn crowded_save(moves: usize) -> String {
    let level = [vec!["@#".to_owned(), "##".into()], vec!["M ".repeat(100); 100]].concat();
    let heading = format!(
        "version = 1\ngame = 'labyrinth'\nrules = 1\nname = 'Crowd'\nseed = 1\nlevel = {level:?}\n"
    );
    let mut sum = crc32fast::Hasher::new();
    sum.update(heading.as_bytes());
    let mut save = format!("{heading}\n--- journal {:08x}\n", sum.clone().finalize());
    for _ in 0..moves {
        sum.update(&u32::from('w').to_be_bytes());
        save.extend(['w', char::from(b'A' + (sum.clone().finalize() % 26) as u8)]);
    }
    save
}

#[test]
fn a_save_that_would_take_too_long_to_open_is_set_aside_unless_it_is_here_already() {
    let [short, long] = [4000, 5000].map(|moves| holding("saves/a.save", &crowded_save(moves)));
    let machine = Machine::default();
    assert_eq!(merge(&export(&short), &machine).unwrap(), "Added 1 saved game.");
    let said = merge(&export(&long), &machine).unwrap();
    assert!(said.ends_with("too many moves for so crowded a level: 1 saved game."), "{said}");
    let only = |folder| machine.read(&machine.list(folder).concat()).unwrap();
    assert_eq!([only("saves"), only("set-aside")], [4000, 5000].map(crowded_save));
    for machine in [&machine, &long] {
        assert!(merge(&export(&long), machine).unwrap().starts_with("There is nothing"));
    }
}

#[test]
fn a_merge_that_a_full_disk_stopped_can_be_done_again() {
    let machine = Machine::default();
    machine.full.set(true);
    assert!(merge(SAMPLE, &machine).unwrap_err().contains("cannot write progress.tsv"));
    machine.full.set(false);
    assert!(merge(SAMPLE, &machine).unwrap().starts_with("Added 2 results, 1 past run"));
}

#[test]
fn a_backup_that_is_cut_newer_or_over_the_limit_is_refused() {
    assert!((0..SAMPLE.trim_end().len()).all(|end| Backup::read(&SAMPLE[..end]).is_err()));
    let fault = |text: &str| Backup::read(text).unwrap_err().to_string();
    assert!(
        fault(&SAMPLE.replacen("\nversion = 1", "\nversion = 3", 1)).contains("a newer Tilekeep")
    );
    let many =
        SAMPLE.replace("set_aside = [", &format!("set_aside = [{}", "[],".repeat(MOST_FILES - 2)));
    assert!(fault(&many).contains("100001 files, and the limit is 100000"));
    assert!(fault(RAID).contains("not a backup"));
}

#[test]
fn a_backup_larger_than_any_level_holds_everything() {
    let mut machine = holding("set-aside/huge.save", &"x".repeat(MAX_FILE_BYTES + 100));
    for number in 0..1001 {
        machine.write(&format!("set-aside/{number}.txt"), &format!("kept {number}")).unwrap();
    }
    let export = Export::of(&machine).unwrap();
    assert_eq!(export.left_out, [""; 0]);
    let mut other = Machine::default().start();
    other.give(Input::Open { name: "big".into(), bytes: export.text.into() });
    other.sees("holds 1002 set-aside files");
    other
        .give(Input::Open { name: "big".into(), bytes: vec![b'#'; MAX_FILE_BYTES + 1] })
        .sees("larger than 4 MiB");
}

#[test]
fn a_backup_neither_gets_nor_gives_more_lines_than_memory_has_room_for() {
    let long = holding("set-aside/long.txt", &"x\n".repeat(MOST_LINES));
    assert_eq!(Export::of(&long).unwrap().left_out, ["set-aside/long.txt"]);
    let many = format!("version = 2\nresults = [{}]", "'',".repeat(4 * MOST_LINES));
    assert!(Backup::read(&many).unwrap_err().to_string().contains("more than 1000000 lines"));
}

#[test]
fn an_export_names_what_it_cannot_read() {
    let export = Export::of(&holding("saves/odd.save", "\0")).unwrap();
    assert!(export.report("a").ends_with("over the limit: saves/odd.save."));
}

#[test]
fn version_2_opens_whole_and_keeps_a_finished_game_finished() {
    let machine = Machine::default();
    let added = merge(include_str!("../samples/v2.backup"), &machine).unwrap();
    assert_eq!(added, "Added 1 result and 1 collection.");
    machine.start().choose("Collections").sees("A copy of Strolls");
    let earlier = export(&holding("saves/a.save", include_str!("../samples/v2.save")));
    assert!(merge(&earlier, &machine).unwrap().starts_with("There is nothing"));
}
