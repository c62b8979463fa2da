//! Real programs, each broken in its own way.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, test_kill_process};
use tilekeep_judge::{Cause, Error, Options, Outcome, Program, Report, judge};

const PATIENT: Options =
    Options { stage: 1, cases: 0, seed: 0, house: false, limit: Duration::from_secs(30) };

/// Judges in one process would adopt each other's orphans, so the tests take turns.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn program(words: &[&str]) -> Program {
    let arguments = words[1..].iter().map(Into::into).collect();
    Program { name: words[0].into(), arguments, interrupted: Arc::default() }
}

/// Judges a shell script, and checks that no process whose id it appends to `$0` is left.
fn verdict(script: &str, options: Options) -> Report {
    let _alone = alone();
    let ids = tempfile::NamedTempFile::new().unwrap();
    let script = format!("echo $$ >> \"$0\"; {script}");
    let program = program(&["sh", "-c", &script, ids.path().to_str().unwrap()]);
    let report = judge(&program, options, &|_| {}).unwrap();
    assert_all_gone(ids.path());
    report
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
    let options = Options { limit: Duration::from_millis(500), cases: 1000, ..PATIENT };
    for script in ["sleep 60 & echo $! >> \"$0\"; wait", "trap '' TERM; exec sleep 60 >&- 2>&-"] {
        let report = verdict(script, options);
        assert_eq!((causes(&report), report.passed), (vec![Cause::Hang], false));
        assert!(report.random.not_run > 500);
        assert!(report.rules.iter().all(|rule| rule.outcome != Outcome::Passed));
    }
}

#[test]
fn a_flood_on_either_output_is_stopped() {
    for script in ["exec yes", "exec cat /dev/zero >&2"] {
        let report = verdict(script, PATIENT);
        assert_eq!(causes(&report), [Cause::Flood]);
        assert!(report.to_string().len() < 10_000);
    }
}

#[test]
fn a_crash_is_named_with_its_signal_or_status_and_its_last_words() {
    let killed = verdict("kill -KILL $$", PATIENT);
    assert_eq!(causes(&killed), [Cause::Crash]);
    assert_eq!(killed.failures[0].message, "The program crashed with signal 9.");
    let text = verdict("echo 'IndexError: 10' >&2; exit 3", PATIENT).to_string();
    assert!(text.contains("status 3") && text.contains("ended with:\n    IndexError: 10\n"));
}

#[test]
fn a_program_that_reads_nothing_is_told_from_one_that_answers_wrongly() {
    assert_eq!(causes(&verdict("echo hello", PATIENT)), [Cause::IgnoredInput]);
    assert_eq!(causes(&verdict("exec cat", PATIENT)), [Cause::WrongOutput]);
}

#[test]
fn bytes_that_are_not_text_are_named_and_never_shown_raw() {
    let report = verdict(r"printf '\377\033[2J\0\n'; printf '\033]0;title\007' >&2", PATIENT);
    assert_eq!(causes(&report), [Cause::NotText]);
    let text = report.to_string();
    assert!(text.contains(r"\xff\x1b[2J\x00\n") && text.contains(r"\x1b]0;title\x07"));
    assert!(text.chars().all(|c| matches!(c, '\n' | '·' | ' '..='~')));
}

/// Only a case with a Bomb leaves anything behind, which keeps these tests short.
fn leaving(child: &str) -> Vec<Cause> {
    let script = format!("if grep -q '^b 3 4'; then {child} & echo $! >> \"$0\"; fi");
    causes(&verdict(&script, PATIENT))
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
fn the_command_is_run_with_no_shell() {
    let _alone = alone();
    let text = judge(&program(&["echo", "$HOME;*"]), PATIENT, &|_| {}).unwrap().to_string();
    assert!(text.contains(r"yours     $HOME;*\n"));
    assert!(matches!(judge(&program(&["echo hi"]), PATIENT, &|_| {}), Err(Error::CannotRun(_))));
}

#[test]
fn an_interrupted_judge_ends_the_programs_that_are_running() {
    let _alone = alone();
    let ids = tempfile::NamedTempFile::new().unwrap();
    let script = "sleep 60 & echo $! >> \"$0\"; wait";
    let program = program(&["sh", "-c", script, ids.path().to_str().unwrap()]);
    let interrupted: &AtomicBool = &program.interrupted;
    thread::scope(|scope| {
        scope.spawn(|| {
            while fs::read(ids.path()).unwrap().is_empty() {
                thread::sleep(Duration::from_millis(5));
            }
            interrupted.store(true, Ordering::Relaxed);
        });
        assert!(matches!(judge(&program, PATIENT, &|_| {}), Err(Error::Interrupted)));
    });
    assert_all_gone(ids.path());
}
