//! The first difference, and the answer around it.

use std::fmt;

use serde::Serialize;

use super::WIDTH;
use crate::compare::Mismatch;
use crate::line::Line;

/// How much of the line that differs is kept.
const LONGEST: usize = 160;
/// The columns left for a line after its label.
const ROOM: usize = WIDTH - 14;
/// The least that is shown of a long line before its first difference.
const LEAD: usize = 16;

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
    /// Its number, if it is a row of the board.
    number: Option<usize>,
    expected: String,
    /// What was printed instead, if that is wrong.
    actual: Option<String>,
}

impl Difference {
    pub fn of(found: &Mismatch) -> Option<Self> {
        let (at, answered, wanted) = (found.line?, found.answered(), &found.script.expected);
        let printed: Vec<_> = found.execution.lines().take(at.printed + wanted.len() + 1).collect();
        let bare = |line: &[u8]| cut(&escaped(line.trim_ascii_end(), ROOM), 0);
        let (mut rows, mut board_rows) = (Vec::new(), 0..);
        // Once the lines are out of step, setting one against another only confuses.
        let mut is_in_step = true;
        for (index, line) in context(wanted, answered) {
            let theirs =
                (index + at.printed).checked_sub(at.expected).and_then(|it| printed.get(it));
            let is_compared = index >= at.expected && is_in_step;
            let theirs = theirs.filter(|it| is_compared && !line.accepts(it));
            let actual = theirs.map(|it| bare(it)).filter(|it| *it != bare(line.text.as_bytes()));
            is_in_step &=
                actual.as_ref().is_none_or(|it| it.starts_with('|') && line.text.starts_with('|'));
            let number = line.is_board_row().then(|| board_rows.next()).flatten();
            if actual.is_some() || !line.text.starts_with("+---+") {
                let mut expected = escaped(line.text.trim_end().as_bytes(), LONGEST);
                while let Some(start) = take_row(&mut expected) {
                    rows.push(Row { number, expected: start, actual: None });
                }
                rows.push(Row { number, expected, actual });
            }
        }
        Some(Self {
            output_line: at.printed + 1,
            input_line: answered + 1,
            command: found.script.input.lines().nth(answered)?.into(),
            expected: found.wanted().map(|line| escaped(line.text.as_bytes(), LONGEST)),
            actual: printed.get(at.printed).map(|line| escaped(line, LONGEST)),
            rows,
        })
    }

    pub fn write(&self, with_context: bool, out: &mut impl fmt::Write) -> fmt::Result {
        let whole = |line: &Option<String>| {
            line.as_ref().map_or("(the end)".into(), |it| it.replace(' ', "·"))
        };
        let (expected, actual) = (whole(&self.expected), whole(&self.actual));
        let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
        let longest = expected.chars().count().max(actual.chars().count()).max(same + 1);
        let skipped = longest.saturating_sub(ROOM).min(same.saturating_sub(LEAD));
        writeln!(out, "\n  First difference, on output line {} (· is a blank):", self.output_line)?;
        writeln!(out, "    expected  {}", cut(&expected, skipped))?;
        writeln!(out, "    yours     {}", cut(&actual, skipped))?;
        writeln!(out, "{:1$}^", "", 14 + same - skipped)?;
        if !with_context || self.rows.len() < 2 {
            return Ok(());
        }
        let has_yours = self.rows.iter().any(|row| row.actual.is_some());
        let yours = if has_yours { ", with your line under each that differs" } else { "" };
        writeln!(out, "\n  What is expected{yours}:")?;
        for Row { number, expected, actual } in &self.rows {
            let number = number.map_or(String::new(), |number| number.to_string());
            writeln!(out, "{}", format!("{number:>12}  {expected}").trim_end())?;
            if let Some(actual) = actual {
                writeln!(out, "{}", format!("    yours ->  {actual}").trim_end())?;
            }
        }
        Ok(())
    }
}

/// The lines worth showing: the answer to an input line, and before it the latest board's rows.
fn context(wanted: &[Line], answered: usize) -> impl Iterator<Item = (usize, &Line)> {
    let board = wanted.iter().rfind(|line| line.answers <= answered && line.is_board_row());
    let board = board.map(|line| line.answers).filter(|&board| board > 0);
    let is_shown = move |line: &Line| {
        line.answers == answered || Some(line.answers) == board && line.is_board_row()
    };
    wanted.iter().enumerate().filter(move |(_, line)| is_shown(line))
}

/// Takes a row's worth of words off an escaped line that is too long. Dots join the two parts.
fn take_row(line: &mut String) -> Option<String> {
    if line.len() <= ROOM {
        return None;
    }
    let blank = line[..ROOM - 3].rfind(' ').filter(|&at| at > LEAD);
    let end = blank.map_or(ROOM - 3, |at| at + 1);
    let row = format!("{}...", &line[..end]);
    line.replace_range(..end, "...");
    Some(row)
}

/// As much of `text` as there is room for, from character `first` on, with dots where it is cut.
fn cut(text: &str, first: usize) -> String {
    let mut chars: Vec<char> = text.chars().skip(first).collect();
    if chars.len() > ROOM {
        chars.splice(ROOM - 3.., ['.'; 3]);
    }
    chars.iter_mut().take(if first > 0 { 3 } else { 0 }).for_each(|c| *c = '.');
    chars.into_iter().collect()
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
