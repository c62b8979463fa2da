//! Names that Windows does not take for a file's.

use std::io;
use std::path::{self, Component, Path, Prefix};

/// Whether Windows opens a device for `path`, as for `CON`, `NUL` and, before Windows 11, `aux.c`.
fn is_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|whole| {
        matches!(whole.components().next(), Some(Component::Prefix(prefix))
            if matches!(prefix.kind(), Prefix::DeviceNS(_)))
    })
}

/// What is written to a device is lost, and reading one may wait for ever.
pub fn refuse_device(path: &Path) -> io::Result<()> {
    let why = "Windows keeps that name for a device";
    if is_device(path) { Err(io::Error::new(io::ErrorKind::InvalidFilename, why)) } else { Ok(()) }
}

/// A path with `/` between its parts, each changed as little as lets this system keep it.
pub fn writable(path: &str) -> String {
    let writable_part = |part: &str| {
        if !cfg!(windows) || ["", ".", ".."].contains(&part) {
            return part.into();
        }
        let mut name = part.replace(|c: char| c.is_control() || "<>\"|?*".contains(c), "_");
        // Windows would drop these, and so take two names for one.
        if name.ends_with(['.', ' ']) {
            name.push('_');
        }
        if is_device(name.as_ref()) { format!("_{name}") } else { name }
    };
    Vec::from_iter(path.split('/').map(writable_part)).join("/")
}
