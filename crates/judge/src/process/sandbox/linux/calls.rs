//! The system calls that are refused, with seccomp, because Landlock leaves them open.
//!
//! It covers TCP from Linux 6.7, and signals, UDP and Unix sockets later still. It never covers
//! other sockets, System V IPC, or a file's mode. This list is the same on every kernel.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::io;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

const NETWORK: [c_long; 3] = [SYS_socket, SYS_socketpair, SYS_io_uring_setup];
/// What outlives a process, or is shared with the user's other programs.
const SHARED: [c_long; 16] = [
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
];
const OTHER_PROCESSES: [c_long; 7] = [
    SYS_pidfd_send_signal,
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
];
/// The first argument of each is the process that it acts on.
const ONLY_ON_ITSELF: [c_long; 6] =
    [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_prlimit64];
const FILES: &[c_long] = &[
    SYS_truncate,
    SYS_openat2,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
];
const MODES: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];
#[cfg(target_arch = "x86_64")]
const OLD_FILES: &[c_long] = &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_FILES: &[c_long] = &[];
/// Each with the place of its flags among its arguments.
const OPENS: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// `fchmodat2`. From it on, each call is said not to exist, which takes in the x32 numbers too.
const FIRST_UNKNOWN: u32 = 452;
/// `fcntl`'s other way to name a process that is to get signals.
const F_SETOWN_EX: c_int = 15;
/// Stands for the process's id, which is known only after the fork.
const OWN_ID: u32 = 0x7e57_1d1d;

/// The calls that are refused: always, or when one of their rules holds.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(may_set_modes: bool) -> io::Result<Self> {
        Self::of(refusals(may_set_modes))
    }

    fn of(rules: Result<Rules, BackendError>) -> io::Result<Self> {
        let compile = |rules| {
            let (refused, machine) = (SeccompAction::Errno(EPERM as u32), ARCH.try_into()?);
            BpfProgram::try_from(SeccompFilter::new(rules, SeccompAction::Allow, refused, machine)?)
        };
        let refusals = rules.and_then(compile).map_err(io::Error::other)?;
        let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
        let mut program = vec![
            step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
            step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, 1),
            step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
        ];
        program.extend(refusals);
        Ok(Self(program))
    }

    /// Binds the calling process for good. It allocates nothing.
    pub fn apply(&mut self) -> io::Result<()> {
        for step in self.0.iter_mut().filter(|step| step.k == OWN_ID) {
            step.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

/// Keeps this process, and all that it starts, off the network for good. It needs no Landlock.
pub fn refuse_network() -> io::Result<()> {
    seccompiler::apply_filter_all_threads(&Filter::of(sockets())?.0).map_err(io::Error::other)
}

/// Starting a program takes a pair of Unix sockets that reach only each other, so those stay.
fn sockets() -> Result<Rules, BackendError> {
    // `SOCK_RAW` differs from `SOCK_DGRAM` in its last bit, and means the same for a Unix socket.
    let can_be_addressed = argument(1, MaskedEq(0b1110), SOCK_DGRAM)?;
    let pairs = [argument(0, Ne, AF_UNIX)?, can_be_addressed].map(|it| SeccompRule::new(vec![it]));
    let mut rules = Rules::from(NETWORK.map(|call| (call, Vec::new())));
    rules.insert(SYS_socketpair, pairs.into_iter().collect::<Result<_, _>>()?);
    Ok(rules)
}

fn argument(place: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(place, SeccompCmpArgLen::Dword, test, value as u64)
}

fn refusals(may_set_modes: bool) -> Result<Rules, BackendError> {
    let modes = if may_set_modes { &[] } else { MODES };
    let always = [&NETWORK[..], &SHARED, &OTHER_PROCESSES, FILES, OLD_FILES, modes].concat();
    let mut rules = BTreeMap::from_iter(always.into_iter().map(|call| (call, Vec::new())));
    let mut refuse = |call, conditions| {
        SeccompRule::new(conditions).map(|rule| rules.entry(call).or_default().push(rule))
    };
    for call in ONLY_ON_ITSELF {
        let mut is_another = vec![argument(0, Ne, OWN_ID as c_int)?];
        // To `kill`, 0 is a group, which a program can leave for ours.
        if call == SYS_prlimit64 {
            is_another.push(argument(0, Ne, 0)?);
        }
        refuse(call, is_another)?;
    }
    for command in [F_SETOWN, F_SETOWN_EX] {
        refuse(SYS_fcntl, vec![argument(1, Eq, command)?])?;
    }
    // Before Linux 6.2, a file could be emptied by opening it without asking to write.
    let mask = (O_RDWR | O_WRONLY | O_TRUNC) as u64;
    for &(call, place) in OPENS {
        for mode in [O_RDONLY, O_RDWR | O_WRONLY] {
            refuse(call, vec![argument(place, MaskedEq(mask), mode | O_TRUNC)?])?;
        }
    }
    Ok(rules)
}
