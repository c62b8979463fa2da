//! Line mode's input and output.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read, Write};

use encoding_rs::{Decoder, UTF_8};

use crate::files::Files;
use crate::findings::Place;
use crate::grid::Pos;
use crate::play::Play;
use crate::text::{quoted, stray, tidied};

/// The longest line that is kept; the rest of a longer one is dropped.
pub const MAX_LINE: usize = 1 << 20;
/// The most bytes that are read at once.
const CHUNK: usize = 8192;

/// Standard input, output and error. Output is flushed only before waiting for input, so a pipe
/// is fast and a person sees every prompt.
pub struct Console<'a> {
    pub out: &'a mut dyn Write,
    pub files: &'a mut dyn Files,
    errors: &'a mut dyn Write,
    input: &'a mut dyn Read,
    decoder: Decoder,
    unread: VecDeque<char>,
    /// The character that was read last, and where it stands.
    last: Option<char>,
    place: Place,
}

impl<'a> Console<'a> {
    pub fn new(
        input: &'a mut dyn Read,
        out: &'a mut dyn Write,
        errors: &'a mut dyn Write,
        files: &'a mut dyn Files,
    ) -> Self {
        let (decoder, unread, place) = (UTF_8.new_decoder(), VecDeque::new(), Place::new(1, 0, 1));
        Self { out, files, errors, input, decoder, unread, last: None, place }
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

    /// The next character, with `\n` for any line end.
    fn next_exact_char(&mut self) -> io::Result<Option<char>> {
        while let Some(c) = self.next_decoded_char()? {
            self.place = match (self.last.replace(c), c) {
                (Some('\r'), '\n') => continue,
                (_, '\r' | '\n') => Place::new(self.place.line + 1, 0, 1),
                _ => Place::new(self.place.line, self.place.column + 1, 1),
            };
            return Ok(Some(if c == '\r' { '\n' } else { c }));
        }
        Ok(None)
    }

    fn next_decoded_char(&mut self) -> io::Result<Option<char>> {
        while self.unread.is_empty() {
            self.out.flush()?;
            let mut chunk = [0; CHUNK];
            let count = match self.input.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            // A byte becomes at most three, and the decoder may hold a few from the last chunk.
            let mut text = String::with_capacity(4 * CHUNK);
            let (_, _, has_strays) =
                self.decoder.decode_to_string(&chunk[..count], &mut text, count == 0);
            self.unread.extend(if has_strays { stray::marked(&text) } else { text }.chars());
            if count == 0 {
                // A decoder that has finished cannot be used, and a terminal goes on after Ctrl-D.
                self.decoder = UTF_8.new_decoder();
                break;
            }
        }
        Ok(self.unread.pop_front())
    }

    /// The next line without its end, or `None` at the end of input. A line that is too long or
    /// has a stray byte is reported and skipped, since a part of it may mean something else.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        loop {
            let number = self.place.line;
            let Some(line) = self.next_unchecked_line()? else { return Ok(None) };
            match line.chars().position(|c| c == stray::MARK) {
                Some(index) => self.complain(stray::fault(Place::new(number, index + 1, 1)))?,
                None if line.len() > MAX_LINE => {
                    self.complain(format!("line {number} is over 1 MiB, so it is skipped"))?;
                }
                None => return Ok(Some(line)),
            }
        }
    }

    /// Only the line's first word is cleaned, since the rest may be a path.
    fn next_unchecked_line(&mut self) -> io::Result<Option<String>> {
        let (mut line, mut in_word, mut after_word) = (String::new(), false, false);
        loop {
            let next = if after_word { self.next_exact_char()? } else { self.next_char()? };
            after_word |= in_word && next.is_some_and(char::is_whitespace);
            in_word = next.is_some_and(|c| !c.is_whitespace());
            match next {
                None if line.is_empty() => return Ok(None),
                None | Some('\n') => return Ok(Some(line)),
                Some(c) if line.len() <= MAX_LINE => line.push(c),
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
            Some(stray::MARK) => console.complain(stray::fault(console.place))?,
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

    /// Echoes each line of `input`, which arrives in pieces of `size` bytes.
    fn echo(input: &[u8], size: usize) -> [String; 2] {
        let empty: Box<dyn Read> = Box::new(io::empty());
        let mut input = input.chunks(size).fold(empty, |all, piece| Box::new(all.chain(piece)));
        let (mut out, mut errors, mut files) = (Vec::new(), Vec::new(), MemoryFiles::default());
        let mut console = Console::new(&mut input, &mut out, &mut errors, &mut files);
        while let Some(line) = console.next_line().unwrap() {
            write!(console.out, "[{line}]").unwrap();
        }
        [out, errors].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn piped_input_is_decoded_like_a_file_wherever_it_is_cut() {
        let inputs: [&[u8]; 4] = [
            "\u{feff}é\r\n😀".as_bytes(),
            "é\r😀\n".as_bytes(),
            b"\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\x00\xde",
            b"\xfe\xff\0\xe9\0\n\xd8\x3d\xde\x00",
        ];
        for input in inputs {
            for size in 1..=input.len() {
                assert_eq!(echo(input, size), ["[é][😀]", ""], "in pieces of {size}");
            }
        }
    }

    #[test]
    fn a_line_that_is_too_long_is_reported_and_skipped() {
        let input = format!("w\n{}\nx", "d".repeat(MAX_LINE + 1));
        let fault = "line 2 is over 1 MiB, so it is skipped\n";
        assert_eq!(echo(input.as_bytes(), CHUNK), ["[w][x]", fault]);
    }

    #[test]
    fn a_line_with_a_stray_byte_is_reported_and_skipped() {
        let fault = "line 2, column 6: this character is not UTF-8 (save the file as UTF-8)\n";
        assert_eq!(echo(b"w\r\nk caf\xe9\r\nx", CHUNK), ["[w][x]", fault]);
        let flood = [&[0x80; 2 * CHUNK][..], b"\nx"].concat();
        assert_eq!(echo(&flood, CHUNK)[0], "[x]");
    }

    #[test]
    fn a_typed_letter_is_read_without_waiting_for_the_next() {
        let mut input = b"w".chain(&b"later"[..]);
        let (mut out, mut errors, mut files) = (io::sink(), io::sink(), MemoryFiles::default());
        let first = Console::new(&mut input, &mut out, &mut errors, &mut files).next_char();
        assert_eq!((first.unwrap(), input.into_inner().1), (Some('w'), &b"later"[..]));
    }
}
