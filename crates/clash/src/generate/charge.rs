//! A *charge* is a walk to the Town Hall by a shortest route. A base that a charge wins is too
//! easy.

use std::collections::HashSet;

use tilekeep_engine::grid::Direction;

use crate::moves::Move;
use crate::piece::Kind;
use crate::raid::Raid;
use crate::state::Outcome;
use crate::tiles::{PerTile, Spot, Tiles};
use crate::troop::Troop;

/// What it costs to reach the Town Hall from each tile.
type Costs = PerTile<u16>;

/// Whether any charge wins. Players mean different things by "shortest", so it tries five measures,
/// each given as the tiles that a route may cross and the cost of crossing one.
pub fn wins(raid: &Raid) -> bool {
    let Raid { level, state, .. } = raid;
    let off_walls = Tiles::ALL - level.tiles_of(Kind::Wall);
    let in_the_open = off_walls - level.buildings();
    let attack = Troop::Barbarian.attack(state.barbarian().level);
    let measures: [(Tiles, &dyn Fn(Spot) -> u16); 5] = [
        // As the crow flies, jumping a Wall or chaining along it where he can.
        (Tiles::ALL, &|_| 1),
        // The fewest steps, and the fewest turns, through whatever buildings are in the way.
        (off_walls, &|_| 1),
        (off_walls, &|at| 1 + state.hits_to_fell(at, attack)),
        // The fewest steps round the buildings, and round the Bombs as well.
        (in_the_open, &|_| 1),
        (in_the_open - level.tiles_of(Kind::Bomb), &|_| 1),
    ];
    measures.into_iter().any(|(open, toll)| wins_downhill(raid, &costs(level.hall(), open, toll)))
}

/// The least total `toll` of a route over `open` tiles, counting the tile that it starts on.
fn costs(hall: Spot, open: Tiles, toll: &dyn Fn(Spot) -> u16) -> Costs {
    let mut costs = Costs::filled(u16::MAX);
    costs[hall] = 0;
    let mut changed = Tiles::of(hall);
    while !changed.is_empty() {
        for from in std::mem::take(&mut changed) {
            for at in Tiles::of(from).beside() & open {
                if costs[from] + toll(at) < costs[at] {
                    costs[at] = costs[from] + toll(at);
                    changed |= Tiles::of(at);
                }
            }
        }
    }
    costs
}

/// Whether any route wins that always steps to a neighbour of the least cost. It plays them all.
fn wins_downhill(Raid { level, state, .. }: &Raid, costs: &Costs) -> bool {
    let (mut seen, mut waiting) = (HashSet::new(), vec![*state]);
    while let Some(state) = waiting.pop() {
        let at = state.barbarian().at;
        let least = Tiles::of(at).beside().into_iter().map(|to| costs[to]).min();
        let is_downhill = |to: &Spot| Some(costs[*to]) == least && costs[*to] < costs[at];
        for direction in Direction::ALL {
            let Some(to) = at.step(direction).filter(is_downhill) else { continue };
            let mut shielded = state;
            let can_jump = level.tiles_of(Kind::Wall).has(to)
                && shielded.play(level, Move::Shield, &mut ()).is_ok();
            for mut next in [state].into_iter().chain(can_jump.then_some(shielded)) {
                let moved = next.play(level, Move::Step(direction), &mut ()).is_ok();
                match next.outcome(level) {
                    Some(Outcome::Won) => return true,
                    None if moved && seen.insert(next) => waiting.push(next),
                    _ => {}
                }
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn charge_wins(level: &str) -> bool {
        wins(&Raid::new(crate::text::read(level).unwrap().level))
    }

    #[test]
    fn one_safe_route_among_the_shortest_is_enough() {
        assert!(charge_wins("0 0  t 2 2  b 0 1  u 0 1 17"));
        assert!(!charge_wins("0 0  t 2 2  b 0 1  u 0 1 17  b 1 0  u 1 0 17"));
    }

    #[test]
    fn a_charge_goes_round_a_bomb_but_not_round_a_cannons_range() {
        assert!(charge_wins("0 0  t 0 6  b 0 3  u 0 3 17"));
        assert!(!charge_wins("0 0  t 0 6  c 1 3  u 1 3 17"));
    }

    #[test]
    fn a_charge_fights_through_a_gate_and_jumps_a_wall() {
        assert!(charge_wins("0 0  t 0 6  W 9 3 v 9  c 0 3"));
        assert!(charge_wins("0 0  U 4  t 0 6  W 9 3 v 10"));
        assert!(!charge_wins("0 0  U 3  t 0 6  W 9 3 v 10"));
    }
}
