//! Errors and warnings, as standard error shows them.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use tilekeep_engine::findings::{Finding, Findings};
use tilekeep_engine::text::{is_unsafe, printable};

/// The status of `check`, `solve`, `replay --verify` or `judge` for no, or for not known.
pub const NO: u8 = 1;
pub const BAD_INPUT: u8 = 2;
/// The characters of a long line that are shown on each side of a finding.
const CONTEXT: usize = 44;

/// Why a command could not run.
#[derive(Debug)]
pub enum Failure {
    Said(String),
    /// Already laid out for standard error.
    Faults(String),
    Io(io::Error),
}

impl Failure {
    pub fn faults(name: &str, text: &str, faults: &Findings) -> Self {
        Self::Faults(render(Level::ERROR, name, text, faults))
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Io(error) => return Self::Said(error.to_string()).report(),
            Self::Said(message) => complain(&format!("error: {}\n", printable(&message, 600))),
            Self::Faults(rendered) => complain(&rendered),
        }
        BAD_INPUT.into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Said(message)
    }
}

pub fn complain(text: &str) {
    // With nowhere to complain, the status must do.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn warn(name: &str, text: &str, warnings: &Findings) {
    complain(&render(Level::WARNING, name, text, warnings));
}

pub fn render(level: Level, name: &str, text: &str, findings: &Findings) -> String {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let colour =
        io::stderr().is_terminal() && set("NO_COLOR").is_none() && !crate::start::is_dumb();
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let name = printable(name, 200);
    let mut rendered = String::new();
    for Finding { place, message, help } in &findings.shown {
        let line = text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
        let (excerpt, span) = excerpt(line, place.column.saturating_sub(1), place.length);
        let snippet = Snippet::source(excerpt)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(span).label(help));
        // The origin is given by hand, as the excerpt's columns are not the file's.
        let origin =
            annotate_snippets::Origin::path(&name).line(place.line).char_column(place.column);
        let group = level.clone().primary_title(message).element(origin).element(snippet);
        rendered += &(renderer.render(&[group]) + "\n");
    }
    if findings.more > 0 {
        rendered += &format!("{name}: and {} more\n", findings.more);
    }
    rendered
}

/// The part of `line` around a finding, made safe, and the finding's bytes in it.
fn excerpt(line: &str, start: usize, length: usize) -> (String, std::ops::Range<usize>) {
    let part = |from: usize, count: usize| -> String {
        let safe = |c: char| match c {
            '\t' => " ".into(),
            c if is_unsafe(c) => c.escape_default().to_string(),
            c => c.to_string(),
        };
        line.chars().skip(from).take(count).map(safe).collect()
    };
    let (first, length) = (start.saturating_sub(CONTEXT), length.min(CONTEXT));
    let before = if first > 0 { "..." } else { "" }.to_owned() + &part(first, start - first);
    let (found, after) = (part(start, length), part(start + length, CONTEXT));
    let cut = if line.chars().nth(start + length + CONTEXT).is_some() { "..." } else { "" };
    (format!("{before}{found}{after}{cut}"), before.len()..before.len() + found.len())
}
