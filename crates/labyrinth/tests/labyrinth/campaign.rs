use tilekeep_engine::game::Game;
use tilekeep_labyrinth::Labyrinth;
use tilekeep_levels::campaign;

use crate::ideas::is_needed;
use crate::support::{exhaust, open, par};

#[test]
fn every_level_is_a_clean_maze_that_fits_a_small_terminal() {
    let levels = campaign("labyrinth");
    assert!(levels.len() >= 15);
    for (entry, text) in levels {
        let opened = Labyrinth.open(text, 0).unwrap();
        assert!(opened.warnings.is_empty() && Labyrinth.recognises(text), "{}", entry.file);
        assert_eq!(opened.level.level_text(), text);
        let size = opened.level.size();
        assert!(size.rows <= 17 && size.cols <= 21, "{}", entry.file);
        assert!(entry.advice.is_some_and(|line| line.len() < 76), "{}", entry.file);
    }
}

#[test]
fn every_par_is_the_fewest_rounds_for_its_seed() {
    for (entry, text) in campaign("labyrinth") {
        let game = open(text, entry.seed.unwrap());
        assert_eq!(par(&*game), entry.par, "{}", entry.file);
        assert_eq!(exhaust(&*game, entry.par.unwrap(), |_, _| true), entry.par, "{}", entry.file);
    }
}

#[test]
fn every_level_needs_what_it_teaches() {
    assert!(campaign("labyrinth").iter().any(|(entry, _)| !entry.teaches.is_empty()));
    for (entry, text) in campaign("labyrinth") {
        for idea in &entry.teaches {
            assert!(is_needed(idea, text, entry.seed.unwrap()), "{}: {idea}", entry.file);
        }
    }
}

#[test]
fn the_first_level_is_short_cannot_be_lost_and_needs_no_idea() {
    let (entry, text) = &campaign("labyrinth")[0];
    assert!(!text.contains('M') && entry.par < Some(10));
    for idea in ["monsters", "waiting", "detour", "far-chest", "haste"] {
        assert!(!is_needed(idea, text, 0), "{idea}");
    }
}
