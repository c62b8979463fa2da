//! What `mark` and `style` read. None of it is ever compiled or run.

use std::fs;
use std::path::{Component, Path};
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::TempDir;
use tilekeep_judge::mark::{
    Class, Isolation, Marked, Marker, Roster, Scheme, Settings, Submission,
};
use tilekeep_judge::{Scope, Suite, style};

use crate::assert_printable;

/// Three students who have handed in no source, and where their marks go.
struct School {
    folder: TempDir,
    submissions: Vec<Submission>,
    marker: Marker,
}

static SCHOOL: LazyLock<School> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let class = folder.path().join("class");
    for student in ["Zoë Lee_41_assignsubmission_file_", "Bo Ek_42_assignsubmission_file_", "cy"] {
        fs::create_dir_all(class.join(student)).unwrap();
    }
    let settings = Settings {
        suite: Suite::new(Scope { step: "1.1".parse().unwrap(), house: false }, 0, 0),
        scheme: Scheme { weights: "35,30,20,15".parse().unwrap(), slip_cost: 1.0 },
        limit: Duration::from_secs(1),
        memory: 64,
        file_size: 1,
        isolation: Isolation::None,
        roster: None,
        visibility: "visible".into(),
        out: folder.path().into(),
        interrupted: Default::default(),
    };
    let submissions = Class::read(&class, &[]).unwrap().submissions;
    School { folder, submissions, marker: Marker::new(settings).unwrap() }
});

fn mark() -> std::io::Result<Vec<Marked<'static>>> {
    Ok(SCHOOL.marker.mark_all(&SCHOOL.submissions, &|_| {})?.0)
}

fn assert_stays_inside(path: &str) {
    assert!(Path::new(path).components().all(|it| matches!(it, Component::Normal(_))), "{path}");
}

/// The bytes are a zip. No name in it leads out of the folder that it is written to.
pub fn download(bytes: &[u8]) {
    let path = SCHOOL.folder.path().join("download.zip");
    fs::write(&path, bytes).unwrap();
    let Ok(class) = Class::read(&path, &[]) else { return };
    class.skipped.iter().for_each(|name| assert_printable(name));
    for submission in &class.submissions {
        assert_printable(&submission.title());
        assert_stays_inside(&submission.home());
        let mut work = submission.work();
        for sources in work.programs().concat() {
            sources.iter().for_each(|source| assert_stays_inside(source));
            work.with_headers(&sources).digest();
        }
        work.faults.iter().for_each(|fault| assert_printable(fault));
    }
}

/// A roster that is filled in a second time stays the same.
pub fn roster(bytes: &[u8]) {
    static CLASS: LazyLock<Vec<Marked>> = LazyLock::new(|| mark().unwrap());
    let out = TempDir::new_in(&SCHOOL.folder).unwrap();
    let (path, filled) = (out.path().join("given.csv"), out.path().join("roster.csv"));
    fs::write(&path, bytes).unwrap();
    let roster = match Roster::read(&path, None) {
        Ok(roster) => roster,
        Err(why) => return assert_printable(&why.to_string()),
    };
    let fill = || {
        let told = roster.fill(&CLASS, out.path()).unwrap();
        told.lists().flat_map(|(_, names)| names).for_each(|name| assert_printable(name));
        fs::read_to_string(&filled).unwrap()
    };
    assert_eq!(fill(), fill());
}

/// The bytes are `marks.csv`. Its corrections outlast a second run, or else it is left as it was.
pub fn corrections(bytes: &[u8]) {
    let path = SCHOOL.folder.path().join("marks.csv");
    fs::write(&path, bytes).unwrap();
    let marks = |class: Vec<Marked>| Vec::from_iter(class.iter().map(|marked| marked.mark));
    match mark() {
        Ok(class) => assert_eq!(marks(mark().unwrap()), marks(class)),
        Err(why) => {
            assert_printable(&why.to_string());
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
}

/// Each finding is on one of the file's lines.
pub fn c_source(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    for finding in style::check(&source) {
        assert!((1..=source.split('\n').count()).contains(&finding.line), "{finding:?}");
        assert_printable(&finding.message);
    }
}
