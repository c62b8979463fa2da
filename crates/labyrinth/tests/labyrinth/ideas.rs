//! The ideas that a campaign level can teach, and how to tell that it needs one.
//!
//! - `monsters`: the par is shorter without them.
//! - `waiting`: every win at par steps into a wall or the edge.
//! - `detour`: every win at par takes a step away from the chest.
//! - `haste`: six steps north at the start make the maze unwinnable.
//! - `far-chest`: no win at par ends on the nearest chest.

use tilekeep_engine::grid::{Grid, Pos, distances};
use tilekeep_engine::play::Play;

use crate::support::{exhaust, open, par};

/// Whether the maze is lost, or its par changes, when `idea` is taken away.
pub fn is_needed(idea: &str, text: &str, seed: u64) -> bool {
    let game = open(text, seed);
    let Some(rounds) = par(&*game) else { return false };
    let chests = find(&*game, "Chest");
    match idea {
        "monsters" => par(&*open(&text.replace('M', " "), seed)) < Some(rounds),
        "waiting" => exhaust(&*game, rounds, |from, to| from != to).is_none(),
        "detour" => {
            let walk = walks(&*game, chests);
            exhaust(&*game, rounds, |from, to| walk[to] <= walk[from]).is_none()
        }
        "far-chest" => {
            let walk = walks(&*game, vec![game.focus()]);
            let nearest = chests.iter().copied().min_by_key(|&chest| walk[chest]);
            exhaust(&*game, rounds, |_, to| Some(to) == nearest || !chests.contains(&to)).is_none()
        }
        "haste" => {
            let mut late = game.copy();
            "wwwwww".chars().all(|wait| late.play(wait).is_ok() && late.ending().is_none())
                && par(&*late).is_none()
        }
        _ => panic!("no test takes away {idea}"),
    }
}

pub fn find(game: &dyn Play, name: &str) -> Vec<Pos> {
    game.size().positions().filter(|&pos| game.tile(pos).top().unwrap().name == name).collect()
}

pub fn walks(game: &dyn Play, starts: Vec<Pos>) -> Grid<Option<u32>> {
    distances(game.size(), starts, |pos| game.tile(pos).top().unwrap().name != "Wall")
}

const MONSTERS: [char; 6] = ['M', 'H', '<', '>', '^', 'v'];

/// The par of a hunt with its monsters taken away.
pub fn plain_way(text: &str) -> u32 {
    par(&*open(&text.replace(MONSTERS, " "), 0)).unwrap()
}

/// Whether taking away any one monster or boulder changes the par.
pub fn every_piece_matters(text: &str) -> bool {
    let without = |at: usize| par(&*open(&format!("{} {}", &text[..at], &text[at + 1..]), 0));
    let mut pieces = text.match_indices(|c| c == 'O' || MONSTERS.contains(&c));
    pieces.all(|(at, _)| without(at) != par(&*open(text, 0)))
}
