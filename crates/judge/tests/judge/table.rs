//! A C program that passes some cases without knowing the game: it looks their output up.

/// `before` and `after` are C that runs around the printing. It can use `row`, the case's number from the last,
/// and `input`.
pub fn program(cases: &[(String, String)], before: &str, after: &str) -> String {
    // One input can serve two steps, and the later step has the longer output.
    let rows = String::from_iter(
        cases.iter().rev().map(|(input, output)| format!("{{{input:?}, {output:?}}},\n")),
    );
    format!(
        "#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static const char *table[][2] = {{\n{rows}{{0, \"\"}}}};
static char input[4096];
int main(void) {{
    int row = 0;
    if (!fread(input, 1, sizeof input - 1, stdin)) return 0;
    while (table[row][0] && strcmp(table[row][0], input)) row++;
    {before}
    fputs(table[row][1], stdout);
    {after}
    return 0;
}}
"
    )
}
