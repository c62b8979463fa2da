//! The first difference, with the boards side by side.

use std::fmt;

use serde::Serialize;

use crate::compare::Mismatch;
use crate::script::{BOARD_EDGE, Line};

/// The width of a board.
const WIDTH: usize = 41;
/// How much of the line that differs is shown.
const LONGEST: usize = 160;

#[derive(Debug, Serialize)]
pub struct Difference {
    /// Counted from 1, as is `input_line`.
    output_line: usize,
    input_line: usize,
    command: String,
    /// Escaped, with `\n` for the line end. `None` at the end of the output.
    expected: Option<String>,
    actual: Option<String>,
    #[serde(skip)]
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    expected: String,
    actual: String,
    differs: bool,
}

impl Difference {
    pub fn of(found: &Mismatch) -> Option<Self> {
        let (first, step, wanted) = (found.line?, found.step(), &found.script.expected);
        let printed: Vec<_> = found.execution.lines().take(wanted.len() + 1).collect();
        let sides = |index: usize| {
            (wanted.get(index).map(|line| line.text.as_bytes()), printed.get(index).copied())
        };
        let row = |index: usize| {
            let cut = |line: Option<&[u8]>| {
                let line = line.unwrap_or_default();
                let mut text = escaped(line.strip_suffix(b"\n").unwrap_or(line), WIDTH);
                text.truncate(WIDTH);
                text
            };
            let (expected, actual) = sides(index);
            let agrees = wanted.get(index).zip(actual).is_some_and(|(line, it)| line.accepts(it));
            Row { expected: cut(expected), actual: cut(actual), differs: !agrees }
        };
        let rows = context(wanted, first, step).map(row);
        let (expected, actual) = sides(first);
        Some(Self {
            output_line: first + 1,
            input_line: step + 1,
            command: found.script.input.lines().nth(step)?.into(),
            expected: expected.map(|line| escaped(line, LONGEST)),
            actual: actual.map(|line| escaped(line, LONGEST)),
            rows: rows.filter(|row| row.differs || !row.expected.starts_with("+---+")).collect(),
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { output_line, input_line, command, .. } = self;
        let visible = |text: &str| text.replace(' ', "·");
        let whole = |line: &Option<String>| line.as_deref().map_or("(the end)".into(), visible);
        let (expected, actual) = (whole(&self.expected), whole(&self.actual));
        let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
        writeln!(
            out,
            "\n  First difference: output line {output_line}, at input line {input_line} \
             (`{command}`). · is a blank."
        )?;
        writeln!(
            out,
            "    expected  {expected}\n    yours     {actual}\n{:14}{:same$}^\n",
            "", ""
        )?;
        writeln!(out, "  {:WIDTH$}   yours", "expected")?;
        for Row { expected, actual, differs } in &self.rows {
            let line = if *differs {
                format!("  {:WIDTH$} ! {}", visible(expected), visible(actual))
            } else {
                format!("  {expected:WIDTH$}   {actual}")
            };
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// The lines worth showing: the answer to `step`, and the latest answer that holds a board.
fn context(wanted: &[Line], first: usize, step: usize) -> impl Iterator<Item = usize> {
    let is_board = |line: &Line| line.text.contains(BOARD_EDGE);
    let board = wanted.iter().rfind(|line| line.step <= step && is_board(line)).map(|l| l.step);
    let shown = move |&index: &usize| {
        index == first || wanted.get(index).is_some_and(|l| l.step == step || Some(l.step) == board)
    };
    (0..=wanted.len()).filter(shown)
}

/// The first `most` bytes as printable ASCII, which no terminal can take for a command.
pub fn escaped(bytes: &[u8], most: usize) -> String {
    let mut text = String::new();
    for &byte in bytes.iter().take(most) {
        match byte {
            b' '..=b'~' => text.push(byte.into()),
            _ => text.extend(byte.escape_ascii().map(char::from)),
        }
    }
    if bytes.len() > most { text + "..." } else { text }
}
