//! A system on which we have no sandbox.

use std::io;
use std::process::Command;

use super::Rights;

pub fn check() -> io::Result<()> {
    Err(io::Error::other("the sandbox needs 64-bit Linux"))
}

pub fn refuse_network() -> io::Result<()> {
    check()
}

pub fn confine(_: &mut Command, _: &Rights) -> io::Result<()> {
    check()
}
