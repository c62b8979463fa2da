//! Finding the command at which a program crashes or hangs. Its output cannot tell, since whatever
//! was still in a buffer is lost.

use std::io;

use crate::bench::Bench;
use crate::compare::{Mismatch, examine};
use crate::program::{Execution, Manner};
use crate::sanitizer;
use crate::script::Script;

/// Types the input in a line at a time: the last line that the program read is the culprit.
pub fn locate(found: Mismatch, bench: &Bench) -> io::Result<Mismatch> {
    let typed = bench.provoke(&found.script.input, Manner::Typed, found.cause)?;
    let seen = examine(&found.script, typed).pop().filter(|seen| seen.cause == found.cause);
    let found = seen.filter(Mismatch::is_abrupt).unwrap_or(found);
    let search = Search { found: &found, bench };
    let culprit = match found.execution.lines_read {
        Some(read) if search.was_peeking(read)? => read - 2,
        Some(read) => read.saturating_sub(1),
        None => search.by_shortening()?,
    };
    Ok(Mismatch { culprit: Some(culprit), ..found })
}

struct Search<'a> {
    found: &'a Mismatch,
    bench: &'a Bench<'a>,
}

impl Search<'_> {
    /// The run on `input`, if it ends as the failure did.
    fn repeat(&self, input: &str, manner: Manner) -> io::Result<Option<Execution>> {
        let (again, first) =
            (self.bench.provoke(input, manner, self.found.cause)?, &self.found.execution);
        let kinds = [&again, first].map(|execution| sanitizer::kind(&execution.errors));
        Ok((again.ending == first.ending && kinds[0] == kinds[1]).then_some(again))
    }

    /// `scanf("%c\n")` reads into the next line before it acts. Such a program stops at the same
    /// place when the `e` or `q` that it seemed to die of is moved a line down.
    fn was_peeking(&self, read: usize) -> io::Result<bool> {
        let mut lines = Vec::from_iter(self.found.script.input.split_inclusive('\n'));
        if read < 2 || !matches!(lines[read - 1], "e\n" | "q\n") || lines[read - 2] == "e\n" {
            return Ok(false);
        }
        lines.insert(read - 1, lines[read - 2]);
        let again = self.repeat(&lines.concat(), Manner::Typed)?;
        Ok(again.is_some_and(|again| again.lines_read == Some(read)))
    }

    /// For a program that reads all of its input first: the command without which it ends well.
    fn by_shortening(&self) -> io::Result<usize> {
        let Script { input, scope, .. } = &*self.found.script;
        let commands = self.found.script.commands();
        let (mut harmless, mut harmful) = (0, commands.len());
        while harmful - harmless > 1 {
            let half = (harmless + harmful) / 2;
            match Script::with_setup_ended(&commands[..half], *scope) {
                Some(game) if self.repeat(&game.input, Manner::Piped)?.is_some() => harmful = half,
                _ => harmless = half,
            }
        }
        if harmless > 0 {
            return Ok(harmless);
        }
        // Even the shortest game ends badly, so try inputs that stop before the game does.
        let lines = Vec::from_iter(input.split_inclusive('\n'));
        for last in 0..lines.len() - 1 {
            let again = self.repeat(&lines[..=last].concat(), Manner::Piped)?;
            let last_words = |it: &Execution| {
                it.errors.trim_ascii().rsplit(|&b| b == b'\n').next().map(<[u8]>::to_vec)
            };
            let is_sanitizer = sanitizer::kind(&self.found.execution.errors).is_some();
            if again.is_some_and(|it| {
                is_sanitizer || last_words(&it) == last_words(&self.found.execution)
            }) {
                return Ok(last);
            }
        }
        Ok(lines.len() - 1)
    }
}
