//! A program and every process that it starts. Dropping a `Family` kills them all.

use std::io;
use std::process::{Child, Command};

use super::Ending;

pub struct Family {
    pub leader: Child,
    /// The value of `system::TAG` in their environment.
    #[cfg(unix)]
    tag: String,
    #[cfg(windows)]
    pub job: super::windows::Job,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        system::start(command)
    }

    /// How the program ended, if it has.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.leader.try_wait()?.map(system::ending))
    }

    /// Whether any process that the program started is still alive. Ask only after it has ended.
    pub fn has_children(&self) -> bool {
        system::has_children(self)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Both fail only if it is gone already.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        system::end_children(self);
    }
}

/// The program leads a process group of its own. On Linux we are also a subreaper, so
/// a process that leaves the group becomes our child when its parent ends.
#[cfg(unix)]
mod system {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, ExitStatus};
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
    use std::time::{Duration, Instant};
    use std::{fs, io, thread};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::{Ending, Family};

    /// The environment variable that tells whose an orphan is, when several programs run at once.
    const TAG: &str = "TILEKEEP_RUN";

    /// Our children that are not adopted orphans: any from before judging, and tested programs.
    fn known() -> MutexGuard<'static, Vec<Pid>> {
        static KNOWN: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
            // If this is refused, only processes that stay in the group can be found.
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Mutex::new(children())
        });
        KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The children of our first thread, which is the one that adopts orphans.
    fn children() -> Vec<Pid> {
        let path = format!("/proc/self/task/{}/children", std::process::id());
        let list = fs::read_to_string(path).unwrap_or_default();
        list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    }

    pub fn start(command: &mut Command) -> io::Result<Family> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let tag = STARTED.fetch_add(1, Ordering::Relaxed).to_string();
        let mut known = known();
        let leader = command.env(TAG, &tag).process_group(0).spawn()?;
        known.push(Pid::from_child(&leader));
        Ok(Family { leader, tag })
    }

    pub fn ending(status: ExitStatus) -> Ending {
        status.code().map_or(Ending::Signal(status.signal().unwrap_or_default()), Ending::Status)
    }

    fn tag_of(pid: Pid) -> Option<String> {
        let variables = fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero())).ok()?;
        let variables = String::from_utf8_lossy(&variables);
        let mut tags =
            variables.split('\0').filter_map(|it| it.strip_prefix(TAG)?.strip_prefix('='));
        tags.next().map(str::to_owned)
    }

    /// Reaps the orphans that have ended, and gives the others that may come from `family`.
    fn orphans(known: &[Pid], family: &Family) -> Vec<Pid> {
        let group = Pid::from_child(&family.leader);
        let in_another_family = |pid| {
            process::getpgid(Some(pid)).is_ok_and(|its| its != group && known.contains(&its))
                || tag_of(pid).is_some_and(|its| its != family.tag)
        };
        let is_running = |pid| matches!(process::waitpid(Some(pid), WaitOptions::NOHANG), Ok(None));
        let mut orphans = children();
        orphans.retain(|&pid| !known.contains(&pid) && !in_another_family(pid) && is_running(pid));
        orphans
    }

    pub fn has_children(family: &Family) -> bool {
        let group = Pid::from_child(&family.leader);
        !orphans(&known(), family).is_empty() || process::test_kill_process_group(group).is_ok()
    }

    pub fn end_children(family: &Family) {
        let group = Pid::from_child(&family.leader);
        let start = Instant::now();
        // Killing an orphan makes orphans of its own children, so it can take several goes.
        while has_children(family) && start.elapsed() < Duration::from_secs(10) {
            let _ = process::kill_process_group(group, Signal::KILL);
            let known = known();
            for orphan in orphans(&known, family) {
                let _ = process::kill_process(orphan, Signal::KILL);
            }
            drop(known);
            thread::sleep(Duration::from_millis(1));
        }
        known().retain(|&pid| pid != group);
    }
}

#[cfg(windows)]
mod system {
    use std::process::{Command, ExitStatus};
    use std::time::{Duration, Instant};
    use std::{io, thread};

    use super::{Ending, Family};
    use crate::process::windows::Job;

    pub fn start(command: &mut Command) -> io::Result<Family> {
        let job = Job::new()?;
        Ok(Family { leader: job.spawn(command)?, job })
    }

    /// A program that crashes exits with the code of its exception.
    pub fn ending(status: ExitStatus) -> Ending {
        let code = status.code().unwrap_or_default();
        match code as u32 {
            0x8000_0000..=0xcfff_ffff => Ending::Signal(code),
            _ => Ending::Status(code),
        }
    }

    pub fn has_children(family: &Family) -> bool {
        family.job.processes() > 0
    }

    /// Their folder cannot be removed until they are gone.
    pub fn end_children(family: &Family) {
        let start = Instant::now();
        while has_children(family) && start.elapsed() < Duration::from_secs(10) {
            family.job.kill();
            thread::sleep(Duration::from_millis(1));
        }
    }
}
