//! Line mode's input and output.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read, Write};

use crate::files::Files;
use crate::game::Play;
use crate::grid::Pos;
use crate::text::{self, quoted};

/// The longest line that is kept; the rest of a longer one is dropped.
pub const MAX_LINE: usize = 1 << 20;

/// Standard input, output and error. Output is flushed only before waiting for input, so a pipe
/// is fast and a person sees every prompt.
pub struct Console<'a> {
    pub out: &'a mut dyn Write,
    pub files: &'a mut dyn Files,
    errors: &'a mut dyn Write,
    input: &'a mut dyn Read,
    bytes: VecDeque<u8>,
    /// The byte order, once input has begun with a UTF-16 mark.
    utf16: Option<fn([u8; 2]) -> u16>,
    started: bool,
    after_return: bool,
}

impl<'a> Console<'a> {
    pub fn new(
        input: &'a mut dyn Read,
        out: &'a mut dyn Write,
        errors: &'a mut dyn Write,
        files: &'a mut dyn Files,
    ) -> Self {
        let bytes = VecDeque::new();
        Self { out, files, errors, input, bytes, utf16: None, started: false, after_return: false }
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
        while let Some(c) = self.decode()? {
            let ends_crlf = c == '\n' && self.after_return;
            self.after_return = c == '\r';
            if let Some(c) = text::plain(c).filter(|_| !ends_crlf) {
                return Ok(Some(c));
            }
        }
        Ok(None)
    }

    /// The next line without its end, or `None` at the end of input.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        loop {
            match self.next_char()? {
                None if line.is_empty() => return Ok(None),
                None | Some('\n') => return Ok(Some(line)),
                Some(c) if line.len() < MAX_LINE => line.push(c),
                Some(_) => {}
            }
        }
    }

    fn decode(&mut self) -> io::Result<Option<char>> {
        let Some(first) = self.peek(0)? else { return Ok(None) };
        if !std::mem::replace(&mut self.started, true) && first >= 0xfe {
            self.utf16 = match (first, self.peek(1)?) {
                (0xff, Some(0xfe)) => Some(u16::from_le_bytes),
                (0xfe, Some(0xff)) => Some(u16::from_be_bytes),
                _ => None,
            };
        }
        if let Some(unit) = self.utf16 {
            let Some(second) = self.peek(1)? else { return Ok(None) };
            self.bytes.drain(..2);
            return Ok(Some(char::from_u32(unit([first, second]).into()).unwrap_or('\u{fffd}')));
        }
        let mut sequence = [first, 0, 0, 0];
        let mut length = 1;
        while length < (first.leading_ones() as usize).min(4) {
            let Some(byte @ 0x80..0xc0) = self.peek(length)? else { break };
            sequence[length] = byte;
            length += 1;
        }
        let c = str::from_utf8(&sequence[..length]).ok().and_then(|text| text.chars().next());
        self.bytes.drain(..c.map_or(1, char::len_utf8));
        Ok(Some(c.unwrap_or_else(|| text::windows_1252(first))))
    }

    fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.bytes.len() <= ahead {
            self.out.flush()?;
            let mut chunk = [0; 8192];
            match self.input.read(&mut chunk) {
                Ok(0) => return Ok(None),
                Ok(count) => self.bytes.extend(&chunk[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Some(self.bytes[ahead]))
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
    while play.ending().is_none() {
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

fn print_plainly(play: &dyn Play, out: &mut dyn Write) -> io::Result<()> {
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
