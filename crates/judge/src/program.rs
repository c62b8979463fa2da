//! Running the program under test, in bounded time and memory.

mod family;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use self::family::Family;

/// Several times the longest output that any case has.
const MOST_OUTPUT: usize = 1 << 20;
/// Standard error is free for debugging, up to a point.
const MOST_ERRORS: usize = 16 << 20;
const KEPT_ERRORS: usize = 4096;

/// How long children may outlive the program, and how long the program may go on after it has
/// printed every line that is compared.
const GRACE: Duration = Duration::from_millis(200);

/// What the judge tests.
pub trait Subject: Sync {
    /// Feeds it `input`. If `enough` is given, it may be stopped after that many lines of output.
    fn run(&self, input: &str, enough: Option<usize>, limit: Duration) -> io::Result<Execution>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Status(i32),
    Signal(i32),
    Hung,
    Flooded,
    /// It had printed enough, and was stopped.
    #[default]
    Dismissed,
}

/// What a program did with one input.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub errors: Vec<u8>,
    pub ending: Ending,
    pub read_input: bool,
    pub left_children: bool,
}

impl Execution {
    /// The lines of output, each with its end.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.output.split_inclusive(|&byte| byte == b'\n')
    }
}

/// A command, run directly with no shell.
pub struct Program {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    /// Once set, every execution ends its processes and gives [`io::ErrorKind::Interrupted`].
    pub interrupted: Arc<AtomicBool>,
}

impl Subject for Program {
    fn run(&self, input: &str, enough: Option<usize>, limit: Duration) -> io::Result<Execution> {
        // Every script fits in a pipe's buffer, so this write cannot block. We keep a copy of the
        // reading end, to see afterwards whether the program read anything.
        let (mut unread, mut writer) = io::pipe()?;
        writer.write_all(input.as_bytes())?;
        drop(writer);
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).stdin(unread.try_clone()?);
        let mut family = Family::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;

        let (sender, chunks) = mpsc::sync_channel(4);
        forward(family.leader.stdout.take(), Chunk::Output, sender.clone())?;
        forward(family.leader.stderr.take(), Chunk::Errors, sender)?;
        let mut watch =
            Watch { family, chunks, execution: Execution::default(), error_bytes: 0, lines: 0 };
        watch.execution.ending = watch.until_it_ends(enough, limit, &self.interrupted)?;
        if matches!(watch.execution.ending, Ending::Status(_) | Ending::Signal(_)) {
            watch.wait_for_children();
        }
        let Watch { family, mut execution, .. } = watch;
        drop(family);

        execution.read_input = io::copy(&mut unread, &mut io::sink())? < input.len() as u64;
        if cfg!(windows) {
            execution.output.retain(|&byte| byte != b'\r');
        }
        Ok(execution)
    }
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Starts a thread that copies `pipe` to `sender`, until either closes.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 15];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(count @ 1..) if sender.send(wrap(buffer[..count].into())).is_ok() => {}
                _ => return,
            }
        }
    })?;
    Ok(())
}

struct Watch {
    family: Family,
    chunks: Receiver<Chunk>,
    execution: Execution,
    error_bytes: usize,
    lines: usize,
}

impl Watch {
    fn until_it_ends(
        &mut self,
        enough: Option<usize>,
        limit: Duration,
        interrupted: &AtomicBool,
    ) -> io::Result<Ending> {
        let start = Instant::now();
        let mut had_enough = None;
        loop {
            if interrupted.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            self.listen(start);
            if enough.is_some_and(|enough| self.lines >= enough) {
                had_enough.get_or_insert_with(Instant::now);
            }
            if self.is_flooded() {
                return Ok(Ending::Flooded);
            } else if let Some(ending) = self.family.ending()? {
                return Ok(ending);
            } else if had_enough.is_some_and(|since| since.elapsed() > GRACE) {
                return Ok(Ending::Dismissed);
            } else if start.elapsed() > limit {
                return Ok(Ending::Hung);
            }
        }
    }

    /// Reads the rest of the output. The pipes stay open until every child has closed them too.
    fn wait_for_children(&mut self) {
        let start = Instant::now();
        loop {
            let is_open = self.listen(start);
            self.execution.left_children = self.family.has_children();
            // If no child is found, our reading threads are probably just behind: wait longer.
            let patience = if self.execution.left_children { GRACE } else { 10 * GRACE };
            if self.is_flooded() {
                self.execution.ending = Ending::Flooded;
                return;
            } else if !is_open && !self.execution.left_children {
                return;
            } else if start.elapsed() > patience {
                self.execution.left_children = true;
                return;
            }
        }
    }

    /// Waits a moment for output, and says whether more can come.
    fn listen(&mut self, since: Instant) -> bool {
        const MOMENT: Duration = Duration::from_millis(10);
        match self.chunks.recv_timeout(MOMENT) {
            Ok(Chunk::Output(bytes)) => {
                self.lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
                self.execution.output.extend(bytes);
            }
            Ok(Chunk::Errors(bytes)) => {
                self.error_bytes += bytes.len();
                self.execution.errors.extend(bytes);
                self.execution
                    .errors
                    .drain(..self.execution.errors.len().saturating_sub(KEPT_ERRORS));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                // A program is usually gone within microseconds of closing its output.
                thread::sleep(MOMENT.min(since.elapsed() / 16));
                return false;
            }
        }
        true
    }

    fn is_flooded(&self) -> bool {
        self.execution.output.len() > MOST_OUTPUT || self.error_bytes > MOST_ERRORS
    }
}
