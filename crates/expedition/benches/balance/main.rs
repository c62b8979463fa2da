//! How often each bot wins the expedition, and how good each boon is.
//!
//! `cargo bench -p tilekeep-expedition [-- [SEEDS] [boons | moves | BOT]]`, where BOT is a part of
//! the names of the bots to run.

mod bots;

use bots::{Bot, Player};
use tilekeep_engine::rules::{Outcome, Rules};
use tilekeep_expedition::{Boon, FLOORS, Mode, Prize, Verb};

const PLANNER: Bot = Bot::Planner { turns: 3, without: None };
/// A win should take no more moves than this.
const LONG_RUN: usize = 600;

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let seeds = words.iter().find_map(|word| word.parse().ok()).unwrap_or(500);
    match words.iter().map(String::as_str).find(|word| word.parse::<u64>().is_err()) {
        Some("boons") => compare_boons(seeds),
        Some("moves") => {
            for seed in 0..seeds {
                let player = Player::new(PLANNER, seed).finish();
                println!("{seed} {:?} {}", player.run.outcome(), player.moves);
            }
        }
        name => compare_bots(seeds, name.unwrap_or_default()),
    }
}

fn has_won(player: &Player) -> bool {
    player.run.outcome() == Some(Outcome::Won)
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

fn compare_bots(seeds: u64, wanted: &str) {
    println!(
        "{seeds:4} seeds      wins stalled  a win's moves, most, long, turns, gold  deaths by floor"
    );
    let ahead = |turns, without| Bot::Planner { turns, without };
    let bots = [
        ("Random", Bot::Random),
        ("Careful", Bot::Careful),
        ("3 ahead", PLANNER),
        ("  no throw", ahead(3, Some(Verb::Throw))),
        ("  no shove", ahead(3, Some(Verb::Shove))),
        ("  no leap", ahead(3, Some(Verb::Leap))),
        ("2 ahead", ahead(2, None)),
        ("1 ahead", ahead(1, None)),
    ];
    for (name, bot) in bots.into_iter().filter(|(name, _)| name.contains(wanted)) {
        let players = Vec::from_iter((0..seeds).map(|seed| Player::new(bot, seed).finish()));
        let wins = Vec::from_iter(players.iter().filter(|it| has_won(it)));
        let mean = |of: fn(&Player) -> usize| {
            wins.iter().map(|it| of(it)).sum::<usize>() / wins.len().max(1)
        };
        let mut deaths = [0; FLOORS as usize];
        for lost in players.iter().filter(|it| it.run.outcome() == Some(Outcome::Lost)) {
            deaths[usize::from(lost.run.depth.floor) - 1] += 1;
        }
        println!(
            "{name:12} {:5.1}% {:7} {:14} {:5} {:5} {:6} {:5}  {deaths:?}",
            percent(wins.len(), players.len()),
            players.iter().filter(|it| it.run.outcome().is_none()).count(),
            mean(|it| it.moves.len()),
            wins.iter().map(|it| it.moves.len()).max().unwrap_or(0),
            wins.iter().filter(|it| it.moves.len() > LONG_RUN).count(),
            mean(|it| it.run.turns() as usize),
            mean(|it| it.run.score() as usize),
        );
    }
}

/// At one staircase of each run, plays on once with each of the three boons. The best pick is the
/// one that gets furthest, and then loses the least health.
fn compare_boons(seeds: u64) {
    let mut counts = [(0, 0, 0); Boon::ALL.len()];
    for seed in 0..seeds {
        // One that wins less often leaves a boon more room to matter.
        let mut player = Player::new(Bot::Planner { turns: 2, without: None }, seed);
        let floor = 1 + (seed % u64::from(FLOORS - 1)) as u8;
        while !player.is_done()
            && (player.run.mode, player.run.depth.floor) != (Mode::Stairs, floor)
        {
            player.act();
        }
        if player.is_done() {
            continue;
        }
        let results = ['1', '2', '3'].map(|letter| {
            let mut fork = player.clone();
            fork.make(letter);
            let end = fork.finish();
            let (depth, wounds) = (end.run.depth, end.run.fight.hero.tally.wounds);
            (has_won(&end), depth.floor, depth.room, std::cmp::Reverse(wounds))
        });
        for (offer, result) in player.run.offers.into_iter().zip(results) {
            let Some(Prize::Boon(boon)) = offer else { continue };
            let (offered, best, won) = &mut counts[boon as usize];
            *offered += 1;
            *best += usize::from(results.iter().filter(|&&other| other >= result).count() == 1);
            *won += usize::from(result.0);
        }
    }
    println!("{seeds:4} seeds  offered  best pick  wins with it");
    for (boon, (offered, best, won)) in Boon::ALL.into_iter().zip(counts) {
        let (best, won) = (percent(best, offered), percent(won, offered));
        println!("{:10} {offered:8} {best:9.0}% {won:12.0}%", boon.name());
    }
}
