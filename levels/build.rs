//! Lists the level files, so that adding one to a folder and its index is enough.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).to_owned();
    let mut rows = Vec::new();
    for game in ["clash", "labyrinth", "rogue"] {
        println!("cargo::rerun-if-changed={game}");
        for entry in fs::read_dir(root.join(game))? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{game}/{name}\")");
            if !name.starts_with('.') {
                rows.push(format!("({game:?}, {name:?}, include_str!({path})),"));
            }
        }
    }
    rows.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("files.rs"), format!("&[{}]", rows.concat()))
}
