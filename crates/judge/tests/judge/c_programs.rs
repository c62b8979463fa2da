//! Small C programs, compiled as a student's would be.

use std::fs;
use std::time::Duration;

use tilekeep_judge::{Cause, Compiler, Effort, Launcher, Report, Suite, Valgrind};

use crate::{alone, directed, report, rule, table, words};

/// The report, and whether there were sanitizers.
pub fn judged(source: &str, suite: &Suite) -> (Report, bool) {
    let _alone = alone();
    let (folder, launcher) = (tempfile::tempdir().unwrap(), Launcher::default());
    let path = folder.path().join("small.c");
    fs::write(&path, source).unwrap();
    let compiler = Compiler::find(&launcher, folder.path()).unwrap();
    let compiled = compiler.compile(&[path], &folder.path().join("small"), &launcher).unwrap();
    let program = compiled.program.unwrap_or_else(|| panic!("{}", compiled.messages));
    let effort = Effort { shrunk: [0, 0], ..Effort::thorough(Duration::from_secs(1)) };
    (report(&program, suite, effort), compiler.has_sanitizers)
}

/// It prints nothing, and does `fault` on `r`, on line 6.
pub fn on_rest(fault: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n  char c; int row[10], *p = row;\n  \
         while (scanf(\" %c\", &c) == 1) if (c == 'r')\n    {fault}\n  return 0;\n}}\n"
    )
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_crash_a_spin_and_a_flood_are_named_at_their_command() {
    let faults = [
        ("abort();", Cause::Crash),
        ("for (;;);", Cause::Hang),
        ("for (;;) puts(\"?\");", Cause::Flood),
    ];
    for (fault, cause) in faults {
        let failure = &judged(&on_rest(fault), &rule("rest")).0.failures[0];
        assert_eq!(
            (failure.rule, failure.cause, &*failure.command, failure.input_line),
            ("rest", cause, "r", 4)
        );
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_sanitizers_finding_has_its_source_line_and_a_plain_sentence() {
    for (fault, sentence) in [
        ("row[c - 'h'] = 1;", "An index is outside its array."),
        ("p[c - 'h'] = 1;", "Memory outside a local array or variable is used."),
    ] {
        let (report, has_sanitizers) = judged(&on_rest(fault), &rule("rest"));
        // Without them, what these programs do is anyone's guess.
        if has_sanitizers {
            assert_eq!(
                (report.failures[0].cause, &*report.failures[0].command),
                (Cause::Sanitizer, "r")
            );
            let text = words(&report);
            assert!(
                text.contains(sentence) && text.contains(&format!("small.c, line 6: {fault}")),
                "{text}"
            );
        }
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_right_setup_passes_whatever_follows_although_its_output_is_buffered() {
    let suite = directed("1.3");
    let cases = Vec::from_iter(suite.transcripts());
    for after in [
        "abort();",
        "for (;;);",
        "for (;;) puts(\"?\");",
        "return 3;",
        #[cfg(unix)]
        "if (!fork()) pause();",
        "input[row + 4096] = 1;",
    ] {
        let report = judged(&table::program(&cases, "", after), &suite).0;
        assert!(report.passed, "{after}\n{report}");
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_status_that_is_not_0_after_right_output_is_one_slip() {
    let suite = directed("2.1");
    let source = table::program(&Vec::from_iter(suite.transcripts()), "", "return 1;");
    let report = judged(&source, &suite).0;
    let failures =
        Vec::from_iter(report.failures.iter().map(|it| (it.rule, it.cause, it.cosmetic)));
    assert_eq!(failures, [("quit", Cause::Crash, true)]);
}

#[test]
#[cfg_attr(windows, ignore = "it needs gcc")]
fn that_status_after_wrong_output_is_no_crash() {
    let suite = rule("rest");
    let cases = suite.transcripts().map(|(input, output)| (input, output.replace(">o<", "   ")));
    let report = judged(&table::program(&Vec::from_iter(cases), "", "return 1;"), &suite).0;
    assert!(report.failures.iter().all(|it| it.cause == Cause::WrongOutput), "{report}");
    assert_eq!(report.failures[0].input_line, 1);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn valgrind_names_the_line_that_reads_an_unset_variable() {
    let _alone = alone();
    let (folder, launcher) = (tempfile::tempdir().unwrap(), Launcher::default());
    let path = folder.path().join("small.c");
    fs::write(&path, on_rest("if (p[3]) puts(\"?\");")).unwrap();
    let compiler = Compiler::find(&launcher, folder.path()).unwrap();
    let output = folder.path().join("small");
    if let Some(valgrind) = Valgrind::prepare(&compiler, &[path], &output, &launcher).unwrap() {
        assert!(valgrind.unset_variable("r").unwrap().unwrap().contains("small.c, line 6: `if (p"));
    }
}
