//! Progress on standard error, for work that turns out to be long.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `count` things. It draws only on a terminal, and clears itself.
pub fn bar(count: u64, things: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {things}, {{elapsed}}");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(count)
        .with_style(style.progress_chars("#>-"))
        .with_finish(ProgressFinish::AndClear)
}
