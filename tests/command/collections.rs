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
