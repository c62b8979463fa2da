//! Generated levels.

use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Generate, Generated};
use tilekeep_rogue::Rogue;

use crate::{fingerprint, par, survey};

fn generate(seed: u64, difficulty: Difficulty) -> Generated {
    Rogue.generate(seed, difficulty).finish()
}

#[test]
fn every_level_is_clean_and_sound_and_has_the_par_of_its_difficulty() {
    let cases = [
        (Difficulty::Easy, 100, 14..=20),
        (Difficulty::Normal, 30, 28..=38),
        (Difficulty::Hard, 6, 55..=70),
    ];
    for (difficulty, seeds, pars) in cases {
        for Generated { text, par: claimed } in (0..seeds).map(|seed| generate(seed, difficulty)) {
            assert!(Rogue.open(&text, 0).unwrap().warnings.is_empty(), "{text}");
            assert_eq!(survey(&text), [""; 0], "{text}");
            assert_eq!(par(&text), Some(claimed), "{text}");
            assert!(pars.contains(&claimed) && text.contains('G'), "{text}");
        }
    }
}

#[test]
fn the_catalogue_of_seeds_still_gives_the_same_levels() {
    let catalogue = Difficulty::ALL.map(|difficulty| {
        [1, 42, u64::MAX]
            .map(|seed| generate(seed, difficulty))
            .map(|it| (it.par, fingerprint(&it.text)))
    });
    let expected = [
        [(15, 1703328416), (18, 444992468), (20, 1434412779)],
        [(35, 893202766), (35, 697672370), (32, 695277207)],
        [(64, 495748870), (62, 1195974275), (62, 2705602320)],
    ];
    assert_eq!(catalogue, expected);
}
