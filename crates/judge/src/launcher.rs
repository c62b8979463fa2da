//! Where and under which limits a compiler or a program is started.

use std::ffi::{OsStr, OsString};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fs, io};

use tempfile::TempDir;

use crate::process::sandbox::{Rights, Sandbox, locate};
use crate::process::{Ending, Limits, Process, Resource};

/// What `--wrap` writes for the folder that a command runs in.
const FOLDER: &str = "{dir}";

#[derive(Clone, Default)]
pub struct Launcher {
    /// Once set, whatever is running is ended and gives [`io::ErrorKind::Interrupted`].
    pub interrupted: Arc<AtomicBool>,
    /// With none, commands run directly, in our own folder and with no limit but time.
    confinement: Option<Confinement>,
}

/// What keeps a command from the rest of the machine.
#[derive(Clone, Debug)]
pub enum Isolation {
    Sandbox(Sandbox),
    /// The teacher's own sandbox, which goes before each command.
    Wrap(Vec<String>),
    None,
}

#[derive(Clone)]
struct Confinement {
    /// Where the program is built.
    folder: PathBuf,
    isolation: Isolation,
    limits: Limits,
    /// The largest file that may be written, in bytes.
    file_size: Option<u64>,
    job: Job,
}

#[derive(Clone)]
enum Job {
    /// Compiling sources that were copied into the folder.
    Compile,
    /// Compiling these files where they are, so that messages name them as the user did.
    CompileInPlace(Vec<PathBuf>),
    /// Running what was built, each time in a new folder.
    Run { program: PathBuf, compiler: Option<PathBuf> },
}

impl Isolation {
    /// The words of `--wrap`. It starts in another folder, so a path to it is made absolute.
    pub fn wrap(command: &str) -> Result<Self, String> {
        let mut words = crate::shell::split(command).map_err(|why| why.to_string())?;
        let name = words.first_mut().ok_or("it names no command")?;
        if name.contains(std::path::is_separator) {
            let whole = std::path::absolute(&name).map_err(|why| why.to_string())?;
            *name = whole.to_string_lossy().into();
        }
        Ok(Self::Wrap(words))
    }

    /// The words of `--wrap`, or none.
    pub(crate) fn words(&self) -> &[String] {
        if let Self::Wrap(words) = self { words } else { &[] }
    }
}

impl Launcher {
    pub fn new(interrupted: Arc<AtomicBool>) -> Self {
        Self { interrupted, confinement: None }
    }

    /// For sources that are in `folder`, and are built there.
    pub(crate) fn confined(self, isolation: Isolation, folder: &Path) -> Self {
        let (limits, job) = (Limits::NONE, Job::Compile);
        let confinement =
            Confinement { folder: folder.into(), isolation, limits, file_size: None, job };
        Self { confinement: Some(confinement), ..self }
    }

    /// For building in `folder` from the user's own `sources` and the headers beside them.
    pub fn sandboxed(self, sandbox: Sandbox, folder: &Path, sources: &[PathBuf]) -> Self {
        let headers = sources.iter().flat_map(|source| headers_beside(source));
        let job = Job::CompileInPlace(headers.chain(sources.iter().cloned()).collect());
        self.confined(Isolation::Sandbox(sandbox), folder).changed(|it| it.job = job)
    }

    pub(crate) fn limited(self, limits: Limits, file_size: u64) -> Self {
        self.changed(|it| (it.limits, it.file_size) = (limits, Some(file_size)))
    }

    fn changed(mut self, change: impl FnOnce(&mut Confinement)) -> Self {
        if let Some(confinement) = &mut self.confinement {
            change(confinement);
        }
        self
    }

    /// Whether a program that waits for a core can be told from one that sleeps.
    pub(crate) fn shows_usage(&self) -> bool {
        cfg!(target_os = "linux")
            && self.confinement.iter().all(|it| it.isolation.words().is_empty())
    }

    /// The folder that a compiler starts in.
    pub(crate) fn compilers_folder(&self) -> &Path {
        match &self.confinement {
            Some(Confinement { folder, job: Job::Compile, .. }) => folder,
            _ => Path::new("."),
        }
    }

    /// The path by which a compiler reaches `folder`. Inside `--wrap` it may be mounted elsewhere.
    pub(crate) fn path_to<'a>(&self, folder: &'a Path) -> &'a Path {
        if self.compilers_folder() == folder { Path::new(".") } else { folder }
    }

    /// What starts the `output` of `compiler`, and the path by which it does.
    pub(crate) fn for_program(&self, output: &Path, compiler: &str) -> (Self, PathBuf) {
        let Some(confinement) = &self.confinement else { return (self.clone(), output.into()) };
        let program = confinement.folder.join(output);
        let path = match confinement.isolation {
            Isolation::Wrap(_) => output.into(),
            _ => program.clone(),
        };
        let job = Job::Run { program, compiler: locate(compiler.as_ref()).ok() };
        (self.clone().changed(|it| it.job = job), path)
    }

    pub(crate) fn start(
        &self,
        words: &[OsString],
        variables: &[(&str, &str)],
        on_terminal: bool,
    ) -> io::Result<Process<'_>> {
        let (mut command, folder, limits) = match &self.confinement {
            None => (Command::new(&words[0]), None, Limits::NONE),
            Some(confinement) => {
                let new = confinement.new_folder()?;
                let folder = new.as_ref().map_or(&*confinement.folder, TempDir::path);
                (confinement.command(&words[0], variables, folder)?, new, confinement.limits)
            }
        };
        command.args(&words[1..]).envs(variables.iter().copied());
        let mut process = Process::start(command, on_terminal, limits, &self.interrupted)?;
        process.folder = folder;
        Ok(process)
    }

    /// How the program itself ended. A shell or `--wrap` gives 128 + n for a death by signal n.
    pub(crate) fn ending(&self, ending: Ending) -> Ending {
        const FILE_TOO_LARGE: i32 = 25;
        let ending = match (self.confinement.as_ref().map(|it| &it.isolation), ending) {
            (None, _) => return ending,
            (Some(Isolation::Wrap(_) | Isolation::None), Ending::Status(status @ 129..160)) => {
                Ending::Signal(status - 128)
            }
            _ => ending,
        };
        match ending {
            Ending::Signal(FILE_TOO_LARGE) => Ending::OverLimit(Resource::FileSize),
            _ => ending,
        }
    }
}

impl Confinement {
    /// A run gets a folder of its own, so that no case finds what another has left.
    fn new_folder(&self) -> io::Result<Option<TempDir>> {
        let Job::Run { program, .. } = &self.job else { return Ok(None) };
        let folder = scratch_folder()?;
        if let (Isolation::Wrap(_), Some(name)) = (&self.isolation, program.file_name()) {
            fs::hard_link(program, folder.path().join(name))?;
        }
        Ok(Some(folder))
    }

    /// Starts `name` in `folder`. Its arguments are still to be added.
    fn command(
        &self,
        name: &OsStr,
        variables: &[(&str, &str)],
        folder: &Path,
    ) -> io::Result<Command> {
        let mut command = if let Isolation::Sandbox(sandbox) = &self.isolation {
            sandbox.command(&locate(name.as_ref())?, self.rights(folder))?
        } else {
            let mut words = self.prefix(variables, folder);
            words.push(name.into());
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).env("TMPDIR", ".");
            command
        };
        if !matches!(self.job, Job::CompileInPlace(_)) {
            command.current_dir(folder);
        }
        Ok(command)
    }

    fn rights<'a>(&'a self, folder: &'a Path) -> Rights<'a> {
        let (readable, compiler) = match &self.job {
            Job::Compile => (Vec::new(), None),
            Job::CompileInPlace(files) => (files.clone(), None),
            Job::Run { compiler, .. } => (vec![self.folder.clone()], compiler.as_deref()),
        };
        let may_set_modes = !matches!(self.job, Job::Run { .. });
        Rights { folder, readable, compiler, file_size: self.file_size, may_set_modes }
    }

    fn prefix(&self, variables: &[(&str, &str)], folder: &Path) -> Vec<OsString> {
        let mut words = Vec::new();
        if cfg!(unix) {
            // The shell stays as the parent, so that a program which signals its parent misses us.
            let limit = self.file_size.map(|bytes| format!("ulimit -f {};", bytes / 512));
            let script = format!("ulimit -c 0; {} \"$@\"; exit $?", limit.unwrap_or_default());
            words.extend(["/bin/sh".into(), "-c".into(), script, "sh".into()]);
        }
        let (wrap, folder) = (self.isolation.words(), folder.to_string_lossy());
        words.extend(wrap.iter().map(|word| word.replace(FOLDER, &folder)));
        if cfg!(unix) && !wrap.is_empty() {
            // A sandbox may not pass its own environment on.
            words.push("env".into());
            words.extend(variables.iter().map(|(name, value)| format!("{name}={value}")));
        }
        words.into_iter().map(OsString::from).collect()
    }
}

pub(crate) fn scratch_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("tilekeep-").tempdir()
}

/// The `.h` files in the folder of `source`. A link is none, as it could lead to any file.
fn headers_beside(source: &Path) -> Vec<PathBuf> {
    let folder = Path::new(".").join(source.parent().unwrap_or(Path::new("")));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    files.map(|file| file.path()).filter(|path| path.extension() == Some("h".as_ref())).collect()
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
        Some("py") => Some(if cfg!(windows) { "py" } else { "python3" }),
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
            format!("write .{MAIN_SEPARATOR}{shown} for a program in this folder")
        }
        (io::ErrorKind::NotFound, _) if is_bare => {
            "there is no such program. If it is an interpreter, it is not installed".into()
        }
        (io::ErrorKind::NotFound, _) if !path.exists() => "there is no such program".into(),
        (io::ErrorKind::PermissionDenied, _) if cfg!(unix) && path.is_file() => {
            format!("it is not executable. Try: chmod +x {shown}")
        }
        _ => error.to_string(),
    }
}

/// What is wrong with the `#!` line of a script, if anything is. Windows reads none.
fn script_fault(path: &Path) -> Option<String> {
    use std::io::Read;

    let mut start = Vec::new();
    let file = std::fs::File::open(Some(path).filter(|path| cfg!(unix) && path.is_file())?).ok()?;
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
