//! What the rules trait promises, for every game at every version.

use std::collections::HashMap;

use tilekeep_engine::game::Game;
use tilekeep_engine::observation::Observation;
use tilekeep_engine::play::Play;
use tilekeep_engine::random::Dice;
use tilekeep_library::GAMES;
use tilekeep_library::levels::{built_ins, own_level};

/// Calls `check` before each move of a random game of each level, and then makes that move.
fn each_move(mut check: impl FnMut(&'static dyn Game, &mut Box<dyn Play>, char)) {
    let mut dice = Dice::new(12);
    for game in GAMES.iter().flat_map(|game| game.versions()) {
        let own = own_level(game).into_iter().flat_map(|level| vec![level; 10]);
        for level in built_ins(game).into_iter().chain(own) {
            let mut play = game.open(&level.text, dice.next_u64()).unwrap().level;
            for _ in 0..60 {
                let legal = Vec::from_iter(play.legal_moves().iter());
                let Some(letter) = dice.pick(&legal).filter(|_| play.outcome().is_none()) else {
                    break;
                };
                check(game, &mut play, letter);
            }
        }
    }
}

#[test]
fn the_legal_moves_are_those_that_are_not_refused() {
    each_move(|game, play, letter| {
        for other in game.about().commands.iter().map(|it| it.letter).chain("wasd?é".chars()) {
            let mut copy = play.copy();
            let made = copy.advance(other);
            assert_eq!(made, play.legal_moves().has(other), "{other} in {}", game.about().id);
            assert!(made || copy.digest() == play.digest(), "refusing {other} changed the game");
        }
        play.advance(letter);
    });
}

#[test]
fn telling_a_move_and_making_it_on_another_thread_give_the_same_game() {
    each_move(|_, play, letter| {
        let mut silent = play.copy();
        let digest = std::thread::spawn(move || silent.advance(letter).then(|| silent.digest()));
        play.play(letter).unwrap();
        assert_eq!(digest.join().unwrap(), Some(play.digest()));
    });
}

/// Besides its first step, a game may allocate once, to stop sharing its loot or chests with the
/// level. A step that builds a new floor is no ordinary one.
#[test]
fn an_ordinary_step_allocates_nothing() {
    let (mut steps, mut allocating) = (0, 0);
    each_move(|game, play, letter| {
        let (turns, size) = (play.turns(), play.size());
        let counted = allocation_counter::measure(|| {
            assert!(play.legal_moves().has(letter) && play.advance(letter));
        });
        let allocated = counted.count_total > 0 && size == play.size();
        allocating = if turns == 0 { 0 } else { allocating + u32::from(allocated) };
        assert!(allocating <= 1, "{letter} on turn {turns} of {} allocates", game.about().id);
        steps += 1;
    });
    assert!(steps > 2000, "only {steps} steps were counted");
}

#[test]
fn observations_keep_to_their_schema_and_positions_that_differ_have_other_digests() {
    let mut seen_with = HashMap::new();
    each_move(|game, play, letter| {
        let schema = game.about().observation;
        let Observation { planes: values, numbers, .. } = Observation::of(&**play, schema, None);
        let planes = schema.planes.iter().zip(values.chunks(play.size().area()));
        let tiles = planes.flat_map(|(field, plane)| plane.iter().map(move |&n| (field, n.into())));
        for (field, value) in schema.numbers.iter().zip(numbers.clone()).chain(tiles) {
            assert!(field.kinds.is_empty() || value < field.kinds.len() as i32, "{}", field.name);
        }
        assert!(values.iter().any(|&value| value > 0));

        let position = (game.about().versioned_id(), play.level_text(), play.digest());
        let view = (values, numbers);
        assert_eq!(*seen_with.entry(position).or_insert_with(|| view.clone()), view);
        play.advance(letter);
    });
}
