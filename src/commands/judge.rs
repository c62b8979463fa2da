//! `tilekeep judge`

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args as _, FromArgMatches, value_parser};
use tempfile::TempDir;
use tilekeep_engine::text::printable;
use tilekeep_judge::process::Sandbox;
use tilekeep_judge::{
    Compiler, Effort, Launcher, Program, Progress, Report, Rule, Scope, Suite, Valgrind, judge,
    refuse_bad_script, save_failures, saved_cases, shell, why_not_started,
};

use super::judging::{self, Cases, warn};
use crate::failure::{self, Failure, INTERRUPTED};
use crate::level::Resolver;
use crate::progress;

/// A longer report does not fit a terminal of 24 rows, with the prompts around it.
const SCREENFUL: usize = 22;

/// Test your own Clash against our rules, and get the smallest input that shows each bug
#[derive(clap::Args)]
#[command(after_help = "\
Options go before a program's name, and on either side of C files.
On Linux, C files are compiled and run in a sandbox. Any other program has all of your rights.

Examples:
  tilekeep judge --stage 1.2 --cases 5 cs_clash.c
  tilekeep judge --rule jump -- ./my_program
  tilekeep judge --stage 2 --cases 50 -- ./my_program")]
pub struct Args {
    #[command(flatten)]
    chosen: Cases,
    /// Run only the cases of this rule
    #[arg(long, value_name = "NAME")]
    rule: Option<Rule>,
    /// Run only the failures that the last run saved
    #[arg(long)]
    again: bool,
    /// How many random games follow the directed cases
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(0..=1_000_000))]
    cases: u32,
    /// The time that the program gets for one case
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// Where to save the inputs that fail, and their expected output
    #[arg(long, value_name = "DIR", default_value = "judge-failures")]
    out: PathBuf,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Compile and run C files with all of your rights
    #[arg(long)]
    no_sandbox: bool,
    /// C files to compile, or a program and its arguments, run with no shell
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

/// A program that is ready to run.
struct Ready {
    program: Program,
    /// The shell command that runs it.
    command: String,
    build: Option<Build>,
}

/// How C files were compiled.
struct Build {
    compiler: Compiler,
    sources: Vec<PathBuf>,
    launcher: Launcher,
    /// It holds what was compiled.
    folder: TempDir,
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    judging::refuse_other_games(resolver)?;
    let has_late_options = is_c(&args.command[0]) && !late_options(&args.command).is_empty();
    let read_again = has_late_options.then(|| with_options_anywhere(resolver));
    let args = read_again.as_ref().unwrap_or(args);
    warn_of_late_options(&args.command);
    match test(args) {
        Err(Failure::Io(why)) if why.kind() == io::ErrorKind::Interrupted => Ok(INTERRUPTED.into()),
        ended => ended,
    }
}

fn test(args: &Args) -> Result<ExitCode, Failure> {
    let suite = suite(args)?;
    let ready = prepare(args, Launcher::new(judging::catch_interruptions()?))?;
    let bar = progress::bar(0, "cases{msg}");
    let effort = Effort::thorough(Duration::from_secs(args.timeout));
    let judged = judge(&ready.program, &suite, effort, &|news| match news {
        Progress::Ran { total } => {
            bar.set_length(total as u64);
            bar.set_message("");
            bar.inc(1);
        }
        Progress::Shrinking { rule } => bar.set_message(format!(", shrinking a failure of {rule}")),
    });
    drop(bar);
    let mut report = judged.map_err(|why| match why.kind() {
        io::ErrorKind::Interrupted => Failure::Io(why),
        _ => not_started(args.command[0].as_ref(), &why).into(),
    })?;
    if let Some(build) = &ready.build {
        look_for_unset_variable(build, &suite, &mut report)?;
    }

    if let Err(why) = save_failures(&mut report, &args.out, &ready.command, args.rule) {
        warn(&format!("cannot save the inputs in {}: {why}", shell::word(&args.out)));
    }
    let mut text = if args.json {
        serde_json::to_string(&report).map_err(io::Error::from)? + "\n"
    } else {
        report.to_string()
    };
    let is_long = text.lines().count() > SCREENFUL;
    if io::stdout().is_terminal() && !args.json && (report.passed || is_long) {
        text += &report.recap().map_err(io::Error::other)?;
    }
    io::stdout().write_all(text.as_bytes())?;
    Ok(if report.passed { ExitCode::SUCCESS } else { failure::NO.into() })
}

fn not_started(name: &Path, why: &io::Error) -> String {
    let source = name.with_extension("c");
    if why.kind() == io::ErrorKind::NotFound && !name.exists() && source.is_file() {
        let [name, source] = [name, &source].map(shell::word);
        return format!("there is no program {name}. To compile and test it, name {source}");
    }
    why_not_started(name.as_ref(), why)
}

fn is_c(word: &OsString) -> bool {
    Path::new(word).extension().is_some_and(|end| end == "c")
}

fn suite(args: &Args) -> Result<Suite, String> {
    let rule_scope = |rule: Rule| Scope { step: rule.step(), house: rule.is_house() };
    let scope = args.rule.map_or(args.chosen.scope(), rule_scope);
    if args.again {
        let mut cases = saved_cases(&args.out, scope)?;
        cases.retain(|case| args.rule.is_none_or(|rule| case.rule() == rule));
        if cases.is_empty() {
            let folder = shell::word(&args.out);
            return Err(format!("{folder} holds no failure to run again. Run without --again"));
        }
        return Ok(Suite::of(cases, scope));
    }
    let suite = Suite::new(scope, args.cases as usize, args.chosen.seed.unwrap_or(0))
        .with(args.chosen.extra()?);
    Ok(match args.rule {
        // A random game may have shown what the rule's own cases do not.
        Some(rule) => suite.with(saved_cases(&args.out, scope).unwrap_or_default()).only(rule),
        None => suite,
    })
}

fn prepare(args: &Args, mut launcher: Launcher) -> Result<Ready, Failure> {
    let command = &args.command;
    let sources = Vec::from_iter(command.iter().take_while(|it| is_c(it)).map(PathBuf::from));
    if sources.is_empty() {
        refuse_bad_script(&command[0])?;
        let program = Program::new(command.to_vec(), launcher);
        return Ok(Ready { program, command: shell::line(command), build: None });
    }
    if let Some(missing) = sources.iter().find(|path| !path.is_file()) {
        return Err(
            format!("cannot compile {}: there is no such file", shell::word(missing)).into()
        );
    }
    let folder = tempfile::tempdir()?;
    match (!args.no_sandbox).then(|| Sandbox::new(&[])) {
        Some(Ok(sandbox)) => launcher = launcher.sandboxed(sandbox, folder.path(), &sources),
        Some(Err(why)) => warn(&format!("{why}, so the program runs with all of your rights")),
        None => {}
    }
    let compiler = Compiler::find(&launcher, folder.path())?;
    judging::warn_without_sanitizers(&compiler);
    let compiled = compiler.compile(&sources, &folder.path().join("a.out"), &launcher)?;
    failure::complain(&compiled.messages);
    let Some(program) = compiled.program else {
        if !args.no_sandbox && compiled.messages.contains("Permission denied") {
            warn(
                "in the sandbox, only the named files and the .h files beside them can be \
                 included. If you trust the program, give --no-sandbox",
            );
        }
        let names = shell::line(&sources);
        return Err(format!("{names} does not compile. Fix the first error above").into());
    };
    if !compiled.messages.is_empty() {
        warn("the compiler's warnings above often point to a bug");
    }
    let command = compiler.command_line(&sources);
    Ok(Ready { program, command, build: Some(Build { compiler, sources, launcher, folder }) })
}

/// Adds what Valgrind finds to the first failure. With no failure, it looks at the longest case.
fn look_for_unset_variable(build: &Build, suite: &Suite, report: &mut Report) -> io::Result<()> {
    let Build { compiler, sources, launcher, folder } = build;
    let output = folder.path().join("plain.out");
    let Some(valgrind) = Valgrind::prepare(compiler, sources, &output, launcher)? else {
        return Ok(());
    };
    if let Some(failure) = report.failures.iter_mut().find(|failure| !failure.cosmetic) {
        if let Some(sentence) = valgrind.unset_variable(&failure.input)? {
            failure.message += &format!(" {sentence}");
        }
    } else if let Some(sentence) = valgrind.unset_variable(&suite.longest_input())? {
        warn(&format!("the program may pass only by luck. {sentence}"));
    }
    Ok(())
}

/// Reads the command line again. C files take no arguments, so the options after them are ours.
fn with_options_anywhere(resolver: Resolver) -> Args {
    let anywhere = |it: clap::Command| it.mut_arg("command", |it| it.trailing_var_arg(false));
    let matches =
        super::subcommands(resolver.games).mut_subcommand("judge", anywhere).get_matches();
    let ours = matches.subcommand_matches("judge").expect("it is the command that is running");
    Args::from_arg_matches(ours).unwrap_or_else(|error| error.exit())
}

/// The words after the program's name that look like our options.
fn late_options(command: &[OsString]) -> Vec<&str> {
    let ours = Args::augment_args(clap::Command::new("judge"));
    let ours = Vec::from_iter(ours.get_arguments().filter_map(|it| it.get_long()).chain(["game"]));
    let words = command[1..].iter().filter_map(|word| word.to_str()?.split('=').next());
    let is_ours = |word: &&str| word.strip_prefix("--").is_some_and(|name| ours.contains(&name));
    words.filter(is_ours).collect()
}

/// Whatever follows a program's name is the program's, even if it looks like ours.
fn warn_of_late_options(command: &[OsString]) {
    let late = late_options(command);
    if !late.is_empty() {
        let name = printable(&command[0].to_string_lossy(), 60);
        warn(&format!(
            "the judge ignores {} after the program's name. Put its options before {name}",
            late.join(" and ")
        ));
    }
}
