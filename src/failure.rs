//! Errors and warnings, as standard error shows them.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use tilekeep_engine::findings::{Finding, Findings};
use tilekeep_engine::text::{is_unsafe, printable};

/// The exit status when `check`, `solve`, `replay --verify` or `judge` answers no or cannot tell.
pub const NO: u8 = 1;
pub const BAD_INPUT: u8 = 2;
/// What a shell reports for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;
/// The most columns of a file's line that are shown. A longer line is cut around the finding.
const WIDTH: usize = 100;

/// Why a command could not run.
#[derive(Debug)]
pub enum Failure {
    Message(String),
    /// On one line, and laid out for standard error.
    Faults {
        line: String,
        rendered: String,
    },
    Io(io::Error),
}

impl Failure {
    pub fn faults(name: &str, text: &str, faults: &Findings) -> Self {
        let line = format!("{}: {faults}", printable(name, 200));
        Self::Faults { line, rendered: render(Level::ERROR, name, text, faults) }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Io(error) => return Self::Message(error.to_string()).report(),
            Self::Message(message) => complain(&format!("error: {}\n", printable(&message, 600))),
            Self::Faults { rendered, .. } => complain(&rendered),
        }
        BAD_INPUT.into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(line) | Self::Faults { line, .. } => line.fmt(out),
            Self::Io(error) => error.fmt(out),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

pub fn complain(text: &str) {
    // If standard error is closed, the exit status still reports the failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn warn(name: &str, text: &str, warnings: &Findings) {
    complain(&render(Level::WARNING, name, text, warnings));
}

pub fn render(level: Level, name: &str, text: &str, findings: &Findings) -> String {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let colour =
        io::stderr().is_terminal() && set("NO_COLOR").is_none() && !crate::start::is_dumb();
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH);
    let name = printable(name, 200);
    let mut rendered = String::new();
    for Finding { place, message, help } in &findings.shown {
        let line = text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
        let (excerpt, span) = excerpt(line, place.column.saturating_sub(1), place.length);
        let snippet = Snippet::source(excerpt)
            .path(&name)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(span).label(help));
        let group = level.clone().primary_title(message).element(snippet);
        rendered += &(renderer.render(&[group]) + "\n");
    }
    if findings.more > 0 {
        rendered += &format!("{name}: and {} more\n", findings.more);
    }
    rendered
}

/// `line` with each unsafe character replaced by one safe one, so that columns stay put, and the
/// byte range of the finding in it.
fn excerpt(line: &str, start: usize, length: usize) -> (String, std::ops::Range<usize>) {
    let safe = |c: char| match c {
        '\t' => ' ',
        // Unicode has a visible symbol for each control code: ␛ for an escape.
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(' '),
        c if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    let mut chars = line.chars().map(safe);
    let mut part = |count| chars.by_ref().take(count).collect::<String>();
    let (before, found, after) = (part(start), part(length.min(WIDTH / 2)), part(2 * WIDTH));
    (format!("{before}{found}{after}"), before.len()..before.len() + found.len())
}
