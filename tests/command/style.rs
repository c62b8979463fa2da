//! `starter` and `style`, and a student's first runs of `judge`.

use std::fs;

use crate::run::Folder;

/// The starter, with step 1.1 written.
pub fn first_step() -> String {
    let step = r#"    int row = 0, col = 0;
    puts("============== Setup Phase ==============");
    printf("Enter the Barbarian's starting position: ");
    scanf("%d %d", &row, &col);
    print_board(board, row, col);
    return 0;"#;
    tilekeep_judge::style::STARTER.replacen("    return 0;", step, 1)
}

#[test]
fn a_starter_is_a_c_file_and_the_judge_finds_it_without_its_end() {
    let folder = Folder::new();
    assert!(folder.run("starter mine").out.ends_with("--stage 1.1 mine.c\n"));
    let judged = folder.run("judge mine");
    assert!(judged.status == 2 && judged.errors.ends_with("name mine.c\n"), "{judged:?}");
}

#[test]
#[cfg(unix)]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_small_terminal_is_left_showing_what_to_do_next() {
    let folder = Folder::new();
    folder.write("a.c", first_step());
    let judge = |arguments| crate::pty::Terminal::run(&folder, arguments, &[]);
    judge("judge a.c --stage 1.1 --cases 0").sees("again with --stage 1.2.");
    let screen = judge("judge a.c").sees("has the rest.").screen().contents();
    for words in ["passes step 1.1.", "Fix next: step 1.2", "cannot·start·here!"] {
        assert!(screen.contains(words), "{screen}");
    }
}

#[test]
fn the_starter_passes_style_and_never_replaces_a_file() {
    let folder = Folder::new();
    assert_eq!(folder.run("starter").status, 0);
    assert_eq!(folder.run("style cs_clash.c").status, 0);
    folder.write("cs_clash.c", "my work");
    let again = folder.run("starter");
    assert!(again.status == 2 && again.errors.contains("already there"), "{again:?}");
    assert_eq!(fs::read(folder.path("cs_clash.c")).unwrap(), b"my work");
}

#[test]
fn style_gives_each_finding_its_line() {
    let folder = Folder::new();
    folder.write("a.c", b"// Jos\xe9's game\r\nint moves;\r\n");
    let plain = folder.run("style a.c");
    assert!(plain.status == 1 && plain.out.starts_with("a.c:2: `moves` is a global"), "{plain:?}");
    let finding = &folder.run("style a.c --json").json()["findings"][0];
    assert_eq!((&finding["check"], &finding["line"]), (&"global".into(), &2.into()));
    assert_eq!(folder.run("style none.c").status, 2);
}
