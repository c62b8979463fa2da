//! Walking to a clicked tile.

use std::collections::{HashMap, VecDeque};

use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::play::Play;
use tilekeep_engine::scene::Risk;

/// More tiles than a screen shows, and few enough to search within a frame or two.
const MOST_SEARCHED: usize = 50_000;

/// The steps still to take, the last first, each with the tile that it starts from.
pub struct Walk(Vec<(Pos, Direction)>);

impl Walk {
    /// A shortest way over open tiles and through doors, ending with a step into `target`.
    pub fn to(play: &dyn Play, target: Pos) -> Option<Self> {
        let mut came = HashMap::from([(play.focus(), None)]);
        let mut queue = VecDeque::from([play.focus()]);
        while let Some(pos) = queue.pop_front().filter(|_| came.len() < MOST_SEARCHED) {
            for direction in Direction::ALL {
                let next = pos.step(direction);
                if next == target {
                    let into_wall = play.tile(target).top().is_none_or(|look| look.is_wall());
                    let way = std::iter::successors(Some((pos, direction)), |(pos, _)| came[pos]);
                    return Some(Self(way.skip(into_wall.into()).collect()));
                } else if play.size().contains(next)
                    && let Some(arrival) =
                        play.leads_to(next).or(play.is_open(next).then_some(next))
                {
                    came.entry(arrival).or_insert_with(|| {
                        queue.push_back(arrival);
                        Some((pos, direction))
                    });
                }
            }
        }
        None
    }

    pub fn route(&self) -> impl Iterator<Item = Pos> {
        self.0.iter().map(|(pos, direction)| pos.step(*direction))
    }

    pub fn is_over(&self) -> bool {
        self.0.is_empty()
    }

    /// The next step, or the danger that stops the walk.
    pub fn next_step(&mut self, play: &dyn Play) -> Result<Option<char>, String> {
        let step = self.0.pop().filter(|(from, _)| *from == play.focus());
        let Some(letter) = step.map(|(_, direction)| direction.letter()) else { return Ok(None) };
        match play.forecasts().iter().find(|next| next.letter == letter && next.risk > Risk::Safe) {
            Some(danger) => Err(format!("Stopped before danger: {}.", danger.text)),
            None => Ok(Some(letter)),
        }
    }
}
