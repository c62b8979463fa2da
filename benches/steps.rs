//! Steps a second in each game: by the rules alone, with a fresh observation, and with words.
//!
//! `cargo bench --bench steps`

use std::hint::black_box;
use std::time::Instant;

use tilekeep_engine::observation::Observation;
use tilekeep_engine::play::Play;
use tilekeep_engine::random::Dice;
use tilekeep_library::GAMES;
use tilekeep_library::levels::{built_ins, own_level};

/// Random games are played until they hold this many moves, and none is longer than `LONGEST`.
const MOVES: usize = 200_000;
const LONGEST: usize = 200;

type Recorded = (Box<dyn Play>, String);

fn record(starts: &[Box<dyn Play>]) -> Vec<Recorded> {
    let (mut dice, mut games, mut total) = (Dice::new(1), Vec::new(), 0);
    for start in starts.iter().cycle() {
        let (mut play, mut moves) = (start.copy(), String::new());
        while play.outcome().is_none() && moves.len() < LONGEST {
            let Some(letter) = dice.pick(&Vec::from_iter(play.legal_moves().iter())) else { break };
            play.advance(letter);
            moves.push(letter);
        }
        total += moves.len();
        games.push((start.copy(), moves));
        if total >= MOVES {
            break;
        }
    }
    games
}

/// Millions of steps a second, the best of five rounds.
fn rate(games: &[Recorded], mut step: impl FnMut(&mut dyn Play, char)) -> f64 {
    let steps: usize = games.iter().map(|(_, moves)| moves.len()).sum();
    let round = |_| {
        let began = Instant::now();
        for (start, moves) in games {
            let mut play = start.copy();
            moves.chars().for_each(|letter| step(&mut *play, letter));
        }
        steps as f64 / began.elapsed().as_secs_f64() / 1e6
    };
    (0..5).map(round).fold(0.0, f64::max)
}

fn main() {
    println!("million steps a second    words    rules   ratio  observed");
    for &game in GAMES {
        let levels = built_ins(game).into_iter().chain(own_level(game));
        let starts = levels.flat_map(|level| (0..4).map(move |seed| level.open(Some(seed), 0)));
        let games = record(&Vec::from_iter(starts.map(|opened| opened.expect("it opens").start)));

        let words = rate(&games, |play, letter| drop(black_box(play.play(letter))));
        let rules = rate(&games, |play, letter| assert!(play.advance(letter)));
        let observed = rate(&games, |play, letter| {
            play.advance(letter);
            black_box(Observation::of(play, game.about().observation, None));
        });
        let (title, ratio) = (game.about().title, rules / words);
        println!("{title:22} {words:8.2} {rules:8.2} {ratio:6.1}x {observed:9.2}");
    }
}
