//! `tilekeep judge`

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::value_parser;
use signal_hook::consts::signal;
use tilekeep_engine::text::printable;
use tilekeep_judge::{Error, Options, Program, Progress, Report, judge};

use crate::failure::{self, Failure, INTERRUPTED};
use crate::{disk, progress};

/// Test your own Clash against our rules, and get the smallest input that shows each bug
#[derive(clap::Args)]
#[command(after_help = "\
The judge is no sandbox: the program runs with all of your rights.

Examples:
  tilekeep judge -- ./my_program
  tilekeep judge --stage 2 --cases 50 -- ./my_program")]
pub struct Args {
    /// 1 is setup; 2 adds moving, attacking, reports, upgrades and winning; 3 defences, losing,
    /// the shield and chains; 4 Wizards and the King
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=4))]
    stage: u8,
    /// How many random games follow the directed cases
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(0..=1_000_000))]
    cases: u32,
    /// The same seed gives the same random games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also compare our own answers to what the exercise leaves open
    #[arg(long)]
    house: bool,
    /// The time that the program gets for one case
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// Where to save the inputs that fail
    #[arg(long, value_name = "DIR", default_value = "judge-failures")]
    out: PathBuf,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments, run with no shell
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let (name, arguments) = (args.command[0].clone(), args.command[1..].to_vec());
    let program = Program { name, arguments, interrupted: catch_interruptions()? };
    let Args { stage, seed, house, .. } = *args;
    let (cases, limit) = (args.cases as usize, Duration::from_secs(args.timeout));

    let bar = progress::bar(0, "cases{msg}");
    let judged =
        judge(&program, Options { stage, cases, seed, house, limit }, &|news| match news {
            Progress::Ran { total } => {
                bar.set_length(total as u64);
                bar.set_message("");
                bar.inc(1);
            }
            Progress::Shrinking { rule } => {
                bar.set_message(format!(", shrinking a failure of {rule}"))
            }
        });
    drop(bar);
    let mut report = match judged {
        Ok(report) => report,
        Err(Error::Interrupted) => return Ok(INTERRUPTED.into()),
        Err(Error::CannotRun(why)) => return Err(cannot_run(&program.name, &why).into()),
    };

    if let Err(why) = save_inputs(&mut report, args) {
        let folder = shell_word(args.out.as_os_str());
        failure::complain(&format!("warning: cannot save the inputs in {folder}: {why}\n"));
    }
    let text = if args.json {
        serde_json::to_string(&report).map_err(io::Error::from)? + "\n"
    } else {
        report.to_string()
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if report.passed { ExitCode::SUCCESS } else { failure::NO.into() })
}

/// Tested programs have process groups of their own, which Ctrl-C does not reach. The judge
/// catches the signal so that it can end them before it exits.
fn catch_interruptions() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::default();
    for signal in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
        #[cfg(unix)]
        signal::SIGQUIT,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}

fn cannot_run(name: &OsStr, why: &io::Error) -> String {
    let shown = shell_word(name);
    match why.kind() {
        io::ErrorKind::NotFound
            if Path::new(name).components().count() == 1 && Path::new(name).is_file() =>
        {
            format!("cannot run {shown}: write ./{shown} for a program in this folder")
        }
        io::ErrorKind::NotFound => format!("cannot run {shown}: there is no such program"),
        _ => format!("cannot run {shown}: {why}"),
    }
}

/// Each file's name holds a hash of its content, so it never overwrites a different input.
fn save_inputs(report: &mut Report, args: &Args) -> io::Result<()> {
    let command: Vec<_> = args.command.iter().map(|word| shell_word(word)).collect();
    for failure in &mut report.failures {
        let mut hasher = DefaultHasher::new();
        failure.input.hash(&mut hasher);
        let path = args.out.join(format!("{}-{:08x}.in", failure.rule, hasher.finish() >> 32));
        fs::create_dir_all(&args.out)?;
        disk::replace(&path, failure.input.as_bytes())?;
        failure.file = Some(printable(&path.to_string_lossy(), usize::MAX));
        failure.repeat = Some(format!("{} < {}", command.join(" "), shell_word(path.as_os_str())));
    }
    Ok(())
}

/// A word as it is typed into a POSIX shell.
fn shell_word(word: &OsStr) -> String {
    let word = printable(&word.to_string_lossy(), usize::MAX);
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:,+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_so_that_a_shell_gives_it_back() {
        let words =
            ["./a.out", "my file", "it's", "$HOME", ""].map(|word| shell_word(word.as_ref()));
        assert_eq!(words, ["./a.out", "'my file'", r"'it'\''s'", "'$HOME'", "''"]);
    }
}
