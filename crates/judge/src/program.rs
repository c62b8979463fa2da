//! The program under test, and one run of it on one input.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::extra::read_text;
use crate::launcher::Launcher;
use crate::process::{Ending, Process};

/// Set when a program's output should not be held back. `unbuffered.c` reads it.
const ON_TERMINAL: &str = "TILEKEEP_ON_TERMINAL";

/// What the judge tests.
pub trait Subject: Sync {
    fn run(&self, run: &Run) -> io::Result<Execution>;

    /// The text of one of its source files, by the name that a sanitizer gives.
    fn source(&self, _name: &str) -> Option<String> {
        None
    }
}

pub struct Run<'a> {
    pub input: &'a str,
    /// Whether the output so far is all that is needed, so that the program may be stopped.
    pub is_enough: &'a dyn Fn(&[u8]) -> bool,
    pub limit: Duration,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Piped,
    /// Its output goes to a terminal, so that it is not held back in a buffer.
    OnTerminal,
    /// That, and it gets each line only when it has read the last, as if someone were typing.
    Typed,
    /// On a terminal, and its input is left open, as if someone were waiting for the answer.
    Held,
}

/// What a program did with one input.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub errors: Vec<u8>,
    pub ending: Ending,
    pub spent: Duration,
    /// The part of that which it is known to have slept.
    pub asleep: Duration,
    pub read_input: bool,
    pub left_children: bool,
    /// For typed input, how many lines it began to read. `None` if it read on past the last.
    pub lines_read: Option<usize>,
}

impl Execution {
    /// The lines of output, each with its end.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.output.split_inclusive(|&byte| byte == b'\n')
    }
}

pub struct Program {
    /// Its name and its arguments.
    pub(crate) words: Vec<OsString>,
    pub(crate) launcher: Launcher,
    /// The only folder from which source lines are shown.
    pub(crate) sources: PathBuf,
    /// Whether we compiled it, and so choose how its sanitizers behave.
    pub(crate) is_ours: bool,
}

impl Program {
    /// A command that is run directly, with no shell.
    pub fn new(words: Vec<OsString>, launcher: Launcher) -> Self {
        Self { words, launcher, sources: ".".into(), is_ours: false }
    }

    fn variables(&self, manner: Manner) -> Vec<(&'static str, &'static str)> {
        // Finding source lines takes far longer than a case, so only the last look does it.
        // The sanitizer holds on to freed memory, by default more than a program's whole limit.
        // macOS has no leak checker, and there a sanitizer would abort, which is slow.
        let address = match manner {
            Manner::Typed => {
                "detect_leaks=0:abort_on_error=0:color=never:quarantine_size_mb=8:allow_addr2line=1"
            }
            _ => "detect_leaks=0:abort_on_error=0:color=never:quarantine_size_mb=8:symbolize=0",
        };
        let mut variables = Vec::from_iter(self.is_ours.then_some(("ASAN_OPTIONS", address)));
        if self.is_ours || std::env::var_os("UBSAN_OPTIONS").is_none() {
            variables.push(("UBSAN_OPTIONS", "halt_on_error=1:abort_on_error=0:color=never"));
        }
        // Without this, macOS writes a notice to standard error as a sanitized program starts.
        variables.push(("MallocNanoZone", "0"));
        variables.extend((manner != Manner::Piped).then_some((ON_TERMINAL, "1")));
        variables
    }
}

impl Subject for Program {
    fn run(&self, run: &Run) -> io::Result<Execution> {
        let (variables, on_terminal) = (self.variables(run.manner), run.manner != Manner::Piped);
        let mut process = self.launcher.start(&self.words, &variables, on_terminal)?;
        let (mut ending, mut lines_read) = (None, None);
        if run.manner == Manner::Typed && process.unread().is_some() {
            (ending, lines_read) = type_in(&mut process, run)?.unzip();
        } else {
            process.send(run.input)?;
        }
        if run.manner != Manner::Held {
            process.close_input();
        }
        if ending.is_none() {
            // Most programs exit by themselves before it is worth reading what they have printed.
            let is_enough =
                |it: &Process| !it.spent.is_zero() && (run.is_enough)(&with_lf(&it.output));
            ending = process.watch(run.limit, is_enough)?;
        }
        let ending = ending.unwrap_or(Ending::Dismissed);
        let left_children = ending.is_exit() && process.finish();
        Ok(Execution {
            ending: if process.is_flooded() {
                Ending::Flooded
            } else {
                self.launcher.ending(ending)
            },
            read_input: match lines_read {
                Some(count) => count > 0,
                None => process.unread() != Some(run.input.len()),
            },
            spent: process.spent,
            asleep: if self.launcher.shows_usage() {
                process.spent.saturating_sub(process.cpu())
            } else {
                Duration::ZERO
            },
            output: with_lf(&process.output).into(),
            errors: with_lf(&process.errors).into(),
            left_children,
            lines_read,
        })
    }

    fn source(&self, name: &str) -> Option<String> {
        let (root, name) = (self.sources.canonicalize().ok()?, Path::new(name));
        let is_c =
            name.extension().is_some_and(|end| ["c", "h", "cc", "cpp"].iter().any(|c| end == *c));
        let paths = [name.into(), root.join(name.file_name().filter(|_| is_c)?)];
        let mut paths = paths.into_iter().filter_map(|path: PathBuf| path.canonicalize().ok());
        read_text(&paths.find(|path| path.starts_with(&root))?).ok()
    }
}

/// On Windows, C writes each `\n` as `\r\n`.
fn with_lf(text: &[u8]) -> Cow<'_, [u8]> {
    if cfg!(windows) {
        text.iter().copied().filter(|&byte| byte != b'\r').collect()
    } else {
        text.into()
    }
}

/// Sends a line at a time. If the program ends meanwhile, gives how, and how many lines it read.
fn type_in(process: &mut Process, run: &Run) -> io::Result<Option<(Ending, usize)>> {
    let count = run.input.lines().count();
    // Only a program that reads ahead of what it is doing takes the empty line at the end.
    for (index, line) in run.input.split_inclusive('\n').chain(["\n"]).enumerate() {
        process.send(line)?;
        if let Some(ending) = process.watch(run.limit, |it| it.unread() == Some(0))? {
            let read = index + usize::from(process.unread() != Some(line.len()));
            return Ok((read <= count).then_some((ending, read)));
        }
    }
    Ok(None)
}
