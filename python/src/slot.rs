//! One environment of a batch.

use pyo3::prelude::*;
use tilekeep_engine::game::Scoring;
use tilekeep_engine::grid::Size;
use tilekeep_engine::observer::{Observer, Trace};

use crate::arrays::{Rows, Shapes, player, take};
use crate::episode::Episode;
use crate::level::Level;
use crate::mask::Masks;
use crate::single::Single;
use crate::state::State;
use crate::stream::Stream;
use crate::teacher::Value;

/// The place of a level that is not drawn from the batch's own.
const NO_PLACE: i64 = -1;

/// What the environments have in common.
pub struct Setting {
    pub scoring: Scoring,
    pub letters: Vec<char>,
    pub masks: Masks,
    /// Never empty.
    pub levels: Vec<Level>,
    /// How an episode begins on each of them.
    pub firsts: Vec<Episode>,
    pub max_steps: u64,
    pub window: Size,
    pub shapes: Shapes,
    /// Whether every step writes the same arrays.
    pub keeps_arrays: bool,
}

/// Where an episode begins, if not on a level that is drawn.
#[derive(FromPyObject)]
pub enum Start {
    Level(usize),
    State(State),
}

/// A slot as a pickle holds it.
#[derive(FromPyObject, IntoPyObject)]
pub struct Saved(Single, Stream, i64);

#[derive(Clone)]
pub struct Slot {
    pub episode: Episode,
    pub stream: Stream,
    /// Its level's place among the setting's, and the seed of any hidden dice.
    place: i64,
    roll: u64,
    /// Its level, if that came with a state.
    given: Option<Level>,
    trace: Trace,
    /// Its own planes, where those of the arrays are copies.
    planes: Vec<u8>,
}

impl Slot {
    pub fn new(episode: Episode) -> Self {
        let (stream, trace, planes) = Default::default();
        Self { episode, stream, place: 0, roll: 0, given: None, trace, planes }
    }

    pub fn restore(Saved(Single { level, episode }, stream, place): Saved) -> Self {
        Self { stream, place, given: Some(level), ..Self::new(episode) }
    }

    pub fn save(&self, setting: &Setting) -> Saved {
        let single = Single { level: self.level(setting), episode: self.episode.clone() };
        Saved(single, self.stream, self.place)
    }

    pub fn level(&self, setting: &Setting) -> Level {
        let drawn = || setting.levels[self.place as usize].rolled(self.roll);
        self.given.clone().unwrap_or_else(drawn)
    }

    /// As a single environment does, it takes one number from its stream whatever the start.
    pub fn reset(&mut self, start: Option<&Start>, setting: &Setting) {
        self.roll = self.stream.next_u64();
        self.trace.forget();
        let place = match start {
            None => (self.roll % setting.levels.len() as u64) as usize,
            Some(Start::Level(place)) => *place,
            Some(Start::State(state)) => {
                (self.place, self.given) = (NO_PLACE, Some(state.level.clone()));
                return self.episode = Episode::begin(state.clone());
            }
        };
        (self.place, self.given) = (place as i64, None);
        self.episode.restart(&setting.firsts[place], self.roll);
    }

    fn is_truncated(&self, setting: &Setting) -> bool {
        self.episode.truncated | (self.episode.steps >= setting.max_steps)
    }

    pub fn has_ended(&self, setting: &Setting) -> bool {
        self.episode.terminated | self.is_truncated(setting)
    }

    /// Gives the reward. The step after an episode's last begins the next, whatever its action.
    #[inline]
    pub fn step(&mut self, letter: char, regret: Option<Value>, setting: &Setting) -> f64 {
        if self.has_ended(setting) {
            self.reset(None, setting);
            return 0.0;
        }
        match regret {
            Some(regret) => self.episode.act_with_regret(letter, regret),
            None => self.episode.act(letter, setting.scoring),
        }
    }
}

/// Writes every array but the rewards, with a row for each of `slots`.
pub fn write(slots: &mut [Slot], setting: &Setting, mut rows: Rows) {
    let Setting { window, shapes, masks, .. } = setting;
    let [byte_width, wide_width] =
        [shapes.planes, shapes.wide_planes].map(|it| it[0] * window.area());
    for slot in slots.iter_mut() {
        let bytes = take(&mut rows.planes, byte_width);
        // In a new array, wide planes are quicker to draw and the others to copy.
        let is_copied = !setting.keeps_arrays && byte_width > 0;
        if is_copied {
            slot.planes.resize(byte_width, 0);
        } else if !setting.keeps_arrays {
            slot.trace.forget();
        }
        slot.episode.play.observe(&mut Observer {
            window: *window,
            bytes: if is_copied { &mut slot.planes } else { bytes },
            wide: take(&mut rows.wide_planes, wide_width),
            numbers: take(&mut rows.numbers, shapes.numbers),
            trace: &mut slot.trace,
        });
        if is_copied {
            bytes.copy_from_slice(&slot.planes);
        }
    }
    for (mask, slot) in rows.action_mask.chunks_exact_mut(shapes.actions).zip(&*slots) {
        masks.write(slot.episode.allowed(), mask);
    }
    fn column<T>(to: &mut [T], slots: &[Slot], value: impl Fn(&Slot) -> T) {
        to.iter_mut().zip(slots).for_each(|(to, slot)| *to = value(slot));
    }
    let (players, _) = rows.player.as_chunks_mut();
    column(players, slots, |it| player(it.episode.status.player, it.trace.origin()));
    column(rows.terminated, slots, |it| it.episode.terminated);
    column(rows.truncated, slots, |it| it.is_truncated(setting));
    column(rows.won, slots, |it| it.episode.is_won());
    column(rows.turns, slots, |it| it.episode.status.turns.into());
    column(rows.par, slots, |it| it.episode.par.into());
    column(rows.score, slots, |it| it.episode.status.score.into());
    column(rows.level, slots, |it| it.place);
}
