//! The built-in texture packs, as the files that a pack's folder would hold.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

pub struct BuiltIn {
    pub name: &'static str,
    /// Each file's path inside the pack, and its bytes.
    pub files: &'static [(&'static str, &'static [u8])],
}

/// The first is the default.
pub static BUILT_IN: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

pub fn find(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|pack| pack.name == name)
}

pub fn names() -> Vec<&'static str> {
    BUILT_IN.iter().map(|pack| pack.name).collect()
}
