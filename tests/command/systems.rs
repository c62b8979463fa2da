//! What Windows or macOS does differently. A test that is not for one system holds on all of them.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::thread;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::judge::plays_by_running_us;
use crate::run::{Folder, MAZE};

/// Windows takes some of these for devices, and drops the dot.
const AWKWARD_NAMES: [&str; 5] = ["CON", "NUL", "aux.txt", "com1.replay", "dot."];

#[test]
fn a_save_to_an_awkward_name_can_be_opened_or_else_is_refused() {
    let folder = Folder::new();
    for name in AWKWARD_NAMES {
        let saving = folder.feed("maze.txt", &format!("k {name}\n")).errors;
        let opened = folder.run(name);
        if saving.is_empty() {
            assert!(opened.out.starts_with(MAZE), "{name}: {opened:?}");
        } else {
            let why = "Windows keeps that name for a device";
            assert!(cfg!(windows) && saving.contains(why), "{name}: {saving}");
            assert!(opened.status == 2 && opened.errors.contains(why), "{name}: {opened:?}");
        }
    }
}

#[test]
#[cfg(windows)]
fn no_command_says_that_it_wrote_to_a_device() {
    let folder = Folder::new();
    for command in
        [r"starter \\.\NUL", "export NUL", "import CON", "gradescope --out NUL", "style CON"]
    {
        let ran = folder.run(command);
        assert!(ran.status == 2 && ran.errors.contains("for a device"), "{command}: {ran:?}");
    }
}

#[test]
fn a_collection_and_its_levels_may_have_awkward_names() {
    let folder = Folder::new();
    fs::create_dir(folder.path("set")).unwrap();
    let mut index = String::from("version = 1\ntitle = 'CON'\n");
    for (number, name) in AWKWARD_NAMES.iter().enumerate() {
        folder.write(&format!("set/{number}.txt"), MAZE);
        index += &format!("[[level]]\nfile = '{number}.txt'\nname = '{name}'\nseed = 1\n");
    }
    folder.write("set/index.toml", index);
    folder.write("code.txt", folder.run("share set").out);
    let ran = folder.run("check code.txt");
    let is_listed = |name: &&str| ran.out.contains(name);
    assert!(ran.status == 0 && AWKWARD_NAMES.iter().all(is_listed), "{ran:?}");
}

#[test]
fn a_file_is_replaced_unless_it_is_read_only() {
    let folder = Folder::new();
    let read = || fs::read_to_string(folder.path("maze.txt")).unwrap();
    assert_eq!(folder.feed("maze.txt", "d\nk maze.txt\n").errors, "");
    assert_eq!(read(), MAZE.replace("@ ", " @"));

    let before = fs::metadata(folder.path("maze.txt")).unwrap().permissions();
    let mut read_only = before.clone();
    read_only.set_readonly(true);
    fs::set_permissions(folder.path("maze.txt"), read_only).unwrap();
    assert!(folder.feed("maze.txt", "d\nk maze.txt\n").errors.contains("it is read-only"));
    assert_eq!(read(), MAZE.replace("@ ", " @"));
    fs::set_permissions(folder.path("maze.txt"), before).unwrap();
}

#[test]
fn a_file_that_another_program_is_reading_is_replaced_or_else_left_whole() {
    let folder = Folder::new();
    let reader = File::open(folder.path("maze.txt")).unwrap();
    let errors = folder.feed("maze.txt", "d\nk maze.txt\n").errors;
    drop(reader);
    // Only some of Windows's file systems can replace an open file.
    assert!(errors.is_empty() || cfg!(windows) && errors.starts_with("cannot save"), "{errors}");
    let expected = if errors.is_empty() { MAZE.replace("@ ", " @") } else { MAZE.into() };
    assert_eq!(fs::read_to_string(folder.path("maze.txt")).unwrap(), expected);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn two_copies_that_save_to_one_file_leave_one_whole_maze_and_nothing_else() {
    let folder = &Folder::new();
    thread::scope(|scope| {
        for moves in ["d\n", "d\nd\n"] {
            scope.spawn(move || {
                folder.feed("maze.txt", &(moves.to_owned() + &"k both.txt\n".repeat(10)))
            });
        }
    });
    let saved = fs::read_to_string(folder.path("both.txt")).unwrap();
    assert!([MAZE.replace("@ ", " @"), MAZE.replace("@  ", "  @")].contains(&saved), "{saved}");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn no_name_of_a_student_or_a_file_costs_marks() {
    let (folder, right) = (Folder::new(), plays_by_running_us());
    let files = [
        ("CON/nul.c", &*right),
        ("Jr./what?.c", &right),
        ("Jr/a.c", "?"),
        ("ann/aux.h", &right),
        ("ann/cs_clash.c", "#include \"aux.h\"\n"),
        ("bob/Clash.c", &right),
        ("bob/clash.c", "int main(void) { return 0; }"),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    folder.write("class.zip", zip.finish().unwrap().into_inner());
    let ran = folder.run("mark class.zip --stage 1.1 --cases 0 --timeout 30 --no-sandbox");
    assert_eq!(ran.status, 0, "{ran:?}");

    let mut sheet = csv::Reader::from_path(folder.path("marks/marks.csv")).unwrap();
    let report = sheet.headers().unwrap().iter().position(|it| it == "report").unwrap();
    let rows = Vec::from_iter(sheet.records().map(Result::unwrap));
    let marks = Vec::from_iter(rows.iter().map(|row| (&row[0], &row[2])));
    assert_eq!(marks, [("CON", "7"), ("Jr", "0"), ("Jr.", "7"), ("ann", "7"), ("bob", "7")]);
    for row in &rows {
        let text = fs::read_to_string(folder.path("marks").join(&row[report])).unwrap();
        assert_eq!(text.contains("does not compile"), &row[0] == "Jr", "{text}");
    }
}

#[test]
#[cfg(windows)]
#[ignore = "it needs gcc"]
fn marks_that_are_open_in_excel_are_left_whole_and_the_error_says_to_close_them() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_READ: u32 = 1;
    let folder = Folder::new();
    folder.write("ann.c", "?");
    let mark = || folder.run("mark --one ann.c --stage 1.1 --no-sandbox");
    assert_eq!(mark().status, 0);
    let sheet = folder.path("marks/marks.csv");
    let excel = File::options().read(true).share_mode(OTHERS_MAY_READ).open(&sheet).unwrap();
    let refused = mark();
    assert!(refused.status == 2 && refused.errors.contains("close it"), "{refused:?}");
    assert!(fs::read_to_string(sheet).unwrap().contains("ann"));
    drop(excel);
    assert!(mark().out.contains("1 had not changed"));
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn the_starter_with_its_first_step_passes_without_a_warning_from_the_compiler() {
    let folder = Folder::new();
    folder.write("a.c", crate::style::first_step());
    let ran = folder.run("judge --stage 1.1 --cases 2 a.c");
    assert!(ran.status == 0 && !ran.errors.contains("a.c"), "{ran:?}");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn the_command_that_repeats_a_failure_works_in_the_systems_shell() {
    let folder = Folder::new();
    let echo = "#include <stdio.h>\nint main(void) { printf(\"got %c\", getchar()); }\n";
    folder.write("my clash&co.c", echo);
    let mut judge = folder.command(crate::run::TILEKEEP);
    judge.args(["judge", "--json", "--stage", "1.1", "--cases", "0", "my clash&co.c"]);
    let judged = judge.output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&judged.stdout).unwrap();
    let [repeat, input] = ["repeat", "input"].map(|it| report["failures"][0][it].as_str().unwrap());
    folder.write("repeat.cmd", repeat);
    let shell = if cfg!(windows) { &["cmd", "/c"][..] } else { &["sh"] };
    let ran = folder.command(shell[0]).args(&shell[1..]).arg("repeat.cmd").output().unwrap();
    assert!(ran.stdout.ends_with(format!("got {}", &input[..1]).as_bytes()), "{repeat}: {ran:?}");
}
