//! What a program and its descendants are using. Linux tells all, Windows a part, and macOS none.

use std::time::Duration;

use super::Family;

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    pub processes: usize,
    /// Whether any of them is computing, or waiting for a core or the disk. A program that never
    /// seems busy is charged for all the time that passes.
    pub is_busy: bool,
}

#[cfg(target_os = "linux")]
pub fn of(family: &Family) -> Usage {
    use rustix::param::{clock_ticks_per_second, page_size};

    let mut usage = Usage::default();
    let mut unvisited = vec![family.leader.id().to_string()];
    while let Some(pid) = unvisited.pop() {
        let read = |file: &str| std::fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
        let stat = read("stat");
        let stat = String::from_utf8_lossy(&stat);
        // proc(5) numbers the fields from 1. The second is a name in brackets, which may hold blanks.
        let Some((_, rest)) = stat.rsplit_once(')') else { continue };
        let field = |number: usize| rest.split_whitespace().nth(number - 3).unwrap_or_default();
        let count = |number: usize| field(number).parse::<u64>().unwrap_or(0);
        let ticks: u64 = (14..=17).map(count).sum();
        usage.cpu += Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        usage.memory += count(24) * page_size() as u64;
        usage.processes += 1;
        usage.is_busy |= matches!(field(3), "R" | "D");
        let children = read(&format!("task/{pid}/children"));
        unvisited.extend(String::from_utf8_lossy(&children).split_whitespace().map(str::to_owned));
    }
    usage
}

#[cfg(windows)]
pub fn of(family: &Family) -> Usage {
    let memory = super::windows::resident_memory(&family.leader);
    Usage { memory, processes: family.job.processes(), ..Usage::default() }
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn of(_: &Family) -> Usage {
    Usage::default()
}
