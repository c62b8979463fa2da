//! Copying text, and saying so where something stands between us and the clipboard.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use crate::modes;

/// Copies `text`. Returns what the player should know if it may not have reached the clipboard.
pub fn copy(text: &str) -> io::Result<Option<&'static str>> {
    modes::copy(text)?;
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    Ok(if is_set("TMUX") {
        // tmux ignores the escape code unless `set-clipboard` is on. Since 3.2, `-w` passes a buffer on.
        let loaded =
            [&["-w", "-"][..], &["-"]].iter().any(|how| load_buffer(how, text).is_ok_and(|ok| ok));
        Some(match loaded {
            true => "It is in tmux's buffer too. If the clipboard lacks it, set set-clipboard on.",
            false => "tmux drops the copy unless set-clipboard is on. Select it with the mouse.",
        })
    } else {
        is_set("STY").then_some("GNU Screen drops the copy. Select it with the mouse.")
    })
}

fn load_buffer(arguments: &[&str], text: &str) -> io::Result<bool> {
    let mut tmux = Command::new("tmux");
    tmux.arg("load-buffer").args(arguments);
    let mut tmux =
        tmux.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let written =
        tmux.stdin.take().is_some_and(|mut input| input.write_all(text.as_bytes()).is_ok());
    Ok(tmux.wait()?.success() && written)
}
