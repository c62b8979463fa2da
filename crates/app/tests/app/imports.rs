//! Imports inside the crate point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// All the text of a module: a file, or the files in a folder.
fn text_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| text_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// Each module in `folder`, and the others that it names after any of `parents`.
fn imports(folder: &str, parents: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
    let modules = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in modules {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let text = text_of(&path);
        let named = parents.iter().flat_map(|parent| text.split(parent).skip(1));
        let named = named.flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split(';').next().unwrap().split(is_apart).collect(),
            None => Vec::from_iter(rest.split(is_apart).next()),
        });
        let others = named.filter(|other| *other != name).map(String::from);
        // A module may be both a file and a folder.
        imports.entry(name.clone()).or_default().extend(others);
    }
    imports
}

#[test]
fn only_the_app_imports_the_screens() {
    let importers =
        imports("src", &["crate::"]).into_iter().filter(|(_, others)| others.contains("screens"));
    assert_eq!(importers.map(|(name, _)| name).collect::<Vec<_>>(), ["app"]);
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_no_circle(imports("src", &["crate::"]));
    assert_no_circle(imports("src/screens", &["screens::", "use super::"]));
}

fn assert_no_circle(mut left: BTreeMap<String, BTreeSet<String>>) {
    while let Some((leaf, _)) =
        left.iter().find(|(_, others)| others.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "a circle runs through some of {:?}", left.keys());
}
