//! Running someone else's program, which may hang, flood, crash or leave children behind.
//!
//! It knows nothing of any game. Start a [`Process`], write to its input, and `watch` it until the
//! output holds what you are waiting for. Dropping it kills everything that it started.

mod family;
mod feeder;
pub(crate) mod sandbox;
mod terminal;
mod usage;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use std::io::pipe;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use self::family::Family;
pub use self::feeder::Feeder;
pub use self::sandbox::Sandbox;
#[cfg(windows)]
use self::windows::pipe;

const MOST_OUTPUT: usize = 1 << 20;
/// Standard error is free for debugging, up to a point.
const MOST_ERRORS: usize = 16 << 20;
/// Enough for a sanitizer's longest report.
const KEPT_ERRORS: usize = 64 << 10;
/// How often a program is looked at.
const TICK: Duration = Duration::from_millis(10);
/// How long children may outlive the program.
const GRACE: Duration = Duration::from_millis(200);
/// However busy the machine is, a program is not waited for longer than its limit and this.
const MOST_DELAY: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Status(i32),
    /// On Windows, the code of an exception.
    Signal(i32),
    Hung,
    Flooded,
    OverLimit(Resource),
    /// It had printed enough, and was stopped.
    #[default]
    Dismissed,
}

impl Ending {
    /// Whether the program is gone without our stopping it.
    pub fn is_exit(self) -> bool {
        matches!(self, Self::Status(_) | Self::Signal(_))
    }
}

/// `signal 11 (segmentation fault)`
pub fn signal_in_words(signal: i32) -> String {
    let name = match signal as u32 {
        6 | 0xc000_0409 => " (abort)",
        8 | 0xc000_0094 => " (arithmetic error)",
        11 => " (segmentation fault)",
        0xc000_0005 => " (access violation)",
        0xc000_00fd => " (stack overflow)",
        _ => "",
    };
    if cfg!(windows) {
        format!("exception {signal:#X}{name}")
    } else {
        format!("signal {signal}{name}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Memory,
    Processes,
    FileSize,
}

/// What a program and its descendants may hold at once. macOS does not enforce these.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In bytes.
    pub memory: u64,
    pub processes: usize,
}

impl Limits {
    pub const NONE: Self = Self { memory: u64::MAX, processes: usize::MAX };
}

pub struct Process<'a> {
    /// What it has printed. Take from it to make room: more than 1 MiB is a flood.
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub errors: Vec<u8>,
    /// The time charged in the latest `watch`.
    pub spent: Duration,
    family: Family,
    /// A folder that was made for it. It follows `family`, so it is removed once they are dead.
    pub(crate) folder: Option<TempDir>,
    input: Option<PipeWriter>,
    /// A copy of the program's own end of its input, which shows what it has yet to read.
    #[cfg_attr(
        windows,
        allow(dead_code, reason = "it still lets us write after the program ends")
    )]
    unread: PipeReader,
    chunks: Receiver<Chunk>,
    error_bytes: usize,
    cpu: Duration,
    limits: Limits,
    interrupted: &'a AtomicBool,
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

impl<'a> Process<'a> {
    /// With `on_terminal` its output goes to a pseudo-terminal, where there is one. Once
    /// `interrupted` is set, `watch` gives [`io::ErrorKind::Interrupted`].
    pub fn start(
        mut command: Command,
        on_terminal: bool,
        limits: Limits,
        interrupted: &'a AtomicBool,
    ) -> io::Result<Self> {
        // macOS makes a pipe and hides it from children in two steps. A program that was started
        // between them would hold another's input open.
        static STARTING: Mutex<()> = Mutex::new(());
        let turn = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
        let (unread, input) = pipe()?;
        let (screen, theirs) = on_terminal.then(terminal::open).and_then(Result::ok).unzip();
        command.stdin(unread.try_clone()?).stderr(Stdio::piped());
        let mut family = Family::start(command.stdout(theirs.map_or(Stdio::piped(), Stdio::from)))?;
        drop(turn);
        let (sender, chunks) = mpsc::sync_channel(4);
        forward(screen, Chunk::Output, &sender)?;
        forward(family.leader.stdout.take(), Chunk::Output, &sender)?;
        forward(family.leader.stderr.take(), Chunk::Errors, &sender)?;
        let (output, errors, spent, error_bytes, cpu) = Default::default();
        let input = Some(input);
        Ok(Self {
            output,
            errors,
            spent,
            family,
            folder: None,
            input,
            unread,
            chunks,
            error_bytes,
            cpu,
            limits,
            interrupted,
        })
    }

    /// Leave no more than 16 KiB unread, which is all that some systems' pipes hold.
    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(text.as_bytes())
    }

    /// Hands its input over, for sending more than a pipe holds.
    pub fn feeder(&mut self) -> io::Result<Feeder> {
        Feeder::new(self.input.take().ok_or(io::ErrorKind::BrokenPipe)?)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// How many of the bytes sent it has not read, on systems that tell.
    pub fn unread(&self) -> Option<usize> {
        #[cfg(unix)]
        return rustix::io::ioctl_fionread(&self.unread).ok().map(|count| count as usize);
        #[cfg(not(unix))]
        None
    }

    /// Waits until `is_done`, which gives `None`, or until the program ends or must be ended.
    ///
    /// It hangs once it has spent `time` computing or asleep. Waiting for a core is not charged,
    /// so a busy machine does not change a verdict.
    pub fn watch(
        &mut self,
        time: Duration,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> io::Result<Option<Ending>> {
        let (start, cpu_before) = (Instant::now(), self.cpu);
        let (mut sampled, mut asleep) = (start, Duration::ZERO);
        self.spent = Duration::ZERO;
        loop {
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            self.listen(start);
            if self.is_flooded() {
                return Ok(Some(Ending::Flooded));
            } else if let Some(ending) = self.family.ending()? {
                return Ok(Some(ending));
            } else if is_done(self) {
                return Ok(None);
            } else if sampled.elapsed() < TICK {
                continue;
            }
            let usage = usage::of(&self.family);
            if !usage.is_busy {
                // If we were kept waiting ourselves, so perhaps was the program.
                asleep += sampled.elapsed().min(2 * TICK);
            }
            (sampled, self.cpu) = (Instant::now(), self.cpu.max(usage.cpu));
            self.spent = start.elapsed().min(self.cpu - cpu_before + asleep);
            if usage.memory > self.limits.memory {
                return Ok(Some(Ending::OverLimit(Resource::Memory)));
            } else if usage.processes > self.limits.processes {
                return Ok(Some(Ending::OverLimit(Resource::Processes)));
            } else if self.spent > time || start.elapsed() > time + MOST_DELAY {
                return Ok(Some(Ending::Hung));
            }
        }
    }

    /// After the program has exited: reads the rest of its output, and says whether it left children
    /// running. The pipes stay open until every child has closed them too.
    pub fn finish(&mut self) -> bool {
        let start = Instant::now();
        let mut with_children = Duration::ZERO;
        while !self.is_flooded() {
            let round = Instant::now();
            let is_open = self.listen(start);
            let has_children = self.family.has_children();
            if has_children {
                with_children += round.elapsed().min(2 * TICK);
            } else if !is_open {
                break;
            }
            // With no child in sight, our reading threads are probably just behind: wait longer.
            if with_children > GRACE || start.elapsed() > 50 * GRACE {
                return true;
            }
        }
        false
    }

    /// Takes `errors`. What it has written so far then counts towards no flood.
    pub fn take_errors(&mut self) -> Vec<u8> {
        self.error_bytes = 0;
        std::mem::take(&mut self.errors)
    }

    /// The time for which it has computed, on systems that tell.
    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    /// Whether it is computing, on systems that tell.
    pub fn is_busy(&self) -> bool {
        usage::of(&self.family).is_busy
    }

    pub fn is_flooded(&self) -> bool {
        self.output.len() > MOST_OUTPUT || self.error_bytes > MOST_ERRORS
    }

    /// Waits a moment for output, and says whether more can come.
    fn listen(&mut self, since: Instant) -> bool {
        match self.chunks.recv_timeout(TICK) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Errors(bytes)) => {
                self.error_bytes += bytes.len();
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERRORS));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                // A program is usually gone within microseconds of closing its output.
                thread::sleep(TICK.min(since.elapsed() / 16));
                return false;
            }
        }
        true
    }
}

/// Starts a thread that copies `pipe`, if there is one, to `sender` until either closes.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: &SyncSender<Chunk>,
) -> io::Result<()> {
    let (Some(mut pipe), sender) = (pipe, sender.clone()) else { return Ok(()) };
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
