//! Marking small classes, and the files that it writes.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tilekeep_clash::text::frames::GAMEPLAY;
use tilekeep_judge::mark::{Class, Isolation, Marker, Scheme, Settings, Weights};
use tilekeep_judge::process::Sandbox;

use crate::{alone, directed, table};

struct School(tempfile::TempDir);

/// A submission's name, status and mark, and whether an earlier run had judged it.
type Row = (String, &'static str, f64, bool);

impl School {
    fn new(files: &[(&str, &str)]) -> Self {
        let school = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| school.hand_in(name, text));
        school
    }

    fn hand_in(&self, name: &str, text: &str) {
        let path = self.0.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn settings(&self, step: &str) -> Settings {
        Settings {
            suite: directed(step),
            scheme: Scheme { weights: "35,30,20,15".parse().unwrap(), slip_cost: 1.0 },
            limit: Duration::from_secs(1),
            memory: 64,
            file_size: 1,
            isolation: Sandbox::new(&[]).map_or(Isolation::None, Isolation::Sandbox),
            roster: None,
            visibility: "visible".into(),
            out: self.0.path().join("out"),
            interrupted: Default::default(),
        }
    }

    fn mark(&self, settings: Settings) -> Vec<Row> {
        let _alone = alone();
        let class = Class::read(&self.0.path().join("class"), &[]).unwrap();
        let (marked, _) =
            Marker::new(settings).unwrap().mark_all(&class.submissions, &|_| {}).unwrap();
        marked
            .iter()
            .map(|it| (it.submission.name.clone(), it.record.status.name(), it.mark, it.was_kept))
            .collect()
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.0.path().join("out").join(name)).unwrap()
    }
}

/// A program that is right as far as `step`, but for `change` to its output and `before`.
fn program(step: &str, change: (&str, &str), before: &str) -> String {
    let suite = directed(step);
    let cases =
        suite.transcripts().map(|(input, output)| (input, output.replace(change.0, change.1)));
    table::program(&Vec::from_iter(cases), before, "")
}

fn right(step: &str) -> String {
    program(step, ("", ""), "")
}

fn marks(rows: &[Row]) -> Vec<(&str, &str, f64)> {
    rows.iter().map(|(name, status, mark, _)| (&**name, *status, *mark)).collect()
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn whole_stages_earn_35_65_85_and_100() {
    // Like a student's, each program gets through the setup of a game that it cannot play.
    let setups = Vec::from_iter(
        directed("4")
            .transcripts()
            .map(|(input, output)| (input, output.split(GAMEPLAY).next().unwrap().to_owned())),
    );
    let programs = ["1", "2", "3", "4"].map(|stage| {
        let heading = if stage == "1" { "" } else { GAMEPLAY };
        let begun = setups.iter().map(|(input, output)| (input.clone(), output.clone() + heading));
        let cases = Vec::from_iter(begun.chain(directed(stage).transcripts()));
        (format!("{stage}.c"), table::program(&cases, "", ""))
    });
    let school = School::new(&programs.each_ref().map(|(name, text)| (&**name, &**text)));
    let rows = school.mark(school.settings("4"));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.2)), [35.0, 65.0, 85.0, 100.0]);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn each_submission_gets_a_status_and_part_marks_and_a_slip_costs_once() {
    let school = School::new(&[
        ("ann.c", &right("1.4")),
        ("bob/work/cs_clash.c", &program("1.4", ("\n", " \n"), "")),
        ("bob/work/draft.c", "int main(void) { return 0; }"),
        ("cat.c", "int main(void) { return 0 }"),
        ("dan/notes.txt", "I ran out of time"),
        ("eve.c", &program("1.4", ("[#]|[#]", "[#]|   "), "")),
        ("readme.txt", "not a submission"),
    ]);
    let expected = [
        ("ann", "ok", 28.0),
        ("bob", "ok", 27.0),
        ("cat", "does-not-compile", 0.0),
        ("dan", "no-source", 0.0),
        ("eve", "ok", 24.5),
    ];
    assert_eq!(marks(&school.mark(school.settings("1.4"))), expected);
    assert!(school.read("submissions/cat/report.txt").contains("cat.c:1:"));
    assert!(school.read("submissions/eve/report.txt").contains("Fix next: step 1.4, wall-line"));
    assert!(school.read("index.html").contains("<td><b>wall-line</b>"));

    // The rules of Gradescope's specification, for the fields that we write.
    for (name, _, mark) in expected {
        let results: Value =
            serde_json::from_str(&school.read(format!("submissions/{name}/results.json"))).unwrap();
        assert!(
            results["score"] == mark
                && results["output"].is_string()
                && results["output_format"] == "text"
        );
        let tests = results["tests"].as_array().unwrap();
        assert_eq!(tests.iter().map(|test| test["score"].as_f64().unwrap()).sum::<f64>(), mark);
        for test in tests {
            assert!(test["name"].is_string() && test["max_score"].is_number());
            assert!(test.get("number").is_none_or(Value::is_string));
            assert!(test["status"] == "passed" || test["status"] == "failed");
        }
    }
    let junit = quick_junit::Report::deserialize_from_str(&school.read("junit.xml")).unwrap();
    assert_eq!(
        (junit.test_suites.len(), junit.tests, junit.failures, junit.errors),
        (5, 25, 1, 10)
    );
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_second_run_judges_only_what_changed_and_applies_new_weights_to_all() {
    let school = School::new(&[("ann.c", &right("1.3")), ("bob.c", "?"), ("cat.c", "?")]);
    school.mark(school.settings("1.3"));
    school.hand_in("bob.c", &right("1.3"));
    fs::write(school.0.path().join("out/submissions/cat/record.json"), "{\"version\":1,").unwrap();
    let scheme = Scheme { weights: "50,50,0,0".parse().unwrap(), slip_cost: 1.0 };
    let rows = school.mark(Settings { scheme, ..school.settings("1.3") });
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| (row.2, row.3))),
        [(30.0, true), (30.0, false), (0.0, false)]
    );
    assert!(school.mark(school.settings("1.2")).iter().all(|row| !row.3));
}

#[test]
fn weights_that_do_not_add_up_to_100_are_refused() {
    assert!("35,65,85,100".parse::<Weights>().unwrap_err().contains("add up to 285"));
    for wrong in ["100", "NaN,0,0,100", "-5,5,50,50", ""] {
        assert!(wrong.parse::<Weights>().is_err(), "{wrong}");
    }
    assert!(["6.25"; 16].join(",").parse::<Weights>().is_ok());
}

#[test]
#[cfg(unix)]
fn names_and_output_stay_text_in_every_file() {
    let prints = r#"#include <stdio.h>
        int main(void) { getchar(); puts("<script>]]>\x1b[2J\x01"); }"#;
    let school = School::new(&[
        ("=1+1,\"a\".c", prints),
        ("<img src=x>\x1b&.c", "#error <b>\x1b"),
        ("-o.c", prints),
    ]);
    assert_eq!(school.mark(school.settings("1.1"))[0].1, "ok");
    let sheet = school.read("marks.csv");
    // RFC 4180 ends each row with CRLF, and doubles a quote inside quotes.
    assert!(sheet.split_inclusive('\n').all(|row| row.ends_with("\r\n")));
    assert!(sheet.contains("\r\n\"'=1+1,\"\"a\"\"\",ok,"), "{sheet}");
    let rows = Vec::from_iter(
        csv::Reader::from_reader(sheet.as_bytes()).into_records().map(Result::unwrap),
    );
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row[0])),
        ["'-o", r"<img src=x>\u{1b}&", "'=1+1,\"a\""]
    );
    let (page, junit) = (school.read("index.html"), school.read("junit.xml"));
    assert!(quick_junit::Report::deserialize_from_str(&junit).is_ok());
    let root = junit.lines().find(|line| line.starts_with("<testsuites")).unwrap();
    assert!(!root.contains("skipped"), "junit-10.xsd does not allow it here: {root}");
    assert!([&page, &junit].iter().all(|text| !text.contains("<img") && !text.contains("<script")));
    let reports = rows.iter().map(|row| school.read(&row[9]));
    assert!(
        reports.chain([page, junit, sheet.clone()]).all(|text| !text.contains(['\x1b', '\x01']))
    );
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn no_submission_stops_the_run_or_costs_another_anything() {
    let mut faults = vec![
        ("spins", "for (;;);", "hung"),
        #[cfg(unix)]
        (
            "writes",
            "for (FILE *f = fopen(\"big\", \"w\"); ; ) fputs(input, f);",
            "too large a file",
        ),
    ];
    if cfg!(any(target_os = "linux", windows)) {
        let grow = "for (int n = 0; n < 200; n++) memset(malloc(1 << 20), 1, 1 << 20); sleep(60);";
        faults.push(("grows", grow, "too much memory"));
    }
    if cfg!(target_os = "linux") {
        faults.push(("forks", "for (int n = 0; n < 70 && fork(); n++); pause();", "too m"));
    }
    let school = School::new(&[("right.c", &right("1.3"))]);
    for (name, fault, _) in &faults {
        school.hand_in(&format!("{name}.c"), &program("1.3", ("", ""), fault));
    }
    let rows = school.mark(school.settings("1.3"));
    assert!(rows.iter().all(|row| row.2 == if row.0 == "right" { 21.0 } else { 0.0 }), "{rows:?}");
    for (name, _, says) in faults {
        let report = school.read(format!("submissions/{name}/report.txt")).replace('\n', " ");
        assert!(report.contains(says), "{report}");
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
#[cfg(unix)]
fn the_wrap_goes_around_each_compile_and_run_in_the_submissions_own_folder() {
    let school = School::new(&[("ann.c", &right("1.3"))]);
    let log = school.0.path().join("log");
    let wrap =
        format!(r#"sh -c 'test "$0" -ef . && echo "$*" >> {}; exec "$@"' {{dir}}"#, log.display());
    let isolation = Isolation::wrap(&wrap).unwrap();
    assert_eq!(school.mark(Settings { isolation, ..school.settings("1.3") })[0].2, 21.0);
    let log = fs::read_to_string(log).unwrap();
    assert_eq!(log.lines().filter(|line| line.contains("ann.c")).count(), 1);
    let runs = log.lines().filter(|line| line.ends_with("./a.out") && !line.contains("ann.c"));
    assert!(runs.count() >= directed("1.3").transcripts().count());
    assert!(school.read("results.json").contains("\"score\": 21.0"));

    let _alone = alone();
    let isolation = Isolation::wrap("no-such-sandbox").unwrap();
    let broken = Marker::new(Settings { isolation, ..school.settings("1.3") });
    assert!(broken.err().unwrap().to_string().contains("inside --wrap"));
}
