//! scripts/planted-bugs.txt still fits the source that it changes.

use std::fs;
use std::path::Path;

#[test]
fn each_planted_change_replaces_text_that_its_file_holds_once() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let list = fs::read_to_string(root.join("scripts/planted-bugs.txt")).unwrap();
    let (mut misfits, mut changes) = (Vec::new(), 0);
    for section in list.split("\n== ").skip(1) {
        let file = section.lines().next().unwrap();
        let source = fs::read_to_string(root.join("crates/clash/src").join(file));
        let source = source.unwrap_or_else(|error| panic!("{file}: {error}"));
        for old in section.lines().filter_map(|line| line.strip_prefix("  - ")) {
            changes += 1;
            match source.matches(old).count() {
                1 => {}
                times => misfits.push(format!("{file} holds this {times} times: {old}")),
            }
        }
    }
    assert!(misfits.is_empty(), "update scripts/planted-bugs.txt:\n{}", misfits.join("\n"));
    assert!(changes > 80, "only {changes} changes were found");
}
