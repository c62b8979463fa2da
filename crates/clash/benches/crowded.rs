//! How many crowded extended raids the solver decides. docs/benchmarks.md has the figures.
//!
//! `cargo bench -p tilekeep-clash --bench crowded -- [RAIDS [STATES]]`

use std::env;
use std::error::Error;

use tilekeep_clash::level::Level;
use tilekeep_clash::loot::Ware;
use tilekeep_clash::piece::{Kind, Piece};
use tilekeep_clash::raid::Raid;
use tilekeep_clash::setup::Setup;
use tilekeep_clash::solve::Search;
use tilekeep_clash::tiles::{Spot, Tiles};
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Search as _, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1).filter(|arg| arg != "--bench");
    let raids = args.next().map_or(Ok(60), |arg| arg.parse())?;
    let budget = args.next().map_or(Ok(300_000), |arg| arg.parse())?;
    let (mut unproven, mut unknown, mut states) = (0, 0, 0);
    for seed in 0..raids {
        let mut search = Search::new(&crowded(seed).ok_or("a raid was refused")?, budget, "");
        let answer = match search.finish() {
            Verdict::Win { turns, optimal: true, .. } => format!("par {turns}"),
            Verdict::Unwinnable => "unwinnable".into(),
            Verdict::Win { turns, .. } => {
                unproven += 1;
                format!("won in {turns}, not proven shortest")
            }
            Verdict::Unknown { at_least } => {
                unknown += 1;
                format!("unknown, at least {at_least}")
            }
        };
        println!("seed {seed}: {answer}, {} states", search.states());
        states += search.states();
    }
    let undecided = unproven + unknown;
    println!("{undecided} of {raids} undecided, {unknown} of them with no win; {states} states");
    Ok(())
}

/// 10 defences, 20 Walls and some loot, anywhere on the board, with most wares on offer.
fn crowded(seed: u64) -> Option<Raid> {
    let mut dice = Dice::new(seed);
    let mut tiles = Vec::from_iter(Tiles::ALL);
    dice.shuffle(&mut tiles);
    let start = tiles.pop()?;
    let is_far = |at: &Spot| at.pos().steps_to(start.pos()) >= 7;
    let hall = tiles.remove(tiles.iter().position(is_far)?);
    let mut setup = Setup::new(start);
    setup.set_barbarian_level(dice.between(1..=8) as u8);
    setup.place(hall, Piece { kind: Kind::TownHall, level: dice.between(1..=6) as u8 }).ok()?;
    let camp = dice.percent(25).then_some('D');
    for (letter, at) in "ccaaBbMLFZgvGV".chars().chain(['w'; 20]).chain(camp).zip(tiles) {
        let piece = Piece { kind: Kind::from_letter(letter)?, level: dice.between(1..=3) as u8 };
        setup.place(at, piece).ok()?;
    }
    setup.set_purse(dice.between(0..=3), dice.between(2..=6)).ok()?;
    for ware in Ware::ALL {
        if dice.percent(75) {
            setup.offer(ware, dice.between(2..=4)).ok()?;
        }
    }
    Level::new(setup).map(Raid::new)
}
