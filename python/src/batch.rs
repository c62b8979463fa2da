//! Many games stepped at once, for the vector environment.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilekeep_engine::game::Scoring;
use tilekeep_engine::observation::Observation;
use tilekeep_engine::rules::{Digest, Outcome};

use crate::arrays::{Arrays, Rows, Shapes, player, window_of, write_mask};
use crate::crew::Crew;
use crate::game::Game;
use crate::level::Level;
use crate::state::State;

/// The games that a thread takes at a time.
const CHUNK: usize = 32;
const CACHE_LINE: usize = 64;
/// How much is prefetched of a game in progress, and of its planes.
const BUSY_BYTES: usize = 512;
const MOST_PLANE_BYTES: usize = 2048;

/// Which of `count` levels an environment with this seed plays in an episode. It depends on nothing
/// else, so neither threads nor other environments can change it.
#[pyfunction]
pub fn draw(seed: u64, episode: u64, count: std::num::NonZeroU64) -> usize {
    let mut digest = Digest::default();
    digest.add([seed, episode]);
    (digest.0 % count) as usize
}

/// Asks for memory before it is needed. A batch outgrows a core's own cache, and would otherwise
/// spend a fifth of its time waiting.
fn prefetch<T: ?Sized>(value: &T, most: usize) {
    let first = std::ptr::from_ref(value).cast::<u8>();
    for offset in (0..size_of_val(value).min(most)).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(first.wrapping_add(offset));
    }
}

/// What the environments have in common.
struct Setting {
    game: Game,
    scoring: Scoring,
    letters: Vec<char>,
    /// Never empty.
    levels: Vec<Level>,
    max_steps: u64,
}

/// One environment.
struct Slot {
    state: State,
    seed: u64,
    /// The episodes begun since it was seeded.
    episodes: u64,
    level: usize,
    /// The level's, or 0. A copy here saves a cache miss on every step.
    par: u32,
    steps: u64,
    outcome: Option<Outcome>,
}

impl Slot {
    fn reset(&mut self, setting: &Setting) {
        let count = (setting.levels.len() as u64).try_into().expect("a batch has a level");
        self.level = draw(self.seed, self.episodes, count);
        setting.levels[self.level].restart(&mut self.state);
        self.par = self.state.level.par().unwrap_or(0);
        (self.episodes, self.steps, self.outcome) = (self.episodes + 1, 0, None);
    }

    /// Gives the reward. The step after an episode's last begins the next, whatever its action.
    fn step(&mut self, letter: char, setting: &Setting) -> f64 {
        if self.outcome.is_some() || self.steps >= setting.max_steps {
            self.reset(setting);
            return 0.0;
        }
        let (reward, outcome) = self.state.act(letter, setting.scoring);
        (self.steps, self.outcome) = (self.steps + 1, outcome);
        reward
    }

    fn write(&self, setting: &Setting, seen: &mut Observation, rows: &mut Rows, index: usize) {
        fn row<T>(all: &mut [T], index: usize, width: usize) -> &mut [T] {
            &mut all[index * width..][..width]
        }
        let (play, letters) = (&*self.state.play, &setting.letters);
        let planes = row(rows.planes, index, seen.bytes().len());
        prefetch(planes, MOST_PLANE_BYTES);
        play.observe(seen);
        planes.copy_from_slice(seen.bytes());
        row(rows.numbers, index, seen.numbers().len()).copy_from_slice(seen.numbers());
        row(rows.player, index, 2).copy_from_slice(&player(play, seen));
        let mask = row(rows.action_mask, index, letters.len());
        write_mask(play, self.outcome.is_some(), letters, mask);
        rows.terminated[index] = self.outcome.is_some();
        rows.truncated[index] = self.steps >= setting.max_steps;
        rows.won[index] = self.outcome == Some(Outcome::Won);
        rows.turns[index] = play.turns().into();
        rows.par[index] = self.par.into();
        rows.score[index] = play.score().into();
        rows.level[index] = self.level as i64;
    }
}

#[pyclass(module = "tilekeep._native")]
pub struct Batch {
    setting: Setting,
    slots: Vec<Slot>,
    shapes: Shapes,
    /// Each thread observes into a copy of this.
    blank: Observation,
    crew: Crew,
}

impl Batch {
    /// Gives each environment its input, through `change`, which gives the reward.
    fn update<'py, T: Copy + Sync>(
        &mut self,
        py: Python<'py>,
        inputs: &[T],
        change: impl Fn(&mut Slot, T, &Setting) -> f64 + Sync,
    ) -> PyResult<Bound<'py, PyDict>> {
        let Self { setting, slots, shapes, blank, crew } = self;
        if inputs.len() != slots.len() {
            let (given, expected) = (inputs.len(), slots.len());
            return Err(PyValueError::new_err(format!(
                "{given} values for {expected} environments"
            )));
        }
        let mut arrays = Arrays::new(py, slots.len(), shapes)?;
        let mut rows = arrays.rows()?;
        let chunks = slots.chunks_mut(CHUNK).zip(inputs.chunks(CHUNK));
        let tasks =
            chunks.map(|(slots, inputs)| (slots, inputs, rows.take(inputs.len()))).collect();
        py.detach(|| {
            crew.share(tasks, blank, |(slots, inputs, mut rows), seen| {
                for (index, &input) in inputs.iter().enumerate() {
                    if let Some(soon) = slots.get(index + 2) {
                        prefetch(&*soon.state.play, BUSY_BYTES);
                    }
                    rows.reward[index] = change(&mut slots[index], input, setting);
                    slots[index].write(setting, seen, &mut rows, index);
                }
            });
        });
        arrays.into_dict(py)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        levels: Vec<Level>,
        count: usize,
        window: (i64, i64),
        max_steps: Option<u64>,
        threads: usize,
    ) -> PyResult<Self> {
        let first =
            levels.first().filter(|first| levels.iter().all(|it| it.game() == first.game()));
        let first = first.ok_or_else(|| PyValueError::new_err("expected levels of one game"))?;
        let (game, window) = (first.game(), window_of(window)?);
        let (schema, letters) = (game.about().observation, Vec::from_iter(game.letters()));
        let slot = |_| Slot {
            state: first.begin(),
            seed: 0,
            episodes: 0,
            level: 0,
            par: 0,
            steps: 0,
            outcome: None,
        };
        Ok(Self {
            slots: (0..count).map(slot).collect(),
            shapes: Shapes {
                planes: [schema.planes.len(), window.rows as usize, window.cols as usize],
                numbers: schema.numbers.len(),
                actions: letters.len(),
            },
            blank: Observation::new(schema, Some(window)),
            crew: Crew::new(threads.min(count.div_ceil(CHUNK)))?,
            setting: Setting {
                game,
                scoring: game.about().scoring,
                letters,
                levels,
                max_steps: max_steps.unwrap_or(u64::MAX),
            },
        })
    }

    /// For each environment: whether it begins an episode, and if so with what new seed.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        orders: Vec<(bool, Option<u64>)>,
    ) -> PyResult<Bound<'py, PyDict>> {
        self.update(py, &orders, |slot, (resets, seed), setting| {
            if resets {
                (slot.seed, slot.episodes) = seed.map_or((slot.seed, slot.episodes), |it| (it, 0));
                slot.reset(setting);
            }
            0.0
        })
    }

    /// If any action does not exist, no environment takes a step.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (actions, Setting { game, letters, .. }) = (actions.as_slice()?, &self.setting);
        if let Some(&action) = actions.iter().find(|&&action| action as u64 >= letters.len() as u64)
        {
            return Err(game.no_action(action));
        }
        let letters = Vec::from_iter(actions.iter().map(|&action| letters[action as usize]));
        self.update(py, &letters, Slot::step)
    }

    fn state(&self, index: i64) -> PyResult<State> {
        let slot = usize::try_from(index).ok().and_then(|index| self.slots.get(index));
        let missing = || PyIndexError::new_err(format!("there is no environment {index}"));
        Ok(slot.ok_or_else(missing)?.state.clone())
    }
}
