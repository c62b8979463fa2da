//! `tilekeep mark`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use tilekeep_engine::text::counted;
use tilekeep_judge::mark::{
    Class, FOR_JPLAG, Isolation, Marked, Marker, Roster, Scheme, Settings, Status, VISIBILITIES,
    Weights, Written, seed, summary,
};
use tilekeep_judge::process::Sandbox;
use tilekeep_judge::{Suite, paragraph, shell};

use super::judging::{self, Cases, warn};
use crate::failure::{self, Failure, INTERRUPTED};
use crate::level::Resolver;
use crate::progress;

/// How many names of a list are printed. The page has them all.
const MOST_NAMED: usize = 5;

/// Compile, judge and mark a class's Clash programs
#[derive(clap::Args)]
#[command(after_help = "\
Run it again to resume: only new or changed submissions are judged, and your corrections stay.
Each submission is compiled and run in a sandbox, which needs Linux.

Examples:
  tilekeep mark class --out marks
  tilekeep mark class --out marks --weights 40,30,20,10 --slip-cost 0.5")]
pub struct Args {
    /// Moodle's or Canvas's download, or a .c file or a folder for each student
    #[arg(value_name = "DIR|ZIP")]
    class: PathBuf,
    /// All of DIR is one student's work
    #[arg(long)]
    one: bool,
    /// Where to write marks.csv, junit.xml, index.html and each submission's report
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook export, to fill in as roster.csv in --out
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,
    /// The heading of the roster's column to fill in, if that is not clear
    #[arg(long, value_name = "NAME", requires = "roster")]
    column: Option<String>,
    /// Keep submissions off the network, even with --no-sandbox or --wrap
    #[arg(long)]
    no_network: bool,
    #[command(flatten)]
    marking: Marking,
}

/// The options that `gradescope` takes too.
#[derive(clap::Args)]
pub struct Marking {
    #[command(flatten)]
    pub chosen: Cases,
    /// How many random games follow the directed cases
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(0..=10_000))]
    cases: u32,
    /// What the 4 stages, or the 16 steps, each add to a mark of 100
    #[arg(long, value_name = "LIST", default_value = "35,30,20,15", value_parser = weights)]
    weights: (Weights, String),
    /// What each distinct cosmetic slip costs, for up to 5 slips
    #[arg(long, value_name = "MARKS", default_value_t = 1.0, value_parser = marks)]
    slip_cost: f64,
    /// When Gradescope shows students their tests and their mark
    #[arg(long, value_name = "WHEN", default_value = VISIBILITIES[0], value_parser = VISIBILITIES)]
    visibility: String,
    /// Your own sandbox, to put before each compile and run; {dir} stands for its folder
    #[arg(long, value_name = "COMMAND", allow_hyphen_values = true)]
    wrap: Option<String>,
    /// Run each submission with all of your rights
    #[arg(long, conflicts_with = "wrap")]
    no_sandbox: bool,
    /// The time that a program gets for one case
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// The memory that a program may use
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = value_parser!(u64).range(32..=1 << 20))]
    memory: u64,
    /// The largest file that a program may write
    #[arg(long, value_name = "MIB", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1 << 20))]
    file_size: u64,
}

impl Marking {
    /// These options as they would be typed, but for `--extra` and `--seed`.
    pub fn words(&self) -> Vec<String> {
        let scope = self.chosen.scope();
        let mut words = vec![
            format!("--stage={}", scope.step),
            format!("--cases={}", self.cases),
            format!("--weights={}", self.weights.1),
            format!("--slip-cost={}", self.slip_cost),
            format!("--visibility={}", self.visibility),
            format!("--memory={}", self.memory),
            format!("--file-size={}", self.file_size),
        ];
        words.extend(scope.house.then(|| "--house".into()));
        words.extend(self.no_sandbox.then(|| "--no-sandbox".into()));
        words.extend(self.wrap.iter().map(|wrap| format!("--wrap={wrap}")));
        words.push(format!("--timeout={}", self.timeout));
        words
    }
}

/// The weights, and how they were written.
fn weights(text: &str) -> Result<(Weights, String), String> {
    Ok((text.parse()?, text.into()))
}

fn marks(text: &str) -> Result<f64, &'static str> {
    let marks = text.parse().ok().filter(|marks| (0.0..=100.0).contains(marks));
    marks.ok_or("expected a number from 0 to 100")
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    judging::refuse_other_games(resolver)?;
    match mark(args) {
        Err(Failure::Io(why)) if why.kind() == io::ErrorKind::Interrupted => {
            failure::complain("Stopped. Run the same command to go on from here.\n");
            Ok(INTERRUPTED.into())
        }
        ended => ended.map(|()| ExitCode::SUCCESS),
    }
}

fn mark(args: &Args) -> Result<(), Failure> {
    if args.no_network {
        Sandbox::refuse_network().map_err(|why| format!("--no-network: {why}"))?;
    }
    let class = read_class(args)?;
    let Marking { chosen, cases, memory, file_size, slip_cost, timeout, .. } = &args.marking;
    let roster = args.roster.as_ref().map(|path| Roster::read(path, args.column.as_deref()));
    let (roster, extra, isolation) = (roster.transpose()?, chosen.extra()?, isolation(args)?);
    let seed = chosen.seed.map_or_else(|| seed::kept_in(&args.out), Ok)?;
    let marker = Marker::new(Settings {
        suite: Suite::new(chosen.scope(), *cases as usize, seed).with(extra),
        scheme: Scheme { weights: args.marking.weights.0.clone(), slip_cost: *slip_cost },
        limit: Duration::from_secs(*timeout),
        memory: *memory,
        file_size: *file_size,
        isolation,
        roster,
        visibility: args.marking.visibility.clone(),
        out: args.out.clone(),
        interrupted: judging::catch_interruptions()?,
    })?;
    judging::warn_without_sanitizers(&marker.compiler);
    let bar = progress::bar(class.submissions.len() as u64, "submissions");
    // One submission can take many seconds.
    bar.enable_steady_tick(Duration::from_millis(500));
    let marked = marker.mark_all(&class.submissions, &|_| bar.inc(1));
    drop(bar);
    let (marked, written) = marked?;
    Ok(io::stdout().write_all(outcome(&marked, &written, &args.out).as_bytes())?)
}

/// The teacher's files and folders, which no submission is, and none may read.
fn own_paths(args: &Args) -> Vec<&Path> {
    let given = [&args.roster, &args.marking.chosen.extra].into_iter().flatten();
    given.chain([&args.out]).map(PathBuf::as_path).collect()
}

fn isolation(args: &Args) -> Result<Isolation, String> {
    if let Some(wrap) = &args.marking.wrap {
        return Isolation::wrap(wrap).map_err(|why| format!("--wrap: {why}"));
    } else if args.marking.no_sandbox {
        return Ok(Isolation::None);
    }
    let private = [own_paths(args), vec![&args.class]].concat();
    Sandbox::new(&private).map(Isolation::Sandbox).map_err(|why| {
        format!(
            "{why}, so nothing was marked. Name a sandbox of your own with --wrap, or give \
             --no-sandbox to run each submission with all of your rights"
        )
    })
}

fn read_class(args: &Args) -> Result<Class, String> {
    let folder = shell::word(&args.class);
    if let (Ok(out), Ok(class)) = (args.out.canonicalize(), args.class.canonicalize())
        && (class == out || class.starts_with(out.join(FOR_JPLAG)))
    {
        return Err(format!("--out must be another folder than the class's, {folder}"));
    }
    let read = if args.one { Class::of_one } else { Class::read };
    let class = read(&args.class, &own_paths(args)).map_err(|why| match why.kind() {
        io::ErrorKind::NotFound => format!("cannot read {folder}: it does not exist"),
        io::ErrorKind::NotADirectory => {
            format!("{folder} is neither a folder nor a zip. For one program, use `judge` or --one")
        }
        _ => format!("cannot read {folder}: {why}"),
    })?;
    if let count @ 1.. = class.skipped.len() {
        let names = first_few(&class.skipped, ", ");
        warn(&format!("skipped {}, as no student's work: {names}", counted(count as u64, "file")));
    }
    if class.submissions.is_empty() {
        return Err(format!("{folder} holds no submission: expected .c files, zips or folders"));
    }
    Ok(class)
}

fn first_few(names: &[String], between: &str) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((few, rest @ [_, _, ..])) => {
            format!("{}{between}and {} more", few.join(between), rest.len())
        }
        _ => names.join(between),
    }
}

fn outcome(class: &[Marked], written: &Written, out: &Path) -> String {
    let count = |test: &dyn Fn(&Marked) -> bool| class.iter().filter(|it| test(it)).count();
    let mut text = paragraph("", &format!("Marked {}", summary(class))) + "\n";
    for (count, what) in [
        (count(&|it| it.record.status == Status::DoesNotCompile), "did not compile"),
        (count(&|it| it.record.status == Status::NoSource), "had no source"),
        (count(&|it| it.was_kept), "had not changed since the last run"),
        (count(&|it| it.is_corrected()), "kept your correction"),
        (count(&|it| !it.review.is_empty()), "should be reviewed"),
    ] {
        if count > 0 {
            text += &format!("  {count} {what}.\n");
        }
    }
    for (what, names) in written.roster.iter().flat_map(|filled| filled.lists()) {
        text += &format!("{what}:\n  {}\n", first_few(names, "\n  "));
    }
    let [page, sheet, roster] =
        ["index.html", "marks.csv", "roster.csv"].map(|name| shell::word(out.join(name)));
    let mut say = |sentence: String| text += &(paragraph("", &sentence) + "\n");
    say(match written.earlier_rows as u64 {
        0 => format!("The marks are in {sheet}."),
        rows => format!("The marks are in {sheet}, with {} from earlier.", counted(rows, "row")),
    });
    if let (Some(filled), [first, ..]) = (&written.roster, class) {
        let (mark, grade) = (first.out_of, filled.most);
        say(format!("Upload {roster} to your gradebook. A mark of {mark} is {grade} there."));
    } else if out.join("roster.csv").exists() {
        say(format!("{roster} is from an earlier run. Give --roster to bring it up to date."));
    }
    say(format!("Open {page} to see whom to review, and what the class failed most."));
    text
}
