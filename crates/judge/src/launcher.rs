//! Where and under which limits a compiler or a program is started.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::process::{Ending, Limits, Process, Resource};

/// What `--wrap` writes for the submission's folder.
const FOLDER: &str = "{dir}";

#[derive(Clone, Default)]
pub struct Launcher {
    /// Once set, whatever is running is ended and gives [`io::ErrorKind::Interrupted`].
    pub interrupted: Arc<AtomicBool>,
    /// With none, commands run directly, in our own folder and with no limit but time.
    pub(crate) confinement: Option<Confinement>,
}

#[derive(Clone)]
pub(crate) struct Confinement {
    pub folder: PathBuf,
    pub limits: Limits,
    /// The largest file that may be written, in bytes.
    pub file_size: u64,
    /// The teacher's sandbox, which goes before each command.
    pub wrap: Vec<String>,
}

impl Launcher {
    pub fn new(interrupted: Arc<AtomicBool>) -> Self {
        Self { interrupted, confinement: None }
    }

    pub(crate) fn start(
        &self,
        words: &[OsString],
        variables: &[(&str, &str)],
        on_terminal: bool,
    ) -> io::Result<Process<'_>> {
        let mut all = self.confinement.as_ref().map_or(Vec::new(), |it| it.prefix(variables));
        all.extend_from_slice(words);
        let mut command = Command::new(&all[0]);
        command.args(&all[1..]).envs(variables.iter().copied());
        let mut limits = Limits::NONE;
        if let Some(confinement) = &self.confinement {
            command.current_dir(&confinement.folder).env("TMPDIR", ".");
            limits = confinement.limits;
        }
        Process::start(command, on_terminal, limits, &self.interrupted)
    }

    /// How the program itself ended. A shell or a sandbox gives 128 + n for a death by signal n.
    pub(crate) fn ending(&self, ending: Ending) -> Ending {
        const FILE_TOO_LARGE: i32 = 25;
        match ending {
            Ending::Status(status @ 129..160) if self.confinement.is_some() => match status - 128 {
                FILE_TOO_LARGE => Ending::OverLimit(Resource::FileSize),
                signal => Ending::Signal(signal),
            },
            _ => ending,
        }
    }
}

impl Confinement {
    fn prefix(&self, variables: &[(&str, &str)]) -> Vec<OsString> {
        let mut words = Vec::new();
        if cfg!(unix) {
            // The shell stays as the parent, so that a program which signals its parent misses us.
            let blocks = self.file_size / 512;
            let script = format!("ulimit -c 0; ulimit -f {blocks}; \"$@\"; exit $?");
            words.extend(["/bin/sh".into(), "-c".into(), script, "sh".into()]);
        }
        let folder = self.folder.to_string_lossy();
        words.extend(self.wrap.iter().map(|word| word.replace(FOLDER, &folder)));
        if cfg!(unix) && !self.wrap.is_empty() {
            // A sandbox may not pass its own environment on.
            words.push("env".into());
            words.extend(variables.iter().map(|(name, value)| format!("{name}={value}")));
        }
        words.into_iter().map(OsString::from).collect()
    }
}

/// Why `name` could not be started, in words that say what to do about it.
pub fn why_not_started(name: &OsStr, error: &io::Error) -> String {
    cannot_run(name, &obstacle(name, error))
}

/// Call this first: `env` starts even if the interpreter that it is asked for does not.
pub fn refuse_bad_script(name: &OsStr) -> Result<(), String> {
    let fault = script_fault(name.as_ref()).filter(|_| Path::new(name).components().count() > 1);
    fault.map_or(Ok(()), |fault| Err(cannot_run(name, &fault)))
}

fn cannot_run(name: &OsStr, why: &str) -> String {
    format!("cannot run {}: {why}", crate::shell::word(name))
}

fn obstacle(name: &OsStr, error: &io::Error) -> String {
    let path = Path::new(name);
    let is_bare = path.components().count() == 1;
    let on_path = std::env::var_os("PATH").filter(|_| is_bare).and_then(|folders| {
        std::env::split_paths(&folders).map(|it| it.join(path)).find(|it| it.is_file())
    });
    let shown = crate::shell::word(name);
    let runner = match path.extension().and_then(OsStr::to_str) {
        Some("py") => Some("python3"),
        Some("java") => Some("java"),
        Some("js") => Some("node"),
        _ => None,
    };
    if let Some(fault) = script_fault(on_path.as_deref().unwrap_or(path)) {
        return fault;
    }
    match (error.kind(), runner) {
        _ if path.is_dir() => "it is a folder".into(),
        (_, Some(runner)) if path.is_file() => format!("name its interpreter: {runner} {shown}"),
        (io::ErrorKind::NotFound, _) if is_bare && path.is_file() => {
            format!("write ./{shown} for a program in this folder")
        }
        (io::ErrorKind::NotFound, _) if is_bare => {
            "there is no such program. If it is an interpreter, it is not installed".into()
        }
        (io::ErrorKind::NotFound, _) if !path.exists() => "there is no such program".into(),
        (io::ErrorKind::PermissionDenied, _) if path.is_file() => {
            format!("it is not executable. Try: chmod +x {shown}")
        }
        _ => error.to_string(),
    }
}

/// What is wrong with the `#!` line of a script, if anything is.
fn script_fault(path: &Path) -> Option<String> {
    use std::io::Read;

    let mut start = Vec::new();
    let file = std::fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    file.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    if start.starts_with("\u{feff}#!") {
        return Some("a byte order mark hides its #! line. Save it as plain UTF-8".into());
    }
    let line = start.strip_prefix("#!")?.split('\n').next()?;
    let words = Vec::from_iter(line.split_whitespace());
    // The carriage return becomes a part of the last word, which matters if that is the interpreter.
    let (interpreter, is_last) = match words[..] {
        [env, name, ref rest @ ..] if env.ends_with("/env") => (name, rest.is_empty()),
        [name, ref rest @ ..] => (name, rest.is_empty()),
        [] => return None,
    };
    if line.ends_with('\r') && is_last {
        let fault = "its #! line ends with a carriage return, as the file has Windows line ends \
                     (CRLF). Save it with Unix line ends (LF)";
        return Some(fault.into());
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    // `env` also takes options and variables.
    let is_found = interpreter.starts_with('-')
        || interpreter.contains('=')
        || std::env::split_paths(&folders).any(|folder| folder.join(interpreter).is_file())
        || Path::new(interpreter).is_file();
    (!is_found)
        .then(|| format!("its #! line names the interpreter {interpreter}, which is not installed"))
}
