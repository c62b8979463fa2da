use std::any::Any;

use proptest::prelude::*;
use tilekeep_engine::game::{Game, Start};
use tilekeep_engine::grid::Pos;
use tilekeep_engine::play::Play;
use tilekeep_engine::random::Dice;
use tilekeep_engine::rules::Rules;
use tilekeep_labyrinth::{Labyrinth, Quest};

use crate::ideas::find;
use crate::support::{cases, open, play, rolling, shown, small_hunt, small_maze, won};

fn after(maze: &str, moves: &str, rolls: &str) -> String {
    shown(&*play(maze, moves, rolls))
}

#[test]
fn the_player_steps_north_west_south_or_east() {
    let ends = ["w", "a", "s", "d"].map(|step| play(".../.@./...", step, "").focus());
    assert_eq!(ends, [Pos::new(0, 1), Pos::new(1, 0), Pos::new(2, 1), Pos::new(1, 2)]);
}

#[test]
fn a_wall_or_the_edge_stops_him_and_the_round_goes_on() {
    assert_eq!(after("@# M ", "d", "d"), "@#  M");
    assert_eq!(after("@# M ", "a", "a"), "@#M  ");
    assert_eq!(play("@#", "wasd", "").turns(), 4);
}

#[test]
fn another_letter_is_no_round() {
    let mut game = open("@ M", 0);
    assert!(game.play('r').is_err());
    assert_eq!((game.turns(), game.snapshot()), (0, open("@ M", 0).snapshot()));
}

#[test]
fn stepping_on_a_monster_loses_before_any_monster_moves() {
    let game = play("@M M ", "d", "dd");
    assert_eq!((shown(&*game), won(&*game)), (" M M ".into(), Some(false)));
}

#[test]
fn stepping_on_a_chest_wins_before_any_monster_moves() {
    let game = play("@*M", "d", "a");
    assert_eq!((shown(&*game), won(&*game)), (" @M".into(), Some(true)));
}

#[test]
fn a_monster_stays_at_a_wall_the_edge_or_another_monster() {
    assert_eq!(after("@#M ", "w", "a"), "@#M ");
    assert_eq!(after("@#M ", "w", "s"), "@#M ");
    assert_eq!(after("@#MM ", "w", "dd"), "@#M M");
    assert_eq!(after("@#M M", "w", "da"), "@# MM");
}

#[test]
fn a_monster_may_follow_one_that_has_already_moved() {
    assert_eq!(after("@# MM", "w", "aa"), "@#MM ");
}

#[test]
fn monsters_move_in_reading_order_of_where_the_round_found_them() {
    // The first steps down to the right of the second, and so rolls second in the next round.
    assert_eq!(after("@#..M./##M...", "w", "sw"), "@#M   /##  M ");
    assert_eq!(after("@#..M./##M...", "ww", "ssdw"), "@#  M /## M  ");
}

#[test]
fn a_monster_picks_each_direction_with_equal_chance() {
    let mut counts = std::collections::BTreeMap::new();
    for seed in 0..4000 {
        let mut game = open("@#.../##.M./##...", seed);
        game.play('w').unwrap();
        *counts.entry(find(&*game, "Monster")).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 4);
    assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_monster_destroys_a_chest_for_good_and_the_game_goes_on() {
    let game = play("@#*M", "ww", "ad");
    assert_eq!((shown(&*game), won(&*game)), ("@# M".into(), None));
    assert_eq!(won(&*play("@ *M", "wdd", "add")), None);
}

#[test]
fn a_monster_that_catches_the_player_is_the_last_to_move() {
    let game = play("M @M M ", "w", "dad");
    assert_eq!((shown(&*game), won(&*game)), (" MM  M ".into(), Some(false)));
}

#[test]
fn a_monster_may_step_where_the_player_just_was() {
    let game = play("M@ ", "d", "d");
    assert_eq!((shown(&*game), won(&*game)), (" M@".into(), None));
}

#[test]
fn a_copy_keeps_its_chests_and_its_dice() {
    let mut game = open("@#*M", rolling("a"));
    let mut copy = game.copy();
    game.play('w').unwrap();
    assert_eq!((shown(&*copy), game.level_text()), ("@#*M".into(), "@#*M\n".into()));
    copy.play('w').unwrap();
    assert_eq!(copy.snapshot(), game.snapshot());
}

/// These may never change: stored games and share codes depend on them.
#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    let Start::Level(field) = Labyrinth.about().start else { panic!("no default field") };
    let catalogue = [0, 1, 2, 42, 2026, u64::MAX].map(|seed| {
        let mut game = open(field, seed);
        while game.ending().is_none() {
            game.play('s').unwrap();
        }
        let monsters: Vec<_> = find(&*game, "Monster").iter().map(Pos::to_string).collect();
        format!("{seed}: caught in round {} with {}", game.turns(), monsters.join(" "))
    });
    assert_eq!(
        catalogue,
        [
            "0: caught in round 5 with 3,1 3,9",
            "1: caught in round 37 with 1,4 3,9",
            "2: caught in round 7 with 3,5 3,9",
            "42: caught in round 108 with 1,6 3,9",
            "2026: caught in round 2 with 2,5 3,9",
            "18446744073709551615: caught in round 35 with 1,5 3,9"
        ]
    );
}

/// A round written the plainest way, on the picture itself. Says whether the game has ended.
fn plain_round(rows: &mut [Vec<u8>], step: usize, dice: &mut Dice) -> bool {
    let all = |rows: &[Vec<u8>], glyph| -> Vec<(usize, usize)> {
        let tiles = (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |col| (row, col)));
        tiles.filter(|&(row, col)| rows[row][col] == glyph).collect()
    };
    let walk = |rows: &mut [Vec<u8>], (row, col): (usize, usize), step: usize, stops: &[u8]| {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][step];
        let (to_row, to_col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        let met = *rows.get(to_row)?.get(to_col).filter(|met| !stops.contains(met))?;
        let walker = std::mem::replace(&mut rows[row][col], b' ');
        rows[to_row][to_col] = if met == b'M' { met } else { walker };
        Some(met)
    };
    let (player, monsters) = (all(rows, b'@')[0], all(rows, b'M'));
    matches!(walk(rows, player, step, b"#"), Some(b'M' | b'*'))
        || monsters.iter().any(|&at| walk(rows, at, dice.below(4) as usize, b"#M") == Some(b'@'))
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn any_game_matches_a_plain_model_of_the_rules(
        maze in small_maze(),
        seed: u64,
        steps in prop::collection::vec(0..4usize, 0..40),
    ) {
        let mut game = open(&maze, seed);
        let mut rows: Vec<Vec<u8>> = maze.lines().map(Vec::from).collect();
        let mut dice = Dice::new(seed);
        for step in steps {
            game.play(['w', 'd', 's', 'a'][step]).unwrap();
            let ended = plain_round(&mut rows, step, &mut dice);
            prop_assert_eq!(shown(&*game).into_bytes(), rows.join(&b'/'));
            prop_assert_eq!(game.ending().is_some(), ended);
            if ended {
                break;
            }
            let saved = game.snapshot().unwrap().text;
            prop_assert_eq!(open(&saved, 0).level_text(), saved);
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    /// A large maze is copied in another way than a small one.
    #[test]
    fn a_maze_plays_alike_at_any_size_and_copied_over_any_other(
        maze in small_hunt("MHO>v*"),
        seed: u64,
        moves in "[wasdr]{12}",
    ) {
        let quest = |text: &str| -> Quest {
            *(open(text, seed) as Box<dyn Any>).downcast().unwrap()
        };
        let wall = "#".repeat(400);
        let wide = String::from_iter(maze.lines().map(|row| format!("{row}{wall}\n")));
        let (mut expected, mut games) = (quest(&maze), [quest(&maze), quest(&wide)]);
        let mut spares = [quest(&wide), quest(&maze)];
        for (round, letter) in moves.chars().enumerate() {
            expected.advance(letter);
            for (game, spare) in games.iter_mut().zip(&mut spares) {
                spare.clone_from(game);
                std::mem::swap(game, spare);
                game.advance(letter);
                prop_assert_eq!(game.digest(), expected.digest());
                prop_assert_eq!(won(game), won(&expected));
            }
            spares.rotate_left(round % 2);
        }
    }
}
