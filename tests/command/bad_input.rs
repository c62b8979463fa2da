use crate::run::{Folder, ROOMS};

#[test]
fn a_file_that_cannot_be_read_gets_one_line_and_status_2() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.write("binary", b"\x7fELF\0\0");
    folder.write("huge", vec![b'#'; (4 << 20) + 1]);
    let mut cases = vec![
        ("missing", "it does not exist"),
        ("empty", "it is empty"),
        ("binary", "it is not a text file"),
        ("huge", "it is larger than 4 MiB"),
    ];
    cases.extend(cfg!(unix).then_some(("/dev/zero", "it is larger than 4 MiB")));
    for command in ["clash", "labyrinth", "rogue", "check", "solve", "share", "replay"] {
        for (file, why) in &cases {
            let ran = folder.run(&format!("{command} {file}"));
            assert_eq!(
                (ran.status, ran.out, ran.errors),
                (2, "".into(), format!("error: cannot read {file}: {why}\n"))
            );
        }
    }
    assert_eq!(folder.run("solve .").errors, "error: cannot read .: it is a folder, not a file\n");
    std::fs::create_dir(folder.path("bare")).unwrap();
    assert_eq!(folder.run("check bare").errors, "error: cannot read bare: it holds no level\n");
}

#[test]
fn a_fault_shows_its_line_its_column_and_what_would_be_right() {
    let folder = Folder::new();
    folder.write("cellar.txt", ROOMS.replace("z1,2", "q1,2"));
    let expected = "\
error: `q` is not a thing that a room can hold
 --> cellar.txt:2:9
  |
2 | 2X3 dw1 q1,2
  |         ^ expected one of h g G w W e p m M a z
";
    assert_eq!(folder.run("rogue cellar.txt").errors, expected);
}

#[test]
fn faults_are_few_short_and_free_of_escapes() {
    let folder = Folder::new();
    let line = format!("{}\x1b[2J\u{9b}\u{202e}{}\n", " ".repeat(5000), "é".repeat(5000));
    // Windows allows no escape in a name.
    let name = if cfg!(windows) { "\u{9b}.in" } else { "\x1b.in" };
    folder.write(name, format!("5 0\n{}", line.repeat(30)));
    let errors = folder.run(&format!("clash {name}")).errors;
    assert_eq!(errors.matches("error:").count(), 20);
    assert!(errors.contains(":2:5001") && errors.ends_with("and 10 more\n"));
    assert!(
        errors.lines().all(
            |line| line.chars().count() < 200 && !line.contains(['\x1b', '\u{9b}', '\u{202e}'])
        )
    );
}
