//! Files, codes and paths as people save, paste and drop them.

use tilekeep_app::Opening;
use tilekeep_app::input::Input;
use tilekeep_engine::text::TextError;
use tilekeep_library::levels::{Found, detect};
use tilekeep_library::resolve::resolve;
use tilekeep_library::session::Session;
use tilekeep_library::store::Store;
use tilekeep_library::stored::replay::Replay;
use tilekeep_library::{GAMES, share};

use crate::player::{MAZE, Machine, RAID, WIN, source};

const ROOMS: &str = "3X3 h1,1 z2,2\n3X3\n3X3\n3X3\n3X3\n3X3\n";

fn fault(text: &str) -> String {
    Found::in_file(GAMES, None, "file", text.into()).open(None, 0).err().unwrap().to_string()
}

fn level(text: &str) -> String {
    source(text).start.level_text()
}

#[test]
fn a_file_goes_to_the_game_that_fits_it_best() {
    for (text, game) in [
        ("#####\n#@x*#\n#####", "labyrinth"),
        ("#####\n#  *#\n#####", "labyrinth"),
        ("3x5\n#####\n#@ *#\n#####", "labyrinth"),
        ("@..M\n...*", "labyrinth"),
        ("@*", "labyrinth"),
        ("█████\n█@ *█\n█████", "labyrinth"),
        ("#####\n# @ #\n#####\n5 0 t 5 3 e", "clash"),
        ("10x10\n5 0\nt 5 3", "clash"),
        ("#####\n5 0\nt 5 3\nq 1 1", "clash"),
        ("3X3 h1,1\n3X3 q1,1", "rogue"),
        ("Dear reader", "clash"),
    ] {
        assert_eq!(detect(GAMES, text).about().id, game, "{text}");
    }
    assert!(fault("#####\n#@x*#\n#####").starts_with("line 2, column 3: `x` is not a thing"));
}

#[test]
fn fences_and_numbered_titles_leave_every_games_level_as_it_is() {
    for clean in [RAID, MAZE, ROOMS] {
        let fenced = format!("```text\n{clean}```\nHave fun!\n");
        assert_eq!(level(&fenced), level(clean));
        assert!(source(&fenced).warnings.is_empty());
        for title in ["1. The Moat", "2) Two", "3 little pigs", "2024-05-01", "4th try", "5: 2 go"]
        {
            let titled = format!("{title}\n{clean}");
            assert_eq!((level(&titled), source(&titled).warnings.len()), (level(clean), 1));
        }
    }
}

#[test]
fn a_replay_cut_anywhere_is_called_a_replay() {
    let text = Replay::write(&Session::replay(source(MAZE), "dd".chars()).unwrap());
    for end in "# A Tilekeep replay".len()..text.trim_end().len() {
        let cut = &text[..end];
        assert!(fault(cut).contains("this is a replay"), "{cut}");
        let why = Replay::read(GAMES, cut).err().unwrap().to_string();
        assert!(why.contains("the replay is cut short"), "{why}");
    }
}

#[test]
fn a_code_opens_from_a_sentence_a_link_or_a_file() {
    let code = share::encode(&source(MAZE), Some(5));
    let wrapped = format!("{}\n> {}", &code[..30], &code[30..]);
    for text in [
        format!("Try {code}, it is well-made. #puzzles"),
        format!("https://example.org/play?level={code}&from=mail"),
        format!("https://example.org/%23{code}"),
        format!("[my maze](https://example.org/#{code}) - enjoy"),
        format!("Ann wrote:\n> Try {wrapped} and tell me\n"),
    ] {
        for (level, file) in [(&*text, Err(TextError::Missing)), ("code.txt", Ok(text.clone()))] {
            let (found, _) = resolve(GAMES, None, level, file, None).expect(&text);
            assert_eq!((&*found.text, found.entry.seed), (MAZE, Some(5)));
        }
    }
    let commented = format!("# after {code}\n{RAID}");
    assert_eq!(resolve(GAMES, None, "a", Ok(commented.clone()), None).unwrap().0.text, commented);
}

#[test]
fn a_dropped_path_or_a_levels_own_lines_open_from_the_menu() {
    let machine = Machine::default();
    machine.put("/my mazes/a.txt", MAZE);
    for paste in ["'/my mazes/a.txt' ", r"/my\ mazes/a.txt", "file:///my%20mazes/a.txt\r\n"] {
        machine.start().give(Input::Paste(paste.into())).sees("a.txt (seed");
        machine.start().choose("Open").give(Input::Paste(paste.into())).keys("\n").sees("a.txt (");
    }
    let mut player = machine.start();
    assert_eq!(player.give(Input::Paste(MAZE.replace('\n', "\r"))).at(), (1, 1));
    assert_eq!(machine.start().choose("Open").give(Input::Paste(MAZE.into())).at(), (1, 1));
    machine.put("moat", "5 0\nq");
    machine.start().give(Input::Paste("moat".into())).sees("open moat").misses("Moat");
}

#[test]
fn an_index_may_name_a_file_loosely_and_wrap_its_advice() {
    for written in ["./a\u{a0}moat.in", "A Moat.IN"] {
        let machine = Machine::default();
        machine.put("set/a\u{a0}moat.in", RAID);
        let entry =
            format!("file = '{written}'\nname = 'Moat'\nadvice = \"\"\"\nJump\n  it.\n\"\"\"");
        machine.put("set/index.toml", &format!("version = 1\n[[level]]\n{entry}"));
        let mut player = machine.start();
        player.give(Input::Paste("'set'".into())).sees("Jump it.").keys("\n").sees("Jump it.");
    }
}

#[test]
fn a_save_keeps_every_invisible_character_of_its_levels_name() {
    let machine = Machine::default();
    let found = Found::in_file(GAMES, None, "a\u{a0}b\u{202f}c\u{200b}d\u{feff}.in", RAID.into());
    let mut player = machine.start();
    player.0.open(Opening::Play(found.open(None, 0).unwrap()));
    player.keys("w");
    assert_eq!(machine.start().misses("Set aside").choose("Continue").at(), (4, 0));
}

#[test]
fn a_snapshot_never_replaces_a_title_or_a_fence() {
    let machine = Machine::default();
    for old in [format!("My best\n{MAZE}"), format!("```\n{MAZE}```\n")] {
        machine.put("best.txt", &old);
        machine.play(MAZE).keys("dkbest.txt\n").sees("would be lost");
        assert_eq!(machine.file("best.txt"), old);
    }
}

#[test]
fn the_menu_neither_plays_nor_checks_a_large_save() {
    let mut machine = Machine::default();
    machine.play(&format!("@{}*", format!("{}\n", ".".repeat(200)).repeat(100))).keys("d");
    let name = machine.store.list("saves").remove(0);
    assert_eq!(machine.start().choose("Continue").at(), (0, 1));
    machine.store.append(&name, "??").unwrap();
    machine.start().misses("Set aside").choose("Continue").sees("Set aside");
}

#[test]
fn a_snapshot_asks_before_it_replaces_other_walls() {
    let (machine, other) = (Machine::default(), "####\n#@*#\n####\n");
    machine.put("other.txt", other);
    let mut player = machine.play(MAZE);
    player.keys("kother.txt\n").sees("other walls").keys("\n\x1b");
    assert_eq!(machine.file("other.txt"), other);
    player.keys("kother.txt\ny").sees("Saved to");
    assert_eq!(machine.file("other.txt"), MAZE);
    player.keys("dkother.txt\n").sees("Saved to");
}

#[test]
fn a_capitalised_code_opens_and_a_mistyped_name_gets_a_suggestion() {
    let code = share::encode(&source(MAZE), Some(5)).replacen('t', "T", 1);
    let mut player = Machine::default().start();
    player.give(Input::Paste("frist raid".into())).sees("Did you mean first-raid?");
    player.give(Input::Paste("notes.txt".into())).sees("does not exist").misses("Did you mean");
    player.give(Input::Paste(code)).sees("Shared level");
}

#[test]
fn the_par_that_a_replay_states_gives_no_stars() {
    let replay = Replay::write(&Session::new(source(RAID))).replace("seed =", "par = 70\nseed =");
    let mut player = Machine::default().start();
    player
        .give(Input::Paste(replay))
        .keys("\nwswsws")
        .keys(WIN)
        .sees("Par 7 turns")
        .sees("Stars(1)");
}
