use tilekeep_app::GAMES;
use tilekeep_app::store::Store;
use tilekeep_app::stored::settings::{FILE, Settings, Theme};

use crate::player::{MAZE, Machine, RAID};

fn with(settings: &str) -> Machine {
    let mut machine = Machine::default();
    machine.store.write(FILE, settings).unwrap();
    machine
}

#[test]
fn a_wrong_setting_is_named_and_spoils_no_other() {
    let text = "theme = \"dark\"\nmouse = 3\nglyphs = ascii\ncolour = true\n[keys]\nundo = \"t\"\nredo = \"yy\"";
    let (settings, wrong) = Settings::read(text, GAMES);
    assert_eq!((settings.theme, settings.mouse), (Theme::Dark, true));
    assert_eq!(
        wrong.iter().map(|why| why.trim_end_matches(". The default is used.")).collect::<Vec<_>>(),
        [
            "settings.toml, line 2: `mouse` is one of false, true, not `3`",
            "settings.toml, line 3: `glyphs = ascii` is not written as name = \"value\"",
            "settings.toml, line 4: there is no setting `colour`",
            "settings.toml, line 7: `redo` takes one character, not `yy`",
            "settings.toml, line 6: the key `t` already does something else",
        ]
    );
    with(text).start().sees("line 2: `mouse`");
}

#[test]
fn the_menu_changes_one_line_and_keeps_the_rest() {
    let machine = with("# mine\ntheme = \"dark\" # for the night\noops\n[keys]\nundo = \"y\"\n");
    machine.start().choose("Settings").choose("Theme").choose("Mouse");
    assert_eq!(
        machine.store.read(FILE).unwrap(),
        "# mine\ntheme = \"light\" # for the night\noops\nmouse = false\n[keys]\nundo = \"y\"\n"
    );
}

#[test]
fn changing_a_setting_mends_its_line_whatever_was_there() {
    for old in ["theme = ? # \x03", "theme = \"a # b\"", "\"theme\" = 3"] {
        let machine = with(old);
        machine.start().choose("Settings").choose("Theme");
        assert_eq!(machine.store.read(FILE).unwrap(), "theme = \"dark\"\n");
    }
}

#[test]
fn the_first_change_writes_a_commented_file_with_nothing_wrong() {
    let machine = Machine::default();
    machine.start().choose("Settings").choose("Keys").sees("Keys vi");
    let text = machine.store.read(FILE).unwrap();
    assert!(text.starts_with('#') && text.contains("preset = \"vi\""));
    assert_eq!(Settings::read(&text, GAMES).1, [""; 0]);
}

#[test]
fn only_the_first_twenty_wrong_lines_are_kept_and_the_rest_is_still_read() {
    let (settings, wrong) = Settings::read(&("x\n".repeat(99) + "theme = \"dark\""), GAMES);
    assert_eq!((settings.theme, wrong.len()), (Theme::Dark, 20));
}

#[test]
fn a_newer_file_is_never_changed() {
    let machine = with("version = 2\n");
    machine.start().choose("Settings").choose("Theme").sees("newer Tilekeep");
    assert_eq!(machine.store.read(FILE).unwrap(), "version = 2\n");
}

#[test]
fn a_preset_moves_the_commands_that_it_displaces() {
    let mut vi = with("preset = \"vi\"").play(MAZE);
    assert_eq!(vi.keys("llh").sees("c hint").sees("v save").sees("o load").at(), (1, 2));
    let mut azerty = with("preset = \"azerty\"").play(RAID);
    assert_eq!(azerty.keys("zdq").at(), (4, 0));
    assert!(azerty.keys("Q").0.has_quit());
}

#[test]
fn two_keys_can_be_swapped() {
    let mut player = with("[keys]\nundo = \"t\"\nthreats = \"u\"").play(RAID);
    assert_eq!(player.keys("wwt").sees("t undo").at(), (4, 0));
}
