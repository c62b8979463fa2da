//! A lower bound on the turns that a win still takes: the heuristic of the A* search.
//!
//! The player does one thing a turn. The turns that bring a troop to the Town Hall are therefore
//! spent before it hits, and no turn deals more than the strongest hit. The Angry Barbarian acts by
//! himself, so his steps and hits cost no turn.
//!
//! The bound is the walk to a tile from which the Town Hall can be hit, plus the hits. It is never
//! too high, because every doubt is settled in the player's favour. The Barbarian may walk through
//! buildings, jump once and use any chain that could ever form. The Angry Barbarian shares the
//! hits, and any push that a gust could give is free.
//!
//! With troops to deploy, the player is granted every troop and level that the loot still in play
//! could buy, and each troop is tried as the strongest to hit the Town Hall. A deployment counts as
//! a step. The Walls stand unless a turn is spent on a Sapper, who may then remove any of them. A
//! building in the way costs a turn, unless a chain, the Thief or the Angry Barbarian could fell it.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::arsenal::{Affordable, Arsenal};
use super::distance::NEVER;
use super::routes::{AllyRoutes, Obstacles, Routes};
use crate::level::Level;
use crate::piece::Kind;
use crate::state::State;
use crate::tiles::Tiles;
use crate::troop::Troop;

/// The most [`Routes`] that are kept, which take about 1 KiB each.
const MOST_ROUTES: usize = 10_000;

pub struct TurnBound {
    start: State,
    /// With the Walls of the start, and no building in the way.
    walled: Routes,
    /// Routes for each set of obstacles met so far. Only a raid with troops to deploy keeps them:
    /// it has so many more states that a closer bound is worth the work.
    others: Option<RefCell<HashMap<Obstacles, Routes>>>,
}

/// A troop that needs `away` turns to reach the Town Hall, and could hit it on every turn after.
#[derive(Clone, Copy)]
struct Striker {
    away: u8,
    attack: u16,
}

impl TurnBound {
    pub fn new(level: &Level, start: &State, arsenal: &Arsenal) -> Self {
        let obstacles = Obstacles { walls: start.standing(level, Kind::Wall), tolls: Tiles::NONE };
        let walled = Routes::new(level, start, arsenal, obstacles);
        Self { start: *start, walled, others: arsenal.has_allies().then(Default::default) }
    }

    /// No win from `state` takes fewer turns. `None` if no troop can get at the Town Hall.
    pub fn turns_left(&self, level: &Level, arsenal: &Arsenal, state: &State) -> Option<u16> {
        let Some(others) = &self.others else {
            let attack = Troop::Barbarian.attack(arsenal.top_level);
            let [barbarian, angry] = barbarians(&self.walled, arsenal, state, attack);
            return turns_to_fell(state.base.health[level.hall()], barbarian, angry);
        };
        let mut others = others.borrow_mut();
        if others.len() > MOST_ROUTES {
            others.clear();
        }
        let affordable = arsenal.affordable(level, state);
        let mut fewest = |walls, tolls, delay: u8, with_angry: bool| {
            let obstacles = Obstacles { walls, tolls };
            let new = || Routes::new(level, &self.start, arsenal, obstacles);
            let routes = &*others.entry(obstacles).or_insert_with(new);
            let attack = |troop: Troop| troop.attack(affordable.top_level(state, troop));
            let angry_attack = Troop::Angry.attack(state[Troop::Angry].level.max(1));
            let [barbarian, mut angry] =
                barbarians(routes, arsenal, state, attack(Troop::Barbarian));
            angry.attack = angry.attack.max(angry_attack);
            angry.away = if with_angry { angry.away } else { NEVER };
            let allies = [(Troop::Archer, &routes.archer), (Troop::Giant, &routes.giant)];
            let allies = allies.into_iter().filter_map(|(troop, ally_routes)| {
                let away =
                    ally_away(level, arsenal, state, &affordable, troop, ally_routes.as_ref()?);
                Some(Striker { away, attack: attack(troop) })
            });
            let turns = allies.chain([barbarian]).filter_map(|Striker { away, attack }| {
                let striker = Striker { away: away.saturating_add(delay), attack };
                turns_to_fell(state.base.health[level.hall()], striker, angry)
            });
            turns.min()
        };
        let tolls = tolls(level, state, &affordable);
        // The Angry Barbarian fells one building and leaves, so he either clears a way or helps.
        let mut either_way = |walls, delay| {
            let helped = fewest(walls, tolls, delay, true);
            let cleared =
                arsenal.has_angry(state).then(|| fewest(walls, Tiles::NONE, delay, false));
            helped.into_iter().chain(cleared.flatten()).min()
        };
        if state.fighter(Troop::Sapper).is_some() {
            return either_way(Tiles::NONE, 0);
        }
        let breached = affordable.can_deploy(Troop::Sapper).then(|| either_way(Tiles::NONE, 1));
        either_way(state.standing(level, Kind::Wall), 0).into_iter().chain(breached.flatten()).min()
    }
}

/// The buildings that cost a turn to get through: only the Angry Barbarian, or a turn that does not
/// hit the Town Hall, can fell them.
fn tolls(level: &Level, state: &State, affordable: &Affordable) -> Tiles {
    if Troop::Barbarian.chain(affordable.top_level(state, Troop::Barbarian)) > 1 {
        Tiles::NONE
    } else if state.fighter(Troop::Thief).is_some() || affordable.can_deploy(Troop::Thief) {
        state.buildings(level) - level.tiles_of(Kind::GoldStore) - level.tiles_of(Kind::ElixirStore)
    } else {
        state.buildings(level)
    }
}

/// The Barbarian and the Angry Barbarian.
fn barbarians(routes: &Routes, arsenal: &Arsenal, state: &State, attack: u16) -> [Striker; 2] {
    let (at, shield) = (state.barbarian().at, usize::from(arsenal.has_shield(state)));
    let angry = match state.fighter(Troop::Angry) {
        Some(angry) => routes.angry[angry.at],
        None if arsenal.has_king(state) => routes.uncalled[shield][at],
        None => NEVER,
    };
    [routes.barbarian[shield][at], angry].map(|away| Striker { away, attack })
}

/// The turns that bring the Archer or the Giant to the Town Hall: the one on the board, or a new one.
fn ally_away(
    level: &Level,
    arsenal: &Arsenal,
    state: &State,
    affordable: &Affordable,
    troop: Troop,
    ally_routes: &AllyRoutes,
) -> u8 {
    let onward = |troop| state.fighter(troop).map_or(NEVER, |it| ally_routes.onward[it.at]);
    if !affordable.can_deploy(troop) {
        return onward(troop);
    }
    let deployed = match level.tiles_of(Kind::Camp).leftmost() {
        Some(camp) => ally_routes.onward[camp].saturating_add(1),
        None => {
            let table = if arsenal.has_shield(state) {
                &ally_routes.after_jump
            } else {
                &ally_routes.onward
            };
            table[state.barbarian().at].min(onward(Troop::Archer)).min(onward(Troop::Giant)).max(1)
        }
    };
    deployed.min(onward(troop))
}

/// The turns in which two troops fell the Town Hall: the first to arrive lands every hit, or they
/// share them.
fn turns_to_fell(health: u8, one: Striker, other: Striker) -> Option<u16> {
    let (first, second) = if one.away <= other.away { (one, other) } else { (other, one) };
    let (health, [early, late]) = (u16::from(health), [first.away, second.away].map(u16::from));
    let alone = early + health.div_ceil(first.attack);
    (first.away < NEVER).then(|| match alone <= late || second.away == NEVER {
        true => alone,
        false => {
            let left = health - (late - early) * first.attack;
            late + left.div_ceil(first.attack + second.attack)
        }
    })
}
