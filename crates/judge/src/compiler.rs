//! Compiling C with the system's compiler: with warnings, and with sanitizers where they work.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use tilekeep_engine::text::printable;

use crate::launcher::Launcher;
use crate::process::Ending;
use crate::program::{Manner, Program, Run, Subject};
use crate::shell;

const FLAGS: [&str; 2] = ["-Wall", "-g"];
/// Compilers differ in the standard that they assume, and C23 gives `f()` and `bool` new meanings.
const STANDARD: &str = "-std=gnu17";
/// Slips that older compilers only warn of, and that GCC 14 and Clang 16 refuse.
const LAX: &str = "f() { return; }\nint main(void) { char *p = g(); int *q = p; return !q; }\n";
/// What makes them warnings: nothing, or GCC's flag, or Clang's.
const LENIENCIES: [&[&str]; 3] = [
    &[],
    &["-fpermissive"],
    &[
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=int-conversion",
        "-Wno-error=return-type",
    ],
];
const SANITIZERS: &str = "-fsanitize=address,undefined";
const TIME: Duration = Duration::from_secs(30);
/// How many lines of a compiler's messages are kept. The first error is the one to read.
const MOST_LINES: usize = 30;

#[derive(Clone, Debug, Hash)]
pub struct Compiler {
    /// `$CC`, or else the first of the usual names that is installed.
    command: Vec<String>,
    pub has_sanitizers: bool,
    leniency: &'static [&'static str],
}

pub struct Compiled {
    /// `None` if it does not compile.
    pub program: Option<Program>,
    /// The first errors or warnings, safe to show.
    pub messages: String,
}

impl Compiler {
    /// Finds out what works by compiling and running an empty program in `folder`.
    pub fn find(launcher: &Launcher, folder: &Path) -> io::Result<Self> {
        fs::write(folder.join("probe.c"), "int main(void) { return 0; }\n")?;
        fs::write(folder.join("lax.c"), LAX)?;
        let reached = launcher.path_to(folder);
        let chosen = env::var("CC").ok().filter(|name| !name.trim().is_empty());
        let commands = match &chosen {
            Some(chosen) => vec![shell::split(chosen).unwrap_or(vec![chosen.clone()])],
            None => ["cc", "gcc", "clang"].map(|name| vec![name.to_owned()]).into(),
        };
        let mut complaint = None;
        for command in commands {
            for has_sanitizers in [true, false] {
                let compiler = Self { command: command.clone(), has_sanitizers, leniency: &[] };
                match compiler.probe(launcher, reached) {
                    Ok(None) => return compiler.made_lenient(launcher, reached),
                    Ok(Some(said)) if !has_sanitizers => drop(complaint.get_or_insert(said)),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => return Err(error),
                    _ => {}
                }
            }
        }
        let tried =
            chosen.map_or("cc, gcc and clang".into(), |name| format!("$CC, which is {name}"));
        let advice = "Install gcc or clang, or name a compiler in $CC";
        Err(io::Error::other(match complaint {
            None => format!("there is no C compiler: tried {tried}. {advice}"),
            Some(said) => {
                format!("no C compiler works: tried {tried}, and got \"{said}\". {advice}")
            }
        }))
    }

    /// What went wrong, if anything did.
    fn probe(&self, launcher: &Launcher, folder: &Path) -> io::Result<Option<String>> {
        let first_line = |text: &str| Some(text.lines().next().unwrap_or("no answer").to_owned());
        let compiled = self.compile(&[folder.join("probe.c")], &folder.join("probe"), launcher)?;
        let Some(program) = compiled.program else { return Ok(first_line(&compiled.messages)) };
        // On some kernels the address sanitizer fails at random, as it starts.
        for _ in 0..if self.has_sanitizers { 12 } else { 1 } {
            let run = Run { input: "", is_enough: &|_| false, limit: TIME, manner: Manner::Piped };
            let execution = program.run(&run)?;
            if execution.ending != Ending::Status(0) {
                return Ok(first_line(&String::from_utf8_lossy(&execution.errors)));
            }
        }
        Ok(None)
    }

    /// So that what compiles does not depend on the compiler's age.
    fn made_lenient(self, launcher: &Launcher, folder: &Path) -> io::Result<Self> {
        for leniency in LENIENCIES {
            let mut words = Vec::from_iter(self.command.iter().map(OsString::from));
            words.extend(leniency.iter().chain(&[STANDARD, "-fsyntax-only"]).map(OsString::from));
            words.push(folder.join("lax.c").into());
            if launcher.start(&words, &[], false)?.watch(TIME, |_| false)?
                == Some(Ending::Status(0))
            {
                return Ok(Self { leniency, ..self });
            }
        }
        Ok(self)
    }

    fn words(&self, sources: &[PathBuf], output: &Path) -> Vec<OsString> {
        let names_standard = self.command.iter().any(|word| word.starts_with("-std="));
        let flags = (!names_standard).then_some(STANDARD).into_iter().chain(FLAGS);
        let flags = flags.chain(self.leniency.iter().copied());
        let flags = flags.chain(self.has_sanitizers.then_some(SANITIZERS));
        let mut words = Vec::from_iter(self.command.iter().map(OsString::from));
        words.extend(flags.map(OsString::from));
        // A name that began with `-` or `@` would be taken for options.
        let is_odd = |path: &Path| path.to_string_lossy().starts_with(['-', '@']);
        let plain =
            |path: &PathBuf| if is_odd(path) { Path::new(".").join(path) } else { path.clone() };
        words.extend(sources.iter().map(|path| plain(path).into()));
        // On Windows the C library has the mathematics, and Clang finds no other.
        words.extend(cfg!(unix).then(|| "-lm".into()));
        words.extend(["-o".into(), output.into()]);
        words
    }

    /// A shell command that compiles `sources` as we do, and runs the result.
    pub fn command_line(&self, sources: &[PathBuf]) -> String {
        let (output, run) =
            if cfg!(windows) { ("a.exe", r".\a.exe") } else { ("a.out", "./a.out") };
        format!("{} && {run}", shell::line(&self.words(sources, Path::new(output))))
    }

    pub fn compile(
        &self,
        sources: &[PathBuf],
        output: &Path,
        launcher: &Launcher,
    ) -> io::Result<Compiled> {
        let (mut inputs, mut output) = (sources.to_vec(), output.to_owned());
        if cfg!(windows) {
            // No submission has a hidden file.
            let unbuffered = output.with_file_name(".unbuffered.c");
            fs::write(launcher.compilers_folder().join(&unbuffered), include_str!("unbuffered.c"))?;
            inputs.push(unbuffered);
            output.set_extension("exe");
        }
        // It is stopped before a flood of errors can push out the first one.
        let mut process =
            launcher.start(&self.words(&inputs, &output), &[("LC_ALL", "C")], false)?;
        process.close_input();
        let ending =
            process.watch(TIME, |it| it.errors.len() > 48 << 10 && has_error(&it.errors))?;
        let ending = ending.map(|ending| launcher.ending(ending));
        if matches!(ending, Some(Ending::Status(_))) {
            process.finish();
        }
        let text = String::from_utf8_lossy(&process.errors);
        let shown = |line: &str| printable(&line.replace('\t', " "), 200) + "\n";
        let mut messages: String = text.lines().take(MOST_LINES).map(shown).collect();
        if let more @ 1.. = text.lines().count().saturating_sub(MOST_LINES) {
            // Warnings must not push the error out of sight.
            let error = text.lines().skip(MOST_LINES).find(|line| has_error(line.as_bytes()));
            messages += &format!("... and {more} more lines\n");
            messages.extend(error.filter(|_| !has_error(messages.as_bytes())).map(shown));
        }
        if matches!(ending, Some(Ending::Hung | Ending::Flooded | Ending::OverLimit(_))) {
            messages += "The compiler was stopped: it needed too much time, memory or disk.\n";
        }
        let folder = sources.first().and_then(|path| path.parent()).unwrap_or(Path::new(""));
        let sources = launcher.compilers_folder().join(folder);
        let (launcher, path) = launcher.for_program(&output, &self.command[0]);
        let program = (ending == Some(Ending::Status(0))).then(|| Program {
            words: vec![path.into()],
            launcher,
            sources,
            is_ours: true,
        });
        Ok(Compiled { program, messages })
    }
}

fn has_error(messages: &[u8]) -> bool {
    let messages = String::from_utf8_lossy(messages);
    messages.contains("error: ") || messages.contains("undefined reference")
}
