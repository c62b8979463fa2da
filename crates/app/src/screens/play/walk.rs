//! Walking to a clicked tile.

use std::collections::{HashMap, HashSet, VecDeque};

use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Chance;
use tilekeep_engine::scene::{Forecast, Risk};

/// More tiles than a screen shows, and few enough to search within a frame or two.
const MOST_SEARCHED: usize = 50_000;
/// On a board up to this size, a game with no dice is played ahead along every way.
const MOST_FORESEEN: usize = 400;

pub struct Walk {
    pub target: Pos,
    /// The steps still to take, the last first, each with the tile that it starts from.
    steps: Vec<(Pos, Direction)>,
}

/// The best way found to a tile.
#[derive(Clone, Copy, Default)]
struct Way {
    /// Its length, and then how many of its steps are dangerous.
    cost: (u32, u32),
    last: Option<(Pos, Direction)>,
}

impl Walk {
    /// The safest of the shortest ways over open tiles and through doors, ending with a step into
    /// `target`.
    pub fn to(play: &dyn Play, target: Pos) -> Option<Self> {
        let ways = ways_towards(play, target);
        let into_wall = play.tile(target).top().is_none_or(|look| look.is_wall());
        let steps = std::iter::successors(ways.get(&target)?.last, |(pos, _)| ways[pos].last);
        Some(Self { target, steps: steps.skip(into_wall.into()).collect() })
    }

    pub fn route(&self) -> impl Iterator<Item = Pos> {
        self.steps.iter().map(|(pos, direction)| pos.step(*direction))
    }

    pub fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// The next step, or the danger that stops the walk.
    pub fn next_step(&mut self, play: &dyn Play) -> Result<Option<char>, String> {
        let step = self.steps.pop().filter(|(from, _)| *from == play.focus());
        step.map(|(_, direction)| safe_step(play, direction)).transpose()
    }
}

/// The letter of a step that may be taken without asking, or why it may not.
pub fn safe_step(play: &dyn Play, direction: Direction) -> Result<char, String> {
    match danger(&play.forecasts(), direction) {
        Some(danger) => Err(format!("Stopped before danger: {}.", danger.text)),
        None => Ok(direction.letter()),
    }
}

fn danger(forecasts: &[Forecast], direction: Direction) -> Option<&Forecast> {
    forecasts.iter().find(|next| next.letter == direction.letter() && next.risk > Risk::Owed)
}

/// Searches breadth first. Where the game cannot be played ahead, today's threats stand for later
/// ones.
fn ways_towards(play: &dyn Play, target: Pos) -> HashMap<Pos, Way> {
    let foreseen = play.chance() == Chance::None && play.size().area() <= MOST_FORESEEN;
    let threatened: HashSet<_> = play.threats().into_iter().map(|(pos, _)| pos).collect();
    let mut ways = HashMap::from([(play.focus(), Way::default())]);
    let mut games = HashMap::from([(play.focus(), play.copy())]);
    let mut queue = VecDeque::from([play.focus()]);
    while let Some(pos) = queue.pop_front().filter(|&pos| pos != target) {
        if ways.len() >= MOST_SEARCHED {
            break;
        }
        let ((length, dangers), game) = (ways[&pos].cost, games.remove(&pos));
        let forecasts = game.as_ref().map(|game| game.forecasts());
        for direction in Direction::ALL {
            let next = pos.step(direction);
            let Some(arrival) = arrival(play, next, target) else { continue };
            let is_dangerous = match &forecasts {
                Some(forecasts) => danger(forecasts, direction).is_some(),
                None => threatened.contains(&arrival),
            };
            let cost = (length + 1, dangers + u32::from(is_dangerous));
            match ways.get(&arrival) {
                Some(known) if known.cost <= cost => continue,
                Some(_) => drop(games.remove(&arrival)),
                None => queue.push_back(arrival),
            }
            ways.insert(arrival, Way { cost, last: Some((pos, direction)) });
            if let Some(mut after) = game.as_ref().filter(|_| foreseen).cloned()
                && after.advance(direction.letter())
                && after.focus() == arrival
            {
                games.insert(arrival, after);
            }
        }
    }
    ways
}

/// Where a step onto `next` ends, if a walk to `target` may take it.
fn arrival(play: &dyn Play, next: Pos, target: Pos) -> Option<Pos> {
    if next == target {
        Some(target)
    } else if play.size().contains(next) {
        play.leads_to(next).or(play.is_open(next).then_some(next))
    } else {
        None
    }
}
