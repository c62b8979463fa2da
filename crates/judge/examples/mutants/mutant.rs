//! The mutants that cargo-mutants lists, and putting them into the source.

use std::collections::BTreeMap;
use std::ops::Range;
use std::{fs, io};

use serde_json::Value;

use crate::copy::{CONSTANT, Copy};

/// The files of the copy that hold nothing of the classic rules or their text.
const LEFT_OUT: [&str; 5] = ["main.rs", "loot.rs", "orders.rs", "towers.rs", "file.rs"];
const MARKER: &str = "// mutant ";

pub struct Mutant {
    /// From 1.
    pub number: usize,
    pub file: String,
    /// cargo-mutants' name for it, with the text of its line in place of the line's number.
    pub name: String,
    span: Range<usize>,
    replacement: String,
    /// The body of its function, if that can hold every mutant and choose one at run time.
    body: Option<Range<usize>>,
    /// Whether that function returns an `impl Iterator`, whose type differs from copy to copy.
    is_iterator: bool,
}

pub fn list(copy: &Copy) -> io::Result<Vec<Mutant>> {
    let excluded = LEFT_OUT.map(|file| format!("--exclude {file}")).join(" ");
    let output = copy.cargo(&format!("mutants --list --json {excluded}"))?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    let listed: Vec<Value> = serde_json::from_slice(&output.stdout)?;
    let read = |(number, it): (usize, &Value)| {
        let file = it["file"].as_str()?.to_owned();
        let source = fs::read_to_string(copy.folder.join(&file)).ok()?;
        let span = span(&source, &it["span"])?;
        let function = &it["function"];
        let returns = function["return_type"].as_str().unwrap_or_default();
        let is_iterator = returns.starts_with("-> impl Iterator");
        let body = self::span(&source, &function["span"]).and_then(|whole| {
            let name = function["function_name"].as_str()?.rsplit(':').next()?;
            let start = whole.start + source[whole.start..].find(&format!("fn {name}"))?;
            let is_opaque = returns.contains("impl") && !is_iterator;
            let open = start + source[start..].find("{\n")?;
            (!is_opaque && !CONSTANT.contains(&name)).then_some(open..whole.end)
        });
        let line = source.lines().nth(it["span"]["start"]["line"].as_u64()? as usize - 1)?.trim();
        let change = it["name"].as_str()?.split_once(": ")?.1;
        let name = format!("{}: {change} @ {line}", file.trim_start_matches("src/"));
        Some(Mutant {
            number,
            file,
            name,
            span,
            replacement: it["replacement"].as_str()?.into(),
            body,
            is_iterator,
        })
    };
    let mutants = (1..).zip(&listed).map(read).collect::<Option<_>>();
    mutants.ok_or_else(|| io::Error::other("cargo-mutants' list is not as version 27 gives it"))
}

/// Lines and columns, from 1, as bytes.
fn span(source: &str, span: &Value) -> Option<Range<usize>> {
    let offset = |at: &Value| {
        let [line, column] = [at["line"].as_u64()? as usize, at["column"].as_u64()? as usize];
        let start: usize = source.split_inclusive('\n').take(line - 1).map(str::len).sum();
        Some(start + source[start..].char_indices().nth(column - 1)?.0)
    };
    Some(offset(&span["start"])?..offset(&span["end"])?)
}

impl Mutant {
    pub fn needs_own_build(&self) -> bool {
        self.body.is_none()
    }

    /// A part of `source` with this change made.
    pub fn applied(&self, source: &str, part: Range<usize>) -> String {
        [&source[part.start..self.span.start], &self.replacement, &source[self.span.end..part.end]]
            .concat()
    }
}

/// `source` with each function's body in a `match`, beside a changed copy for each of `mutants`.
pub fn all_at_once(source: &str, mutants: &[&Mutant]) -> String {
    let mut by_body = BTreeMap::<_, Vec<_>>::new();
    for mutant in mutants {
        by_body.entry(mutant.body.clone().map(|it| (it.start, it.end))).or_default().push(mutant);
    }
    let mut text = source.to_owned();
    for (body, mutants) in by_body.into_iter().rev() {
        let Some((start, end)) = body else { continue };
        let cast = |body: &str| match mutants[0].is_iterator {
            true => format!("Box::new({body}) as Box<dyn Iterator<Item = _>>,"),
            false => body.to_owned(),
        };
        let arm = |it: &&&Mutant| {
            format!("\n{MARKER}{0}\n{0} => {1}", it.number, cast(&it.applied(source, start..end)))
        };
        let arms: String = mutants.iter().map(arm).collect();
        let choice = format!(
            "{{ match crate::mutant() {{{arms}\n{MARKER}none\n_ => {} }} }}",
            cast(&source[start..end])
        );
        text.replace_range(start..end, &choice);
    }
    text
}

/// The mutant whose copy holds a line, from 1, of what `all_at_once` gave.
pub fn at_line(text: &str, line: usize) -> Option<usize> {
    text.lines().take(line).filter_map(|line| line.strip_prefix(MARKER)).last()?.parse().ok()
}
