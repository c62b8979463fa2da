//! Marking a class: each submission is compiled and judged in a folder of its own.
//!
//! A `class` is read from a folder or a `download`. Each student's `work` may hold several programs,
//! and `choice` keeps the best one's `record`. The rest writes that out for its readers.

pub mod bundle;
mod choice;
mod class;
mod code;
mod download;
mod feedback;
mod gradescope;
mod item;
mod junit;
mod page;
mod record;
mod review;
mod roster;
mod scheme;
pub mod seed;
mod sheet;
mod table;
mod work;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fs, io, thread};

use rayon::prelude::*;

pub use self::choice::FOR_JPLAG;
pub use self::class::{Class, Submission};
pub use self::gradescope::VISIBILITIES;
pub use self::page::summary;
pub use self::record::{Record, Status};
pub use self::roster::{Filled, Roster};
pub use self::scheme::{Scheme, Weights};
use self::sheet::Sheet;
use crate::compiler::Compiler;
pub use crate::launcher::Isolation;
use crate::launcher::{Launcher, scratch_folder};
use crate::process::Limits;
use crate::step::Step;
use crate::suite::Suite;
use crate::trial::Effort;

const MIB: u64 = 1 << 20;
const MOST_PROCESSES: usize = 64;
/// A compiler's memory and largest file, in MiB.
const COMPILER_LIMITS: (u64, u64) = (1024, 64);

pub struct Settings {
    pub suite: Suite,
    pub scheme: Scheme,
    /// The time for one case.
    pub limit: Duration,
    /// A program's memory and its largest file, in MiB.
    pub memory: u64,
    pub file_size: u64,
    pub isolation: Isolation,
    pub roster: Option<Roster>,
    /// One of [`VISIBILITIES`].
    pub visibility: String,
    pub out: PathBuf,
    pub interrupted: Arc<AtomicBool>,
}

pub struct Marked<'a> {
    pub submission: &'a Submission,
    pub record: Record,
    /// The teacher's correction, or else the same as `judged`.
    pub mark: f64,
    pub judged: f64,
    /// What the steps that were tested are worth: 100, unless `--stage` leaves some out.
    pub out_of: f64,
    /// Whether an earlier run had judged it.
    pub was_kept: bool,
    /// The files that were compiled, by the student's names for them.
    pub sources: Vec<String>,
    /// Why a person should look, in sentences.
    pub review: Vec<String>,
    /// Those of the reasons that are about the upload, which the student is told too.
    doubts: Vec<String>,
    /// Each finding, with its place.
    style: Vec<String>,
    /// The same for identical code.
    digest: Option<u64>,
    /// The last step whose words are in its code.
    begun: Step,
}

/// What the teacher should know of the files for the whole class.
pub struct Written {
    pub roster: Option<Filled>,
    /// How many rows of `marks.csv` are for people who were only in an earlier run.
    pub earlier_rows: usize,
}

impl Marked<'_> {
    pub fn is_corrected(&self) -> bool {
        self.mark != self.judged
    }

    /// Nothing if there was no source to look at.
    fn style_count(&self) -> String {
        if self.sources.is_empty() { String::new() } else { self.style.len().to_string() }
    }
}

pub struct Marker {
    settings: Settings,
    pub compiler: Compiler,
    /// A hash of all that a record depends on, besides the submission.
    fingerprint: u64,
}

impl Marker {
    /// Fails if nothing can be compiled and run, since that is no submission's fault.
    pub fn new(settings: Settings) -> io::Result<Self> {
        let wrap = settings.isolation.words();
        let folder = scratch_folder()?;
        let launcher = settings.launcher(folder.path());
        let compiler =
            Compiler::find(&launcher, folder.path()).map_err(|why| match why.kind() {
                io::ErrorKind::Other if !wrap.is_empty() => {
                    io::Error::other(format!("inside --wrap, {why}"))
                }
                _ => why,
            })?;
        let Settings { suite, limit, memory, file_size, .. } = &settings;
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), suite, limit, memory, file_size, wrap, &compiler)
            .hash(&mut hasher);
        Ok(Self { fingerprint: hasher.finish(), settings, compiler })
    }

    /// Marks every submission, tells `done` of each, and writes the files for the whole class.
    pub fn mark_all<'a>(
        &self,
        submissions: &'a [Submission],
        done: &(dyn Fn(&Marked) + Sync),
    ) -> io::Result<(Vec<Marked<'a>>, Written)> {
        // What the teacher wrote is read at the end, but a fault in it should not wait until then.
        let Settings { out, roster, .. } = &self.settings;
        Sheet::read(out)?;
        roster.iter().try_for_each(|roster| roster.check(submissions, out))?;

        let cores = thread::available_parallelism().map_or(1, usize::from);
        // A spare worker keeps the cores busy while a program sleeps. In a sandbox that hides its
        // processes from us, a program would be charged for the wait that this causes.
        let workers = cores + usize::from(self.settings.isolation.words().is_empty());
        let effort =
            Effort { is_parallel: submissions.len() == 1, ..Effort::brief(self.settings.limit) };
        let mark = |submission| {
            let marked = self.mark(submission, effort)?;
            done(&marked);
            Ok(marked)
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(workers)
            .build()
            .map_err(io::Error::other)?;
        let mut class: Vec<_> =
            pool.install(|| submissions.iter().par_bridge().map(mark).collect::<io::Result<_>>())?;
        class.sort_by_key(|marked| (&marked.submission.name, &marked.submission.id));

        let written = self.write_all(&mut class)?;
        Ok((class, written))
    }

    fn write_all(&self, class: &mut [Marked]) -> io::Result<Written> {
        let Settings { out, scheme, roster, visibility, .. } = &self.settings;
        review::flag(class, scheme);
        let sheet = Sheet::read(out)?.merge(class, scheme);
        let csv = table::for_excel(sheet.to_csv()?);
        write(&out.join(sheet::NAME), &csv)?;
        write(&out.join(sheet::AS_WRITTEN), &csv)?;
        let _ = fs::remove_file(out.join("results.json"));
        for marked in &*class {
            let home = out.join(marked.submission.home());
            let results = gradescope::write(marked, scheme, visibility)?;
            write(&home.join("report.txt"), &feedback::report(marked, scheme))?;
            write(&home.join("results.json"), &results)?;
            // Gradescope marks one submission at a time.
            if class.len() == 1 {
                write(&out.join("results.json"), &results)?;
            }
        }
        // JPlag would go on comparing those who have left the sheet.
        for earlier in fs::read_dir(out.join("submissions")).into_iter().flatten().flatten() {
            let report = format!("submissions/{}/report.txt", earlier.file_name().display());
            if !sheet.rows.iter().any(|row| sheet.cell(row, "report") == report) {
                let _ = fs::remove_dir_all(out.join(FOR_JPLAG).join(earlier.file_name()));
            }
        }
        let filled = roster.as_ref().map(|roster| roster.fill(class, out)).transpose()?;
        write(&out.join("junit.xml"), &junit::write(class)?)?;
        write(&out.join("index.html"), &page::write(class, filled.as_ref()))?;
        Ok(Written { roster: filled, earlier_rows: sheet.rows.len() - class.len() })
    }
}

impl Settings {
    /// For compiling in `folder`.
    fn launcher(&self, folder: &Path) -> Launcher {
        let launcher = Launcher::new(self.interrupted.clone());
        limited(launcher.confined(self.isolation.clone(), folder), COMPILER_LIMITS)
    }
}

fn limited(launcher: Launcher, (memory, file_size): (u64, u64)) -> Launcher {
    launcher.limited(Limits { memory: memory * MIB, processes: MOST_PROCESSES }, file_size * MIB)
}

/// All at once, so that a stopped run leaves no half of a file.
fn write(path: &Path, text: &str) -> io::Result<()> {
    let part = path.with_extension("part");
    let written = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written =
        written.and_then(|()| fs::write(&part, text)).and_then(|()| fs::rename(&part, path));
    written.map_err(|why| {
        let is_in_use = cfg!(windows) && path.is_file();
        let advice = if is_in_use {
            ". If it is open, as in Excel, close it and run this again"
        } else {
            ""
        };
        io::Error::other(format!("cannot write {}: {why}{advice}", path.display()))
    })
}
