//! A teacher's own cases: `NAME.in`, with `NAME.out` or `NAME.prefix` if our output is not wanted.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use tilekeep_engine::text::{self, TextError, stray};

use crate::command::Command;
use crate::line::Line;
use crate::rule::{Rule, Scope};
use crate::script::{Script, follow};
use crate::step::Step;
use crate::suite::Case;

/// With more, the input might not fit a pipe, and the right output might count as a flood.
const MOST_COMMANDS: usize = 500;

/// Reads the cases in `folder`. Each counts towards the most advanced rule that it uses.
pub fn extra_cases(folder: &Path, house: bool) -> Result<Vec<Case>, String> {
    let listed = fs::read_dir(folder)
        .map_err(|why| format!("cannot read the cases in {}: {why}", folder.display()))?;
    let mut paths: Vec<_> = listed.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "in") && !is_hidden(path));
    paths.sort();
    if paths.is_empty() {
        return Err(format!("{} holds no case: expected files named NAME.in", folder.display()));
    }
    paths.iter().map(|path| case(path, house)).collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Reads a text file, but never a pipe, which could keep us waiting.
pub fn read_text(path: &Path) -> Result<String, TextError> {
    if fs::metadata(path)?.is_file() {
        text::read(File::open(path)?)
    } else {
        Err(TextError::Binary)
    }
}

/// Reads a case's input or output. Only a `comment` may hold bytes that are not UTF-8.
pub fn read_case_file(path: &Path, comment: Option<char>) -> Result<String, String> {
    let text = read_text(path).map_err(|why| why.to_string())?;
    stray::refuse(&text, 0, comment).map_err(|why| why.to_string())?;
    Ok(text)
}

fn case(path: &Path, house: bool) -> Result<Case, String> {
    let read = |path: &Path, comment| {
        read_case_file(path, comment).map_err(|why| format!("{}: {why}", path.display()))
    };
    let given = ["out", "prefix"].into_iter().find(|end| path.with_extension(end).exists());
    let mut script = script(&read(path, Some('#'))?, house || given.is_some())
        .map_err(|why| format!("{}: {why}", path.display()))?;
    let rules = script.rules_until(usize::MAX);
    let mut rule = rules.into_iter().rfind(|rule| !rule.is_house()).unwrap_or(Rule::Start);
    if let Some(end) = given {
        let text = read(&path.with_extension(end), None)?.trim_end().to_owned() + "\n";
        let last = script.expected.last().map_or(0, |line| line.answers);
        let answers =
            script.expected.iter().map(|line| line.answers).chain([last].into_iter().cycle());
        let lines = text.split_inclusive('\n').zip(answers);
        script.expected = lines.map(|(text, answers)| Line::new(text.into(), answers)).collect();
        // A program that has got further may print more after setup.
        script.is_whole &= end == "out";
    }
    if script.is_whole {
        rule = rule.max(Rule::Quit);
    }
    let name = path.file_name().map(|name| text::printable(&name.to_string_lossy(), 60));
    Ok(Case { rule, script: Arc::new(script), name })
}

fn script(text: &str, house: bool) -> Result<Script, String> {
    let (lines, commands): (Vec<_>, Vec<_>) = Command::parse_all(text)?.into_iter().unzip();
    if commands.len() > MOST_COMMANDS {
        return Err(format!("it has over {MOST_COMMANDS} commands"));
    }
    let scope = Scope { step: Step::LAST, house };
    let (phase, sent) = follow(&commands, scope);
    let (taken, is_over) = (sent.len(), phase.is_over());
    if let Some(command) = commands.get(taken).filter(|_| !is_over) {
        let why = if follow(&commands, Scope { house: true, ..scope }).1.len() > taken {
            "depends on a house rule: end the case before it, or give its output in a .out file"
        } else {
            "does not belong at this point of the game"
        };
        return Err(format!("line {}: `{command}` {why}", lines[taken]));
    }
    Script::new(&commands, scope)
        .or_else(|| Script::with_setup_ended(&commands, scope))
        .ok_or_else(|| "it ends while a position is being asked for".into())
}
