//! `tilekeep analyse`

use serde_json::json;

use crate::run::Folder;

#[test]
fn json_gives_the_pars_the_idle_pieces_the_needs_and_the_steps() {
    let folder = Folder::new();
    folder.write("wall.in", "5 0  U 4  W 9 2 v 10  t 5 4  b 0 9  e");
    let found = folder.run("analyse wall.in --json").json();
    assert_eq!(found["par"], folder.run("solve wall.in --json").json()["turns"]);
    assert_eq!(found["unopposed_par"], found["par"]);
    assert_eq!(found["idle"], json!([{"row": 0, "col": 9, "name": "Bomb"}]));
    assert_eq!(found["needs"], json!([{"name": "shield", "move": "x", "for": "win"}]));
    let steps = found["steps"].as_array().unwrap().iter();
    assert_eq!(
        found["moves"],
        steps.map(|step| step["move"].as_str().unwrap()).collect::<String>()
    );
}

#[test]
fn a_rogue_piece_is_placed_as_its_file_places_it() {
    let found = Folder::new().run("analyse rooms.txt --json").json();
    assert_eq!(found["idle"], json!([{"row": 1, "col": 0, "room": 1, "name": "Small gold"}]));
}

#[test]
fn it_agrees_with_the_puzzle_generators() {
    let folder = Folder::new();
    for game in ["clash", "labyrinth"] {
        let made =
            folder.run(&format!("generate {game} --style puzzle --difficulty easy --seed 1"));
        folder.write("puzzle", made.out);
        let found = folder.run("analyse puzzle --json").json();
        assert_eq!((&found["idle"], &found["undecided"]), (&json!([]), &json!([])), "{game}");
        assert!(found["unopposed_par"].as_u64().unwrap() < found["par"].as_u64().unwrap());
    }
}

#[test]
fn a_level_that_cannot_be_won_has_a_reason_and_fails() {
    let folder = Folder::new();
    folder.write("shut.txt", "#####\n#@#*#\n#####\n");
    let ran = folder.run("analyse shut.txt --json");
    assert_eq!((ran.status, &ran.json()["par"]), (1, &json!(null)));
    assert_eq!(ran.json()["reason"]["cause"], "walled-off");
    assert!(folder.run("analyse shut.txt").out.contains("Why        Every chest is walled off."));
}

#[test]
fn each_harder_level_has_the_par_that_is_claimed() {
    let folder = Folder::new();
    let found = folder.run("analyse raid.in --harder --json").json();
    let harder = found["harder"].as_array().unwrap();
    assert!(!harder.is_empty());
    let cannons = harder.iter().filter(|it| it["text"].as_str().unwrap().contains("Cannon"));
    assert!(cannons.count() <= 3);
    for change in harder {
        folder.write("harder.in", change["level"].as_str().unwrap());
        assert_eq!(folder.run("solve harder.in --json").json()["turns"], change["par"]);
        assert!(change["par"].as_u64() > found["par"].as_u64());
    }
}

#[test]
fn a_file_takes_its_seed_from_the_index_beside_it() {
    let folder = Folder::new();
    folder
        .write("index.toml", "version = 1\n[[level]]\nfile = 'maze.txt'\nname = 'M'\nseed = 41\n");
    assert_eq!(folder.run("solve maze.txt --json").json()["seed"], 41);
    assert_eq!(folder.run("analyse maze.txt --seed 2 --json").json()["seed"], 2);
}

#[test]
fn a_seed_in_a_damaged_index_is_not_passed_over_in_silence() {
    let folder = Folder::new();
    folder
        .write("index.toml", "version = 1\n[[level]]\nfile = 'maze.txt'\nname = 'M'\nseed = '4'\n");
    let warning = "warning: the seed in index.toml is not used: line 5";
    assert!(folder.run("solve maze.txt").errors.contains(warning));
    assert_eq!(folder.run("solve raid.in").errors, "");
}

#[test]
fn a_step_that_takes_no_turn_says_so() {
    let folder = Folder::new();
    let found = folder.run("analyse full-muster --json").json();
    let steps = found["steps"].as_array().unwrap();
    assert_eq!(steps.last().unwrap()["turn"], found["par"]);
    let free = steps.len() - found["par"].as_u64().unwrap() as usize;
    assert!(free > 0);
    assert_eq!(folder.run("analyse full-muster").out.matches("takes no turn").count(), free);
}
