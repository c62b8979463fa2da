use proptest::prelude::*;
use tilekeep_engine::game::Game;
use tilekeep_engine::grid::Pos;
use tilekeep_engine::report::Effect;
use tilekeep_engine::scene::Risk;
use tilekeep_labyrinth::Labyrinth;

use crate::ideas::find;
use crate::support::{cases, open, play, rolling, small_maze, won};

#[test]
fn a_forecast_gives_the_odds_of_each_step_that_is_not_plain() {
    let forecasts = open("M M/*@M/.#.", 0).forecasts();
    assert_eq!(
        Vec::from_iter(forecasts.iter().map(|f| (f.letter, &*f.text, f.risk))),
        [
            ('w', "44% to be caught", Risk::Hurts),
            ('d', "walk into a monster", Risk::Kills),
            ('s', "wait, 25% to be caught", Risk::Hurts),
            ('a', "take the chest and win", Risk::Safe),
        ]
    );
    assert_eq!(open("@  M", 0).forecasts(), []);
}

#[test]
fn threats_are_the_tiles_that_a_monster_can_step_to() {
    let threats = open("@#*./.M.M/.M..", 0).threats();
    let mut tiles = Vec::from_iter(threats.iter().map(|(pos, _)| pos.to_string()));
    tiles.sort();
    assert_eq!(tiles, ["0,3", "1,0", "1,2", "2,0", "2,2", "2,3"]);
}

#[test]
fn inspecting_a_tile_gives_its_odds() {
    assert_eq!(open("@ M", 0).describe(Pos::new(0, 1))[2], "25% that a monster steps here.");
}

#[test]
fn a_report_tells_of_a_lost_chest() {
    let report = open("@ #*M", rolling("a")).play('d').unwrap();
    let log = Vec::from_iter(report.log.iter().map(|remark| &*remark.text));
    assert_eq!(log, ["A monster destroys the chest at 0,3.", "No chest is left."]);
    let step = |from, to| Effect::Step { from: Pos::new(0, from), to: Pos::new(0, to) };
    assert_eq!(report.effects, [step(0, 1), step(4, 3), Effect::Destroyed { at: Pos::new(0, 3) }]);
}

#[test]
fn the_ending_says_how_the_game_was_lost() {
    let reason = |moves| play("@M", moves, "a").ending().unwrap().reason;
    assert_eq!(reason("d"), "You walked into the monster at 0,1.");
    assert_eq!(reason("w"), "A monster stepped onto you at 0,0.");
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn warnings_hold_for_every_seed_and_reveal_none(
        maze in small_maze(),
        seed: u64,
        letter in prop::sample::select(&['w', 'a', 's', 'd']),
    ) {
        let mut game = open(&maze, seed);
        let (forecasts, threats) = (game.forecasts(), game.threats());
        prop_assert_eq!(&forecasts, &open(&maze, 0).forecasts());
        prop_assert_eq!(&threats, &open(&maze, 0).threats());

        let before = find(&*game, "Monster");
        game.play(letter).unwrap();
        match forecasts.iter().find(|f| f.letter == letter).map_or(Risk::Safe, |f| f.risk) {
            Risk::Safe => prop_assert_ne!(won(&*game), Some(false)),
            Risk::Owed | Risk::Hurts | Risk::MayKill => prop_assert_ne!(won(&*game), Some(true)),
            Risk::Kills => prop_assert_eq!(won(&*game), Some(false)),
        }
        for monster in find(&*game, "Monster") {
            prop_assert!(before.contains(&monster) || threats.iter().any(|t| t.0 == monster));
        }
    }

    #[test]
    fn the_tiles_show_what_the_picture_does(maze in small_maze()) {
        let game = open(&maze, 0);
        let looks = Vec::from_iter(game.size().positions().map(|pos| game.tile(pos).top().unwrap()));
        prop_assert!(looks.iter().all(|look| Labyrinth.about().legend.contains(look)));
        prop_assert_eq!(String::from_iter(looks.iter().map(|l| l.ascii)), maze.replace('\n', ""));
    }
}
