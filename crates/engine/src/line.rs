//! Line mode's input and output.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read, Write};

use crate::files::Files;
use crate::grid::Pos;
use crate::play::Play;
use crate::text::{Decoder, quoted, tidied};

/// The longest line that is kept; the rest of a longer one is dropped.
pub const MAX_LINE: usize = 1 << 20;

/// Standard input, output and error. Output is flushed only before waiting for input, so a pipe
/// is fast and a person sees every prompt.
pub struct Console<'a> {
    pub out: &'a mut dyn Write,
    pub files: &'a mut dyn Files,
    errors: &'a mut dyn Write,
    input: &'a mut dyn Read,
    decoder: Decoder,
    unread: VecDeque<char>,
}

impl<'a> Console<'a> {
    pub fn new(
        input: &'a mut dyn Read,
        out: &'a mut dyn Write,
        errors: &'a mut dyn Write,
        files: &'a mut dyn Files,
    ) -> Self {
        Self { out, files, errors, input, decoder: Decoder::default(), unread: VecDeque::new() }
    }

    /// Writes one line to standard error.
    pub fn complain(&mut self, message: impl Display) -> io::Result<()> {
        self.out.flush()?;
        // With nowhere to complain, the game still goes on.
        let _ = self.errors.write_all(format!("{message}\n").as_bytes());
        Ok(())
    }

    /// The next character, cleaned as a file's would be, or `None` at the end of input.
    pub fn next_char(&mut self) -> io::Result<Option<char>> {
        while let Some(c) = self.next_exact_char()? {
            if let Some(c) = tidied(c) {
                return Ok(Some(c));
            }
        }
        Ok(None)
    }

    fn next_exact_char(&mut self) -> io::Result<Option<char>> {
        while self.unread.is_empty() {
            self.out.flush()?;
            let mut chunk = [0; 8192];
            let count = match self.input.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.decoder.push(&chunk[..count], count == 0, |c| self.unread.push_back(c));
            if count == 0 {
                break;
            }
        }
        Ok(self.unread.pop_front())
    }

    /// The next line without its end, or `None` at the end of input. Only its first word is
    /// cleaned, since the rest may be a path.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let (mut line, mut in_word, mut after_word) = (String::new(), false, false);
        loop {
            let next = if after_word { self.next_exact_char()? } else { self.next_char()? };
            after_word |= in_word && next.is_some_and(char::is_whitespace);
            in_word = next.is_some_and(|c| !c.is_whitespace());
            match next {
                None if line.is_empty() => return Ok(None),
                None | Some('\n') => return Ok(Some(line)),
                Some(c) if line.len() < MAX_LINE => line.push(c),
                Some(_) => {}
            }
        }
    }
}

/// Line mode for a game that has none of its own: each letter is a move, and `q` quits.
pub fn play_plainly(mut play: Box<dyn Play>, console: &mut Console) -> io::Result<()> {
    play_by_letters(&mut *play, console, |play, out| print_plainly(play, out))
}

/// The same, with a game's own way to print its board.
pub fn play_by_letters<P: Play + ?Sized>(
    play: &mut P,
    console: &mut Console,
    print: impl Fn(&P, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    print(play, console.out)?;
    while play.outcome().is_none() {
        match console.next_char()? {
            None | Some('q') => return Ok(()),
            Some(letter) if letter.is_whitespace() => {}
            Some(letter) => match play.play(letter) {
                Ok(report) => {
                    for remark in report.log {
                        writeln!(console.out, "{}", remark.text)?;
                    }
                    print(play, console.out)?;
                }
                Err(why) => console.complain(format!("{}: {why}", quoted(&letter.to_string())))?,
            },
        }
    }
    play.ending().map_or(Ok(()), |ending| writeln!(console.out, "{}", ending.reason))
}

/// The board's glyphs, the player's figures and an empty line.
pub fn print_plainly(play: &dyn Play, out: &mut dyn Write) -> io::Result<()> {
    for row in 0..play.size().rows {
        let glyph = |col| play.tile(Pos::new(row, col)).top().map_or(" ", |look| look.ascii);
        writeln!(out, "{}", (0..play.size().cols).map(glyph).collect::<String>().trim_end())?;
    }
    for figure in play.figures() {
        writeln!(out, "{}: {}", figure.label, figure.value)?;
    }
    writeln!(out)
}

/// What line mode printed for some input.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub out: String,
    pub errors: String,
}

/// Runs `session` on `input` with no terminal, for tests.
pub fn transcribe(
    mut input: &[u8],
    files: &mut dyn Files,
    session: impl FnOnce(&mut Console) -> io::Result<()>,
) -> io::Result<Transcript> {
    let (mut out, mut errors) = (Vec::new(), Vec::new());
    session(&mut Console::new(&mut input, &mut out, &mut errors, files))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Transcript { out: text(&out), errors: text(&errors) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::MemoryFiles;

    #[test]
    fn a_path_after_a_command_keeps_its_no_break_space() {
        let typed = "\u{feff}k\u{a0}my\u{a0}maze\n".as_bytes();
        let echo = transcribe(typed, &mut MemoryFiles::default(), |console| {
            let line = console.next_line()?.unwrap();
            write!(console.out, "{line}")
        });
        assert_eq!(echo.unwrap().out, "k my\u{a0}maze");
    }

    #[test]
    fn piped_input_is_decoded_like_a_file() {
        let inputs: [&[u8]; 3] =
            ["\u{feff}é\r\nb".as_bytes(), b"\xe9\rb\n", b"\xff\xfe\xe9\0\r\0\n\0b\0"];
        for input in inputs {
            let echo = transcribe(input, &mut MemoryFiles::default(), |console| {
                while let Some(line) = console.next_line()? {
                    write!(console.out, "[{line}]")?;
                }
                Ok(())
            });
            assert_eq!(echo.unwrap().out, "[é][b]");
        }
    }
}
