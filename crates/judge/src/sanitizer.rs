//! Reading what the address and undefined-behaviour sanitizers print, and dcc, the course's
//! compiler, which rewords them.

use serde::Serialize;
use tilekeep_engine::text::printable;

use crate::program::Subject;

const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";
const DCC: &str = "Runtime error: ";
/// As in `Execution stopped in main() in clash.c at line 12:`.
const DCC_PLACE: &str = "Execution stopped in ";

/// Words in a sanitizer's message, and what they mean. The first that fits is used.
const MEANINGS: [(&str, &str); 24] = [
    ("uninitiali", "A variable is read before it is given a value."),
    ("malloc-buffer", "Memory outside a block from malloc is used. Check its size and each index."),
    ("out of bounds", "An index is outside its array. An array of 10 has the indexes 0 to 9."),
    ("null pointer", "A pointer is used while it is NULL."),
    ("division by zero", "A number is divided by 0."),
    ("integer overflow", "A calculation gives a number too large for its type."),
    ("not a valid value", "A variable is read that was probably never given a value."),
    ("insufficient space", "Memory past the end of an array or variable is used."),
    ("misaligned", "A pointer is used that was probably never given a value."),
    ("shift", "A shift with << or >> goes too far, or shifts a negative number."),
    ("variable length array", "An array is declared with a size of 0 or less."),
    ("stack-buffer", "Memory outside a local array or variable is used. Check each index."),
    ("global-buffer", "Memory outside a global array or a string is used. Check each index."),
    ("heap-buffer", "Memory outside a block from malloc is used. Check its size and each index."),
    ("use-after-free", "Memory is used after it was freed."),
    ("use-after-", "A local variable is used through a pointer after its block or function ended."),
    ("double-free", "The same memory is freed twice."),
    ("attempting free", "free is given a pointer that did not come from malloc."),
    ("stack-overflow", "The stack is full. A function probably calls itself without end."),
    ("param-overlap", "A string or block is copied onto itself."),
    ("allocat", "The program asks for more memory than there is."),
    ("FPE", "A number is divided by 0."),
    (
        "SEGV",
        "The program crashed by using memory that is not its own. Check each pointer and \
              index, and the & in each scanf.",
    ),
    ("", "The program does something that C leaves undefined."),
];

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The sanitizer's own words.
    pub what: String,
    pub sentence: &'static str,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// The text of that line.
    pub source: Option<String>,
}

/// What a sanitizer found, in words that are the same from run to run.
pub fn kind(errors: &[u8]) -> Option<String> {
    let errors = String::from_utf8_lossy(errors);
    let (_, what, _) = headline(&errors)?;
    place(errors.as_bytes()).or(Some(what.to_owned()))
}

/// The file and line where it was found, if the message says so without a stack.
pub fn place(errors: &[u8]) -> Option<String> {
    let errors = String::from_utf8_lossy(errors);
    let (place, _, rest) = headline(&errors)?;
    place.and_then(file_and_line).or(dcc_place(rest)).map(|(file, line)| format!("{file}:{line}"))
}

/// The place if it is given, the message, and all that follows.
fn headline(errors: &str) -> Option<(Option<&str>, &str, &str)> {
    if let Some((before, after)) = errors.split_once(UNDEFINED) {
        let place = before.lines().last().filter(|place| file_and_line(place).is_some());
        if place.is_some() {
            return Some((place, after.lines().next()?, after));
        }
    }
    if let Some(what) = errors.lines().find_map(|line| line.strip_prefix(DCC)) {
        return Some((None, what, errors));
    }
    let (_, after) = errors.split_once(ADDRESS)?;
    let what = after.lines().next()?;
    let end = [" on ", " 0x", ": "].iter().filter_map(|mark| what.find(mark)).min();
    Some((None, &what[..end.unwrap_or(what.len())], after))
}

fn dcc_place(errors: &str) -> Option<(&str, usize)> {
    let place = errors.lines().find_map(|line| line.strip_prefix(DCC_PLACE))?;
    let (file, line) = place.split_once(" in ")?.1.rsplit_once(" at line ")?;
    Some((file, line.trim_end_matches(':').parse().ok()?))
}

/// dcc writes the sanitizer's `use-after-free` as `use after free`.
fn meaning(what: &str) -> Option<&'static str> {
    let plain = |text: &str| text.replace('-', " ").to_lowercase();
    MEANINGS.iter().find(|(words, _)| plain(what).contains(&plain(words))).map(|found| found.1)
}

/// Reads `FILE:LINE` or `FILE:LINE:COLUMN`.
fn file_and_line(place: &str) -> Option<(&str, usize)> {
    let (before, last) = place.rsplit_once(':')?;
    let with_column =
        before.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
    with_column.or(Some((before, last.parse().ok()?)))
}

impl Finding {
    pub fn read(errors: &[u8], subject: &dyn Subject) -> Option<Self> {
        let errors = String::from_utf8_lossy(errors);
        let (place, what, rest) = headline(&errors)?;
        // A frame of the stack reads `#1 0x55d0 in move clash.c:12`.
        let frames = rest.lines().filter(|line| line.trim_start().starts_with('#'));
        let frames = frames.filter_map(|frame| frame.trim_start().splitn(5, ' ').nth(4));
        let places =
            place.into_iter().chain(frames).filter_map(file_and_line).chain(dcc_place(rest));
        let mut quoted = places.filter_map(|(file, line)| {
            let text =
                subject.source(file)?.lines().nth(line.checked_sub(1)?)?.trim().replace('\t', " ");
            Some(((file, line), printable(&text, 200)))
        });
        let (found, source) = quoted.next().unzip();
        let (file, line) = found.or(place.and_then(file_and_line)).or(dcc_place(rest)).unzip();
        Some(Self {
            what: printable(what, 160),
            sentence: meaning(what)?,
            file: file
                .and_then(|file| file.rsplit(std::path::is_separator).next())
                .map(|name| printable(name, 60)),
            line,
            source,
        })
    }
}
