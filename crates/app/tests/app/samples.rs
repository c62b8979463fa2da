//! A sample of every version of every format, as a release wrote it. None may ever change.

use std::fs;

use tilekeep_app::action::Action;
use tilekeep_app::keymap::Keymap;
use tilekeep_library::store::Store;
use tilekeep_library::stored::autosave::Finished;
use tilekeep_library::stored::draft::EditedLevel;
use tilekeep_library::stored::my_levels;
use tilekeep_library::stored::progress::Progress;
use tilekeep_library::stored::replay::Replay;
use tilekeep_library::stored::save::Save;
use tilekeep_library::stored::settings::{Settings, Theme};
use tilekeep_library::{GAMES, share};

use crate::player::{MAZE, Machine, RAID};

fn samples(ending: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap();
    let paths = files.map(|file| file.unwrap().path().display().to_string());
    let found: Vec<_> = paths.filter(|path| path.ends_with(ending)).collect();
    assert!(!found.is_empty(), "no sample ends in {ending}");
    found.into_iter().map(|path| (fs::read_to_string(&path).unwrap(), path)).collect()
}

fn stored(name: &str, ending: &str) -> Machine {
    let mut machine = Machine::default();
    machine.store.write(name, &samples(ending)[0].0).unwrap();
    machine
}

#[test]
fn every_recorded_game_still_ends_as_recorded() {
    for (text, path) in samples(".replay") {
        let verdict = Replay::read(GAMES, &text).unwrap().verify();
        assert!(verdict.is_ok(), "{path}: {verdict:?}");
    }
}

#[test]
fn a_replay_copied_with_its_code_fence_is_the_same_replay() {
    let fenced = format!("```toml\n{}```\n", samples("v1-clash.replay")[0].0);
    assert!(Replay::read(GAMES, &fenced).unwrap().verify().is_ok());
}

#[test]
fn a_replay_with_other_moves_or_rules_does_not_pass() {
    let (text, _) = &samples("v1-labyrinth.replay")[0];
    let other = Replay::read(GAMES, &text.replace("moves = \"", "moves = \"w")).unwrap();
    assert!(other.verify().is_err());
    let faults = Replay::read(GAMES, &text.replace("rules = 1", "rules = 9")).err().unwrap();
    assert!(faults.to_string().starts_with("line 4, column 1: it needs version 9 of the rules"));
}

#[test]
fn version_1_of_each_stored_file_opens_whole() {
    stored("saves/a.save", "v1.save")
        .start()
        .choose("Continue")
        .sees("Turns 3")
        .keys("U")
        .sees("Turns 4");
    stored("progress.tsv", "v1-progress.tsv").start().sees("Clash 1/").sees("best: died with");
    stored("drafts/a.toml", "v1-draft.toml")
        .start()
        .choose("Editor")
        .choose("Unsaved")
        .sees("Can be won");
    let (settings, wrong) = Settings::read(&samples("v1-settings.toml")[0].0);
    assert_eq!((settings.theme, wrong.len()), (Theme::Dark, 0));
    assert_eq!(Keymap::of(&settings, GAMES).0.key(Action::Undo).name(), "y");
}

#[test]
fn version_1_of_what_the_editor_keeps_opens_whole() {
    let named = stored("drafts/a.toml", "v1-draft-named.toml");
    named.start().choose("Editor").choose("Unsaved").sees("Labyrinth level 2, seed 7");
    let machine = stored("recent.toml", "v1-recent.toml");
    machine.put("moat.in", RAID);
    machine.put("set/maze.txt", MAZE);
    machine.put("set/index.toml", &samples("v1-seeds.toml")[0].0);
    machine.start().choose("Open").sees("moat.in").choose("maze.txt").sees("(seed 7)");
}

#[test]
fn a_replay_that_the_page_keeps_is_not_among_its_levels() {
    let mut machine = stored("files/raid.replay", "v2-clash.replay");
    machine.write("files/hall.txt", MAZE).unwrap();
    machine.write("files/a.level", &samples("v2-draft.toml")[0].0).unwrap();
    let names = Vec::from_iter(my_levels::all(GAMES, &machine).into_iter().map(|(name, _)| name));
    assert_eq!(names, ["files/a.level", "files/hall.txt"]);
}

#[test]
fn version_2_of_progress_opens_whole() {
    let machine = stored("progress.tsv", "v2-progress.tsv");
    machine.start().misses("skipped").choose("Clash").sees("First Raid seen");
    machine.start().choose("Daily").sees("Rogue 40 steps, hint Some(2)");
}

#[test]
fn version_2_of_a_save_opens_whole_unless_its_game_is_finished() {
    let mut player = stored("saves/a.save", "v2.save").start();
    player.choose("Continue").sees("Turns 2").sees("fells the Town Hall from");
    player.keys("wwwwww").sees("You win").sees("8 turns, hint").sees("next level");
    let save = Save::read(GAMES, &samples("v2.save")[0].0).unwrap();
    assert!(Finished::load(&stored("finished.tsv", "v1-finished.tsv")).has(&save));
}

#[test]
fn version_2_of_a_collection_opens_whole_with_its_draft_and_its_file() {
    let mut machine = stored("collections/3f80265e30297cc4.toml", "v2-collection.toml");
    let link = &samples("v1-collection-file.toml")[0].0;
    machine.write("collection-files/3f80265e30297cc4.toml", link).unwrap();
    machine.write("drafts/a.toml", &samples("v2-draft.toml")[0].0).unwrap();
    let mut maker = machine.start();
    maker.choose("Editor").choose("Unsaved: The Hall").keys("k").sees("Saved in its collection");
    maker.keys("\x1b").choose("A collection").sees("Strolls 1 level").choose("Strolls");
    maker.sees("has changes").choose("Write it").sees("walks.toml");
}

#[test]
fn version_1_of_share_codes_opens_whole() {
    let open = |code| {
        let source = share::decode(GAMES, code).unwrap().open(None, 0).unwrap();
        (source.start.level_text(), source.seed)
    };
    let (codes, _) = &samples("v1-codes.txt")[0];
    let levels: Vec<_> = codes.lines().map(open).collect();
    assert_eq!(levels, [("5 0\nU 12\nt 5 3\ne\n".into(), 0), ("#####\n#@M*#\n#####\n".into(), 7)]);
}

#[test]
fn a_file_cut_at_any_byte_never_passes_for_another() {
    for (text, _) in samples(".replay").iter().filter(|(text, _)| text.len() < 1500) {
        for end in 0..text.trim_end().len() {
            assert!(Replay::read(GAMES, &text[..end]).is_err());
        }
    }
    let cuts = |ending| {
        let (text, _) = samples(ending).remove(0);
        (0..text.trim_end().len()).map(move |end| text[..end].to_owned())
    };
    assert!(cuts("v1-draft.toml").all(|cut| EditedLevel::read(GAMES, &cut).is_err()));
    let saves = Vec::from_iter(cuts("v1.save").filter_map(|cut| Save::read(GAMES, &cut).ok()));
    assert!(!saves.is_empty() && saves.into_iter().all(|save| save.session().is_ok()));
    assert!(cuts("v1-settings.toml").all(|cut| Settings::read(&cut).1.len() <= 1));
    let best = |text: &str| {
        let (mut machine, mut progress) = (Machine::default(), Progress::default());
        machine.store.write("progress.tsv", text).unwrap();
        let _ = progress.load(&machine.store);
        progress.best("clash/first-raid")
    };
    let whole = best(&samples("v1-progress.tsv")[0].0);
    assert!(
        whole.is_some() && cuts("v1-progress.tsv").all(|cut| [None, whole].contains(&best(&cut)))
    );
}
