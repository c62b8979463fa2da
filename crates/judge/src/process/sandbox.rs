//! Keeping a compiler or a program to its own folder. Only Linux can, with Landlock and seccomp.

#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")
    ),
    path = "sandbox/linux/mod.rs"
)]
mod system;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use self::system::{check, confine};

/// What anyone may read. The sanitizers read `/proc/self`, and Landlock closes the private parts
/// of other processes.
const SYSTEM: [&str; 14] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/clang",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/proc",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];
const PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

#[derive(Clone, Debug)]
pub struct Sandbox {
    /// What stays unreadable even if it lies among the system's files.
    hidden: Vec<PathBuf>,
}

/// What one command may do, besides reading the system's files.
#[allow(dead_code, reason = "a system with no sandbox reads only the folder")]
pub struct Rights<'a> {
    /// The only folder that it may write in.
    pub folder: &'a Path,
    /// Its own files outside that folder.
    pub readable: Vec<PathBuf>,
    /// A compiler whose libraries it needs.
    pub compiler: Option<&'a Path>,
    /// The largest file that it may write, in bytes.
    pub file_size: Option<u64>,
    /// A linker must make its output executable.
    pub may_set_modes: bool,
}

impl Sandbox {
    /// Fails, with the reason, on a system that has none.
    pub fn new(hidden: &[&Path]) -> io::Result<Self> {
        // A submission that ran `tilekeep clash` would get full marks.
        let ourselves = env::current_exe()?;
        let hidden = hidden.iter().copied().chain([&*ourselves, Path::new("/usr/src")]);
        let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path));
        check().map(|()| Self { hidden: hidden.flat_map(whole).collect() })
    }

    /// The part of the sandbox that needs no Landlock. It binds this process, and all that it starts.
    pub fn refuse_network() -> io::Result<()> {
        system::refuse_network()
    }

    /// A command for the program at `path` that has only `rights`, and none of our environment.
    pub(crate) fn command(&self, path: &Path, mut rights: Rights) -> io::Result<Command> {
        let folders = path.parent().into_iter().chain(PATH.map(Path::new));
        let mut command = Command::new(path);
        command.env_clear().env("PATH", env::join_paths(folders).map_err(io::Error::other)?);
        command.env("HOME", rights.folder).env("TMPDIR", rights.folder);
        let installed = [path].into_iter().chain(rights.compiler).flat_map(installation);
        let shared = SYSTEM.map(PathBuf::from).into_iter().chain(installed);
        for path in shared.flat_map(fs::canonicalize) {
            self.add_visible(path, &mut rights.readable);
        }
        confine(&mut command, &rights)?;
        Ok(command)
    }

    /// Landlock can only allow, so a folder that holds something hidden is allowed entry by entry.
    fn add_visible(&self, path: PathBuf, visible: &mut Vec<PathBuf>) {
        if !self.hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            visible.push(path);
        } else if !self.hidden.contains(&path) {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            for entry in entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_symlink())) {
                self.add_visible(entry.path(), visible);
            }
        }
    }
}

/// The whole path of the program that `name` starts.
pub fn locate(name: &Path) -> io::Result<PathBuf> {
    if name.components().count() > 1 {
        return std::path::absolute(name);
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).map(|folder| folder.join(name)).find(|it| it.is_file());
    std::path::absolute(found.ok_or(io::ErrorKind::NotFound)?)
}

/// A program and the folders that were installed with it, which may be outside the system's.
fn installation(program: &Path) -> Vec<PathBuf> {
    let Ok(program) = program.canonicalize() else { return Vec::new() };
    let prefix = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let entries = prefix.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_part = |name: &str| {
        // A compiler may keep its C library in a folder such as `x86_64-conda-linux-gnu`.
        ["bin", "include", "lib", "lib64", "libexec"].contains(&name) || name.contains("-linux-")
    };
    let parts = entries.filter(|entry| is_part(&entry.file_name().to_string_lossy()));
    parts.map(|entry| entry.path()).chain([program.clone()]).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn what_is_hidden_is_left_out_of_a_folder_that_may_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["bin/cc", "bin/tilekeep", "class/ann", "lib/gcc"] {
            fs::create_dir_all(path(name)).unwrap();
        }
        std::os::unix::fs::symlink(path("class"), path("link")).unwrap();
        let mut visible = Vec::new();
        Sandbox { hidden: vec![path("bin/tilekeep"), path("class")] }
            .add_visible(folder.path().into(), &mut visible);
        visible.sort();
        assert_eq!(visible, [path("bin/cc"), path("lib")]);
    }
}
