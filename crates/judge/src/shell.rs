//! Commands as they are typed into a POSIX shell, or on Windows into the Command Prompt.

use std::ffi::OsStr;
use std::path::Path;

use tilekeep_engine::text::printable;

pub fn word(word: impl AsRef<OsStr>) -> String {
    let word = printable(&word.as_ref().to_string_lossy(), usize::MAX);
    if cfg!(windows) { for_command_prompt(&word) } else { for_posix(&word) }
}

/// `shell_words::quote` leaves `!` and `{a,b}` bare, which Bash and Zsh expand.
fn for_posix(word: &str) -> String {
    // Outside an option, `=` could make an assignment.
    let marks = if word.starts_with('-') { "/:.-_,+=" } else { "/:.-_,+" };
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || marks.contains(c)) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn for_command_prompt(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:.-_=,+~".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // A program reads backslashes before a quote in pairs.
    let part = |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    let quoted = |text: &str| Vec::from_iter(text.split('"').map(part)).join("\"\"");
    // `%` names a variable even in quotes, and can be escaped only outside them.
    format!("\"{}\"", Vec::from_iter(word.split('%').map(quoted)).join("\"^%\""))
}

/// The words of a command from `$CC` or an option. A file's path is one word, whatever it holds.
pub fn split(command: &str) -> Result<Vec<String>, shell_words::ParseError> {
    if Path::new(command).is_file() {
        Ok(vec![command.into()])
    } else if cfg!(windows) {
        shell_words::split(&command.replace('\\', r"\\"))
    } else {
        shell_words::split(command)
    }
}

pub fn line(words: &[impl AsRef<OsStr>]) -> String {
    Vec::from_iter(words.iter().map(word)).join(" ")
}

/// `line` on lines of at most `width` columns, with the backslashes that let it be pasted.
pub fn folded(line: &str, indent: &str, width: usize) -> String {
    if cfg!(windows) {
        // The Command Prompt cannot go on to another line inside quotes.
        return format!("{indent}{line}");
    }
    let (mut text, mut column, mut is_quoted) = (indent.to_owned(), indent.len(), false);
    for word in line.split_inclusive(' ') {
        if !is_quoted && column > indent.len() + 2 && column + word.chars().count() + 4 > width {
            text += &format!("\\\n{indent}  ");
            column = indent.len() + 2;
        }
        let mut is_escaped = false;
        for c in word.chars() {
            // A word that is too long goes on at the margin, since an indent would split it.
            if column + 4 > width && !is_escaped {
                text += if is_quoted { "'\\\n'" } else { "\\\n" };
                column = usize::from(is_quoted);
            }
            is_quoted ^= c == '\'' && !is_escaped;
            is_escaped = c == '\\' && !is_quoted;
            text.push(c);
            column += 1;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_for_the_command_prompt() {
        for (word, typed) in [
            (r"C:\marks\a.csv", r"C:\marks\a.csv"),
            (r"My Work\", r#""My Work\\""#),
            ("a&b", r#""a&b""#),
            (r#"say "hi""#, r#""say ""hi""""#),
            ("%OS%", r#"""^%"OS"^%"""#),
            ("", r#""""#),
        ] {
            assert_eq!(for_command_prompt(word), typed);
        }
    }

    #[test]
    fn a_path_in_a_command_keeps_its_blanks_and_separators() {
        let file = tempfile::Builder::new().prefix("my cc").tempfile().unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(split(path).unwrap(), [path]);
        assert_eq!(split(&format!("\"{path}\" -O1")).unwrap(), [path, "-O1"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_word_is_quoted_so_that_a_shell_gives_it_back() {
        let words = ["./a.out", "my file", "it's", "$HOME", ""].map(word);
        assert_eq!(words, ["./a.out", "'my file'", r"'it'\''s'", "'$HOME'", "''"]);
        let words = ["hi!.c", "{a,b}.c", "a=b", "-std=gnu17", "Zoë.c"].map(word);
        assert_eq!(words, ["'hi!.c'", "'{a,b}.c'", "'a=b'", "-std=gnu17", "Zoë.c"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_folded_command_fits_and_means_the_same() {
        let words = ["cc", &"long/".repeat(20), &"it's a ".repeat(20), "-o", "out"];
        for width in 20..40 {
            let text = folded(&line(&words), "    ", width);
            assert!(text.lines().all(|line| line.len() <= width), "{text}");
            assert_eq!(shell_words::split(&text).unwrap(), words);
        }
    }
}
