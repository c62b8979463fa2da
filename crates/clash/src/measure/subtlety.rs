//! How a raid's wins at par look to a player. The measures are not calibrated on people.
//!
//! A move is *tempting* if it hits a building, takes loot, deploys a troop or ends nearer to the
//! Town Hall. Any other turn *looks wrong*. A turn *stands still* if the troop in command does not
//! step or jump to another tile, or is blown back. So a blow stands still too.

use tilekeep_engine::grid::{Grid, distances};
use tilekeep_engine::search::Verdict;
use tilekeep_engine::sliced::run;

use crate::event::Event;
use crate::level::Level;
use crate::moves::Move;
use crate::piece::Kind;
use crate::raid::Raid;
use crate::solve::{ParWins, Search};
use crate::state::{Outcome, State};
use crate::tiles::{BOARD, Spot};

/// How much a player must see to win at par.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subtlety {
    /// The most turns in a row for which any win at par stands still.
    pub longest_stand: u32,
    /// The fewest detours in any win at par. A detour is a run of turns that look wrong.
    pub detours: u32,
    /// In the win with the fewest detours, the turns at which a tempting move would lose later on.
    pub traps: u32,
}

impl Subtlety {
    /// One number for how hard it is. A detour must be found, and a trap only avoided.
    pub fn depth(self) -> u32 {
        2 * self.detours + self.traps
    }
}

/// A trap that takes more than `budget` states to prove is not counted.
pub async fn subtlety(raid: &Raid, par: u32, budget: u64) -> Option<Subtlety> {
    let wins = ParWins::new(raid, par, budget).await?;
    let onlooker = Onlooker::new(&raid.level);
    let turns = wins
        .steps
        .iter()
        .map(|step| onlooker.watch(&mut { wins.positions[step.from] }, step.moves()));
    let turns = Vec::from_iter(turns);
    let Way { detours, positions } = fewest_detours(&wins, &turns)?;
    let mut traps = 0;
    for position in positions {
        traps += u32::from(has_trap(raid, &onlooker, wins.positions[position], budget).await);
    }
    Some(Subtlety { longest_stand: longest_stand(&wins, &turns), detours, traps })
}

/// The measures of a single winning plan, which are far quicker to take than [`subtlety`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlanMeasures {
    pub longest_stand: u32,
    pub detours: u32,
}

impl PlanMeasures {
    pub fn of(raid: &Raid, plan: &str) -> Self {
        let (onlooker, mut state) = (Onlooker::new(&raid.level), raid.state);
        let (mut measures, mut stand, mut in_detour) = (Self::default(), 0, false);
        for choice in plan.chars().filter_map(Move::from_letter) {
            let Some(turn) = onlooker.watch(&mut state, [choice]) else { continue };
            stand = turn.stand_after(stand);
            measures.longest_stand = measures.longest_stand.max(stand);
            measures.detours += turn.detours_after(in_detour);
            in_detour = !turn.tempting;
        }
        measures
    }
}

#[derive(Clone, Copy)]
struct Turn {
    /// The troop in command stepped or jumped, and was not blown back.
    moved: bool,
    /// It hit a building, took loot, deployed a troop or came nearer to the Town Hall.
    tempting: bool,
}

impl Turn {
    fn stand_after(self, stand: u32) -> u32 {
        if self.moved { 0 } else { stand + 1 }
    }

    /// A run of turns that look wrong is one detour, since one thought finds them all.
    fn detours_after(self, in_detour: bool) -> u32 {
        u32::from(!self.tempting && !in_detour)
    }
}

/// Judges each turn by how it looks to a player who does not think ahead.
struct Onlooker<'a> {
    level: &'a Level,
    /// The steps to the Town Hall, round the Walls.
    walks: Grid<Option<u32>>,
}

impl<'a> Onlooker<'a> {
    fn new(level: &'a Level) -> Self {
        let walls = level.tiles_of(Kind::Wall);
        let is_open = |pos| Spot::new(pos).is_some_and(|at| !walls.has(at));
        Self { level, walks: distances(BOARD, [level.hall().pos()], is_open) }
    }

    /// Plays the moves. `None` if one is refused, or they take no turn.
    fn watch(&self, state: &mut State, moves: impl IntoIterator<Item = Move>) -> Option<Turn> {
        let (mut took_turn, mut gained, mut walk) = (false, false, None);
        for choice in moves {
            let troop = state.extras.active;
            let mut note = |event| match event {
                Event::TurnBegan => took_turn = true,
                Event::Stepped { troop: who, from, .. } if who == troop => walk = Some((who, from)),
                Event::Jumped { from, .. } => walk = Some((troop, from)),
                Event::Struck { troop: who, amount: 1.., .. }
                | Event::Looted { troop: who, .. } => {
                    gained |= who == troop;
                }
                Event::Deployed { .. } => gained = true,
                _ => {}
            };
            state.play(self.level, choice, &mut note).ok()?;
        }
        let walk = walk.and_then(|(troop, from)| Some((from, state.fighter(troop)?.at)));
        took_turn.then(|| Turn {
            moved: walk.is_some_and(|(from, to)| from != to),
            tempting: gained || walk.is_some_and(|(from, to)| self.is_nearer(to, from)),
        })
    }

    /// Nearer on foot, or as the crow flies where there is no way on foot.
    fn is_nearer(&self, to: Spot, from: Spot) -> bool {
        let distance = |at: Spot| {
            (self.walks[at.pos()].unwrap_or(u32::MAX), at.pos().steps_to(self.level.hall().pos()))
        };
        match (distance(to), distance(from)) {
            ((u32::MAX, to), (u32::MAX, from)) | ((to, _), (from, _)) => to < from,
        }
    }
}

fn longest_stand(wins: &ParWins, turns: &[Option<Turn>]) -> u32 {
    // For each position, the longest stand that ends there.
    let mut stands = vec![0; wins.positions.len()];
    let (mut longest, mut changed) = (0, true);
    while std::mem::take(&mut changed) {
        for (step, turn) in wins.steps.iter().zip(turns) {
            let stand = turn.map_or(stands[step.from], |turn| turn.stand_after(stands[step.from]));
            longest = longest.max(stand);
            if let Some(to) = step.to.filter(|&to| stands[to] < stand) {
                (stands[to], changed) = (stand, true);
            }
        }
    }
    longest
}

/// The part of a win at par from some position to its end.
#[derive(Clone, Default)]
struct Way {
    detours: u32,
    /// The positions that it takes a turn in.
    positions: Vec<usize>,
}

/// The win with the fewest detours.
fn fewest_detours(wins: &ParWins, turns: &[Option<Turn>]) -> Option<Way> {
    // The best way on from each position, after a tempting turn and after one that looks wrong.
    let mut best: Vec<[Option<Way>; 2]> = vec![[None, None]; wins.positions.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (step, turn) in wins.steps.iter().zip(turns).rev() {
            for in_detour in [false, true] {
                let next = usize::from(turn.map_or(in_detour, |turn| !turn.tempting));
                let rest = step.to.map_or(Some(Way::default()), |to| best[to][next].clone());
                let Some(mut way) = rest else { continue };
                way.detours += turn.map_or(0, |turn| turn.detours_after(in_detour));
                way.positions.extend(turn.map(|_| step.from));
                let old = &mut best[step.from][usize::from(in_detour)];
                if old.as_ref().is_none_or(|old| way.detours < old.detours) {
                    (*old, changed) = (Some(way), true);
                }
            }
        }
    }
    best.first_mut()?[0].take()
}

/// Whether a tempting move of the Barbarian's leaves him alive and with no win.
async fn has_trap(raid: &Raid, onlooker: &Onlooker<'_>, position: State, budget: u64) -> bool {
    for choice in Move::CLASSIC {
        let mut next = Raid { state: position, ..raid.clone() };
        let is_tempting =
            onlooker.watch(&mut next.state, [choice]).is_some_and(|turn| turn.tempting);
        if is_tempting
            && next.outcome() != Some(Outcome::Lost)
            && run(&mut Search::winnable(&next, budget)).await == Verdict::Unwinnable
        {
            return true;
        }
    }
    false
}
