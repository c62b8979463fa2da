//! Solves a table of levels with known answers, beside Dijkstra over the same rules.
//!
//! `cargo bench -p tilekeep-clash --bench solver -- TABLE [STATES [DIJKSTRA_STATES]]`
//!
//! After a heading, each row of the table has a class, the fewest turns (or `unwinnable`, or
//! `open`) and a level, with tabs between.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs};

use pathfinding::prelude::dijkstra;
use tilekeep_clash::moves::Move;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::solve::Search;
use tilekeep_clash::state::{Outcome, State};
use tilekeep_clash::text::read;
use tilekeep_engine::search::{Job, Search as _, Verdict};

/// The fewest turns, or `None` for a level that cannot be won.
type Answer = Option<u32>;

#[derive(Default)]
struct Class {
    levels: u32,
    decided: u32,
    states: u64,
    time: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1).filter(|arg| arg != "--bench");
    let Some(table) = args.next() else {
        println!("skipped: give a table of levels, by its absolute path");
        return Ok(());
    };
    let budget = args.next().map_or(Ok(2_000_000), |arg| arg.parse())?;
    let baseline_budget = args.next().map_or(Ok(50_000), |arg| arg.parse())?;
    let mut classes = BTreeMap::<&str, Class>::new();
    let (mut wrong, mut compared, mut ours, mut theirs) = (0, 0, Duration::ZERO, Duration::ZERO);
    let table = fs::read_to_string(table)?;
    for (line, row) in (1..).zip(table.lines()).skip(1) {
        let [class, known, level] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("line {line} does not have three columns").into());
        };
        let raid = Raid::new(read(level).map_err(|faults| format!("line {line}: {faults}"))?.level);
        let ((answer, states), time) = timed(|| solve(&raid, budget));
        let class = classes.entry(class).or_default();
        class.levels += 1;
        class.states += states;
        class.time += time;
        let Some(answer) = answer else {
            println!("line {line} is undecided (the table says {known})");
            continue;
        };
        class.decided += 1;
        let (baseline, baseline_time) = timed(|| exhaust(&raid, baseline_budget));
        if baseline.is_some() {
            (compared, ours, theirs) = (compared + 1, ours + time, theirs + baseline_time);
        }
        if known != "open" && answer != known.parse().ok() || baseline.is_some_and(|b| b != answer)
        {
            println!("line {line} is WRONG: {answer:?}, not {known}; Dijkstra has {baseline:?}");
            wrong += 1;
        }
    }
    for (name, Class { levels, decided, states, time }) in classes {
        println!("{name}: {decided} of {levels} decided, {states} states, {time:.2?}");
    }
    if compared > 0 {
        let ratio = theirs.as_secs_f64() / ours.as_secs_f64();
        println!("{compared} that both decide: {ours:.2?} to Dijkstra's {theirs:.2?}, {ratio:.0}x");
    }
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
    if wrong == 0 { Ok(()) } else { Err(format!("{wrong} wrong answers").into()) }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn solve(raid: &Raid, budget: u64) -> (Option<Answer>, u64) {
    let mut search = Search::new(raid, budget, "");
    let answer = match search.finish() {
        Verdict::Win { turns, optimal: true, .. } => Some(Some(turns)),
        Verdict::Unwinnable => Some(None),
        _ => None,
    };
    (answer, search.states())
}

fn exhaust(raid: &Raid, mut budget: u64) -> Option<Answer> {
    let level = &*raid.level;
    let successors = |state: &State| {
        let next = Move::CLASSIC.into_iter().filter_map(|choice| {
            let mut next = *state;
            next.play(level, choice, &mut ()).ok()?;
            (next.outcome(level) != Some(Outcome::Lost)).then_some((next, choice.is_turn().into()))
        });
        next.collect::<Vec<_>>()
    };
    let found = dijkstra(&raid.state, successors, |state| {
        budget = budget.saturating_sub(1);
        budget == 0 || state.outcome(level) == Some(Outcome::Won)
    });
    (budget > 0).then_some(found.map(|(_, turns)| turns))
}
