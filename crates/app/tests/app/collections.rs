//! Making a collection, sending it, and playing one that was sent.

use tilekeep_app::input::{Input, Key};
use tilekeep_app::view::Body;
use tilekeep_engine::text::decode;
use tilekeep_library::collection::Collection;
use tilekeep_library::share::Shared;
use tilekeep_library::store::Store;
use tilekeep_library::stored::backup::{Backup, Export};
use tilekeep_library::{GAMES, share};

use crate::player::{MAZE, Machine, Player, RAID, WIN};

const SAMPLE: &str = include_str!("../samples/v1-collection.toml");

fn pasted(machine: &Machine, text: &str) -> Player {
    let mut player = machine.start();
    player.give(Input::Paste(text.into()));
    player
}

fn made(machine: &Machine) -> Player {
    machine.put("field.in", RAID);
    machine.put("hall.txt", MAZE);
    let mut maker = machine.start();
    maker.choose("Editor").choose("A collection").choose("A new collection");
    maker.keys("Две игры\n").choose("Author").keys("Ομάδα\n");
    maker.choose("Add a level").choose("Type a name").keys("hall.txt\n");
    maker.choose("Add a level").choose("Type a name").keys("field.in\n");
    maker.choose("2. field").choose("Name").keys("Open Field\n").choose("Hint").keys("Go east.\n");
    maker.choose("Advice").keys("Mind the step.\n").choose("Position").keys("1\n").sees("Level 1");
    maker.keys("\x1b").choose("2. hall").choose("Seed").keys("7\n\x1b");
    maker
}

#[test]
fn a_collection_that_is_made_in_the_app_arrives_whole_as_a_code_or_a_file() {
    let machine = Machine::default();
    let mut maker = made(&machine);
    let code = maker.choose("Share it").0.take_clipboard().unwrap();
    maker.keys("\x1b").choose("Write it").keys("\n").sees("Wrote две-игры.toml");
    for sent in [format!("Try these: {code}!"), machine.file("две-игры.toml")] {
        let mut friend = pasted(&Machine::default(), &sent);
        friend.sees("Две игры").sees("by Ομάδα").keys("\n").sees("Mind the step.");
        friend.keys("h").sees("Go east.").keys(WIN).sees("next level").keys("\n");
        friend.sees("hall, by Ομάδα (seed 7)").keys("\x1b").sees("3/6 stars");
    }
}

#[test]
fn an_opened_collection_stays_in_the_menu_once_and_goes_into_a_backup() {
    let (machine, mut other) = (Machine::default(), Machine::default());
    machine.start().misses("Collections");
    pasted(&machine, SAMPLE);
    pasted(&machine, SAMPLE);
    machine.start().sees("Collections 1").choose("Collections").choose("Two Walks").sees("1. East");

    let backup = Export::of(&machine.store).unwrap().text;
    for _ in 0..2 {
        Backup::read(&backup)
            .unwrap()
            .merge(&mut other.store, GAMES, tilekeep_app::portable_settings)
            .unwrap();
    }
    other.start().sees("Collections 1");
}

#[test]
fn a_continued_game_keeps_its_hint_and_its_next_level() {
    let machine = Machine::default();
    pasted(&machine, SAMPLE).keys("\nd");
    let mut later = machine.start();
    later.choose("Continue").sees("East, by Tilekeep").keys("h").sees("is to the east");
    later.keys("u").keys(WIN).keys("\n").sees("The Hall");
}

#[test]
fn a_stated_par_is_replaced_by_the_true_one() {
    for stated in ["par = 1", "par = 70"] {
        let mut player = pasted(&Machine::default(), &SAMPLE.replace("par = 7", stated));
        player.keys("\n").sees("(par 7)").keys(WIN).sees("Stars(3)");
    }
}

#[test]
fn one_levels_code_carries_its_name_author_and_advice() {
    let mut maker = made(&Machine::default());
    let code = maker.choose("1. Open Field").choose("Share it").0.take_clipboard().unwrap();
    assert!(code.starts_with("tk2-clash-"), "{code}");
    let mut friend = pasted(&Machine::default(), &code);
    friend.sees("Open Field, by Ομάδα").sees("Mind the step.");
    let passed_on = friend.keys("S").0.take_clipboard().unwrap();
    assert_eq!(share::decode(GAMES, &passed_on).unwrap().entry.name, "Open Field");
}

#[test]
fn nothing_is_removed_or_replaced_unasked() {
    let machine = Machine::default();
    let mut maker = made(&machine);
    maker.choose("Write it").keys("field.in\n").sees("there already").keys("\x1b");
    maker.choose("2. hall").choose("Position").keys("3\n").sees("from 1 to 2").keys("\x1b");
    maker.choose("Remove it").keys("\n\x1b").sees("Level 2").choose("Remove it").keys("y");
    maker.misses("hall");
    machine.start().choose("Collections").sees("Две игры 1 level");
}

#[test]
fn the_samples_open_whole_and_a_fault_names_its_place() {
    let collection = Collection::read(GAMES, SAMPLE).unwrap();
    assert_eq!(collection.write(), SAMPLE);
    let codes = Vec::from_iter(include_str!("../samples/v2-codes.txt").lines());
    let Ok(Shared::Collection(shared)) = share::decode_any(GAMES, codes[0]) else { panic!() };
    assert_eq!(shared.write(), SAMPLE);
    pasted(&Machine::default(), codes[1]).sees("East, by Tilekeep").sees("Walk on.");

    let faults = Collection::read(GAMES, &SAMPLE.replace("\"clash\"", "\"chess\"")).err().unwrap();
    assert_eq!(faults.to_string(), "line 7, column 8: `chess` is not a game with levels here");
}

#[test]
fn text_from_a_collection_stays_text() {
    let hostile = SAMPLE.replace("Two Walks", "\\u001b[2J").replace("East", "\\u001b[H");
    let mut player = pasted(&Machine::default(), &hostile);
    assert!(!player.text().contains('\x1b') && !player.keys("\n").text().contains('\x1b'));
}

const TYPED: &str = "# Lesson 3\nversion = 1\ncollection = 'Walks'   # for now\n\n\
    # The easy one\n[[level]]\ngame = 'clash'\nname = 'East'\ntext = ['5 0 t 5 3 e']  # short\n\n\
    # The other\n[[level]]\ngame = 'clash'\nname = 'West'\ntext = ['5 4 t 5 3 e']\n";

fn editing(machine: &Machine, path: &str) -> Player {
    let mut maker = machine.start();
    maker.choose("Editor").give(Input::Paste(path.into()));
    maker
}

#[test]
fn changes_to_a_file_outlast_a_kill_and_are_written_around_its_comments() {
    let machine = Machine::default();
    machine.put("walks.toml", TYPED);
    editing(&machine, "walks.toml").choose("Title").keys("Strolls\nq").sees("not written to");
    let mut maker = editing(&machine, "walks.toml");
    maker.sees("Strolls").sees("has changes").choose("2. West").choose("Position").keys("1\n\x1b");
    maker.choose("Write it").keys("\n").sees("Wrote").misses("has changes");
    let written = machine.file("walks.toml");
    let places = [
        "# Lesson 3",
        "\"Strolls\"   # for now",
        "# The other",
        "'West'",
        "# The easy one",
        "e']  # short",
    ]
    .map(|kept| written.find(kept).expect(&written));
    assert!(places.is_sorted(), "{written}");
    assert!(maker.keys("q").0.has_quit());
    machine.start().sees("Collections 1");
}

#[test]
fn a_comment_that_is_not_utf8_is_never_written_back_spoilt() {
    let typed = decode(&[b"# By Zo\xeb\n", TYPED.as_bytes()].concat()).unwrap();
    let collection = Collection::read(GAMES, &typed).unwrap();
    assert_eq!(collection.write_over(GAMES, &typed), None);
    assert!(collection.write_over(GAMES, TYPED).is_some());
}

/// The codes of a collection before and after its second level is removed.
fn sent_twice(machine: &Machine) -> [String; 2] {
    let mut maker = made(machine);
    let first = maker.choose("Share it").0.take_clipboard().unwrap();
    maker.keys("\x1b").choose("2. hall").choose("Remove it").keys("y");
    let second = maker.choose("Share it").0.take_clipboard().unwrap();
    [first, second]
}

#[test]
fn a_later_link_replaces_an_earlier_copy_and_nothing_else() {
    let machine = Machine::default();
    let [first, second] = sent_twice(&machine);
    let friend = machine.other();
    made(&friend);
    for link in [&first, &second] {
        pasted(&friend, link);
    }
    friend
        .start()
        .choose("Collections")
        .sees("Две игры 1 level")
        .sees("Две игры (2) 2 levels")
        .misses("(3)");
    pasted(&machine, &first);
    let mut maker = machine.start();
    maker.choose("Collections").sees("Две игры (earlier) 2 levels").sees("Две игры 1 level");
}

#[test]
fn a_level_is_edited_in_its_collection() {
    let machine = Machine::default();
    let mut maker = made(&machine);
    maker.choose("1. Open Field").choose("Edit it").keys("d k").sees("Saved in its collection");
    let edited = maker.glyphs();
    maker.keys("\x1b\x1b").choose("Play it").misses("3. ").choose("Open Field");
    assert_eq!(maker.sees("Mind the step.").glyphs(), edited);
}

#[test]
fn sharing_names_a_level_that_cannot_be_won_or_whose_original_has_changed() {
    let machine = Machine::default();
    let mut maker = made(&machine);
    machine.put("field.in", "5 0  w 4 0  w 6 0  w 5 1  t 5 3  e");
    maker.choose("1. Open Field").keys("\x1b").choose("Share it");
    maker.sees("1. Open Field has a newer original.").keys("\x1b");
    maker.choose("1. Open Field").choose("Update it").misses("Update it").keys("\x1b");
    maker.choose("Write it").sees("1. Open Field cannot be won.").keys("\x1b");
    assert_eq!(maker.choose("Share it").sees("cannot be won.").0.take_clipboard(), None);
    assert!(maker.keys("y").0.take_clipboard().is_some());
}

#[test]
fn version_1_of_a_collections_originals_opens_whole() {
    let mut machine = Machine::default();
    machine.write("collections/a.toml", include_str!("../samples/v2-collection.toml")).unwrap();
    let originals = include_str!("../samples/v1-collection-originals.toml");
    machine.write("collection-originals/a.toml", originals).unwrap();
    machine.put("hall.txt", MAZE);
    let mut maker = machine.start();
    maker.choose("Editor").choose("A collection").choose("Strolls").sees("has a newer original");
}

#[test]
fn a_collection_is_read_as_people_write_it_and_a_wrong_key_is_named() {
    let typed = "version = 1\ncollection = 'A'\n[[level]]\ngame = 'Labyrinth'\nname = 'Hall'\n\
        text = \"\"\"\n#####\n#@ *#\n#####\n\"\"\"\n";
    assert_eq!(Collection::read(GAMES, typed).unwrap().levels[0].text, "#####\n#@ *#\n#####\n");
    let machine = Machine::default();
    machine.put("set/private.txt", MAZE);
    for (wrong, key) in
        [(format!("{typed}Seed = 3"), "`Seed`"), (typed.replace("collection", "title"), "`title`")]
    {
        machine.put("set/a.toml", &wrong);
        pasted(&machine, "set/a.toml").sees(key).misses("private");
    }
    machine.put("set/a.toml", "version = 1\n[[level]]\nfile = 'private.txt'\nname = 'a'");
    pasted(&machine, "set/a.toml").sees("must be called index.toml");
}

#[test]
fn a_written_collection_holds_no_control_character() {
    let hostile = SAMPLE.replace("East", "\\u009b2J").replace("Walk on", "\\u202e");
    let written = Collection::read(GAMES, &hostile).unwrap().write();
    assert!(written.is_ascii() && !written.contains(['\x1b', '\x7f']), "{written}");
}

#[test]
fn looking_round_the_editor_makes_no_collection() {
    let machine = Machine::default();
    let mut player = pasted(&machine, SAMPLE);
    player.keys("\x1b").choose("Collections").choose("Make, change or share");
    player.choose("A new collection").keys("\x1b");
    player.choose("Two Walks").sees("Make your own from it?").keys("\x1b");
    assert_eq!(machine.list("collections").len(), 1);
    player.choose("Two Walks").keys("y").sees("Add a level");
    assert_eq!(machine.list("collections").len(), 2);
}

#[test]
fn deleting_says_what_would_go() {
    let machine = Machine::default();
    made(&machine);
    let mut player = pasted(&machine, SAMPLE);
    let delete = || Input::Key(Key::Delete);
    player.keys("\nd\x1b").sees("drop save").give(delete()).sees("Delete the save?");
    player.keys("\x1b\x1b").choose("Collections").give(delete()).sees("Delete this copy?");
    player.keys("\x1b").select("Две игры").give(delete()).sees("Delete your collection?");
}

#[test]
fn a_collections_file_is_never_offered_the_name_of_an_index() {
    for title in ["Index\n", "???\n"] {
        let mut maker = made(&Machine::default());
        maker.choose("Title").keys(title).choose("Write it").sees("collection.toml");
    }
}

#[test]
fn a_list_of_several_games_shows_whose_each_level_is() {
    let has_icons = |player: &Player| {
        let Body::Menu(menu) = player.0.view().body else { panic!("no list is shown") };
        menu.items.iter().any(|item| item.icon.is_some())
    };
    assert!(has_icons(made(&Machine::default()).choose("Play it")));
    assert!(!has_icons(Machine::default().start().choose("Clash")));
}

#[test]
fn a_continued_game_leads_to_the_next_level_as_it_is_now() {
    let mut maker = made(&Machine::default());
    maker.choose("Play it").keys("\nd\x1b\x1b").choose("2. hall").choose("Name").keys("Keep\n");
    maker.keys("\x1b\x1b\x1b\x1b").choose("Continue").keys(&WIN[1..]).keys("\n").sees("Keep, by");
}

#[test]
fn levels_of_different_games_are_offered_different_names() {
    let mut maker = Machine::default().start();
    maker.choose("Editor").choose("An empty Clash").keys("k\n").sees("my-level.in").keys("\x1b");
    maker.choose("An empty Labyrinth").keys("k\n").sees("my-level-2.txt");
}

#[test]
fn the_levels_to_add_name_their_game_or_say_that_they_are_added() {
    let machine = Machine::default();
    let mut maker = made(&machine);
    // This machine lists the working folder by one path, and reads a file by the other.
    for (path, text) in [("./field.in", RAID), ("./field.txt", "#@*#"), ("field.txt", "#@*#")] {
        machine.put(path, text);
    }
    maker.choose("Add a level").sees("field added").sees("field Labyrinth");
}

#[test]
fn a_friend_is_told_when_a_link_is_a_later_or_an_earlier_revision() {
    let machine = Machine::default();
    let [first, second] = sent_twice(&machine);
    let friend = machine.other();
    pasted(&friend, &first).misses("revision").keys("\n").keys(WIN);
    pasted(&friend, &second).sees("a later revision").sees("3/3 stars");
    pasted(&friend, &second).misses("revision");
    pasted(&friend, &first).sees("an earlier revision");
}
