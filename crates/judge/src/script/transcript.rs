//! What our own line mode prints, and which line of input caused each line of output.

use std::cell::Cell;
use std::io::{self, Read, Write};

use tilekeep_clash::Clash;
use tilekeep_engine::files::MemoryFiles;
use tilekeep_engine::game::Game;
use tilekeep_engine::line::Console;

use crate::line::Line;

pub fn lines(input: &str) -> Vec<Line> {
    let typed = Cell::new(0);
    let mut feeder = LineFeeder { lines: input.split_inclusive('\n'), typed: &typed };
    let mut recorder = Recorder { lines: Vec::new(), unfinished: String::new(), typed: &typed };
    let (mut errors, mut files) = (Vec::new(), MemoryFiles::default());
    let played = Clash.line_mode(
        None,
        0,
        &mut Console::new(&mut feeder, &mut recorder, &mut errors, &mut files),
    );
    assert!(played.is_ok() && errors.is_empty(), "the judge wrote malformed input:\n{input}");
    recorder.lines
}

/// Gives one line at a time. Line mode answers it in full before asking for the next.
struct LineFeeder<'a, I> {
    lines: I,
    typed: &'a Cell<usize>,
}

impl<'a, I: Iterator<Item = &'a str>> Read for LineFeeder<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.typed.set(self.typed.get() + 1);
        self.lines.next().unwrap_or_default().as_bytes().read(buffer)
    }
}

struct Recorder<'a> {
    lines: Vec<Line>,
    unfinished: String,
    typed: &'a Cell<usize>,
}

impl Write for Recorder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in String::from_utf8_lossy(bytes).split_inclusive('\n') {
            self.unfinished += piece;
            if piece.ends_with('\n') {
                let text = std::mem::take(&mut self.unfinished);
                self.lines.push(Line::new(text, self.typed.get().saturating_sub(1)));
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
