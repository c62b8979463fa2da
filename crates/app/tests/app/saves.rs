use tilekeep_app::input::{Input, Key};
use tilekeep_app::view::Mark;
use tilekeep_library::store::Store;
use tilekeep_library::stored::replay::Replay;
use tilekeep_library::stored::save::Save;
use tilekeep_library::{GAMES, share};

use crate::player::{MAZE, Machine, RAID, WIN};

fn only_save(machine: &Machine) -> (String, String) {
    let [name] = &machine.store.list("saves")[..] else { panic!("not one save") };
    (name.clone(), machine.store.read(name).unwrap())
}

#[test]
fn continue_restores_the_game_with_its_history_after_a_crash() {
    let machine = Machine::default();
    let mut first = machine.play(MAZE);
    let (furthest, left) = (first.keys("ddd").glyphs(), first.keys("u").glyphs());
    let mut second = machine.start();
    assert_eq!(second.choose("Continue").glyphs(), left);
    assert_eq!(second.keys("U").glyphs(), furthest);
    assert_eq!(second.keys("uuu").at(), (1, 1));
    assert_eq!(Save::read(GAMES, &only_save(&machine).1).unwrap().journal.made, 0);
}

#[test]
fn a_save_cut_at_any_byte_is_an_earlier_game_or_is_refused() {
    let machine = Machine::default();
    machine.play(RAID).keys("wwss");
    let (_, text) = only_save(&machine);
    let made =
        |end| Save::read(GAMES, &text[..end]).ok().map(|save| save.session().unwrap().past().len());
    let opened: Vec<_> = (0..=text.len()).filter_map(made).collect();
    assert_eq!(opened, [0, 0, 1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn a_damaged_or_newer_save_is_set_aside_whole_with_a_message() {
    let changes = [
        ("t 5 3", "t 5 4", "damaged"),
        ("version = 2", "version = 3", "newer"),
        ("\nw", "\ns", "damaged"),
    ];
    for (old, new, why) in changes {
        let mut machine = Machine::default();
        machine.play(RAID).keys("wwss");
        let (name, text) = only_save(&machine);
        let changed = text.replace(old, new);
        machine.store.write(&name, &changed).unwrap();
        machine.start().sees("Set aside").sees(why).misses("Continue");
        assert_eq!(machine.store.read(&machine.store.list("set-aside")[0]).unwrap(), changed);
    }
}

#[test]
fn two_programs_on_one_save_each_keep_their_own_game() {
    let machine = Machine::default();
    let mut first = machine.play(RAID);
    first.keys("w");
    machine.start().choose("Continue").keys("ww");
    first.keys("ssss");
    let made =
        |name: &String| Save::read(GAMES, &machine.store.read(name).unwrap()).unwrap().journal.made;
    assert_eq!(machine.store.list("saves").iter().map(made).collect::<Vec<_>>(), [5, 3]);
}

#[test]
fn continuing_never_removes_moves_that_another_program_has_made_since() {
    let machine = Machine::default();
    let mut first = machine.play(RAID);
    first.keys("w");
    let mut second = machine.start();
    second.choose("Continue");
    first.keys("wwwq");
    second.keys("d");
    assert_eq!(machine.store.list("saves").len(), 2);
}

#[test]
fn a_full_disk_is_reported_and_the_save_catches_up_afterwards() {
    let machine = Machine::default();
    let mut player = machine.play(RAID);
    player.keys("w");
    machine.full.set(true);
    assert_eq!(player.keys("ww").sees("Cannot save this game").at(), (2, 0));
    machine.full.set(false);
    player.keys("w").misses("Cannot save");
    assert_eq!(machine.start().choose("Continue").at(), (1, 0));
}

#[test]
fn a_won_game_leaves_no_save_and_another_can_be_deleted() {
    let machine = Machine::default();
    machine.play(RAID).keys(WIN).keys("q");
    machine.start().misses("Continue");
    machine.play(RAID).keys("wq");
    machine.start().sees("Continue").give(Input::Key(Key::Delete)).keys("y").misses("Continue");
}

#[test]
fn a_run_asks_before_a_restart_and_before_its_first_undo() {
    let machine = Machine::default();
    let made = || Save::read(GAMES, &only_save(&machine).1).unwrap().journal.made;
    let mut player = machine.start();
    player.choose("Expedition").keys("1rrR").sees("Start again?").keys("RR\n\x1b");
    player.keys("u").sees("count as assisted").keys("\x1b");
    assert_eq!(made(), 3);
    player.keys("uyu");
    assert_eq!(made(), 1);
    player.keys("rRy");
    assert_eq!(made(), 0);
}

#[test]
fn a_stored_maze_with_rows_and_columns_of_blanks_opens_as_it_was_played() {
    let (machine, maze) = (Machine::default(), "     \n#@#* \n     \n# #  \n     \n");
    machine.play(maze).keys("wdd");
    let save = Save::read(GAMES, &only_save(&machine).1).unwrap();
    let code = share::encode(&save.source, None);
    assert_eq!(
        share::decode(GAMES, &code).unwrap().open(None, 0).unwrap().start.level_text(),
        maze
    );
    let replay = Replay::write(&save.session().unwrap());
    assert_eq!(Replay::read(GAMES, &replay).unwrap().source.start.level_text(), maze);
    assert_eq!(machine.start().choose("Continue").at(), (0, 3));
}

#[test]
fn continue_numbers_the_tiles_that_the_hint_speaks_of() {
    let machine = Machine::default();
    let named = machine.play(RAID).keys("h").0.view().named_tiles();
    assert!(!named.is_empty());
    assert_eq!(machine.start().choose("Continue").0.view().named_tiles(), named);
}

#[test]
fn continue_marks_what_ended_a_lost_run() {
    let machine = Machine::default();
    let mut player = machine.start();
    player.choose("Expedition").keys("1");
    for _ in 0..20 {
        player.keys("ry");
    }
    let marks = player.sees("You lose").board().marks;
    let here = player.board().scene.focus();
    assert!(marks.iter().any(|&(pos, mark)| mark == Mark::Killer && pos != here));
    assert_eq!(machine.start().choose("Continue").board().marks, marks);
}
