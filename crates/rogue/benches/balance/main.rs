//! How often each bot wins the expedition, and on which floor it dies.
//!
//! `cargo bench -p tilekeep-rogue --bench balance [-- SEEDS]`

mod bots;

use bots::Bot;
use tilekeep_engine::rules::Outcome;

fn main() {
    let seeds: u64 = std::env::args().skip(1).find_map(|it| it.parse().ok()).unwrap_or(500);
    println!("{seeds} seeds   wins  stalled  moves   gold  deaths on floors 1 to 10");
    for bot in [Bot::Random, Bot::Reckless, Bot::Careful] {
        let (mut wins, mut stalled, mut moves, mut gold, mut deaths) = (0, 0, 0, 0, [0; 10]);
        for record in (0..seeds).map(|seed| bot.run(seed)) {
            moves += record.moves.len() as u64;
            gold += u64::from(record.seen.number("gold"));
            match record.outcome {
                None => stalled += 1,
                Some(Outcome::Won) => wins += 1,
                Some(Outcome::Lost) => deaths[record.seen.number("floor") as usize - 1] += 1,
            }
        }
        let (name, share) = (format!("{bot:?}"), 100.0 * f64::from(wins) / seeds as f64);
        let (moves, gold) = (moves / seeds, gold / seeds);
        println!("{name:9} {share:5.1}% {stalled:8} {moves:6} {gold:6}  {deaths:?}");
    }
}
