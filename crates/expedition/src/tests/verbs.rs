use tilekeep_engine::grid::Direction;
use tilekeep_engine::rules::Rules;

use super::room;
use crate::item::Item;
use crate::monster::{Intent, Kind, Monster};
use crate::square::Square;

#[test]
fn a_strike_does_2_and_a_punch_1() {
    assert_eq!(room("@G").after("d").state(), "@10 G1");
    assert_eq!(room("@.B G").after("fds").state(), "@8 G2");
}

#[test]
fn choosing_a_verb_takes_no_turn_and_choosing_it_again_cancels() {
    let run = room("@G");
    assert_eq!(run.after("x").turns(), 0);
    assert_eq!(run.after("xx").digest(), run.digest());
    assert_eq!(run.after("x").refusal('s'), "There is nothing there to shove.");
}

#[test]
fn a_pit_kills_what_cannot_fly_and_pays_nothing() {
    let run = room("@G._").after("xd");
    assert_eq!((run.state().as_str(), run.score()), ("@10", 0));
    assert_eq!(room("@B._").after("xd").state(), "@10 B1");
    assert_eq!(room("@_").refusal('d'), "That is a pit. You can leap over it.");
}

#[test]
fn spikes_hurt_monsters_and_the_hero_alike_and_pay_double() {
    assert_eq!(room("@G^").after("xd").state(), "@10 G1");
    assert_eq!(room("@^").after("d").state(), "@8");
    assert_eq!([room("@K").after("d").score(), room("@K^").after("xd").score()], [10, 20]);
}

#[test]
fn a_slam_hurts_and_stuns_both() {
    assert_eq!(room("@G.R").after("xd").state(), "@10 G2z R3z");
    assert_eq!(room("@G#").after("rxd").state(), "@10 G2z");
}

#[test]
fn a_stun_costs_two_turns_and_cannot_be_renewed_while_it_lasts() {
    assert_eq!(room("@G#").after("xdrr").state(), "@10 G2");
    assert_eq!(room("@G#").after("xdrrr").state(), "@8 G2");
    let mut run = room("@G#").after("xd");
    run.fight.hero.shove_in = 0;
    assert_eq!(run.after("xd").state(), "@10 G1");
}

#[test]
fn a_heavy_monster_is_pushed_one_tile() {
    assert_eq!(room("@T._").after("xd").state(), "@10 T7");
    assert_eq!(room("@T_").after("xd").state(), "@10");
}

#[test]
fn a_pushed_monster_attacks_from_where_it_lands() {
    let mut run = room(".@ .. .. R.");
    let goblin = Monster::new(Kind::Goblin, Square::new(2, 2));
    run.fight.add(Monster { intent: Intent::Aim(Direction::Left), ..goblin });
    assert_eq!(run.after("xs").state(), "@10 R2 G3");
}

#[test]
fn a_leap_clears_pits_and_kicks_monsters_but_not_pillars() {
    assert_eq!(room("@_.").after("bd").fight.hero.at.pos().col, 3);
    assert_eq!(room("@G.").after("rbd").state(), "@10 G2");
    assert_eq!(room("@#. . _").refusal('b'), "There is nowhere to land.");
}

#[test]
fn shove_and_leap_recharge_in_four_turns() {
    assert_eq!(room("@").after("bdr").refusal('b'), "You can leap in 3 turns.");
    assert!(room("@").after("bdrrrr").legal_moves().has('b'));
    assert_eq!(room("@G_").after("xd").refusal('x'), "You can shove in 4 turns.");
}

#[test]
fn a_thrown_spear_must_be_fetched() {
    let thrown = room("@.G").after("fd");
    assert_eq!(
        (thrown.state(), thrown.refusal('f')),
        ("@10".into(), "Fetch your spear first.".into())
    );
    assert_eq!(thrown.after("dd").fight.hero.spear, None);
    assert_eq!(room("@#G").refusal('f'), "There is nothing in line to throw at.");
}

#[test]
fn a_spear_never_falls_into_a_pit() {
    let mut run = room("@..B");
    run.fight.ground.pits = [3, 4].into_iter().map(|col| Square::new(1, col)).collect();
    assert_eq!(run.after("fd").fight.hero.spear.unwrap().pos().col, 2);
}

#[test]
fn kegs_blow_up_one_another_and_whoever_is_near() {
    assert_eq!(room("@.00G").after("fd").state(), "@10");
    assert_eq!(room("@0").after("d").state(), "@7");
    assert_eq!(room("@0..G").after("xd").state(), "@10 01 G3");
    assert_eq!(room("@0.G").after("xd").state(), "@10");
}

#[test]
fn items_take_no_turn() {
    let carrying = |picture| {
        let mut run = room(picture);
        run.fight.hero.pack = [1; 3];
        run
    };
    let flashed = carrying("@G").after("r4");
    assert_eq!((flashed.turns(), flashed.after("r").state()), (1, "@10 G3".into()));
    assert_eq!(carrying("@G .R").after("5").state(), "@10 R1");
    assert_eq!(carrying("@.G").after("fd6").fight.hero.spear, None);
    assert_eq!(carrying("@.G").refusal('6'), "That would do nothing now.");
    assert_eq!(flashed.fight.hero.pack[Item::Flash as usize], 0);
}
