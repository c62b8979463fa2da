//! Running the command in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub const TILEKEEP: &str = env!("CARGO_BIN_EXE_tilekeep");
pub const RAID: &str = "5 0\nt 5 3\ne\n";
pub const MAZE: &str = "#######\n#@   *#\n#######\n";
pub const ROOMS: &str = "2X3 h0,0 de1 g1,0\n2X3 dw1 z1,2\n1X1 dn1\n1X1 dn1\n1X1 dn1\n1X1 dn1\n";

pub struct Folder(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    /// It holds a level of each game.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [("raid.in", RAID), ("maze.txt", MAZE), ("rooms.txt", ROOMS)] {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("TILEKEEP_HOME", self.path("home"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(TILEKEEP).args(arguments.split_whitespace()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
