//! Bytes into text, and text made safe to show. Every file is decoded here.

mod decoder;

use std::io::{self, Read};

pub(crate) use self::decoder::Decoder;

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("it does not exist")]
    Missing,
    /// The path cannot be looked up: it is too long, say, or passes through a file.
    #[error(transparent)]
    BadPath(io::Error),
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is empty")]
    Empty,
    #[error("it is not a text file")]
    Binary,
    #[error("it is larger than 4 MiB")]
    TooLarge,
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for TextError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::IsADirectory => Self::Folder,
            _ => Self::Io(error),
        }
    }
}

/// Reads and decodes `input`, giving up as soon as it is too large.
pub fn read(input: impl Read) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// Decodes UTF-8, UTF-16 with its mark, or else Windows-1252.
///
/// Every line end becomes `\n` and every no-break space a blank, so readers meet neither.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(TextError::TooLarge);
    }
    let mut text = Decoder::whole(bytes);
    if text.contains('\0') {
        return Err(TextError::Binary);
    }
    // DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.trim().is_empty() { Err(TextError::Empty) } else { Ok(text) }
}

/// Whether a character could steer a terminal or reorder the text around it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters spelled out, cut to `most` characters.
pub fn printable(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == most {
            return shown + "...";
        } else if is_unsafe(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A word from a file, as a message quotes it.
pub fn quoted(word: &str) -> String {
    format!("`{}`", printable(word, 24))
}

/// `1 turn`, `2 turns`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let files: [&[u8]; 6] = [
            "é\n€".as_bytes(),
            "\u{feff}é\r\n€".as_bytes(),
            b"\xe9\r\x80",
            b"\xe9\r\n\x80\x1a",
            b"\xff\xfe\xe9\0\r\0\n\0\xac\x20",
            b"\xfe\xff\0\xe9\0\n\x20\xac",
        ];
        for bytes in files {
            assert_eq!(decode(bytes).unwrap(), "é\n€");
        }
    }

    #[test]
    fn empty_binary_and_endless_files_are_refused() {
        assert!(matches!(decode(b" \n"), Err(TextError::Empty)));
        assert!(matches!(decode(b"\x89PNG\0"), Err(TextError::Binary)));
        assert!(matches!(read(io::repeat(b'#')), Err(TextError::TooLarge)));
    }

    #[test]
    fn shown_text_holds_no_escape_and_is_cut() {
        assert_eq!(printable("\x1b[2Jabc", 5), "\\u{1b}[2Ja...");
    }
}
