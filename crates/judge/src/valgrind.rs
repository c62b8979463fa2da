//! Asking Valgrind, where there is one, for what no sanitizer sees: a variable that is read before
//! it is set.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tilekeep_engine::text::printable;

use crate::compiler::Compiler;
use crate::launcher::Launcher;
use crate::process::sandbox::locate;
use crate::program::{Manner, Program, Run, Subject};

const WORDS: [&str; 5] =
    ["valgrind", "--quiet", "--vgdb=no", "--exit-on-first-error=yes", "--error-exitcode=1"];
/// It takes about a second to start.
const TIME: Duration = Duration::from_secs(10);

/// A program that runs under Valgrind.
pub struct Valgrind(Program);

impl Valgrind {
    /// Compiles `sources` once more, since Valgrind cannot run the sanitizers. `None` if it is not
    /// installed.
    pub fn prepare(
        compiler: &Compiler,
        sources: &[PathBuf],
        output: &Path,
        launcher: &Launcher,
    ) -> io::Result<Option<Self>> {
        if locate(WORDS[0].as_ref()).is_err() {
            return Ok(None);
        }
        let mut plain = compiler.clone();
        plain.has_sanitizers = false;
        Ok(plain.compile(sources, output, launcher)?.program.map(|mut program| {
            program.words.splice(..0, WORDS.map(Into::into));
            Self(program)
        }))
    }

    /// A sentence on the first variable that `input` has it read before it is set.
    pub fn unset_variable(&self, input: &str) -> io::Result<Option<String>> {
        let run = Run { input, is_enough: &|_| false, limit: TIME, manner: Manner::Piped };
        let errors = self.0.run(&run)?.errors;
        let errors = String::from_utf8_lossy(&errors);
        let mut frames = errors.lines().skip_while(|line| !line.contains("uninitialised"));
        // A frame reads `==7== at 0x10916B: move (clash.c:12)`.
        Ok(frames.find_map(|frame| {
            let (file, line) = frame.strip_suffix(')')?.rsplit_once('(')?.1.rsplit_once(':')?;
            let index = line.parse::<usize>().ok()?.checked_sub(1)?;
            let text = printable(self.0.source(file)?.lines().nth(index)?.trim(), 200);
            let file = printable(file, 60);
            Some(format!(
                "Valgrind finds that a variable is read before it is given a value, which shows in \
                 {file}, line {line}: `{text}`"
            ))
        }))
    }
}
