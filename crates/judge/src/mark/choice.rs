//! Marking one submission: each program that could be the work is judged, and the best counts.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::work::Work;
use super::{Marked, Marker, Record, Settings, Status, Submission, limited, review, write};
use crate::compiler::Compiled;
use crate::launcher::scratch_folder;
use crate::style;
use crate::trial::{Effort, judge};

/// The folder of the chosen sources, with a folder in it for each submission.
pub const FOR_JPLAG: &str = "jplag";

impl Submission {
    /// The sources that were handed in.
    pub fn work(&self) -> Work {
        Work::read(&self.items)
    }
}

impl Marker {
    pub(super) fn mark<'a>(
        &self,
        submission: &'a Submission,
        effort: Effort,
    ) -> io::Result<Marked<'a>> {
        let Settings { out, scheme, .. } = &self.settings;
        let mut work = submission.work();
        let programs = work.programs();
        let (mut records, was_kept) = self.records(submission, &work, &programs, effort)?;

        let name = |path: &String| work.file(path).map(|file| file.name.clone());
        let marks = Vec::from_iter(records.iter().map(|record| scheme.mark(record)));
        let rank = |index: usize| (marks[index], records[index].status == Status::Ok);
        let best =
            (0..records.len()).fold(0, |best, it| if rank(it) > rank(best) { it } else { best });
        let mut doubts = work.faults.clone();
        if programs.len() > 1 {
            let each = programs.iter().zip(&records).zip(&marks).map(|((ways, record), mark)| {
                let name = name(&ways[0][0]).unwrap_or_default();
                match record.status {
                    Status::Ok => format!("{name} gets {mark}"),
                    _ => format!("{name} does not compile"),
                }
            });
            let each = Vec::from_iter(each).join(", ");
            doubts.push(format!("Several files could be the work, and the best counts: {each}."));
        }
        let record = records.swap_remove(best);
        let chosen = work.with_headers(&record.sources);
        let style = chosen.files().flat_map(|file| {
            let findings = style::check(&file.text).into_iter();
            findings.map(|it| format!("{}, line {}: {}", file.name, it.line, it.message))
        });

        let folder = out.join(FOR_JPLAG).join(&submission.key);
        // It is missing on a first run.
        let _ = fs::remove_dir_all(&folder);
        if let Err(why) = chosen.copy_to(&folder) {
            doubts.push(format!("Its sources cannot be copied for JPlag: {why}."));
        }
        Ok(Marked {
            submission,
            mark: marks[best],
            judged: marks[best],
            out_of: scheme.out_of(&record),
            was_kept,
            sources: record.sources.iter().filter_map(name).collect(),
            style: style.collect(),
            digest: (!record.sources.is_empty()).then(|| chosen.digest()),
            begun: review::last_begun(&chosen),
            doubts,
            review: Vec::new(),
            record,
        })
    }

    /// A record for each of `programs`, or one that says why there is none, and whether an earlier
    /// run had made them all.
    fn records(
        &self,
        submission: &Submission,
        work: &Work,
        programs: &[Vec<Vec<String>>],
        effort: Effort,
    ) -> io::Result<(Vec<Record>, bool)> {
        let Settings { out, suite, .. } = &self.settings;
        let (mut records, mut was_kept) = (Vec::new(), true);
        for index in 0..programs.len().max(1) {
            let mut hasher = DefaultHasher::new();
            (self.fingerprint, work, index).hash(&mut hasher);
            let fingerprint = format!("{:016x}", hasher.finish());
            let number = if index == 0 { String::new() } else { format!("-{}", index + 1) };
            let path = out.join(submission.home()).join(format!("record{number}.json"));
            let kept = Record::load(&path).filter(|it| was_kept && it.fingerprint == fingerprint);
            if let Some(record) = kept {
                records.push(record);
                continue;
            }
            let record = match programs.get(index) {
                Some(ways) => self.judge(work, ways, effort)?,
                None => Record::unjudged(Status::NoSource, &work.why_empty(), suite),
            };
            let record = Record { fingerprint, ..record };
            write(&path, &serde_json::to_string(&record)?)?;
            records.push(record);
            was_kept = false;
        }
        Ok((records, was_kept))
    }

    /// Judges the first of `ways` that compiles.
    fn judge(&self, work: &Work, ways: &[Vec<String>], effort: Effort) -> io::Result<Record> {
        let Settings { suite, memory, file_size, .. } = &self.settings;
        let folder = scratch_folder()?;
        if let Err(why) = work.copy_to(folder.path()) {
            use io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
            return match why.kind() {
                AlreadyExists | InvalidFilename | IsADirectory | NotADirectory => {
                    Ok(Record::unjudged(
                        Status::NoSource,
                        &format!("It cannot be copied: {why}."),
                        suite,
                    ))
                }
                _ => Err(why),
            };
        }
        let launcher = self.settings.launcher(folder.path());
        let mut failures = Vec::new();
        for sources in ways {
            let paths = Vec::from_iter(sources.iter().map(PathBuf::from));
            let Compiled { program, messages } =
                self.compiler.compile(&paths, Path::new("./a.out"), &launcher)?;
            let Some(mut program) = program else {
                failures.push((sources.clone(), messages));
                continue;
            };
            program.launcher = limited(program.launcher, (*memory, *file_size));
            let mut record = match judge(&program, suite, effort, &|_| {}) {
                Ok(report) => Record::new(&report, &messages),
                // Outside our sandbox, a program can take itself away.
                Err(why) if why.kind() == io::ErrorKind::NotFound => {
                    let why = format!("It removed itself, so it could not be run again: {why}");
                    Record::unjudged(Status::Ok, &why, suite)
                }
                Err(why) => return Err(why),
            };
            // Students read this, and the seed is a secret.
            record.report = record.report.replace(&format!(", from seed {}", suite.seed), "");
            return Ok(Record { sources: sources.clone(), ..record });
        }
        // If there are other files, the main one alone may only have lacked them.
        let (sources, messages) = failures.into_iter().take(2).next_back().unwrap_or_default();
        let why = format!("It does not compile.\n\n{messages}");
        Ok(Record { sources, ..Record::unjudged(Status::DoesNotCompile, &why, suite) })
    }
}
