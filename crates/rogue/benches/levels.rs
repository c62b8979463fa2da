//! The generator's speed and pars, and the solver's speed on the largest level that can be read.
//!
//! `cargo bench -p tilekeep-rogue --bench levels`

use std::hint::black_box;
use std::time::{Duration, Instant};

use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Generate};
use tilekeep_engine::grid::distances;
use tilekeep_engine::search::{Goal, Job, Search, Solver, Verdict};
use tilekeep_rogue::Rogue;

const SEEDS: usize = 200;

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

/// How often the second par is proven, and how much longer that takes than the first par.
fn all_gold() {
    for difficulty in Difficulty::ALL {
        let (mut first, mut second) = (Duration::ZERO, Duration::ZERO);
        let (mut proven, mut most_states) = (0, 0);
        for seed in 0..SEEDS as u64 {
            let text = Rogue.generate(seed, difficulty).finish().text;
            let play = Rogue.open(&text, seed).expect("the level opens").level;
            let solver = |goal| Solver::for_goal(&*play, goal, |usual| usual).expect("it has both");
            first += timed(|| solver(Goal::Win).finish()).0;
            let (time, (verdict, states)) = timed(|| {
                let mut solver = solver(Goal::Second);
                (solver.finish(), solver.states())
            });
            second += time;
            proven += usize::from(matches!(verdict, Verdict::Win { optimal: true, .. }));
            most_states = states.max(most_states);
        }
        let (name, ratio) = (difficulty.name(), second.div_duration_f64(first));
        println!(
            "all gold, {name}: {proven} of {SEEDS} proven in at most {most_states} states, \
             {ratio:.0} times as long as the par"
        );
    }
}

fn main() {
    println!("{SEEDS} seeds   median     95%   worst  par");
    for difficulty in Difficulty::ALL {
        let make = |seed| timed(|| Rogue.generate(seed, difficulty).finish().par);
        let (mut times, mut pars): (Vec<_>, Vec<_>) = (0..SEEDS as u64).map(make).unzip();
        times.sort_unstable();
        pars.sort_unstable();
        let [median, most, worst] = [SEEDS / 2, SEEDS * 95 / 100, SEEDS - 1].map(|at| times[at]);
        let (name, least, longest) = (difficulty.name(), pars[0], pars[SEEDS - 1]);
        println!("{name:9} {median:8.1?} {most:7.1?} {worst:7.1?}  {least} to {longest}");
    }

    all_gold();

    // With no stairs, the search must visit every tile.
    let largest = "200X200 dn9 de9 ds9 dw9\n".repeat(6);
    let play = Rogue.open(&largest, 0).expect("the level opens").level;
    let mut solver = Solver::new(&*play, None).expect("Rogue has a solver");
    let (time, verdict) = timed(|| solver.finish());
    let (baseline, _) = timed(|| distances(play.size(), [play.focus()], |_| true));
    let ratio = time.as_secs_f64() / baseline.as_secs_f64();
    println!("six 200X200 rooms: {verdict:?} after {} states in {time:.1?},", solver.states());
    println!("{ratio:.1} times a flood of an empty grid of that size");
}
