//! How long a base takes to generate, beside plain sampling. docs/benchmarks.md has the figures.

use std::time::{Duration, Instant};

use tilekeep_clash::Clash;
use tilekeep_clash::level::Level;
use tilekeep_clash::piece::{Kind, Piece};
use tilekeep_clash::raid::Raid;
use tilekeep_clash::setup::Setup;
use tilekeep_clash::solve::Search;
use tilekeep_clash::tiles::{Spot, Tiles};
use tilekeep_engine::generate::{Difficulty, Generate, Style};
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Verdict};

const SEEDS: u64 = 200;
const SAMPLES: u32 = 2000;

fn main() {
    println!("{SEEDS} seeds   median  95% under    slowest  99% of slices   par");
    println!("puzzle");
    for difficulty in Difficulty::ALL {
        generate(Style::Puzzle, difficulty);
    }
    println!("classic");
    let [.., hard] = Difficulty::ALL.map(|difficulty| generate(Style::Classic, difficulty));
    let began = Instant::now();
    let mut dice = Dice::new(0);
    let found = (0..SAMPLES).filter_map(|_| scatter(&mut dice)).filter(is_hard).count();
    let sampled = found as f64 / began.elapsed().as_secs_f64();
    println!("Hard levels a second: {hard:.1} by mutation, {sampled:.1} by plain sampling");
    println!("({found} of {SAMPLES} samples): {:.1} times as many", hard / sampled);
}

/// Prints a row of the table, and gives the levels made in a second.
fn generate(style: Style, difficulty: Difficulty) -> f64 {
    let (mut times, mut slices, mut pars) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..SEEDS {
        let mut job = Clash.in_style(style, seed, difficulty).expect("Clash has both styles");
        let first = slices.len();
        pars.push(loop {
            let began = Instant::now();
            let made = job.advance();
            slices.push(began.elapsed());
            if let Some(made) = made {
                break made.par;
            }
        });
        times.push(slices[first..].iter().sum::<Duration>());
    }
    let [median, most, slowest] = [50, 95, 100].map(|share| percentile(&mut times, share));
    let [low, middle, high] = [0, 50, 100].map(|share| percentile(&mut pars, share));
    let (name, slice) = (difficulty.name(), percentile(&mut slices, 99));
    print!("{name:7} {median:10.1?} {most:10.1?} {slowest:10.1?} {slice:14.1?}");
    println!("   {low} to {high}, median {middle}");
    SEEDS as f64 / times.iter().sum::<Duration>().as_secs_f64()
}

fn percentile<T: Copy + Ord>(values: &mut [T], share: usize) -> T {
    values.sort_unstable();
    values[((values.len() - 1) * share).div_ceil(100)]
}

/// About as many pieces as a hard base has, anywhere on the board.
fn scatter(dice: &mut Dice) -> Option<Raid> {
    let mut tiles: Vec<Spot> = Tiles::ALL.into_iter().collect();
    dice.shuffle(&mut tiles);
    let mut setup = Setup::new(tiles.pop()?);
    setup.set_barbarian_level(dice.between(5..=12) as u8);
    for (letter, at) in "tcccaaaBZbb".chars().chain(['w'; 30]).zip(tiles) {
        let piece = Piece { kind: Kind::from_letter(letter)?, level: dice.between(1..=9) as u8 };
        setup.place(at, piece).ok()?;
    }
    Level::new(setup).map(Raid::new)
}

/// The baseline has it easier: it may give up on a slow level, and need not stop a charge.
fn is_hard(raid: &Raid) -> bool {
    let solve = |forbidden| Search::new(raid, 20_000, forbidden).finish();
    matches!(solve(""), Verdict::Win { turns: 20.., optimal: true, .. })
        && solve("xK") == Verdict::Unwinnable
}
