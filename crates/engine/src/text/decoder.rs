//! The decoder behind both files and line mode. It takes bytes in pieces of any size.

use std::char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy)]
enum Encoding {
    /// A byte that is not valid UTF-8 is read as Windows-1252.
    Utf8,
    /// With the function that joins two bytes in the input's byte order.
    Utf16(fn([u8; 2]) -> u16),
    Windows1252,
}

impl Encoding {
    fn from_mark(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }

    /// The first character and its length in bytes, or `None` if more bytes are needed.
    fn first_char(self, bytes: &[u8], is_last: bool) -> Option<(char, usize)> {
        let &first = bytes.first()?;
        match self {
            Self::Utf16(unit) => {
                match char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).next()? {
                    Ok(c) => Some((c, 2 * c.len_utf16())),
                    Err(_) => (is_last || bytes.len() >= 4).then_some((REPLACEMENT_CHARACTER, 2)),
                }
            }
            _ if first.is_ascii() => Some((first.into(), 1)),
            Self::Windows1252 => Some((windows_1252(first), 1)),
            Self::Utf8 => {
                let length = bytes.len().min(first.leading_ones() as usize);
                match str::from_utf8(&bytes[..length]) {
                    Ok(text) => Some((text.chars().next()?, length)),
                    Err(error) if error.error_len().is_none() && !is_last => None,
                    Err(_) => Some((windows_1252(first), 1)),
                }
            }
        }
    }
}

#[derive(Default)]
pub struct Decoder {
    /// Unknown until the input's first bytes show whether it has a byte-order mark.
    encoding: Option<Encoding>,
    /// The start of a character whose other bytes have not arrived.
    pending: Vec<u8>,
    after_return: bool,
}

impl Decoder {
    /// Decodes a whole file. One invalid byte makes all of it Windows-1252, which a stream cannot
    /// know in advance.
    pub fn whole(bytes: &[u8]) -> String {
        let encoding = Encoding::from_mark(bytes);
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let encoding = match encoding {
            Encoding::Utf8 if str::from_utf8(bytes).is_err() => Encoding::Windows1252,
            encoding => encoding,
        };
        let mut text = String::with_capacity(bytes.len());
        Self { encoding: Some(encoding), ..Self::default() }.push(bytes, true, |c| text.push(c));
        text
    }

    /// Calls `emit` with each character that `bytes` complete.
    pub fn push(&mut self, bytes: &[u8], is_last: bool, mut emit: impl FnMut(char)) {
        self.pending.extend(bytes);
        let mut rest = &self.pending[..];
        if self.encoding.is_none() && !is_last && matches!(rest, [] | [0xfe | 0xff]) {
            return;
        }
        let encoding = *self.encoding.get_or_insert(Encoding::from_mark(rest));
        while let Some((c, length)) = encoding.first_char(rest, is_last) {
            match c {
                '\n' if self.after_return => {}
                '\r' => emit('\n'),
                c => emit(c),
            }
            self.after_return = c == '\r';
            rest = &rest[length..];
        }
        self.pending = rest.to_vec();
    }
}

fn windows_1252(byte: u8) -> char {
    const HIGH: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80).and_then(|n| HIGH.chars().nth(n.into())).unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tidy;

    #[test]
    fn input_cut_anywhere_decodes_as_the_whole_does() {
        let inputs: [(&[u8], &str); 6] = [
            ("\u{feff}é\r\n€\u{a0}😀".as_bytes(), "é\n€ 😀"),
            (b"\xff\r\xe9", "ÿ\né"),
            (b"\xe2\x80a", "â€a"),
            (b"\xff\xfe\r\0\n\0\x3d\xd8\x00\xde", "\n😀"),
            (b"\xfe\xff\xd8\x3d\0a\xd8\x3d", "\u{fffd}a\u{fffd}"),
            (b"\xff\xfea\0b", "a"),
        ];
        for (bytes, expected) in inputs {
            assert_eq!(tidy(&Decoder::whole(bytes)), expected);
            for size in 1..=bytes.len() {
                let (mut decoder, mut text) = (Decoder::default(), String::new());
                for piece in bytes.chunks(size).chain([&[][..]]) {
                    decoder.push(piece, piece.is_empty(), |c| text.push(c));
                }
                assert_eq!(tidy(&text), expected, "in pieces of {size}");
            }
        }
    }

    #[test]
    fn a_typed_line_is_decoded_without_waiting_for_the_next() {
        for (bytes, expected) in [(&b"w"[..], "w"), (b"w\r", "w\n"), (b"\xe9\n", "é\n")] {
            let mut text = String::new();
            Decoder::default().push(bytes, false, |c| text.push(c));
            assert_eq!(text, expected);
        }
    }

    #[test]
    fn a_windows_1252_file_stays_so_where_two_bytes_look_like_utf_8() {
        assert_eq!(Decoder::whole(b"\x93CAF\xc9\x94"), "“CAFÉ”");
    }
}
