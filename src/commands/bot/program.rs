//! A bot's process: a line to it, a line back, and what went wrong if none comes.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::ProgressBar;
use serde::Serialize;
use tilekeep_engine::text::{counted, printable, quoted};
use tilekeep_judge::process::{Ending, Feeder, Limits, Process, signal_in_words};
use tilekeep_judge::{refuse_bad_script, why_not_started};

use crate::failure;

/// How far a bot that answers without reading may fall behind, in bytes.
const MOST_UNREAD: usize = 64 << 20;
/// How long a bot takes to exit, and so to flush, once its input is closed.
const TIME_TO_EXIT: Duration = Duration::from_millis(250);

pub struct Bot<'a> {
    process: Process<'a>,
    /// `None` once its input is closed.
    input: Option<Feeder>,
    /// For one move.
    time: Duration,
    bar: &'a ProgressBar,
}

/// Why a bot can play no more.
#[derive(Serialize)]
pub struct Fault {
    cause: Cause,
    pub message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Cause {
    NoFlush,
    Hang,
    Flood,
    Crash,
    IgnoredInput,
    LeftChildren,
}

/// What a bot did wrong after its last episode.
#[derive(Default)]
pub struct Parting {
    pub warnings: Vec<String>,
    pub fault: Option<Fault>,
}

impl Fault {
    fn new(cause: Cause, what: &str) -> Self {
        Self { cause, message: format!("The bot {what}.") }
    }

    fn flood() -> Self {
        Self::new(Cause::Flood, "flooded its output, probably from an endless loop")
    }
}

impl<'a> Bot<'a> {
    /// What it writes to standard error is shown above `bar`.
    pub fn start(
        words: &[OsString],
        time: Duration,
        bar: &'a ProgressBar,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, String> {
        refuse_bad_script(&words[0])?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let started = Process::start(command, false, Limits::NONE, interrupted);
        let started = started.and_then(|mut process| Ok((process.feeder()?, process)));
        let (input, process) = started.map_err(|why| why_not_started(&words[0], &why))?;
        Ok(Self { process, input: Some(input), time, bar })
    }

    /// Sends a line that takes no answer.
    pub fn tell(&self, line: Vec<u8>) {
        if let Some(input) = &self.input {
            input.send(line);
        }
    }

    /// Sends a line, and gives the next line of output without the blanks around it.
    pub fn ask(&mut self, line: Vec<u8>) -> io::Result<Result<String, Fault>> {
        if self.input.as_ref().is_some_and(|input| input.backlog() > MOST_UNREAD) {
            return Ok(Err(Fault::new(Cause::IgnoredInput, "answers without reading its input")));
        }
        self.tell(line);
        if let Some(answer) = self.take_line() {
            return Ok(Ok(answer));
        }
        let (ending, left_children) = self.watch(self.time, |it| it.output.contains(&b'\n'))?;
        if self.process.is_flooded() {
            return Ok(Err(Fault::flood()));
        }
        Ok(match (self.take_line(), ending) {
            (Some(answer), _) => Ok(answer),
            _ if left_children => {
                Err(Fault::new(Cause::LeftChildren, "exited, and left children running"))
            }
            (None, Some(Ending::Status(status))) => Err(Fault::new(
                Cause::Crash,
                &format!(
                    "exited with status {status} while a move was due. It is started only once, \
                     and plays every episode"
                ),
            )),
            (None, Some(Ending::Signal(signal))) => {
                Err(Fault::new(Cause::Crash, &format!("crashed, with {}", signal_in_words(signal))))
            }
            (None, _) => Err(self.explain_silence()?),
        })
    }

    /// Closes its input, and gives it the time of one move to exit.
    pub fn dismiss(mut self) -> io::Result<Parting> {
        self.input = None;
        let (ending, left_children) = self.watch(self.time, |_| false)?;
        if self.process.is_flooded() {
            return Ok(Parting { fault: Some(Fault::flood()), ..Parting::default() });
        }
        let mut warnings = Vec::from_iter(match ending {
            Some(Ending::Status(0)) => None,
            Some(Ending::Status(status)) => {
                Some(format!("the bot exited with status {status} when its input ended"))
            }
            Some(Ending::Signal(signal)) => {
                Some(format!("the bot crashed when its input ended: {}", signal_in_words(signal)))
            }
            _ => Some("the bot did not exit when its input ended, and was stopped".into()),
        });
        if left_children {
            warnings.push("the bot left children running, which were stopped".into());
        }
        if let spare @ 1.. = self.process.output.iter().filter(|&&byte| byte == b'\n').count() {
            warnings.push(format!(
                "the bot printed {} more than it was asked for, so its answers may have been out \
                 of step. A line whose \"done\" is true takes no answer, and anything but moves \
                 belongs on standard error",
                counted(spare as u64, "line")
            ));
        }
        Ok(Parting { warnings, fault: None })
    }

    /// How it ended, if it did before `is_done`, and whether it left children running.
    fn watch(
        &mut self,
        time: Duration,
        is_done: impl FnMut(&Process) -> bool,
    ) -> io::Result<(Option<Ending>, bool)> {
        let ending = self.process.watch(time, is_done)?;
        let left_children = ending.is_some_and(Ending::is_exit) && self.process.finish();
        if !self.process.errors.is_empty() && !self.process.is_flooded() {
            let errors = self.process.take_errors();
            self.bar.suspend(|| failure::complain(&as_text(&errors)));
        }
        Ok((ending, left_children))
    }

    fn take_line(&mut self) -> Option<String> {
        let end = self.process.output.iter().position(|&byte| byte == b'\n')?;
        let line = Vec::from_iter(self.process.output.drain(..=end));
        Some(String::from_utf8_lossy(&line).trim().into())
    }

    /// An answer that is stuck in a buffer comes out when the bot exits at the end of its input.
    fn explain_silence(&mut self) -> io::Result<Fault> {
        if !self.process.output.is_empty() {
            let printed = quoted(&String::from_utf8_lossy(&self.process.output));
            let what = format!("printed {printed} with no line end. End each move with a newline");
            return Ok(Fault::new(Cause::NoFlush, &what));
        }
        let time = counted(self.time.as_secs(), "second");
        let hung = format!("hung: it gave no move in {time}");
        if self.process.is_busy() {
            let what = format!("{hung}, and was still computing. --timeout allows longer");
            return Ok(Fault::new(Cause::Hang, &what));
        }
        self.input = None;
        self.watch(TIME_TO_EXIT, |it| !it.output.is_empty())?;
        Ok(if self.process.output.is_empty() {
            Fault::new(
                Cause::Hang,
                &format!("{hung}. Check that it prints each move, and flushes it"),
            )
        } else {
            let what = "forgot to flush: its move came only when its input was closed. Read one \
                        line at a time, and flush after each move: `print(move, flush=True)` in \
                        Python, `fflush(stdout)` in C";
            Fault::new(Cause::NoFlush, what)
        })
    }
}

/// A bot's standard error, with nothing in it that could steer a terminal.
fn as_text(errors: &[u8]) -> String {
    let errors = String::from_utf8_lossy(errors).replace("\r\n", "\n").replace('\t', "    ");
    Vec::from_iter(errors.split('\n').map(|line| printable(line, usize::MAX))).join("\n")
}
