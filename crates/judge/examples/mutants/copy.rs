//! A copy of only Clash's rules and text, with a `main` that plays many cases in one process.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{fs, io};

const MANIFEST: &str = r#"
[package]
name = "mutant"
edition = "2024"

[dependencies]
tilekeep-engine.path = "ENGINE"
smallvec = "1"
thiserror = "2"

[workspace]

[profile.dev]
debug = false
package.tilekeep-engine.opt-level = 1
"#;

/// It takes a mutant's number, a file of inputs and a file for the outputs. A zero ends each.
const MAIN: &str = r#"
#![allow(warnings)]
mod event; mod fire; mod ledger; mod level; mod loot; mod moves; mod piece; mod raid; mod rules;
mod setup; mod state; mod text; mod tiles; mod troop; mod play { pub mod looks; }

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tilekeep_engine::{files::MemoryFiles, line::Console};

static MUTANT: AtomicUsize = AtomicUsize::new(0);

fn mutant() -> usize {
    MUTANT.load(Relaxed)
}

fn main() -> std::io::Result<()> {
    let arguments = Vec::from_iter(std::env::args());
    MUTANT.store(arguments[1].parse().unwrap(), Relaxed);
    let mut out = Vec::new();
    for input in std::fs::read_to_string(&arguments[2])?.split_terminator('\0') {
        let (mut input, mut errors, mut files) = (input.as_bytes(), Vec::new(), MemoryFiles::default());
        text::line_mode(None, &mut Console::new(&mut input, &mut out, &mut errors, &mut files))?;
        out.push(0);
    }
    std::fs::write(&arguments[3], out)
}
"#;

/// The functions that constants call. No other stays `const`, so that it can choose at run time.
pub const CONSTANT: [&str; 2] = ["name", "facts"];

/// What marks a line that serves only the observations.
const FOR_OBSERVATIONS: [&str; 2] = ["use crate::observe", "backdrop: Backdrop"];

pub struct Copy {
    pub folder: PathBuf,
}

impl Copy {
    pub fn new(root: &Path) -> io::Result<Self> {
        let folder = root.join("target/mutants");
        copy(&root.join("crates/clash/src"), &folder.join("src"))?;
        fs::remove_file(folder.join("src/lib.rs"))?;
        fs::write(folder.join("src/main.rs"), MAIN)?;
        let engine = root.join("crates/engine").to_string_lossy().replace('\\', "/");
        fs::write(folder.join("Cargo.toml"), MANIFEST.replace("ENGINE", &engine))?;
        fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { folder })
    }

    pub fn cargo(&self, arguments: &str) -> io::Result<Output> {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments.split_whitespace()).current_dir(&self.folder);
        cargo.env_remove("CARGO_TARGET_DIR").output()
    }

    pub fn program(&self) -> PathBuf {
        self.folder.join("target/debug/mutant")
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::write(to, stripped(&fs::read_to_string(from)?));
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.flatten().try_for_each(|it| copy(&it.path(), &to.join(it.file_name())))
}

/// Without what needs the solver or the screens, and without `const` wherever that is possible.
fn stripped(source: &str) -> String {
    let (mut text, mut is_skipping) = (String::new(), false);
    for line in source.lines() {
        is_skipping |= line.starts_with("impl Rules for") || line.starts_with("const _: () = {");
        let stays_const = CONSTANT.iter().any(|name| line.contains(&format!("fn {name}(")));
        if let Some((kind, value)) =
            line.strip_prefix("static SQUARES: ").and_then(|it| it.split_once(" = "))
        {
            let (lazy, value) = ("std::sync::LazyLock", value.trim_end_matches(';'));
            text += &format!("static SQUARES: {lazy}<{kind}> = {lazy}::new(|| {value});");
        } else if !is_skipping && !FOR_OBSERVATIONS.iter().any(|mark| line.contains(mark)) {
            text += &if stays_const { line.into() } else { line.replace("const fn", "fn") };
        }
        is_skipping &= !line.starts_with('}');
        text.push('\n');
    }
    text
}
