//! What the judge does in its own way on Windows.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs};

use tilekeep_judge::Cause;
use tilekeep_judge::process::{Ending, Limits, Process};

use crate::c_programs::{judged, on_rest};
use crate::{rule, words};

#[test]
#[ignore = "it needs gcc"]
fn a_crash_is_named_by_its_exception() {
    let report = judged(&on_rest("*(volatile int *) 0 = 1;"), &rule("rest")).0;
    assert_eq!((report.failures[0].cause, &*report.failures[0].command), (Cause::Crash, "r"));
    assert!(words(&report).contains("with exception 0xC0000005 (access violation)"), "{report}");
}

#[test]
#[ignore = "it needs gcc"]
fn a_child_that_is_left_behind_is_named_and_ended() {
    let folder = tempfile::tempdir().unwrap();
    let held = folder.path().join("held");
    let source = format!(
        "#include <process.h>\n#include <stdio.h>\n#include <windows.h>
        int main(int count, char **words) {{
            if (count > 1) Sleep(60000);
            else if (fopen({held:?}, \"a\")) _spawnl(_P_NOWAIT, words[0], \"a\", \"b\", NULL);
        }}"
    );
    assert_eq!(judged(&source, &rule("rest")).0.failures[0].cause, Cause::LeftChildren);
    // This fails while any child has the file open.
    fs::remove_file(held).unwrap();
}

#[test]
fn a_long_case_is_sent_without_waiting_for_a_program_that_reads_nothing() {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg("--list");
    let interrupted = AtomicBool::new(false);
    let mut process = Process::start(command, false, Limits::NONE, &interrupted).unwrap();
    process.send(&"r\n".repeat(8 << 10)).unwrap();
    assert_eq!(process.watch(Duration::from_secs(60), |_| false).unwrap(), Some(Ending::Status(0)));
}
