//! `tilekeep judge` and `tilekeep mark`, run as a student and a teacher run them.

#[cfg(target_os = "linux")]
mod gradebook;
#[cfg(target_os = "linux")]
mod sandbox;

use std::fs;

use crate::run::{Folder, Ran, TILEKEEP};

#[cfg(unix)]
fn script(folder: &Folder, name: &str, text: &str) {
    use std::os::unix::fs::PermissionsExt;
    // A file that we had open for writing could still be so in another test's new process, and
    // would then refuse to run. So a shell writes it.
    let mut shell = folder.command("sh");
    assert!(
        shell.args(["-c", "printf %s \"$1\" > \"$0\"", name, text]).status().unwrap().success()
    );
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A C program that is right in every case.
pub fn plays_by_running_us() -> String {
    let (header, run) =
        if cfg!(windows) { ("process.h", "_spawnl(_P_WAIT, ") } else { ("unistd.h", "execl(") };
    format!(
        "#include <{header}>\n\
         int main(void) {{ return {run}{TILEKEEP:?}, \"tilekeep\", \"clash\", (char *) 0); }}\n"
    )
}

fn assert_refused(ran: &Ran, words: &str) {
    assert!(ran.status == 2 && ran.out.is_empty() && ran.errors.contains(words), "{ran:?}");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
#[cfg(unix)]
fn what_cannot_be_run_says_why() {
    let folder = Folder::new();
    folder.write("broken.c", "int main(void) {\n    return 0\n}\n");
    folder.write("clash.py", "print()\n");
    script(&folder, "dos", "#!/bin/sh\r\necho\r\n");
    script(&folder, "dos-env", "#!/usr/bin/env sh\r\necho\r\n");
    script(&folder, "lost", "#!/usr/bin/no-such-python\n");
    script(&folder, "lost-env", "#!/usr/bin/env no-such-python\n");
    for (arguments, words) in [
        ("judge broken.c", "broken.c:2:"),
        ("judge broken.c", "broken.c does not compile"),
        ("judge missing.c", "there is no such file"),
        ("judge ./dos", "CRLF"),
        ("judge ./dos-env", "CRLF"),
        ("judge ./lost", "the interpreter /usr/bin/no-such-python, which is not installed"),
        ("judge ./lost-env", "the interpreter no-such-python, which is not installed"),
        ("judge no-such-python clash.py", "it is not installed"),
        ("judge clash.py", "python3 clash.py"),
        ("judge --game rogue ./dos", "only programs that play Clash"),
        ("mark --game rogue .", "only programs that play Clash"),
        ("judge --stage 2.6 ./dos", "2.1 to 2.5"),
        ("judge --rule jumps ./dos", "jump-onto-fire"),
        ("judge --again ./dos", "no failure to run again"),
    ] {
        assert_refused(&folder.run(arguments), words);
    }
    let mut judge = folder.command(TILEKEEP);
    let ran = judge
        .args(["judge", "broken.c"])
        .env_remove("CC")
        .env("PATH", folder.path(""))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("there is no C compiler"));
}

#[test]
#[cfg(unix)]
fn a_student_runs_one_failure_again_until_it_is_cleared() {
    let folder = Folder::new();
    script(&folder, "clash", &format!("#!/bin/sh\n'{TILEKEEP}' clash | grep -v Quitting\n"));
    let report = folder.run("judge --json --rule rest ./clash").json();
    assert_eq!(
        (&report["rules"][0]["works"], &report["rules"][1]["works"]),
        (&false.into(), &true.into())
    );
    assert_eq!(report["failures"][0]["command"], "q");
    assert_eq!(folder.run("judge --again ./clash").status, 1);

    script(&folder, "clash", &format!("#!/bin/sh\nexec '{TILEKEEP}' clash\n"));
    let again = folder.run("judge --again ./clash --stage 2");
    assert_eq!(
        (again.status, again.out.lines().next()),
        (0, Some("The program passes 1 of 1 case."))
    );
    assert!(
        again.errors.starts_with("warning: the judge ignores --stage after the program's name")
    );
    assert_eq!(fs::read_dir(folder.path("judge-failures")).unwrap().count(), 0);
}

#[test]
#[cfg_attr(windows, ignore = "it needs gcc")]
fn a_teacher_marks_a_class_and_marks_it_again() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("class/dan")).unwrap();
    folder.write("class/ann.c", plays_by_running_us());
    folder.write("class/bob.c", "int main(");
    folder.write("class/cat.zip", "PK");
    folder.write("class/notes.txt", "Due on Friday");
    let mark = || {
        folder.run("mark class --out class/marks --stage 1.2 --cases 2 --timeout 30 --no-sandbox")
    };
    let first = mark();
    assert!(first.status == 0 && first.errors.contains("notes.txt"), "{first:?}");
    let sheet = fs::read_to_string(folder.path("class/marks/marks.csv")).unwrap();
    let rows =
        Vec::from_iter(sheet.lines().map(|row| Vec::from_iter(row.split(',').take(3)).join(" ")));
    assert_eq!(
        rows,
        [
            "submission status mark",
            "ann ok 14",
            "bob does-not-compile 0",
            "cat no-source 0",
            "dan no-source 0"
        ]
    );
    assert!(mark().out.contains("4 had not changed"));
    assert_refused(&folder.run("mark class/dan"), "holds no submission");
}
