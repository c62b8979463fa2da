//! Collections on the command line.

use crate::run::Folder;

const SAMPLE: &str = include_str!("../../crates/app/tests/samples/v1-collection.toml");

fn pars(folder: &Folder, level: &str) -> Vec<(u64, Option<u64>)> {
    let ran = folder.run(&format!("check --json {level}"));
    assert_eq!(ran.status, 0, "{ran:?}");
    let pair = |it: &serde_json::Value| (it["par"].as_u64().unwrap(), it["seed"].as_u64());
    ran.json().as_array().unwrap().iter().map(pair).collect()
}

#[test]
fn generated_mazes_keep_their_seeds_as_a_folder_an_index_a_file_and_codes() {
    let folder = Folder::new();
    folder.run("generate labyrinth --seed 8 --count 2 --out set");
    folder.run("generate labyrinth --seed 9 --count 2 --out set");
    let whole = pars(&folder, "set");
    assert_eq!(Vec::from_iter(whole.iter().flat_map(|level| level.1)), [8, 9, 10]);
    folder.write("set.toml", folder.run("share set --text").out);
    let [code, each] = ["share set", "share set --each"].map(|share| folder.run(share).out);
    for form in ["set/index.toml", "set.toml", &code, &each] {
        assert_eq!(pars(&folder, form), whole, "{form}");
    }
    std::fs::remove_file(folder.path("set/labyrinth-normal-9.txt")).unwrap();
    assert_eq!(pars(&folder, "set"), [whole[0], whole[2]]);
}

#[test]
fn check_names_a_wrong_par_and_a_faulty_level_and_share_refuses_the_fault() {
    let folder = Folder::new();
    folder.write("two.toml", SAMPLE.replace("par = 7", "par = 6").replace("#@ ", "#  "));
    let ran = folder.run("check two.toml");
    let lines = Vec::from_iter(ran.out.lines());
    assert!(lines[0].starts_with("FAIL Two Walks, 1. East: "), "{ran:?}");
    assert!(lines[0].ends_with("; its stated par of 6 is wrong"), "{ran:?}");
    assert_eq!((ran.status, lines[1]), (1, "FAIL Two Walks, 2. The Hall: refused, with 1 fault"));
    assert_eq!(folder.run("share two.toml").status, 2);
}

#[test]
fn a_named_code_keeps_its_name_when_it_is_shared_again() {
    let folder = Folder::new();
    let code = folder.run("share raid.in --name Ров --author Me --advice East.").out;
    assert!(code.starts_with("tk2-clash-"), "{code}");
    assert_eq!(folder.run(&format!("share {code}")).out, code);
    assert_eq!(folder.run(&format!("solve --json {code}")).json()["turns"], 7);
}

#[test]
fn a_name_or_advice_that_is_too_long_to_share_is_refused_and_not_cut() {
    let folder = Folder::new();
    for (option, most) in [("name", 60), ("author", 60), ("advice", 160)] {
        let share =
            |length| folder.run(&format!("share raid.in --{option} {}", "é".repeat(length)));
        assert_eq!(share(most).status, 0);
        let ran = share(most + 1);
        assert!(ran.status == 2 && ran.errors.contains(&format!("the most is {most}")), "{ran:?}");
    }
}

#[test]
fn a_command_that_needs_one_level_says_so() {
    let folder = Folder::new();
    folder.write("two.toml", SAMPLE);
    let code = folder.run("share two.toml").out;
    for arguments in
        ["solve two.toml", &format!("solve {code}"), "two.toml", "share two.toml --seed 1"]
    {
        let ran = folder.run(arguments);
        assert!(ran.status == 2 && ran.errors.contains("a collection"), "{ran:?}");
    }
}

fn of_one(game: &str, text: &str, keys: &str) -> String {
    format!(
        "version = 1\ncollection = 'A'\n[[level]]\ngame = '{game}'\nname = 'a'\ntext = '''\n{text}'''\n{keys}"
    )
}

#[test]
fn check_holds_a_stated_par_to_the_solver_with_or_without_a_seed() {
    let folder = Folder::new();
    let (hall, den) = ("#####\n#@ *#\n#####\n", "#####\n#@ *#\n#  M#\n#####\n");
    for (maze, keys, status, words) in [
        (hall, "par = 2", 0, "ok"),
        (hall, "par = 99", 1, "par of 99 is wrong"),
        (den, "par = 2", 1, "without a seed"),
    ] {
        folder.write("a.toml", of_one("labyrinth", maze, keys));
        let ran = folder.run("check a.toml");
        assert!(ran.status == status && ran.out.contains(words), "{ran:?}");
    }
    folder.write("a.toml", of_one("rogue", crate::run::ROOMS, "second_par = 999"));
    assert!(folder.run("check a.toml").out.contains("999 for all gold is wrong"));
}

#[test]
fn sharing_warns_of_a_level_that_cannot_be_won() {
    let folder = Folder::new();
    folder.write("a.toml", of_one("labyrinth", "#####\n#@#*#\n#####\n", ""));
    let ran = folder.run("share a.toml");
    assert!(
        ran.out.starts_with("tk2-") && ran.errors == "warning: A, 1. a cannot be won\n",
        "{ran:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_if_it_is_listed_and_shows_nothing_but_a_level() {
    let folder = Folder::new();
    folder.write("hall.txt", "#####\n#@ *#\n#####\n");
    folder.write("secret.txt", "#####\n#@ hunter2\n");
    let entry = |file| format!("[[level]]\nfile = '{file}'\nname = '{file}'\nseed = 1\n");
    std::fs::create_dir(folder.path("set")).unwrap();
    folder.write("set/index.toml", format!("version = 1\n{}{}", entry("a"), entry("b")));
    for (link, target) in [("a", "../hall.txt"), ("b", "../secret.txt"), ("c", "../hall.txt")] {
        std::os::unix::fs::symlink(target, folder.path(&format!("set/{link}"))).unwrap();
    }
    let ran = folder.run("check set");
    assert!(ran.out.starts_with("ok   set/a") && ran.out.lines().count() == 1, "{ran:?}");
    assert!(
        ran.errors.contains("b is left out") && ran.errors.contains("c is left out"),
        "{ran:?}"
    );
    assert!(!ran.errors.contains("hunter2"));
}

#[cfg(unix)]
#[test]
fn generate_prints_no_control_character_of_its_folders_name() {
    let ran = Folder::new().run("generate labyrinth --seed 1 --out a\x1b[2J");
    assert!(ran.status == 0 && !ran.out.contains('\x1b'), "{ran:?}");
}
