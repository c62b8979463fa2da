//! The search for the fewest steps that gather the gold and reach the stairs.
//!
//! Walking to the nearest pile each time gives a first plan. Then it finds the shortest way between
//! each two piles, and [`Tours`] finds their best order. If the budget ends before that, the first
//! plan is the answer, and is not called the shortest.

use std::collections::BTreeSet;
use std::sync::Arc;

use tilekeep_engine::grid::Pos;
use tilekeep_engine::search::{Job, Search, Verdict};

use super::prospects::Prospects;
use super::tours::{MOST_PILES, NO_WAY, Stop, TourEnd, Tours};
use crate::level::Level;
use crate::routes::{Flood, SLICE};

/// Setting up a flood over this many tiles takes about as long as expanding one.
const TILES_PER_STATE: usize = 64;

enum Stage {
    /// Making the first plan: each time, walk to the nearest pile from which enough others can
    /// still be reached.
    Nearest {
        moves: String,
        left: BTreeSet<Pos>,
        needed: u32,
    },
    /// Finding the ways from the next stop.
    Measuring(Ways),
    Touring(Tours),
}

/// The shortest ways from one stop.
struct Ways {
    to_pile: Vec<Option<String>>,
    to_stairs: Option<String>,
}

pub struct AllGoldSearch {
    level: Arc<Level>,
    prospects: Prospects,
    /// The piles from which the stairs can be reached, in reading order.
    piles: Vec<Pos>,
    hero: Pos,
    needed: u32,
    stage: Stage,
    flood: Flood,
    /// The shortest so far.
    plan: Option<String>,
    /// From each pile, and then from the hero.
    ways: Vec<Ways>,
    states: u64,
    budget: u64,
}

impl AllGoldSearch {
    pub fn new(
        level: Arc<Level>,
        hero: Pos,
        mut piles: BTreeSet<Pos>,
        needed: u32,
        budget: u64,
    ) -> Self {
        let prospects = Prospects::new(&level, hero, &piles);
        piles.retain(|&pile| prospects.from(pile).is_some());
        Self {
            flood: Flood::new(&level, hero),
            level,
            prospects,
            piles: piles.iter().copied().collect(),
            hero,
            needed,
            stage: Stage::Nearest { moves: String::new(), left: piles, needed },
            plan: None,
            ways: Vec::new(),
            states: 0,
            budget,
        }
    }

    /// Does a state's worth of work, or a few.
    fn work(&mut self) -> Option<Verdict> {
        match &mut self.stage {
            Stage::Nearest { moves, left, needed } => {
                self.states += 1;
                let Some((pos, _)) = self.flood.spread(&self.level) else {
                    return Some(Verdict::Unwinnable);
                };
                if *needed == 0 && self.level.has_stairs(pos) {
                    self.plan = Some(std::mem::take(moves) + &self.flood.moves_to(pos));
                    if self.needed == 0 || self.piles.len() > MOST_PILES {
                        return Some(self.settle(self.needed == 0));
                    }
                    self.measure_next();
                } else if *needed > 0
                    && self.prospects.from(pos) >= Some(*needed)
                    && left.remove(&pos)
                {
                    *moves += &self.flood.moves_to(pos);
                    *needed -= 1;
                    self.flood_from(pos);
                }
            }
            Stage::Measuring(ways) => {
                self.states += 1;
                let Some((pos, _)) = self.flood.spread(&self.level) else {
                    self.measure_next();
                    return None;
                };
                if let Ok(pile) = self.piles.binary_search(&pos) {
                    ways.to_pile[pile] = Some(self.flood.moves_to(pos));
                } else if self.level.has_stairs(pos) {
                    ways.to_stairs.get_or_insert_with(|| self.flood.moves_to(pos));
                }
            }
            Stage::Touring(tours) => {
                if let TourEnd::Shortest(order) = tours.expand(&mut self.states)? {
                    self.plan = self.moves(&order);
                }
                return Some(self.settle(true));
            }
        }
        None
    }

    fn flood_from(&mut self, pos: Pos) {
        self.flood = Flood::new(&self.level, pos);
        self.states += (self.level.size().area() / TILES_PER_STATE) as u64;
    }

    fn stops(&self) -> impl Iterator<Item = Pos> {
        self.piles.iter().copied().chain([self.hero])
    }

    /// Keeps the ways just found, and goes on to the next stop or else to the tours.
    fn measure_next(&mut self) {
        let none_yet = Ways { to_pile: vec![None; self.piles.len()], to_stairs: None };
        if let Stage::Measuring(ways) =
            std::mem::replace(&mut self.stage, Stage::Measuring(none_yet))
        {
            self.ways.push(ways);
        }
        let next = self.stops().nth(self.ways.len());
        if let Some(stop) = next {
            return self.flood_from(stop);
        }
        let steps = |way: &Option<String>| way.as_ref().map_or(NO_WAY, |moves| moves.len() as u32);
        let stops = self.stops().zip(&self.ways).map(|(pos, ways)| Stop {
            to_pile: ways.to_pile.iter().map(steps).collect(),
            to_stairs: steps(&ways.to_stairs),
            prospect: self.prospects.from(pos).unwrap_or(0),
        });
        self.stage = Stage::Touring(Tours::new(stops.collect(), self.needed, steps(&self.plan)));
    }

    fn moves(&self, order: &[usize]) -> Option<String> {
        let (mut moves, mut from) = (String::new(), self.ways.last()?);
        for &pile in order {
            moves += from.to_pile[pile].as_ref()?;
            from = &self.ways[pile];
        }
        Some(moves + from.to_stairs.as_ref()?)
    }

    /// Answers with the best plan so far.
    fn settle(&mut self, optimal: bool) -> Verdict {
        match self.plan.take() {
            Some(moves) => Verdict::Win { turns: moves.len() as u32, moves, optimal },
            None => Verdict::Unknown { at_least: self.needed },
        }
    }
}

impl Job for AllGoldSearch {
    type Output = Verdict;

    fn advance(&mut self) -> Option<Verdict> {
        if self.prospects.from(self.hero) < Some(self.needed) {
            return Some(Verdict::Unwinnable);
        }
        let slice_end = self.states + u64::from(SLICE);
        while self.states < slice_end {
            if self.states >= self.budget {
                return Some(self.settle(false));
            } else if let Some(verdict) = self.work() {
                return Some(verdict);
            }
        }
        None
    }
}

impl Search for AllGoldSearch {
    fn states(&self) -> u64 {
        self.states.min(self.budget)
    }
}
