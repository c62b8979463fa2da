//! Solves seeded random raids, or a table of levels, beside Dijkstra over the same rules.
//!
//! `cargo bench -p tilekeep-clash --bench solver [-- TABLE [STATES [DIJKSTRA_STATES]]]`
//!
//! TABLE is an absolute path. After a heading, each of its rows has a class, the fewest turns (or
//! `unwinnable`, or `open`) and a level, with tabs between.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs, iter};

use pathfinding::prelude::dijkstra;
use tilekeep_clash::moves::Move;
use tilekeep_clash::piece::{Kind, Piece};
use tilekeep_clash::raid::Raid;
use tilekeep_clash::setup::Setup;
use tilekeep_clash::solve::Search;
use tilekeep_clash::state::{Outcome, State};
use tilekeep_clash::text::read;
use tilekeep_clash::tiles::Tiles;
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Search as _, Verdict};

const SEEDS: u64 = 100;
/// Each class of seeded raids: its name, its pieces, its Walls and the highest level of a piece.
const CLASSES: [(&str, &str, usize, i32); 3] = [
    ("light", "tccaabb", 0, 1),
    ("medium", "tcccaaaBBbb", 15, 3),
    ("dense", "tcccccaaaaaaBBZZbbbb", 15, 6),
];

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
    let table = match args.next() {
        Some(path) => fs::read_to_string(path)?,
        None => seeded_table().ok_or("a raid was refused")?,
    };
    let budget = args.next().map_or(Ok(2_000_000), |arg| arg.parse())?;
    let baseline_budget = args.next().map_or(Ok(50_000), |arg| arg.parse())?;
    let mut classes = BTreeMap::<&str, Class>::new();
    let (mut wrong, mut compared, mut ours, mut theirs) = (0, 0, Duration::ZERO, Duration::ZERO);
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

fn seeded_table() -> Option<String> {
    let mut table = String::from("class\tfewest turns\tlevel");
    for (class, pieces, walls, top_level) in CLASSES {
        for seed in 0..SEEDS {
            let level = scatter(&mut Dice::new(seed), pieces, walls, top_level)?.to_string();
            table += &format!("\n{class}\topen\t{}", level.replace('\n', " "));
        }
    }
    Some(table)
}

/// The Barbarian may be twice as high as any piece.
fn scatter(dice: &mut Dice, pieces: &str, walls: usize, top_level: i32) -> Option<Setup> {
    let mut tiles = Vec::from_iter(Tiles::ALL);
    dice.shuffle(&mut tiles);
    let mut setup = Setup::new(tiles.pop()?);
    setup.set_barbarian_level(dice.between(1..=2 * top_level) as u8);
    for (letter, at) in pieces.chars().chain(iter::repeat_n('w', walls)).zip(tiles) {
        let level = dice.between(1..=top_level) as u8;
        setup.place(at, Piece { kind: Kind::from_letter(letter)?, level }).ok()?;
    }
    Some(setup)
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
