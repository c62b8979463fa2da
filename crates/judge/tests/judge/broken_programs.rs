//! Real programs, each broken in its own way.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{fs, io, thread};

use rustix::process::{Pid, test_kill_process};
use tilekeep_judge::{Cause, Effort, Launcher, Outcome, Program, Report, Suite, judge};

use crate::{PATIENT, alone, directed, report, rule, scope, words};

fn program(words: &[&str]) -> Program {
    Program::new(words.iter().map(Into::into).collect(), Launcher::default())
}

/// Judges a shell script, and checks that no process whose id it appends to `$0` is left.
fn judged(script: &str, suite: &Suite, effort: Effort) -> Report {
    let _alone = alone();
    let ids = tempfile::NamedTempFile::new().unwrap();
    let script = format!("echo $$ >> \"$0\"; {script}");
    let report =
        report(&program(&["sh", "-c", &script, ids.path().to_str().unwrap()]), suite, effort);
    assert_all_gone(ids.path());
    report
}

fn verdict(script: &str) -> Report {
    judged(script, &directed("1"), PATIENT)
}

fn assert_all_gone(ids: &Path) {
    let ids = fs::read_to_string(ids).unwrap();
    assert!(!ids.is_empty());
    for id in ids.lines() {
        let pid = Pid::from_raw(id.parse().unwrap()).unwrap();
        assert!(test_kill_process(pid).is_err(), "process {id} is still there");
    }
}

fn causes(report: &Report) -> Vec<Cause> {
    report.failures.iter().map(|failure| failure.cause).collect()
}

#[test]
fn a_program_that_always_hangs_is_stopped_and_not_run_again() {
    let (suite, effort) =
        (Suite::new(scope("1"), 1000, 0), Effort::thorough(Duration::from_millis(500)));
    for script in ["sleep 60 & echo $! >> \"$0\"; wait", "trap '' TERM; exec sleep 60 >&- 2>&-"] {
        let report = judged(script, &suite, effort);
        assert_eq!((causes(&report), report.passed), (vec![Cause::Hang], false));
        assert!(report.random.not_run > 500);
        assert!(report.rules.iter().all(|rule| rule.outcome != Outcome::Passed));
    }
}

#[test]
fn a_flood_on_either_output_is_stopped() {
    for script in ["exec yes", "exec cat /dev/zero >&2"] {
        let report = verdict(script);
        assert_eq!(causes(&report), [Cause::Flood]);
        assert!(report.to_string().len() < 10_000);
    }
}

#[test]
fn a_crash_is_named_with_its_signal_or_status_and_its_last_words() {
    let killed = verdict("kill -KILL $$");
    assert_eq!(causes(&killed), [Cause::Crash]);
    assert_eq!(
        killed.failures[0].message,
        "The program crashed before it read any input, with signal 9."
    );
    let text = verdict("echo 'IndexError: 10' >&2; exit 3");
    assert!(
        words(&text).contains("status 3") && words(&text).contains("ended with: IndexError: 10")
    );
}

#[test]
fn the_notice_that_macos_gives_a_sanitized_program_is_turned_off() {
    let like_macos = "[ \"$MallocNanoZone\" = 0 ] || echo 'nano zone abandoned' >&2; exit 1";
    let text = words(&verdict(like_macos));
    assert!(text.contains("status 1") && !text.contains("nano zone"), "{text}");
}

#[test]
fn a_program_that_reads_nothing_is_told_from_one_that_answers_wrongly() {
    assert_eq!(causes(&verdict("echo hello")), [Cause::IgnoredInput]);
    assert_eq!(causes(&verdict("exec cat")), [Cause::WrongOutput]);
}

#[test]
fn bytes_that_are_not_text_are_named_and_never_shown_raw() {
    let report = verdict(r"printf '\377\033[2J\0\n'; printf '\033]0;title\007' >&2");
    assert_eq!(causes(&report), [Cause::NotText]);
    let text = report.to_string();
    assert!(text.contains(r"\xff\x1b[2J\x00\n") && text.contains(r"\x1b]0;title\x07"));
}

/// Only one case leaves anything behind, which keeps these tests short.
fn leaving(child: &str) -> Vec<Cause> {
    let script = format!("if grep -q '^9 0'; then {child} & echo $! >> \"$0\"; fi");
    causes(&judged(&script, &directed("1.1"), PATIENT))
}

#[test]
fn children_left_behind_are_named_and_ended_whether_or_not_they_hold_the_output() {
    assert!(leaving("sleep 60").contains(&Cause::LeftChildren));
    assert!(leaving("sleep 60 >&- 2>&-").contains(&Cause::LeftChildren));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_process_group_is_found_too() {
    assert!(leaving("setsid sleep 60 >&- 2>&-").contains(&Cause::LeftChildren));
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn the_command_at_fault_is_named_however_the_program_reads() {
    let by_line = "while read -r line; do case $line in r) FAULT;; esac; done";
    let all_first = "for word in $(cat); do case $word in r) FAULT;; esac; done";
    let one_ahead = "while read -r next; do case $line in r) FAULT;; esac; line=$next; done";
    let effort = Effort { shrunk: [0, 0], ..Effort::thorough(Duration::from_secs(1)) };
    for reader in [by_line, all_first, one_ahead] {
        for (fault, cause) in [("kill -KILL $$", Cause::Crash), ("sleep 60", Cause::Hang)] {
            let report = judged(&reader.replace("FAULT", fault), &rule("rest"), effort);
            let failure = &report.failures[0];
            assert_eq!(
                (failure.cause, &*failure.command, failure.input_line),
                (cause, "r", 4),
                "{reader}"
            );
            assert!(!words(&report).contains("output line"), "{report}");
        }
    }
}

#[test]
fn the_command_is_run_with_no_shell() {
    let _alone = alone();
    let text = report(&program(&["echo", "$HOME;*"]), &directed("1"), PATIENT).to_string();
    assert!(text.contains(r"yours     $HOME;*\n"));
    let error = judge(&program(&["echo hi"]), &directed("1"), PATIENT, &|_| {}).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::NotFound);
}

#[test]
fn an_interrupted_judge_ends_the_programs_that_are_running() {
    let _alone = alone();
    let ids = tempfile::NamedTempFile::new().unwrap();
    let words = ["sh", "-c", "sleep 60 & echo $! >> \"$0\"; wait", ids.path().to_str().unwrap()];
    let launcher = Launcher::default();
    let program = Program::new(words.map(Into::into).into(), launcher.clone());
    thread::scope(|scope| {
        scope.spawn(|| {
            while fs::read(ids.path()).unwrap().is_empty() {
                thread::sleep(Duration::from_millis(5));
            }
            launcher.interrupted.store(true, Ordering::Relaxed);
        });
        let error = judge(&program, &directed("1"), PATIENT, &|_| {}).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::Interrupted);
    });
    assert_all_gone(ids.path());
}
