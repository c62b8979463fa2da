//! The figures in docs/benchmarks.md: `cargo bench -p tilekeep-labyrinth`.

use std::collections::{HashSet, VecDeque};
use std::hint::black_box;
use std::time::{Duration, Instant};

use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Generate};
use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::play::Play;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::Outcome;
use tilekeep_engine::search::{Job, Search, Solver, Verdict};
use tilekeep_labyrinth::Labyrinth;

const SEEDS: u64 = 200;

fn main() {
    rounds();
    generator();
    solver_beside_plain_search();
    solver_on_huge_mazes();
    hunts();
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100]
}

/// 1,000 by 1,000 tiles, the player and the chest in opposite corners. `walls` is a percentage.
fn huge_maze(walls: u32, monsters: u32) -> Box<dyn Play> {
    let mut dice = Dice::new(1);
    let mut tiles = vec![b'M'; monsters as usize];
    tiles.resize_with(1_000_000, || if dice.percent(walls) { b'#' } else { b' ' });
    dice.shuffle(&mut tiles);
    let corner = Pos::new(999, 999);
    for (pos, tile) in Size::new(1000, 1000).positions().zip(&mut tiles) {
        match pos.steps_to(Pos::default()).min(pos.steps_to(corner)) {
            0 => *tile = if pos == corner { b'*' } else { b'@' },
            1..8 => *tile = b' ',
            _ => {}
        }
    }
    let text = tiles.chunks(1000).collect::<Vec<_>>().join(&b'\n');
    Labyrinth.open(&String::from_utf8_lossy(&text), 0).unwrap().level
}

fn rounds() {
    println!("A round with its forecasts and threats, and a copy, on 1000x1000 tiles:");
    let mut first = None;
    for monsters in [1_000, 10_000, 100_000, 900_000] {
        let game = huge_maze(0, monsters);
        let sample = |_| {
            let (copy, mut game) = timed(|| game.copy());
            (timed(|| (game.play('w'), game.forecasts(), game.threats())).0, copy)
        };
        let (rounds, copies) = (0..21).map(sample).unzip();
        let (round, copy) = (percentile(rounds, 50), percentile(copies, 50));
        let each = round.as_secs_f64() / f64::from(monsters);
        let ratio = each / *first.get_or_insert(each);
        println!(
            "  {monsters:>7} monsters: {round:.2?} ({ratio:.2}x per monster), copy {copy:.2?}"
        );
    }
}

fn generator() {
    println!("Generating, seeds 0 to {}:", SEEDS - 1);
    for difficulty in Difficulty::ALL {
        let make = |seed| timed(|| Labyrinth.generate(seed, difficulty).finish().par);
        let (times, mut pars): (Vec<_>, Vec<_>) = (0..SEEDS).map(make).unzip();
        pars.sort_unstable();
        let (name, low, high) = (difficulty.name(), pars[0], pars[pars.len() - 1]);
        let [median, most] = [50, 95].map(|percent| percentile(times.clone(), percent));
        println!("  {name:>6}: median {median:.2?}, 95% {most:.2?}, par {low} to {high}");
    }
}

/// Breadth-first search over whole games, which are the same if their round and player are.
fn plain_search(game: &dyn Play) -> Option<u32> {
    let mut games = vec![game.copy()];
    while !games.is_empty() {
        let mut seen = HashSet::new();
        for game in std::mem::take(&mut games) {
            for direction in Direction::ALL {
                let mut next = game.copy();
                next.play(direction.letter()).ok()?;
                match next.ending() {
                    Some(ending) if ending.won => return Some(next.turns()),
                    None if seen.insert(next.focus()) => games.push(next),
                    _ => {}
                }
            }
        }
    }
    None
}

fn solver_beside_plain_search() {
    let (mut ours, mut plain) = (Duration::ZERO, Duration::ZERO);
    for seed in 0..SEEDS {
        let made = Labyrinth.generate(seed, Difficulty::Hard).finish();
        let game = Labyrinth.open(&made.text, seed).unwrap().level;
        ours += timed(|| Solver::new(&*game, None).unwrap().finish()).0;
        let (time, par) = timed(|| plain_search(&*game));
        assert_eq!(par, Some(made.par));
        plain += time;
    }
    let ratio = plain.div_duration_f64(ours);
    println!("Solving those hard mazes: {ours:.2?}, {ratio:.0}x as fast as plain search");
}

fn solver_on_huge_mazes() {
    println!("Solving 1000x1000 tiles, corner to corner:");
    for (walls, monsters) in [(0, 1_000), (30, 1_000), (30, 10_000)] {
        let mut solver = Solver::new(&*huge_maze(walls, monsters), None).unwrap();
        let mut slices = Vec::new();
        let outcome = loop {
            let (time, verdict) = timed(|| solver.advance());
            slices.push(time);
            match verdict {
                Some(Verdict::Win { turns, .. }) => break format!("par {turns}"),
                Some(other) => break format!("{other:?}"),
                None => {}
            }
        };
        let (time, states) = (slices.iter().sum::<Duration>(), solver.states());
        println!(
            "  {walls:>2}% walls, {monsters:>5} monsters: {outcome}, {states} states, {time:.2?}, \
             median slice {:.2?}",
            percentile(slices, 50)
        );
    }
}

/// Breadth-first search over whole games, which are the same if their digests are.
fn plain_hunt_search(game: &dyn Play) -> Option<u32> {
    let (mut games, mut seen) = (VecDeque::from([game.copy()]), HashSet::new());
    while let Some(game) = games.pop_front() {
        for letter in game.legal_moves().iter() {
            let mut next = game.copy();
            next.advance(letter);
            match next.outcome() {
                Some(Outcome::Won) => return Some(next.turns()),
                None if seen.insert(next.digest()) => games.push_back(next),
                _ => {}
            }
        }
    }
    None
}

fn hunts() {
    const HUNT_SEEDS: u64 = 100;
    println!("Generating hunts, seeds 0 to {}:", HUNT_SEEDS - 1);
    for difficulty in Difficulty::ALL {
        let (mut times, mut ours, mut plain) = (Vec::new(), Duration::ZERO, Duration::ZERO);
        for seed in 0..HUNT_SEEDS {
            let (time, made) = timed(|| Labyrinth.puzzle(seed, difficulty).unwrap().finish());
            times.push(time);
            let game = Labyrinth.open(&made.text, seed).unwrap().level;
            ours += timed(|| Solver::new(&*game, None).unwrap().finish()).0;
            let (time, par) = timed(|| plain_hunt_search(&*game));
            assert_eq!(par, Some(made.par));
            plain += time;
        }
        let [median, most] = [50, 95].map(|percent| percentile(times.clone(), percent));
        println!(
            "  {:>6}: median {median:.2?}, 95% {most:.2?}; solved {:.1}x as fast as by plain search",
            difficulty.name(),
            plain.div_duration_f64(ours)
        );
    }
}
