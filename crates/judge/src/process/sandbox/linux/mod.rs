//! Putting the sandbox around a command, between its fork and its exec.

mod calls;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use self::calls::Filter;
pub use self::calls::refuse_network;
use super::Rights;

/// The last version to add a right over files that matters here.
const WANTED: ABI = ABI::V5;

pub fn check() -> io::Result<()> {
    let created = ruleset().and_then(Ruleset::create);
    created.map(drop).map_err(|_| io::Error::other("this system has no Landlock for the sandbox"))
}

/// It needs only Landlock's first version, since the filter refuses what later ones added.
fn ruleset() -> Result<Ruleset, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(WANTED))
}

fn file_rules(rights: &Rights) -> Result<RulesetCreated, RulesetError> {
    ruleset()?
        .create()?
        .add_rules(path_beneath_rules(&rights.readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(WANTED)))?
        .add_rules(path_beneath_rules([rights.folder], AccessFs::from_all(WANTED)))
}

#[allow(unsafe_code)]
pub fn confine(command: &mut Command, rights: &Rights) -> io::Result<()> {
    let mut rules = Some(file_rules(rights).map_err(io::Error::other)?);
    let mut filter = Filter::new(rights.may_set_modes)?;
    let file_size = rights.file_size;
    let enter = move || {
        let limit = |most| Rlimit { current: Some(most), maximum: Some(most) };
        setrlimit(Resource::Core, limit(0))?;
        file_size.map_or(Ok(()), |bytes| setrlimit(Resource::Fsize, limit(bytes)))?;
        // A file that our own parent left open would be a way out.
        // SAFETY: it takes only numbers, and closes nothing before the exec.
        let flag = libc::CLOSE_RANGE_CLOEXEC;
        if unsafe { libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, flag) } != 0 {
            return Err(io::Error::last_os_error());
        }
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        // This also keeps the exec from giving root its capabilities back.
        let rules = rules.take().ok_or(io::ErrorKind::Unsupported)?;
        rules.restrict_self().map_err(|_| io::Error::last_os_error())?;
        filter.apply()
    };
    // SAFETY: `enter` only makes system calls. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(enter) };
    Ok(())
}
