//! The zip that Gradescope builds an autograder from.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::item::Item;
use crate::file_name::refuse_device;
use crate::shell;

const SETUP: &str = include_str!("bundle/setup.sh");
const RUN: &str = include_str!("bundle/run_autograder");
const PROGRAM: &str = "tilekeep";

/// `program` is a `tilekeep` for Gradescope's machines, which will run `mark` with `options`.
/// The seed goes in a file, since a submission can read another process's arguments.
pub fn write(
    out: &Path,
    program: &Path,
    options: &[String],
    seed: u64,
    extra: Option<&Path>,
) -> io::Result<()> {
    let cannot = |what: &str, path: &Path, why: &dyn std::fmt::Display| {
        io::Error::other(format!("cannot {what} {}: {why}", shell::word(path)))
    };
    refuse_device(out).map_err(|why| cannot("write", out, &why))?;
    if out.exists() && !is_bundle(out) {
        return Err(cannot("replace", out, &"it is not a bundle of ours. Choose another --out"));
    }
    let binary = fs::read(program).map_err(|why| cannot("read", program, &why))?;
    if !runs_on_gradescope(&binary) {
        let why = "Gradescope needs a tilekeep for Linux on x86-64. Name one with --program";
        return Err(cannot("bundle", program, &why));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, mode, bytes: &[u8]| {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored.unix_permissions(mode))?;
        zip.write_all(bytes)
    };
    // A checkout on Windows may have given the scripts its own line ends.
    let [setup, run] = [SETUP, RUN].map(|script| script.replace('\r', ""));
    let run = run.replacen("options=()", &format!("options=({})", shell_words::join(options)), 1);
    add("setup.sh", 0o755, setup.as_bytes())?;
    add("run_autograder", 0o755, run.as_bytes())?;
    add("seed.txt", 0o600, format!("{seed}\n").as_bytes())?;
    add(PROGRAM, 0o755, &binary)?;
    for case in extra.map_or(Ok(Vec::new()), |folder| Item::on_disk(folder).list())? {
        if [".in", ".out", ".prefix"].iter().any(|end| case.name.ends_with(end)) {
            add(&format!("extra/{}", case.name), 0o644, &case.read(&mut (4 << 20))?)?;
        }
    }
    fs::write(out, zip.finish()?.into_inner()).map_err(|why| cannot("write", out, &why))
}

fn is_bundle(path: &Path) -> bool {
    let zip = path.is_file().then(|| ZipArchive::new(File::open(path).ok()?).ok()).flatten();
    zip.is_some_and(|zip| zip.index_for_name(PROGRAM).is_some())
}

/// Whether it is an ELF file whose machine is x86-64.
fn runs_on_gradescope(binary: &[u8]) -> bool {
    binary.starts_with(b"\x7fELF") && binary.get(18..20) == Some(&[62, 0])
}
