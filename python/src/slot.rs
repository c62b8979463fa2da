//! One environment of a batch, apart from its game.

use pyo3::prelude::*;
use tilekeep_engine::game::About;
use tilekeep_engine::grid::{Direction, Size};
use tilekeep_engine::observer::{Observer, Trace};
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Rules;
use tilekeep_engine::scene::Scene;

use crate::arrays::{Rows, Shapes, player, take};
use crate::episode::Episode;
use crate::games::Held;
use crate::level::Level;
use crate::single::Single;
use crate::state::State;
use crate::stream::Stream;
use crate::teacher::Value;

/// The place of a level that is not drawn from the batch's own.
const NO_PLACE: i64 = -1;

/// What the environments have in common.
pub struct Setting {
    pub about: &'static About,
    pub letters: Vec<char>,
    /// Never empty.
    pub levels: Vec<Level>,
    /// The [`Level::fair_par`] of each.
    pub pars: Vec<u32>,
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

/// What a call does to a batch. A list has an entry for each environment, or else is empty.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// An episode that has ended begins again, whatever its action.
    Step {
        actions: &'a [u8],
        regrets: &'a [Value],
    },
    Reset {
        mask: &'a [bool],
        starts: &'a [Option<Start>],
    },
}

impl Change<'_> {
    /// The same for the environments from `first` on.
    pub fn from(self, first: usize) -> Self {
        fn rest<T>(list: &[T], first: usize) -> &[T] {
            list.get(first..).unwrap_or_default()
        }
        match self {
            Self::Step { actions, regrets } => {
                Self::Step { actions: rest(actions, first), regrets: rest(regrets, first) }
            }
            Self::Reset { mask, starts } => {
                Self::Reset { mask: rest(mask, first), starts: rest(starts, first) }
            }
        }
    }
}

/// A slot as a pickle holds it.
#[derive(FromPyObject, IntoPyObject)]
pub struct Saved(pub Single, Stream, i64);

#[derive(Clone, Default)]
// What every step touches comes first, in as few lines of the cache as may be.
#[repr(C, align(64))]
pub struct Slot {
    pub episode: Episode,
    /// Its level's place among the setting's, and the seed of any hidden dice.
    place: i64,
    roll: u64,
    trace: Trace,
    /// Its own planes, where those of the arrays are copies.
    planes: Vec<u8>,
    pub stream: Stream,
    /// Its level, if that came with a state.
    given: Option<Level>,
}

impl Slot {
    pub fn restore(Saved(Single { level, episode, .. }, stream, place): Saved) -> Self {
        Self { episode, stream, place, given: Some(level), ..Self::default() }
    }

    pub fn save(&self, play: &dyn Play, setting: &Setting) -> Saved {
        let (level, episode) = (self.level(setting), self.episode.clone());
        Saved(Single { level, play: play.copy(), episode }, self.stream, self.place)
    }

    pub fn level(&self, setting: &Setting) -> Level {
        let drawn = || setting.levels[self.place as usize].rolled(self.roll);
        self.given.clone().unwrap_or_else(drawn)
    }

    fn is_truncated(&self, setting: &Setting) -> bool {
        self.episode.truncated | (self.episode.steps >= setting.max_steps)
    }

    pub fn has_ended(&self, setting: &Setting) -> bool {
        self.episode.terminated | self.is_truncated(setting)
    }

    /// As a single environment does, it takes one number from its stream whatever the start.
    #[inline(never)]
    fn reset<T: Held>(&mut self, game: &mut T, start: Option<&Start>, firsts: &[T], on: &Setting) {
        self.roll = self.stream.next_u64();
        self.trace.forget();
        let place = match start {
            None => (self.roll % firsts.len() as u64) as usize,
            Some(Start::Level(place)) => *place,
            Some(Start::State(State { level, play, moves })) => {
                (self.place, self.given) = (NO_PLACE, Some(level.clone()));
                *game = T::copy_of(&**play);
                return self.episode.restart(moves, level.fair_par());
            }
        };
        (self.place, self.given) = (place as i64, None);
        game.clone_from(&firsts[place]);
        game.play_mut().reseed(self.roll);
        self.episode.restart("", on.pars[place]);
    }
}

/// Some environments of a batch, with their rows.
pub struct Chunk<'a, T> {
    pub slots: &'a mut [Slot],
    pub games: &'a mut [T],
    pub rows: Rows<'a>,
}

impl<T: Held> Chunk<'_, T> {
    /// `firsts` has the start of each of the setting's levels.
    pub fn update(mut self, change: Change, firsts: &[T], setting: &Setting) {
        match change {
            Change::Step { actions, regrets } => self.play(setting, |slot, game, index| {
                if slot.has_ended(setting) {
                    slot.reset(game, None, firsts, setting);
                    return 0.0;
                }
                let letter = setting.letters[actions[index] as usize];
                let reward = slot.episode.act(game.play_mut(), letter, T::about(setting).scoring);
                regrets.get(index).map_or(reward, |&regret| slot.episode.pay_regret(regret))
            }),
            Change::Reset { mask, starts } => self.play(setting, |slot, game, index| {
                if mask[index] {
                    slot.reset(game, starts.get(index).and_then(Option::as_ref), firsts, setting);
                }
                0.0
            }),
        }
        self.write_columns(setting);
    }

    /// Calls `change` with each environment for its reward, and observes the game.
    #[inline(never)]
    fn play(&mut self, setting: &Setting, change: impl Fn(&mut Slot, &mut T, usize) -> f64) {
        let Rows { planes, wide_planes, numbers, reward, .. } = &mut self.rows;
        let (window, is_new) = (setting.window, !setting.keeps_arrays);
        let (mut planes, mut wide_planes) = (&mut **planes, &mut **wide_planes);
        let is_wide = T::about(setting).observation.is_wide();
        let width = (planes.len() + wide_planes.len()) / reward.len();
        let rows = numbers.chunks_exact_mut(setting.shapes.numbers).zip(reward.iter_mut());
        let each = self.slots.iter_mut().zip(self.games.iter_mut()).zip(rows).enumerate();
        for (index, ((slot, game), (numbers, reward))) in each {
            *reward = change(slot, game, index);
            let Slot { trace, planes: own, .. } = slot;
            // In a new array, wide planes are quicker to draw and the others to copy.
            if is_wide {
                if is_new {
                    trace.forget();
                }
                let wide = take(&mut wide_planes, width);
                game.play().observe(&mut Observer { window, bytes: &mut [], wide, numbers, trace });
            } else {
                let row = take(&mut planes, width);
                if is_new {
                    own.resize(width, 0);
                }
                let bytes = if is_new { &mut *own } else { &mut *row };
                game.play().observe(&mut Observer { window, bytes, wide: &mut [], numbers, trace });
                if is_new {
                    row.copy_from_slice(own);
                }
            }
        }
    }

    /// A loop for each array keeps what it needs in registers.
    #[inline(never)]
    fn write_columns(self, setting: &Setting) {
        let Self { slots, games, rows } = self;
        let each = || slots.iter().zip(games.iter().map(T::play));
        let commands = T::about(setting).commands;
        let masks = rows.action_mask.chunks_exact_mut(Direction::ALL.len() + commands.len());
        for ((slot, play), mask) in each().zip(masks) {
            slot.episode.write_mask(play, commands, mask);
        }
        macro_rules! column {
            ($to:expr, |$slot:pat_param, $play:pat_param| $value:expr) => {
                each().zip($to).for_each(|(($slot, $play), to)| *to = $value)
            };
        }
        column!(rows.player.as_chunks_mut().0, |it, play| player(play.focus(), it.trace.origin()));
        column!(rows.terminated, |it, _| it.episode.terminated);
        column!(rows.truncated, |it, _| it.is_truncated(setting));
        column!(rows.won, |it, _| it.episode.won);
        column!(rows.turns, |_, play| play.turns().into());
        column!(rows.par, |it, _| it.episode.par.into());
        column!(rows.score, |_, play| play.score().into());
        column!(rows.level, |it, _| it.place);
    }
}
